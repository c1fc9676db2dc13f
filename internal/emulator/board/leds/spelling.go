package leds

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"bitcade/internal/support/font"
)

// Two things cannot be read off the LEDs: a zero is drawn exactly like a capital
// O, and a run of spaces looks like the end. The runtimes keep the text in RAM
// while they scroll it, so these are settled by looking for the words there:
// among the runtime's scrolls if it keeps a record of them, or failing that anywhere.

const zero, capitalO = '0', 'O'

// memory is what the firmware holds.
type memory struct{ ram, flash []byte }

func memoryOf(o Observer) memory { return memory{ram: o.Memory(), flash: o.Flash()} }

// eachScroll calls found with each of the runtime's scrolls that starts with the letters read so far, and with what follows them.
func (s *strip) eachScroll(m memory, found func(text, rest []byte, over bool)) {
	if s.habits.Scrolls == nil {
		return
	}
	for text, over := range s.habits.Scrolls(m.ram, m.flash) {
		if rest, ok := s.cutLetters(text); ok {
			found(text, rest, over)
		}
	}
}

// cutLetters returns what follows the letters in a text that starts with them, whatever its spaces.
func (s *strip) cutLetters(text []byte) (rest []byte, ok bool) {
	for _, l := range s.letters {
		if text = bytes.TrimLeft(text, " "); len(text) == 0 || font.Glyph(text[0]) != font.Glyph(l.char) {
			return nil, false
		}
		text = text[1:]
	}
	return text, len(s.letters) > 0
}

// text is what has been read, with each zero or O settled.
func (s *strip) text(m memory) string {
	text := []byte(s.shapes())
	if bytes.IndexByte(text, zero) < 0 {
		return string(text)
	}
	var model []byte
	agreed := true
	s.eachScroll(m, func(whole, rest []byte, _ bool) {
		if len(bytes.TrimLeft(rest, " ")) == 0 {
			agreed = agreed && (model == nil || bytes.Equal(model, whole))
			model = whole
		}
	})
	if model != nil && agreed {
		spellLike(text, model)
	} else {
		spell(text, m.ram)
	}
	return string(text)
}

// spellLike gives a text the zeros and Os of another with the same letters.
func spellLike(text, model []byte) {
	for i, char := range text {
		if char == zero {
			at := bytes.IndexAny(model, "0O")
			text[i], model = model[at], model[at+1:]
		}
	}
}

// spell settles each zero or O by what is anywhere in RAM. They are all zeros to begin with.
func spell(text, ram []byte) {
	for word := range bytes.SplitSeq(text, []byte(" ")) {
		guessLetters(word)
	}
	// A question mark may stand for any byte, so look for the stretches between them.
	for stretch := range bytes.SplitSeq(text, []byte("?")) {
		if bytes.ContainsAny(stretch, "0O") && !bytes.Contains(ram, stretch) {
			eachPlace(ram, stretch, func(at int) { copy(stretch, ram[at:]) })
		}
	}
}

