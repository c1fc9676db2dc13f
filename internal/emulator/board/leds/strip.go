package leds

import (
	"math/bits"
	"slices"
	"strings"

	"bitcade/internal/support/font"
)

// A layout is a way of spacing characters.
type layout uint8

const (
	proportional layout = iota
	monospace
	layouts
)

var spaceWidth = [layouts]int{len(font.Trimmed(' ', false)) + 1, font.Width + 1}

// A glyph is a character's ink, and the blank columns that each layout puts beside it.
type glyph struct {
	char          byte
	ink           []font.Column
	before, after [layouts]int
}

// glyphs has the widest first, so that a double quote is not taken for a single one.
var glyphs = func() (all []glyph) {
	for char := byte(font.First + 1); char <= font.Last; char++ {
		g, whole := glyph{char: char}, font.Glyph(char)
		for l, columns := range [layouts][]font.Column{font.Trimmed(char, false), whole[:]} {
			start, end := slices.IndexFunc(columns, func(c font.Column) bool { return c != 0 }), len(columns)
			for columns[end-1] == 0 {
				end--
			}
			g.ink, g.before[l], g.after[l] = columns[start:end], start, len(columns)-end+1
		}
		all = append(all, g)
	}
	slices.SortStableFunc(all, func(a, b glyph) int { return len(b.ink) - len(a.ink) })
	return all
}()

var glyphOf = func() (byChar [font.Last + 1]*glyph) {
	for i := range glyphs {
		byChar[glyphs[i].char] = &glyphs[i]
	}
	return byChar
}()

// ink is the number of LEDs that a text lights.
func ink(text string) (leds int) {
	for _, char := range []byte(text) {
		for _, column := range font.Glyph(char) {
			leds += bits.OnesCount8(uint8(column))
		}
	}
	return leds
}

// A letter is a glyph that has been read, and the blank columns that came before it.
type letter struct {
	*glyph
	gap int
}

// spaces returns the number of spaces that a layout would need between two letters.
func (l letter) spaces(previous letter, layout layout) (n int, fits bool) {
	extra := l.gap - previous.after[layout] - l.before[layout]
	return extra / spaceWidth[layout], extra >= 0 && extra%spaceWidth[layout] == 0
}

const (
	displayWidth = 5
	maxLetters   = 4096
)

// A strip turns the columns that enter the display into text.
type strip struct {
	habits  *Habits
	hurried bool // the last blank columns may go unseen

	letters  []letter
	ruledOut [layouts]bool

	unread  [font.Width + 1]font.Column // from the first lit column of the next glyph
	count   int
	gap     int // blank columns before unread
	blanks  int // blank columns at the very end
	garbled bool
}

func (s *strip) clone() strip {
	clone := *s
	clone.letters = slices.Clone(s.letters)
	return clone
}

func (s *strip) equal(t *strip) bool {
	return s.gap == t.gap && slices.Equal(s.unread[:s.count], t.unread[:t.count]) && slices.Equal(s.letters, t.letters)
}

func (s *strip) reset(habits *Habits) {
	*s = strip{habits: habits, letters: s.letters[:0]}
	s.ruledOut[proportional] = !habits.Proportional
}

// push adds a column. If that shows an earlier text to have ended, it returns the text.
func (s *strip) push(c font.Column, m memory) (ended string) {
	if s.blanks++; c != 0 {
		s.blanks = 0
	}
	if s.garbled {
		if s.blanks >= displayWidth {
			s.reset(s.habits)
		}
		return ""
	}
	s.unread[s.count] = c
	s.count++
	s.skipBlanks()
	if s.count < len(s.unread) {
		return ""
	}
	return s.readGlyph(m)
}

func (s *strip) skipBlanks() {
	for s.count > 0 && s.unread[0] == 0 {
		s.consume(1)
		s.gap++
	}
}

func (s *strip) consume(n int) { s.count = copy(s.unread[:], s.unread[n:s.count]) }

func (s *strip) match() *glyph {
	for i := range glyphs {
		g := &glyphs[i]
		if s.unread[len(g.ink)] == 0 && slices.Equal(s.unread[:len(g.ink)], g.ink) {
			return g
		}
	}
	return nil
}

func (s *strip) readGlyph(m memory) (ended string) {
	next := letter{s.match(), s.gap}
	if next.glyph == nil || !s.fits(next) {
		ended = s.interrupted(m)
		s.letters, s.ruledOut = s.letters[:0], [layouts]bool{proportional: !s.habits.Proportional}
		if s.garbled = next.glyph == nil || ended == ""; s.garbled {
			return ended
		}
	}
	s.letters = append(s.letters, next)
	s.consume(len(next.ink))
	s.gap = 0
	s.skipBlanks()
	return ended
}

// fits reports whether a letter goes on from the text so far in some layout, and rules out the others.
func (s *strip) fits(next letter) bool {
	if len(s.letters) == 0 {
		return true
	}
	ruledOut := s.ruledOut
	for l := range layouts {
		if _, fits := next.spaces(s.letters[len(s.letters)-1], l); !fits {
			ruledOut[l] = true
		}
	}
	if ruledOut[proportional] && ruledOut[monospace] || len(s.letters) == maxLetters {
		return false
	}
	s.ruledOut = ruledOut
	return true
}

// interrupted returns the text so far if it is whole, now that something else has come.
func (s *strip) interrupted(m memory) string {
	if s.gap >= displayWidth || s.hurried && s.endsHere(m) {
		return s.text(m)
	}
	return ""
}

// shapes is the text as it looks, with a zero for each O.
func (s *strip) shapes() string {
	var text strings.Builder
	for i, l := range s.letters {
		text.WriteString(strings.Repeat(" ", s.spacesBefore(i)))
		text.WriteByte(l.char)
	}
	return text.String()
}

func (s *strip) spacesBefore(i int) int {
	if i == 0 {
		return 0
	}
	layout := proportional
	if s.ruledOut[proportional] {
		layout = monospace
	}
	spaces, _ := s.letters[i].spaces(s.letters[i-1], layout)
	return spaces
}

// hasLeft reports whether there is text, and all of it has left the display.
func (s *strip) hasLeft() bool { return len(s.letters) > 0 && s.count == 0 && s.blanks >= displayWidth }
