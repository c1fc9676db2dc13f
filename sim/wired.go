package sim

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
	"unicode"

	"bitcade/internal/support/hardware"
)

// This file has the conditions on the speaker and on what is wired to the pins.

// A toneCondition is a pitch in Hz.
type toneCondition int

const anyPitch toneCondition = -1

func (w *words) toneCondition() toneCondition {
	if w.rest == "" || strings.IndexFunc(w.rest, unicode.IsLetter) == 0 {
		return anyPitch
	}
	return toneCondition(w.number("a pitch in Hz", 0, 20000))
}

func (c toneCondition) holds(w *witness) bool {
	if c == anyPitch {
		return w.pitch != 0
	}
	return within(float64(w.pitch), float64(c), float64(c)/20)
}

func (c toneCondition) wanted() string {
	switch c {
	case anyPitch:
		return "a tone"
	case 0:
		return "silence"
	}
	return fmt.Sprintf("a tone of %d Hz", c)
}

func (toneCondition) seen(w *witness) string { return toneCondition(w.pitch).wanted() }

func within(value, wanted, margin float64) bool { return math.Abs(value-wanted) <= margin }

type pinCondition struct{ pin, level, margin int }

func (w *words) pinCondition() pinCondition {
	c := pinCondition{pin: w.edgePin()}
	if strings.IndexFunc(w.rest, unicode.IsLetter) != 0 {
		c.level, c.margin = int(w.number("a level (or high or low)", 0, hardware.FullLevel)), 10
	} else if w.oneOf("level", "high", "low") == "high" {
		c.level = hardware.FullLevel
	}
	return c
}

func (c pinCondition) holds(w *witness) bool {
	return within(float64(w.pins[c.pin].level), float64(c.level), float64(c.margin))
}

func (c pinCondition) wanted() string { return levelInWords(c.pin, c.level) }

func (c pinCondition) seen(w *witness) string { return levelInWords(c.pin, w.pins[c.pin].level) }

func levelInWords(pin, level int) string {
	switch level {
	case 0:
		return fmt.Sprintf("pin %d low", pin)
	case hardware.FullLevel:
		return fmt.Sprintf("pin %d high", pin)
	}
	return fmt.Sprintf("pin %d at %d", pin, level)
}

type servoCondition struct{ pin, angle int }

func (w *words) servoCondition() servoCondition {
	return servoCondition{w.edgePin(), int(w.number("an angle in degrees", 0, 180))}
}

const servoMargin = 5 // degrees

func (c servoCondition) holds(w *witness) bool {
	return within(hardware.ServoAngle(w.pins[c.pin].pulse), float64(c.angle), servoMargin)
}

func (c servoCondition) wanted() string {
	return fmt.Sprintf("a servo on pin %d at %d°", c.pin, c.angle)
}

func (c servoCondition) seen(w *witness) string {
	switch out := w.pins[c.pin]; {
	case out.pulse == 0:
		return levelInWords(c.pin, out.level) + ", with no pulses"
	case !within(hardware.ServoAngle(out.pulse), 90, 90+servoMargin):
		return fmt.Sprintf("pulses of %v on pin %d, where a servo takes 0.5ms to 2.5ms", out.pulse.Round(time.Microsecond), c.pin)
	default:
		return servoCondition{c.pin, int(math.Round(hardware.ServoAngle(out.pulse)))}.wanted()
	}
}

type pixelCondition struct {
	pin, index int
	colour     string
}

var colourPattern = regexp.MustCompile(`^[0-9a-f]{6}$`)

func (w *words) pixelCondition() pixelCondition {
	const longestStrip = 4096
	c := pixelCondition{w.edgePin(), int(w.number("a pixel's number", 0, longestStrip-1)), w.next()}
	if !colourPattern.MatchString(c.colour) {
		w.fail("a colour is six hex digits with no # before them, as in ff0000 for red")
	}
	return c
}

// present gives the pixel's colour, or "" if the strip does not reach it.
func (c pixelCondition) present(w *witness) string {
	if strip, start := w.pins[c.pin].pixels, c.index*len(c.colour); start+len(c.colour) <= len(strip) {
		return strip[start:][:len(c.colour)]
	}
	return ""
}

func (c pixelCondition) holds(w *witness) bool { return c.present(w) == c.colour }

func (c pixelCondition) wanted() string {
	return fmt.Sprintf("NeoPixel %d on pin %d with the colour %s", c.index, c.pin, c.colour)
}

func (c pixelCondition) seen(w *witness) string {
	switch count := len(w.pins[c.pin].pixels) / len(c.colour); {
	case count == 0:
		return fmt.Sprintf("no NeoPixels on pin %d", c.pin)
	case count <= c.index:
		return fmt.Sprintf("only NeoPixels 0 to %d on pin %d", count-1, c.pin)
	}
	return pixelCondition{c.pin, c.index, c.present(w)}.wanted()
}
