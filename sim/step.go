package sim

import (
	"math"
	"regexp"
	"time"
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
	expectFrame
	expectText
	expectSerial
)

// A step is a command that has been read.
type step struct {
	verb   verb
	input  Input
	length time.Duration // of a wait or a press, or the patience of an expectation
	text   string
	number int64
}

var commandNames = []string{
	"press", "wait", "expect", "hold", "release", "shake", "tilt", "type",
	"light", "temperature", "sound", "seed", "saved",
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
		return w.expectation()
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
	}
	return step{}
}

func sending(input Input) step { return step{verb: send, input: input} }

func (w *words) expectation() step {
	s := step{length: time.Second}
	switch w.oneOf("thing to expect", "frame", "text", "serial") {
	case "frame":
		s.verb, s.text = expectFrame, w.framePattern()
	case "text":
		s.verb, s.text = expectText, w.quoted()
	case "serial":
		s.verb, s.text = expectSerial, w.quoted()
	}
	if w.rest != "" {
		w.oneOf("word", "within")
		s.length = w.duration()
	}
	return s
}

func (w *words) button() Button {
	switch w.oneOf("button", "a", "b", "ab", "logo") {
	case "a":
		return A
	case "b":
		return B
	case "ab":
		return AB
	}
	return Logo
}

func (w *words) milliG(axis string) int {
	const strongest = 16000 // the sensors' widest range
	return int(w.number(axis+" in milli-g", -strongest, strongest))
}
