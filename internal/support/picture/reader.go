package picture

import (
	"strings"
	"time"

	"bitcade/internal/support/font"
)

type frame = [font.Height][font.Width]uint8

// A Reader's text has what a person reads on the display: each scroll on a line
// of its own, and the characters that stood still. A 4 and then a 2 may be 42 or a
// countdown. Where their timing does not say which, these marks leave both open.
const (
	maybeBreak = "\x1f" // a word may end here
	maybeAgain = "\x1e" // the last character stayed long enough to have been shown again
)

// How long a character stays before the next. frames are seen up to 25 ms early or late.
const (
	usualPace   = 400 * time.Millisecond // display.show's, unless it is given a delay
	paceMargin  = 60 * time.Millisecond
	fastestWord = 170 * time.Millisecond // anything faster may be an animation, such as a rolling die
	slowestWord = 2500 * time.Millisecond
	glimpse     = 45 * time.Millisecond // a picture that is briefer may be a mixture of two
	mostRepeats = 3
)

// A Reader turns frames and scrolls into text, which [Words] and [WordFinder] understand.
type Reader struct {
	Write func(at time.Duration, text string)

	frame    frame
	since    time.Duration
	char     byte // what the frame is, or 0
	isRead   bool // the frame has lasted for more than a glimpse
	isParted bool // something has been written since the last character

	inWord      bool          // a character was read, and no other picture since
	charAt      time.Duration // when that character appeared
	pace        time.Duration // how long after the one before it
	interrupted bool          // the board has had an input since then
}

// See takes a new picture.
func (r *Reader) See(at time.Duration, next [font.Height][font.Width]uint8) {
	r.Pass(at)
	if stay := at - r.since; r.char != 0 && r.isRead {
		r.Write(at, strings.Repeat(maybeAgain, max(repeats(stay, usualPace), repeats(stay, r.pace))))
	}
	if r.char = Character(next); scrolledOn(r.frame, next) {
		r.char = 0
	}
	r.frame, r.since, r.isRead = next, at, false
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
func scrolledOn(last, next frame) bool {
	for y := range next {
		if [4]uint8(last[y][1:]) != [4]uint8(next[y][:4]) {
			return false
		}
	}
	return true
}

// Pass reads what has stayed until now. How time is cut into calls makes no difference.
func (r *Reader) Pass(now time.Duration) {
	if at := r.since + glimpse; !r.isRead && now >= at {
		r.isRead = true
		r.read(at)
	}
	if at := r.charAt + usualPace + paceMargin; r.isRead && now >= at {
		r.part(at)
	}
}

func (r *Reader) read(at time.Duration) {
	switch gap := r.since - r.charAt; {
	case r.frame == frame{}:
		r.part(at)
	case r.char == 0:
		r.endWord(at)
	default:
		isSign := r.char == '-' // -1, shown over and over, is not 1-1
		if gap > slowestWord {
			r.endWord(at)
		} else if gap < fastestWord || gap >= usualPace+paceMargin || r.interrupted || isSign {
			r.part(at)
		}
		r.Write(at, string(r.char))
		r.inWord, r.isParted, r.interrupted, r.charAt, r.pace = true, false, false, r.since, gap
	}
}

func (r *Reader) part(at time.Duration) {
	if r.inWord && !r.isParted {
		r.isParted = true
		r.Write(at, maybeBreak)
	}
}

func (r *Reader) endWord(at time.Duration) {
	if r.inWord {
		r.inWord = false
		r.Write(at, "\n")
	}
}

// Interrupt says that the board was given an input, which the next character may answer.
func (r *Reader) Interrupt() { r.interrupted = true }

// Scrolled takes the text of a scroll that has ended.
func (r *Reader) Scrolled(at time.Duration, text string) {
	r.Pass(at)
	r.endWord(at)
	r.Write(at, text+"\n")
}
