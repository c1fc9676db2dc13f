package sim

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"bitcade/internal/support/picture"
)

// The shown channel has what a person reads on the display: each scroll on a line
// of its own, and the characters that stood still. A 4 and then a 2 may be 42 or a
// countdown. Where their timing does not say which, these marks leave both open.
const (
	maybeBreak = "\x1f" // a word may end here
	maybeAgain = "\x1e" // the last character stayed long enough to have been shown again
)

// How long a character stays before the next. Frames are seen up to 25 ms early or late.
const (
	usualPace   = 400 * time.Millisecond // display.show's, unless it is given a delay
	paceMargin  = 60 * time.Millisecond
	fastestWord = 170 * time.Millisecond // anything faster may be an animation, such as a rolling die
	slowestWord = 2500 * time.Millisecond
	glimpse     = 45 * time.Millisecond // a picture that is briefer may be a mixture of two
	mostRepeats = 3
)

// A reader turns frames into the text of the shown channel.
type reader struct {
	write func(at time.Duration, text string)

	frame    Frame
	since    time.Duration
	char     byte // what the frame is, or 0
	isRead   bool // the frame has lasted for more than a glimpse
	isParted bool // something has been written since the last character

	inWord      bool          // a character was read, and no other picture since
	charAt      time.Duration // when that character appeared
	pace        time.Duration // how long after the one before it
	interrupted bool          // the board has had an input since then
}

func (r *reader) see(at time.Duration, frame Frame) {
	if stay := at - r.since; r.char != 0 && r.isRead {
		r.write(at, strings.Repeat(maybeAgain, max(repeats(stay, usualPace), repeats(stay, r.pace))))
	}
	if r.char = picture.Character(frame); scrolledOn(r.frame, frame) {
		r.char = 0
	}
	r.frame, r.since, r.isRead = frame, at, false
}

// repeats is how many more times a character may have been shown, if it stayed for whole beats.
func repeats(stay, pace time.Duration) int {
	for n := 1; n <= mostRepeats && pace > fastestWord; n++ {
		if (stay - time.Duration(n+1)*pace).Abs() <= paceMargin {
			return n
		}
	}
	return 0
}

// scrolledOn reports whether a picture is the last one, moved left by a step.
func scrolledOn(last, next Frame) bool {
	for y := range next {
		if [4]uint8(last[y][1:]) != [4]uint8(next[y][:4]) {
			return false
		}
	}
	return true
}

// pass reads what has stayed until now. How time is cut into calls makes no difference.
func (r *reader) pass(now time.Duration) {
	if at := r.since + glimpse; !r.isRead && now >= at {
		r.isRead = true
		r.read(at)
	}
	if at := r.charAt + usualPace + paceMargin; r.isRead && now >= at {
		r.part(at)
	}
}

func (r *reader) read(at time.Duration) {
	switch gap := r.since - r.charAt; {
	case r.frame == Frame{}:
		r.part(at)
	case r.char == 0:
		r.endWord(at)
	default:
		if gap > slowestWord {
			r.endWord(at)
		} else if gap < fastestWord || gap >= usualPace+paceMargin || r.interrupted {
			r.part(at)
		}
		r.write(at, string(r.char))
		r.inWord, r.isParted, r.interrupted, r.charAt, r.pace = true, false, false, r.since, gap
	}
}

func (r *reader) part(at time.Duration) {
	if r.inWord && !r.isParted {
		r.isParted = true
		r.write(at, maybeBreak)
	}
}

func (r *reader) endWord(at time.Duration) {
	if r.inWord {
		r.inWord = false
		r.write(at, "\n")
	}
}

func (r *reader) scrolled(at time.Duration, text string) {
	r.endWord(at)
	r.write(at, text+"\n")
}

func (w *words) shownCondition() outputCondition {
	const longest = 200
	text := strings.Join(strings.Fields(w.quoted()), " ")
	if text == "" || len(text) > longest {
		w.fail("shown takes a word or a number, or several with up to %d characters", longest)
	}
	return outputCondition{shown, text}
}

// wordFinder looks for whole words and numbers in the shown channel.
func wordFinder(text string) *finder {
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
	return &finder{context: 1, span: 3*(2+mostRepeats)*len(text) + 4, find: func(text []byte) int {
		match := compiled.FindSubmatchIndex(text)
		if match == nil {
			return -1
		}
		return max(match[3], match[len(match)-1])
	}}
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

// quoteShown lists the words of the shown channel, as in `"3", "2", "Go"`.
func quoteShown(text string) string {
	var quoted []string
	for word := range strings.FieldsFuncSeq(text, func(char rune) bool { return strings.ContainsRune("\n"+maybeBreak+maybeAgain, char) }) {
		word = zeroInWord.ReplaceAllStringFunc(word, strings.NewReplacer("0", "O").Replace)
		quoted = append(quoted, fmt.Sprintf("%q", word))
	}
	return strings.Join(quoted, ", ")
}

// A still O is read as 0, which is put right for people where it stands among capitals.
var zeroInWord = regexp.MustCompile(`[A-Z]0+|^0+[A-Z]`)
