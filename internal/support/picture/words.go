package picture

import (
	"regexp"
	"strings"
)

// WordFinder returns a function that finds where a text first ends, as whole words or numbers,
// in what a [Reader] wrote; or -1. It needs a byte before the match, and at most span bytes in all.
func WordFinder(text string) (find func(written []byte) int, span int) {
	const marks = "[" + maybeBreak + maybeAgain + "]*"
	var word string
	var last rune
	for _, char := range strings.ReplaceAll(text, "0", "O") {
		this := strings.ReplaceAll(regexp.QuoteMeta(string(char)), "O", "[0O]")
		switch char {
		case ' ':
			this = "[ \n" + maybeBreak + "]+"
		case last:
			this = "(?:" + this + "|" + maybeAgain + ")"
		}
		if word != "" {
			word += marks
		}
		word, last = word+this, char
	}
	before, after := edges(text)
	pattern := before + "(" + word + ")" + after
	if strings.Trim(text, text[:1]) != "" { // a loop may show it over and over, with no pause
		pattern += "|.(" + word + ")" + marks + word + marks + word
	}
	compiled := regexp.MustCompile("(?s)" + pattern)
	return func(written []byte) int {
		match := compiled.FindSubmatchIndex(written)
		if match == nil {
			return -1
		}
		return max(match[3], match[len(match)-1])
	}, 3*(2+mostRepeats)*len(text) + 4
}

// edges gives the patterns for what may stand on either side of a text. A number may
// touch letters, as in 21C, but it takes in its sign and its decimal point.
func edges(text string) (before, after string) {
	before, after = ".", ""
	switch first := rune(text[0]); {
	case strings.Trim(text, "0O") == "": // beside a letter, it is one
		return `(?:[^\pL\d.-]|[^\dO]\.|[\pL\d]-)`, `(?:[^\pL\d.]|\.[^\dO])`
	case isDigit(first):
		before = `(?:[^\dO.-]|[^\dO]\.|[\pL\d]-)`
	case startsWithLetter.MatchString(text):
		before = `[^\pL0]`
	}
	switch {
	case isDigit(rune(text[len(text)-1])):
		after = `(?:[^\dO.]|\.[^\dO])`
	case endsWithLetter.MatchString(text):
		after = `[^\pL0]`
	}
	return before, after
}

var startsWithLetter, endsWithLetter = regexp.MustCompile(`^\pL`), regexp.MustCompile(`\pL$`)

func isDigit(char rune) bool { return char >= '0' && char <= '9' }

// Words splits what a [Reader] wrote into its scrolls, and the runs of characters that belong together for certain.
func Words(written string) []string {
	words := strings.FieldsFunc(written, func(char rune) bool { return strings.ContainsRune("\n"+maybeBreak+maybeAgain, char) })
	for i, word := range words {
		words[i] = zeroInWord.ReplaceAllStringFunc(word, strings.NewReplacer("0", "O").Replace)
	}
	return words
}

// A still O is read as 0, which is put right for people where it stands among capitals.
var zeroInWord = regexp.MustCompile(`[A-Z]0+|^0+[A-Z]`)
