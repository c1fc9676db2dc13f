package parts

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// using is a machine that only says how its pins are used.
type using struct {
	sim.Machine
	uses hardware.Uses
}

func (u using) PinUses() hardware.Uses { return u.uses }

func pwm(pin, value int) sim.Event {
	const period = 20 * time.Millisecond
	return sim.Event{Kind: sim.PinEvent, Pin: pin, Value: value, Pulse: period * time.Duration(value) / 1024, Period: period}
}

func level(pin, value int) sim.Event { return sim.Event{Kind: sim.PinEvent, Pin: pin, Value: value} }

func colours(pin int, hex string, times int) sim.Event {
	return sim.Event{Kind: sim.PixelsEvent, Pin: pin, Text: strings.Repeat(hex, times)}
}

func inWords(wired []Part) string {
	var words []string
	for _, p := range wired {
		words = append(words, fmt.Sprint(p.Label(), " ", p.Name, " ", p.Words))
	}
	return strings.Join(words, "; ")
}

func TestWhatThePinsSuggest(t *testing.T) {
	for want, test := range map[string]struct {
		uses   hardware.Uses
		events []sim.Event
		chosen Wiring
	}{
		"": {uses: hardware.Uses{0: hardware.ReadFloating}, events: []sim.Event{level(19, 1023), level(19, 0)}},
		"P0 red LED on; P1 amber LED off; P2 green LED 50%": {hardware.Uses{1: hardware.Written}, []sim.Event{pwm(2, 512), level(0, 1023)}, nil},
		"P1 servo 90°":                          {hardware.Uses{1: hardware.Written}, []sim.Event{pwm(1, 26), pwm(1, 77), level(1, 0)}, nil},
		"P1 amber LED 8%":                       {events: []sim.Event{pwm(1, 77), pwm(1, 500), pwm(1, 77)}},
		"P1 servo 0°":                           {events: []sim.Event{pwm(1, 500), pwm(1, 21)}, chosen: Wiring{1: "servo"}},
		"P0 buzzer 440 Hz":                      {uses: hardware.Uses{0: hardware.Sounded}},
		"P3 dial 0; P8 button up; P2 button up": {uses: hardware.Uses{2: hardware.ReadPulledUp, 3: hardware.ReadAnalog, 8: hardware.ReadFloating}},
		"P0 NeoPixel strip 3 of 5 lit":          {events: []sim.Event{colours(0, "010000", 5), colours(0, "000000", 2)}},
		"P0 NeoPixel ring 24 of 24 lit; P1 NeoPixel grid 0 of 64 lit": {events: []sim.Event{colours(0, "00ff00", 24), colours(1, "000000", 64)}},
		"P16 blue LED off": {events: []sim.Event{level(0, 1023)}, chosen: Wiring{0: Nothing, 16: "blue LED", 17: "dial"}},
		"P0 red LED on":    {events: []sim.Event{level(0, 1023)}, chosen: Wiring{0: "a later release's part"}},
	} {
		var b Bench
		b.NoteUses(using{uses: test.uses})
		for _, e := range test.events {
			b.NoteEvent(e)
		}
		if got := inWords(b.Parts(test.chosen, 440)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAButtonWorksAgainstThePull(t *testing.T) {
	var b Bench
	b.NoteUses(using{uses: hardware.Uses{0: hardware.ReadFloating, 1: hardware.ReadPulledDown, 2: hardware.ReadPulledUp, 8: hardware.ReadFloating}})
	for pin, want := range map[int]string{0: "pin 0 low", 1: "pin 1 high", 2: "pin 2 low", 5: "pin 5 low", 8: "pin 8 high"} {
		pressed := b
		pressed.NoteInput(b.Press(pin))
		pressed.NoteInput(Turn(16, 1023))
		got := inWords(pressed.Parts(Wiring{pin: "button"}, 0))
		if b.Press(pin).String() != want || !strings.Contains(got, fmt.Sprint("P", pin, " button down")) {
			t.Errorf("%q gives %q; want %q", b.Press(pin), got, want)
		}
		if releases := pressed.Releases(); len(releases) != 1 || releases[0] != Release(pin) {
			t.Errorf("the releases are %v", releases)
		}
	}
}

func TestEveryDrawingFitsAndHasItsLights(t *testing.T) {
	for _, kind := range Kinds {
		for _, pixels := range []int{0, 1, 2, 7, 60, 4096} {
			var b Bench
			b.NoteEvent(colours(1, "102030", pixels))
			part := b.Parts(Wiring{1: kind.Name}, 0)[0]
			drawing, lamps := part.Drawing(), 0
			for _, s := range drawing.Shapes {
				if lamps = max(lamps, s.Lamp); math.Abs(s.X)+s.Width/2 > drawing.Width/2 || math.Abs(s.Y)+s.Height/2 > Height/2 {
					t.Errorf("%s with %d pixels: %+v sticks out", kind.Name, pixels, s)
				}
			}
			if lamps != part.Lights.Len() {
				t.Errorf("%s with %d pixels: %d lamps and %d lights", kind.Name, pixels, lamps, part.Lights.Len())
			}
		}
	}
}