// guessLetters makes the zeros of a word with letters and no other digits into Os.
func guessLetters(word []byte) {
	hasLetter := bytes.ContainsFunc(word, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
	if hasLetter && !bytes.ContainsAny(word, "123456789") {
		copy(word, bytes.ReplaceAll(word, []byte{zero}, []byte{capitalO}))
	}
}

// eachPlace calls found with each place in RAM that holds what looks like text.
func eachPlace(ram, text []byte, found func(at int)) {
	alike := func(a, b byte) bool { return a == b || a == zero && b == capitalO || a == capitalO && b == zero }
	starts := []byte{text[0]}
	if alike(text[0], zero) {
		starts = []byte{zero, capitalO}
	}
	for _, start := range starts {
		for at := 0; ; at++ {
			skipped := bytes.IndexByte(ram[at:], start)
			if at += skipped; skipped < 0 || at+len(text) > len(ram) {
				break
			}
			if slices.EqualFunc(ram[at:at+len(text)], text, alike) {
				found(at)
			}
		}
	}
}

// lastWord returns the end of the text that can be looked for: spaces are
// uncertain, and a question mark may stand for any byte.
func (s *strip) lastWord(buffer *wordBuffer) []byte {
	end := len(buffer) - 1
	start := end
	for i := len(s.letters) - 1; i >= 0 && start > 0 && s.letters[i].char != '?'; i-- {
		start--
		if buffer[start] = s.letters[i].char; s.spacesBefore(i) > 0 {
			break
		}
	}
	return buffer[start:end]
}

// A wordBuffer has room for a word, and a NUL after it.
type wordBuffer [16]byte

// longestPause is the most blank columns that could pass before the text goes on.
func (s *strip) longestPause(m memory) (pause int) {
	known := false
	s.eachScroll(m, func(_, rest []byte, over bool) {
		known = true
		if !over || s.hurried { // only a fast scroll can be over while it is still being read
			pause = max(pause, s.pauseBefore(rest))
		}
	})
	if known {
		return pause
	}
	word := s.lastWord(new(wordBuffer))
	if len(word) == 0 {
		const longestLead = 2 // of blank columns, in any glyph
		layout := s.widestLayout()
		return s.letters[len(s.letters)-1].after[layout] + spaceWidth[layout] + longestLead
	}
	eachPlace(m.ram, word, func(at int) {
		inLog := len(s.letters) == 1 && isInsideText(m.ram[:at]) // a lone digit is all over CODAL's debug log
		if rest := m.ram[at+len(word):]; !inLog && s.pauseBefore(rest) > pause && (isString(rest) || isCounted(m.ram, at)) {
			pause = s.pauseBefore(rest)
		}
	})
	return pause
}

// pauseBefore is the number of blank columns between the last letter and the first in rest, or 0 if it has none.
func (s *strip) pauseBefore(rest []byte) int {
	const mostSpaces = 40
	spaces := slices.IndexFunc(rest, func(char byte) bool { return !s.isBlank(char) })
	if spaces < 0 || spaces > mostSpaces {
		return 0
	}
	next := rest[spaces]
	if next == 0 || next < font.First && !s.habits.MarksUnknown {
		return 0
	}
	layout := s.widestLayout()
	pause := s.letters[len(s.letters)-1].after[layout] + spaces*spaceWidth[layout]
	if font.First < next && next <= font.Last {
		pause += glyphOf[next].before[layout]
	}
	return pause
}

// isBlank reports whether a byte of a text is drawn as a space. A control
// character may be too, but in RAM it far more often parts two texts.
func (s *strip) isBlank(char byte) bool {
	return char == ' ' || char > font.Last && !s.habits.MarksUnknown
}

func (s *strip) widestLayout() layout {
	if s.ruledOut[monospace] {
		return proportional
	}
	return monospace
}

// isString reports whether RAM starts with text that runs up to a NUL, as the runtimes' strings do.
func isString(ram []byte) bool {
	text, _, _ := bytes.Cut(ram, []byte{0})
	return utf8.Valid(text) && !bytes.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

// isCounted reports whether a place in RAM is in a string that has its length before it, as those of
// microbit-dal and CODAL do. MakeCode's are not UTF-8: it gives a letter such as ü a single byte.
func isCounted(ram []byte, at int) bool {
	end := at + bytes.IndexByte(ram[at:], 0)
	for start := at; start >= 2 && ram[start] != 0; start-- {
		if int(binary.LittleEndian.Uint16(ram[start-2:])) == end-start {
			return true
		}
	}
	return false
}

// isInsideText reports whether RAM ends in what is too long a run of text to be chance.
func isInsideText(ram []byte) bool {
	const run = 4
	before := bytes.TrimRight(ram, " ") // leading spaces are never seen
	return len(before) >= run && !bytes.ContainsFunc(before[len(before)-run:], func(r rune) bool { return r < font.First || r > font.Last })
}

// endsHere reports whether RAM has a string that ends as the text so far does.
func (s *strip) endsHere(m memory) (ends bool) {
	if word := s.lastWord(new(wordBuffer)); len(word) > 1 {
		eachPlace(m.ram, word[:len(word)+1], func(int) { ends = true })
	}
	return ends
}
