package sim

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"bitcade/internal/support/hardware"
)

// A Button is a set of the board's buttons.
type Button uint8

// The buttons. Logo is the touch logo, which only a V2 has. Pin0 to
// Pin2 are the rings, touched by someone who also holds GND.
const (
	A Button = 1 << iota
	B
	Logo
	Pin0
	Pin1
	Pin2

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
	DrivePin                         // something outside holds edge pin Pin at Value, from 0 to 1023
	FreePin                          // it lets go of Pin
	Heading                          // the logo points to the bearing Value, from 0 to 359
	Calibrate                        // the board is tilted about until the compass's calibration is done
	Gesture                          // Text is MicroPython's name for it, such as "face down" or "3g"
	RadioText                        // a packet with Text arrives, on the board's own tuning and in the form that its runtime reads
	RadioNumber                      // the same for a number: Text is its digits, or as in "name:7"
	RadioBytes                       // a packet of the bytes of Text arrives, on the board's own tuning
	RadioPacket                      // Packet arrives, and is heard if the board is tuned to it
	Move                             // the board goes to X, Y in its world, in centimetres
	Magnet                           // one behind the board adds Value to the compass's field, from 0 to 1000 µT
)

// An Input is something done to the board. It takes no board time.
type Input struct {
	Kind    InputKind
	Button  Button
	X, Y, Z int
	Value   int
	Text    string
	Pin     int
	Packet  *Packet // never changed once it is sent

	Board int // in a [World]: from 1, or AllBoards
}

// String gives the script command that sends the input, to whichever board the script addresses.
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
	case DrivePin:
		return fmt.Sprint("pin ", in.Pin, " ", cmp.Or(map[int]string{0: "low", hardware.FullLevel: "high"}[in.Value], strconv.Itoa(in.Value)))
	case FreePin:
		return fmt.Sprint("pin ", in.Pin, " free")
	case Heading:
		return fmt.Sprint("heading ", in.Value)
	case Magnet:
		return fmt.Sprint("magnet ", in.Value)
	case Calibrate:
		return "calibrate"
	case Gesture:
		return "gesture " + in.Text
	case RadioText, RadioNumber, RadioBytes, RadioPacket:
		return in.radioCommand()
	case Move:
		return fmt.Sprint("move ", in.X, " ", in.Y)
	}
	return ""
}

// buttonNames are the words for buttons in a script.
var (
	buttonNames  = []string{"a", "b", "ab", "logo", "pin0", "pin1", "pin2"}
	namedButtons = []Button{A, B, AB, Logo, Pin0, Pin1, Pin2}
)

func (b Button) commands(verb string) string {
	var commands []string
	for i, named := range namedButtons {
		if b&AB == named || named > AB && b&named != 0 {
			commands = append(commands, verb+" "+buttonNames[i])
		}
	}
	return strings.Join(commands, "; ")
}
