package sim

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"bitcade/internal/support/hardware"
)

// pressTime is how long a scripted press is down, and then up. It outlasts the
// debouncing of every runtime.
const pressTime = 100 * time.Millisecond

// A verb is what a step does.
type verb uint8

const (
	nothing verb = iota
	setSeed
	setSaved
	wait
	send
	press
	expect
	never
	saw
	sawNo
	repeat
	endRepeat
	stepLine
	inspect
	address
)

// A step is a command that has been read.
type step struct {
	verb   verb
	input  Input
	length time.Duration // of a wait or a press, or the patience of an expectation
	text   string
	number int64
	wanted anyOf
}

// needsLines reports whether the step takes a [Debugger].
func (s step) needsLines() bool {
	return s.verb == stepLine || s.verb == inspect || s.wanted.needsLines()
}

var commandNames = []string{
	"press", "wait", "expect", "hold", "release", "shake", "tilt", "type",
	"light", "temperature", "sound", "pin", "heading", "calibrate", "magnet", "gesture", "seed", "saved", "step", "inspect",
	"never", "saw", "repeat", "end", "radio", "on", "move",
}

var secondButton = regexp.MustCompile(`(?i)^(\+|and)?\s*[ab]\b`)

func parseStep(text string) (step, error) {
	w := words{rest: text}
	s := w.step()
	if w.err == nil && w.rest != "" {
		w.fail("%q is not expected here; put a ; between two commands", w.next())
	}
	return s, w.err
}

func (w *words) step() step {
	switch w.oneOf("command", commandNames...) {
	case "seed":
		return step{verb: setSeed, number: w.number("a seed", math.MinInt64, math.MaxInt64)}
	case "saved":
		return step{verb: setSaved, text: w.required("a name"), number: w.number("a value", math.MinInt, math.MaxInt)}
	case "wait":
		return step{verb: wait, length: w.duration()}
	case "press":
		s := step{verb: press, input: Input{Button: w.button()}, length: pressTime}
		if secondButton.MatchString(w.rest) {
			w.fail(`both buttons together are written "press ab"`)
		}
		if w.rest != "" {
			s.length = w.duration()
		}
		return s
	case "expect":
		return step{verb: expect, wanted: w.conditions(), length: w.patience(time.Second)}
	case "never":
		s := step{verb: never, wanted: w.conditions()}
		if !w.accept("for") {
			w.fail(`never takes a condition and then a time, as in "never tone for 2s"`)
		}
		s.length = w.duration()
		return s
	case "saw":
		if w.accept("no") {
			return step{verb: sawNo, wanted: w.conditions()}
		}
		return step{verb: saw, wanted: w.conditions()}
	case "repeat":
		s := step{verb: repeat, number: w.number("a number of turns", 1, maxTurns)}
		w.accept("times")
		return s
	case "end":
		return step{verb: endRepeat}
	case "step":
		return step{verb: stepLine, length: w.patience(time.Minute)} // a line may sleep or scroll
	case "inspect":
		return step{verb: inspect}
	case "hold":
		return sending(Input{Kind: Hold, Button: w.button()})
	case "release":
		return sending(Input{Kind: Release, Button: w.button()})
	case "shake":
		return sending(Input{Kind: Shake})
	case "tilt":
		return sending(Input{Kind: Tilt, X: w.milliG("X"), Y: w.milliG("Y"), Z: w.milliG("Z")})
	case "type":
		return sending(Input{Kind: Type, Text: w.quoted()})
	case "light":
		return sending(Input{Kind: Light, Value: int(w.number("a light level", 0, 255))})
	case "temperature":
		return sending(Input{Kind: Temperature, Value: int(w.number("a temperature in °C", -40, 105))})
	case "sound":
		return sending(Input{Kind: Sound, Value: int(w.number("a sound level", 0, 255))})
	case "pin":
		return sending(w.pinInput())
	case "heading":
		return sending(Input{Kind: Heading, Value: int(w.number("a bearing in degrees", 0, 360)) % 360})
	case "magnet":
		return sending(Input{Kind: Magnet, Value: int(w.number("a magnet's field in µT", 0, 1000))})
	case "calibrate":
		return sending(Input{Kind: Calibrate})
	case "radio":
		return sending(w.radioInput())
	case "move":
		return sending(w.moveInput())
	case "on":
		if w.accept("all") {
			return step{verb: address, number: AllBoards}
		}
		w.accept("board")
		return step{verb: address, number: w.number("a board's number (or all)", 1, MaxBoards)}
	case "gesture":
		return sending(w.gesture())
	}
	return step{}
}

func sending(input Input) step { return step{verb: send, input: input} }

func (w *words) patience(usual time.Duration) time.Duration {
	if w.rest == "" {
		return usual
	}
	w.oneOf("word", "within")
	return w.duration()
}

func (w *words) button() Button {
	return namedButtons[max(slices.Index(buttonNames, w.oneOf("button", buttonNames...)), 0)]
}

func (w *words) edgePin() int {
	word := w.required("a pin's number")
	pin, err := strconv.Atoi(word)
	if err != nil || !slices.Contains(hardware.EdgePins, pin) {
		w.fail("there is no pin %q: the pins are 0 to 16, 19 and 20", word)
	}
	return pin
}

func (w *words) pinInput() Input {
	in := Input{Kind: DrivePin, Pin: w.edgePin()}
	if strings.IndexFunc(w.rest, unicode.IsLetter) != 0 {
		in.Value = int(w.number("a level (or high, low or free)", 0, hardware.FullLevel))
		return in
	}
	switch w.oneOf("level", "high", "low", "free") {
	case "high":
		in.Value = hardware.FullLevel
	case "free":
		in.Kind = FreePin
	}
	return in
}

// gesture takes a name with or without quotes.
func (w *words) gesture() Input {
	name := strings.Join(strings.Fields(strings.ToLower(strings.Trim(w.rest, `"`))), " ")
	if !slices.Contains(hardware.Gestures, name) {
		w.oneOf("gesture", hardware.Gestures...) // for its message, or to leave what follows a name
		return Input{}
	}
	if w.rest = ""; name == "shake" {
		return Input{Kind: Shake}
	}
	return Input{Kind: Gesture, Text: name}
}

func (w *words) milliG(axis string) int {
	const strongest = 16000 // the sensors' widest range
	return int(w.number(axis+" in milli-g", -strongest, strongest))
}
