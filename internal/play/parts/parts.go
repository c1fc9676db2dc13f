// Package parts is what is wired to one board's edge pins: which part a pin's use
// suggests, how that part looks, and the input that works it.
//
// Each [Kind] is a file here and a word in [Kinds]. It describes its own picture,
// so the page, the terminal and video show it with no code of their own for it.
package parts

import (
	"fmt"
	"slices"
	"strconv"

	"bitcade/internal/support/hardware"
)

// Kinds are all the parts. A pin gets the first that suits it.
var Kinds = []*Kind{dial, button, ring, grid, strip, buzzer, servo, blueLED, greenLED, amberLED, redLED}

// A Kind is a sort of part.
type Kind struct {
	Name    string // browsers store it, so it never changes
	Control Control
	Glyph   string // stands for each of its lamps in a terminal, or for the part if it has none

	suits func(Pin) bool
	look  func(Pin) Look
	draw  func(lamps int) Drawing
}

// A Control is how a person works a part, if they can.
type Control string

// The controls.
const (
	Pressed Control = "press"
	Turned  Control = "turn" // from 0 to 1023
)

// A Look is all that changes in a part's picture.
type Look struct {
	Lights Lights `json:"lights"`
	Turn   int    `json:"turn"` // degrees clockwise
	Words  string `json:"words"`
}

// A Part is a kind on a pin, at one moment.
type Part struct {
	*Kind
	Look
	Pin   int
	Level int    // at which it holds the pin, if it is a control
	Key   string // the digit that works a control: its ring's own, or else the next from 3 to 9
}

// Drawing is the same for as long as the kind and the number of lights are.
func (p Part) Drawing() Drawing { return p.draw(p.Lights.Len()) }

// IsDrawnLike reports whether two parts differ in nothing but their looks.
func (p Part) IsDrawnLike(other Part) bool {
	return p.Pin == other.Pin && p.Kind == other.Kind && p.Lights.Len() == other.Lights.Len()
}

// A Wiring has a person's choices: for some pins the name of a kind, or [Nothing].
type Wiring map[int]string

// Nothing leaves a pin bare, whatever the program does with it.
const Nothing = "nothing"

func kindNamed(name string) *Kind {
	return first(func(k *Kind) bool { return k.Name == name })
}

func first(is func(*Kind) bool) *Kind {
	if i := slices.IndexFunc(Kinds, is); i >= 0 {
		return Kinds[i]
	}
	return nil
}

// Parts returns those that are chosen, and those that the other pins suggest,
// from left to right. The tone is the pitch that the board is playing.
func (b *Bench) Parts(chosen Wiring, tone int) (wired []Part) {
	spareKey := rings
	for _, number := range leftToRight {
		pin := b.pin(number, tone)
		kind := kindNamed(chosen[number])
		if kind == nil && chosen[number] != Nothing && pin.pinState != (pinState{}) && !pin.isI2C() {
			kind = first(func(k *Kind) bool { return k.suits(pin) })
		}
		if kind == nil {
			continue
		}
		part := Part{Kind: kind, Look: kind.look(pin), Pin: number, Level: pin.driven}
		if kind.Control != "" && pin.isRing() {
			part.Key = strconv.Itoa(number)
		} else if kind.Control != "" && spareKey <= 9 {
			part.Key, spareKey = strconv.Itoa(spareKey), spareKey+1
		}
		wired = append(wired, part)
	}
	return wired
}

// Label names a part's pin as the editors do.
func (p Part) Label() string { return fmt.Sprint("P", p.Pin) }

var leftToRight = []int{3, 0, 4, 5, 6, 7, 1, 8, 9, 10, 11, 12, 2, 13, 14, 15, 16, 19, 20}

// Place is how far along the connector a part's pin is: the rings 0, 1, 2, 3V and GND are at 0 to 4.
func (p Part) Place() float64 {
	places := [len(hardware.Uses{})]float64{0, 1, 2, -.33, .32, .44, .57, .69, 1.27, 1.39, 1.5, 1.61, 1.73, 2.27, 2.39, 2.5, 2.61, 19: 3.43, 3.56}
	return places[p.Pin]
}
