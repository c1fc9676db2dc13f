// Package translator turns a game written in Go into MicroPython.
//
// The Python does what the Go does, or the game is refused with the place and a
// way forward. docs/go-subset.md has the subset and the limits that remain.
//
// The passes share one game and run in this order:
//
//	source.go, typecheck.go  parse, and report what the Go compiler would
//	simplify.go              spell out Go's shorthands
//	reach.go, functions.go   find what Play needs, and who calls whom
//	subset*.go               refuse constructs and types that have no Python
//	effects.go               find what each function reads and changes
//	flows.go, handover.go    find who holds each slice and pointer, and for how long
//	loans.go, pointers.go    refuse the sharing that Python cannot keep
//	bounds.go, facts.go      bound each number, to spare the Python needless checks
//	order.go                 find where the order of evaluation could show
//	text.go, images.go       find where bytes against characters, or an image's text, could show
//	emit.go and the rest     write the Python, which cannot fail
//	layout.go, depth.go      arrange it as one file, or packed into a V1's heap and stack
//
// A struct becomes an object and an array a list, copied where Go copies them
// unless no one could tell. A pointer is the object itself.
package translator

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"runtime/debug"
	"strconv"

	"bitcade/internal/support/userfile"

	"golang.org/x/tools/go/types/typeutil"
)

// A File is a file of Go or of Python.
type File = userfile.File

// A Translation is a game in MicroPython, in two forms that do the same.
type Translation struct {
	// OneFile is a main.py to read, or to paste into an editor.
	OneFile Python

	// Modules is main.py and what it imports, each small enough for a V1 to compile.
	Modules Python
}

// Python is the files of a program, main.py first.
type Python struct {
	Files []File

	origins       map[string][]token.Position // for each file, the Go behind each line
	tokens, bytes int
}

// Locate finds the Go that a line of Python came from.
func (p Python) Locate(file string, line int) (position token.Position, ok bool) {
	if lines := p.origins[file]; line >= 1 && line <= len(lines) {
		position = lines[line-1]
	}
	return position, position.IsValid()
}

// Translate turns the Go files of one package into a program that calls the
// function named entry, or Play if that is "". It ignores _test.go files.
// Mistakes in the source come back as [Errors].
func Translate(files []File, entry string) (translation *Translation, err error) {
	// A fault of ours must not take down the terminal or the page that someone is editing in.
	defer func() {
		if fault := recover(); fault != nil {
			translation, err = nil, fmt.Errorf("bitcade's translator has a fault, which this game shows up: %v\n%s", fault, debug.Stack())
		}
	}()
	g := parse(files)
	if len(g.errors) == 0 {
		g.check(cmp.Or(entry, "Play"))
	}
	if len(g.errors) > 0 {
		return nil, g.sortedErrors()
	}
	oneFile := g.pack(style{})
	return &Translation{OneFile: oneFile, Modules: g.forBoard(oneFile)}, nil
}

// check runs every pass but the writing of the Python, as far as the source allows.
func (g *game) check(entry string) {
	g.checkTypes()
	g.simplify()
	g.reach(entry)
	isGo := len(g.errors) == 0
	faulty := g.checkSubset()
	if !isGo {
		return
	}
	g.setAside(faulty)
	g.findEffects()
	g.findFlows()
	g.findBounds()
	g.checkLoans()
	g.checkOrder()
	g.checkStructFlows()
	g.checkText()
	g.findImagesAsText()
}

// savedSuffix keeps the file of a saved number from being taken for a module.
const savedSuffix = ".txt"

// SavedFile is the file in which a board keeps a saved number.
func SavedFile(name string, value int) File {
	return File{Name: name + savedSuffix, Data: []byte(strconv.Itoa(value))}
}

// A game is a Go package, and what the passes have learnt about it so far.
type game struct {
	fset     *token.FileSet
	files    []*ast.File
	lines    map[string][]string
	pkg      *types.Package
	info     *types.Info
	imported importer
	shapes   typeutil.Map
	errors   Errors

	tree
	reached
	memory
	sharing
	text
	bounds map[ast.Expr]interval
}

// position takes no notice of //line comments.
func (g *game) position(pos token.Pos) token.Position { return g.fset.PositionFor(pos, false) }

func (g *game) lineAt(pos token.Pos) int { return g.position(pos).Line }
