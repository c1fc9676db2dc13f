package sim

import (
	"fmt"
	"strings"
)

// A Button is a set of the board's buttons.
type Button uint8

// The buttons. Logo is the touch logo, which only a V2 has.
const (
	A Button = 1 << iota
	B
	Logo

	AB = A | B
)

// An InputKind says what is done to the board.
type InputKind uint8

// The kinds of input, with the fields of [Input] that each reads.
const (
	Hold        InputKind = iota + 1 // Button goes down
	Release                          // Button comes up
	Shake                            // plays out over the next second at most
	Tilt                             // X, Y, Z in milli-g; lying face up is 0, 0, -1024
	Type                             // Text goes to the serial port, losing nothing
	Light                            // Value from 0 (dark) to 255
	Temperature                      // Value in °C
	Sound                            // Value from 0 (silence) to 255, at a V2's microphone
)

// An Input is something done to the board. It takes no board time.
type Input struct {
	Kind    InputKind
	Button  Button
	X, Y, Z int
	Value   int
	Text    string
}

// String gives the script command that sends the input.
func (in Input) String() string {
	switch in.Kind {
	case Hold:
		return in.Button.commands("hold")
	case Release:
		return in.Button.commands("release")
	case Shake:
		return "shake"
	case Tilt:
		return fmt.Sprintf("tilt %d %d %d", in.X, in.Y, in.Z)
	case Type:
		return fmt.Sprintf("type %q", in.Text)
	case Light:
		return fmt.Sprint("light ", in.Value)
	case Temperature:
		return fmt.Sprint("temperature ", in.Value)
	case Sound:
		return fmt.Sprint("sound ", in.Value)
	}
	return ""
}

func (b Button) commands(verb string) string {
	var commands []string
	if b&AB != 0 {
		commands = append(commands, verb+" "+[...]string{A: "a", B: "b", AB: "ab"}[b&AB])
	}
	if b&Logo != 0 {
		commands = append(commands, verb+" logo")
	}
	return strings.Join(commands, "; ")
}
