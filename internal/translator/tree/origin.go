package tree

import (
	"cmp"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"bitcade/internal/translator/tree/kind"
)

// Mark is in each name that lowering makes up. To Go it is a letter, and no game may use it.
const Mark = kind.Mark

// A Text is a file of Go: the game's, a library's, or one that lowering made from those.
type Text struct {
	Data []byte

	// From has the place in the game's own files of each byte, and is nil for those files.
	// Support code has the negative of the place that first needed it.
	From []token.Pos
}

// OriginOf is the From of a place.
func (p *Package) OriginOf(pos token.Pos) token.Pos {
	file := p.Fset.File(pos)
	if text := p.Texts[file]; text != nil && text.From != nil {
		return text.From[min(file.Offset(pos), len(text.From)-1)]
	}
	return pos
}

// IsSupport reports whether a place is in code that the game's author did not write.
func (p *Package) IsSupport(pos token.Pos) bool { return p.OriginOf(pos) < 0 }

// Written is the place to show to the game's author.
func (p *Package) Written(pos token.Pos) token.Position { return p.Position(p.WrittenAt(pos)) }

func (p *Package) WrittenAt(pos token.Pos) token.Pos {
	origin := p.OriginOf(pos)
	return max(origin, -origin)
}

var markedName = regexp.MustCompile(`[\pL\p{Nd}_]*` + Mark + `[\pL\p{Nd}_]*`)

// AsWritten gives the made-up names in a text the spelling of what they stand for.
func (p *Package) AsWritten(text string) string {
	if !strings.Contains(text, Mark) {
		return text
	}
	return markedName.ReplaceAllStringFunc(text, func(name string) string {
		return cmp.Or(p.StandsFor[name], strings.Trim(strings.ReplaceAll(name, Mark, "_"), "_"))
	})
}

// A Key tells a variable from all others, and stays the same if the package is read again.
type Key struct {
	at   token.Position
	name string
}

func (p *Package) KeyOf(object types.Object) Key { return Key{p.Written(object.Pos()), object.Name()} }

// IsMadeUp reports whether an object stands for nothing that the author named.
func (p *Package) IsMadeUp(object types.Object) bool {
	return strings.Contains(object.Name(), Mark) && p.StandsFor[object.Name()] == ""
}
