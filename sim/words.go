package sim

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"bitcade/internal/support/suggest"
)

// words reads a command from left to right. It keeps the first mistake and
// reads nothing after it, so that the grammar needs no error checks.
type words struct {
	rest string
	err  error
}

func (w *words) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
	w.rest = ""
}

func (w *words) skip(bytes int) {
	w.rest = strings.TrimLeftFunc(w.rest[bytes:], unicode.IsSpace)
}

// next returns the next word in lower case, cut short if no real word is that long.
func (w *words) next() string {
	const longestWord = 40
	word := w.nextAsWritten()
	return strings.ToLower(word[:min(len(word), longestWord)])
}

func (w *words) nextAsWritten() string {
	end := strings.IndexFunc(w.rest, unicode.IsSpace)
	if end < 0 {
		end = len(w.rest)
	}
	word := w.rest[:end]
	w.skip(end)
	return word
}

// accept reads the next word if it is this one.
func (w *words) accept(word string) bool {
	ahead := *w
	if ahead.next() != word {
		return false
	}
	*w = ahead
	return true
}

func (w *words) required(what string) string {
	if w.rest == "" {
		w.fail("%s is missing", what)
	}
	return w.next()
}

func (w *words) oneOf(what string, choices ...string) string {
	word := w.next()
	if slices.Contains(choices, word) {
		return word
	}
	meant := synonyms[word]
	if !slices.Contains(choices, meant) {
		meant = suggest.Likely(word, choices)
	}
	switch {
	case word == "":
		w.fail("the %s is missing: one of %s", what, strings.Join(choices, ", "))
	case meant != "" || len(choices) == 1:
		w.fail("unknown %s %q; did you mean %q?", what, word, cmp.Or(meant, choices[0]))
	default:
		w.fail("unknown %s %q; use one of %s", what, word, strings.Join(choices, ", "))
	}
	return ""
}

// synonyms are what people write for a word that is spelt nothing like it.
var synonyms = map[string]string{
	"sleep": "wait", "pause": "wait", "delay": "wait",
	"click": "press", "tap": "press", "push": "press", "touch": "press",
	"send": "type", "write": "type", "input": "type",
	"next": "step", "stack": "inspect", "vars": "inspect", "variable": "var", "value": "var",
	"assert": "expect", "check": "expect",
	"ba": "ab", "both": "ab", "left": "a", "right": "b", "button_a": "a", "button_b": "b",
	"board": "on", "loop": "repeat", "for": "repeat", "seen": "saw", "done": "end",
	"show": "shown", "number": "shown", "icon": "image", "sound": "tone", "note": "tone", "neopixel": "pixel",
	"picture": "frame", "display": "frame", "scroll": "text", "print": "serial", "output": "serial",
}

func (w *words) number(what string, lowest, highest int64) int64 {
	word := w.required(what)
	number, err := strconv.ParseInt(word, 10, 64)
	switch {
	case err != nil:
		w.fail("wanted %s, a whole number, but found %q", what, word)
	case number < lowest || number > highest:
		w.fail("%s goes from %d to %d", what, lowest, highest)
	}
	return number
}

func (w *words) duration() time.Duration {
	word := w.required("a time, such as 500ms or 2s,")
	length, err := time.ParseDuration(word)
	switch {
	case err != nil && strings.Trim(word, "0123456789.") == "":
		w.fail("%[1]s needs its unit right after it: %[1]sms, %[1]ss or %[1]sm", word)
	case err != nil:
		w.fail("%q is not a time; write it as 500ms, 1.5s, 2m or 1h", word)
	case length < 0 || length > MaxRunTime:
		w.fail("a time goes from 0s to %.0fh", MaxRunTime.Hours())
	}
	return length
}

func (w *words) quoted() string {
	literal, err := strconv.QuotedPrefix(w.rest)
	switch {
	case !strings.HasPrefix(w.rest, `"`) && !strings.HasPrefix(w.rest, "`"):
		w.fail(`the text goes in straight double quotes, as in "Hello"`)
	case err != nil:
		w.fail(`the text has no closing quote, or a \ that Go does not know (write \\ for a backslash)`)
	default:
		w.skip(len(literal))
	}
	text, _ := strconv.Unquote(literal) // QuotedPrefix has checked it
	return text
}

var framePattern = regexp.MustCompile(`^([0-9.]{5}:){4}[0-9.]{5}$`)

func (w *words) framePattern() string {
	pattern := strings.TrimSuffix(strings.Trim(w.next(), `"`), ":") // as an Image is written
	if !framePattern.MatchString(pattern) {
		w.fail("a frame is five rows of five digits or dots, as in 09090:99999:99999:09990:00900")
	}
	return pattern
}
