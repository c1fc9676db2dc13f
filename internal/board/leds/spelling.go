package leds

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bitcade/internal/font"
)

// Two things cannot be read off the LEDs: a zero is drawn exactly like a capital
// O, and a run of spaces looks like the end. The runtimes keep the text in RAM
// while they scroll it, so these are settled by looking for the words there.

const zero, capitalO = '0', 'O'

// spell settles each zero or O in a text, in which they are all zeros to begin with.
func spell(text string, memory []byte) string {
	if strings.IndexByte(text, zero) < 0 {
		return text
	}
	spelled := []byte(text)
	for word := range bytes.SplitSeq(spelled, []byte(" ")) {
		guessLetters(word)
	}
	// A question mark may stand for any byte, so look for the stretches between them.
	for stretch := range bytes.SplitSeq(spelled, []byte("?")) {
		if bytes.ContainsAny(stretch, "0O") && !bytes.Contains(memory, stretch) {
			eachPlace(memory, stretch, func(at int) { copy(stretch, memory[at:]) })
		}
	}
	return string(spelled)
}

// guessLetters makes the zeros of a word with letters and no other digits into Os.
func guessLetters(word []byte) {
	hasLetter := bytes.ContainsFunc(word, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
	if hasLetter && !bytes.ContainsAny(word, "123456789") {
		copy(word, bytes.ReplaceAll(word, []byte{zero}, []byte{capitalO}))
	}
}

// eachPlace calls found with each place in memory that holds what looks like text.
func eachPlace(memory, text []byte, found func(at int)) {
	alike := func(a, b byte) bool { return a == b || a == zero && b == capitalO || a == capitalO && b == zero }
	starts := []byte{text[0]}
	if alike(text[0], zero) {
		starts = []byte{zero, capitalO}
	}
	for _, start := range starts {
		for at := 0; ; at++ {
			skipped := bytes.IndexByte(memory[at:], start)
			if at += skipped; skipped < 0 || at+len(text) > len(memory) {
				break
			}
			if slices.EqualFunc(memory[at:at+len(text)], text, alike) {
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
func (s *strip) longestPause(memory []byte) (pause int) {
	const longestLead, mostSpaces = 2, 40
	layout := monospace
	if s.ruledOut[monospace] {
		layout = proportional
	}
	word, after := s.lastWord(new(wordBuffer)), s.letters[len(s.letters)-1].after[layout]
	if len(word) == 0 {
		return after + spaceWidth[layout] + longestLead
	}
	eachPlace(memory, word, func(at int) {
		if len(s.letters) == 1 && isInsideText(memory[:at]) {
			return // a lone digit is all over CODAL's debug log
		}
		rest := memory[at+len(word):]
		next := bytes.TrimLeft(rest, " ")
		if spaces := len(rest) - len(next); len(next) > 0 && next[0] > font.First && spaces <= mostSpaces && isString(next) {
			lead := 0
			if next[0] <= font.Last {
				lead = glyphOf[next[0]].before[layout]
			}
			pause = max(pause, after+spaces*spaceWidth[layout]+lead)
		}
	})
	return pause
}

// isString reports whether memory starts with text that runs up to a NUL, as the runtimes' strings do.
func isString(memory []byte) bool {
	text, _, _ := bytes.Cut(memory, []byte{0})
	return utf8.Valid(text) && !bytes.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

// isInsideText reports whether memory ends in what is too long a run of text to be chance.
func isInsideText(memory []byte) bool {
	const run = 4
	before := bytes.TrimRight(memory, " ") // leading spaces are never seen
	return len(before) >= run && !bytes.ContainsFunc(before[len(before)-run:], func(r rune) bool { return r < font.First || r > font.Last })
}

// endsHere reports whether memory has a string that ends as the text so far does.
func (s *strip) endsHere(memory []byte) (ends bool) {
	if word := s.lastWord(new(wordBuffer)); len(word) > 1 {
		eachPlace(memory, word[:len(word)+1], func(int) { ends = true })
	}
	return ends
}
