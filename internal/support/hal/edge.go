package hal

import "time"

const pins = 21

// An Edge is the state of the edge connector's pins, by their numbers.
type Edge struct {
	Inputs  [pins]Input
	Outputs [pins]Output
	Changed bool // an output has, since the machine last looked
}

// An Input is what is done to a pin from outside.
type Input struct {
	Touched  bool
	IsDriven bool
	Driven   int
}

// Level is what the board measures. A finger joins the pin to GND.
func (in Input) Level() int {
	if in.Touched {
		return 0
	}
	return in.Driven
}

// An Output is what the board does to a pin.
type Output struct {
	Level         int
	Pulse, Period time.Duration
	Pixels        string // six hex digits each
}

// Drive sets a pin's output.
func (e *Edge) Drive(pin int, out Output) {
	e.Changed = e.Changed || e.Outputs[pin] != out
	e.Outputs[pin] = out
}
