package tab

import (
	"fmt"
	"slices"

	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

var buttons = map[string]sim.Button{"a": sim.A, "b": sim.B, "ab": sim.AB, "logo": sim.Logo, "pin0": sim.Pin0, "pin1": sim.Pin1, "pin2": sim.Pin2}

func pressedNames(pressed sim.Button) []string {
	names := []string{}
	for name, button := range buttons {
		if pressed&button == button {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// mostTyped takes the serial port about six seconds.
const mostTyped = 64 << 10

func inputOf(r request) (sim.Input, error) {
	var input sim.Input
	switch r.Type {
	case "down", "up":
		input = sim.Input{Kind: sim.Release, Button: buttons[r.Button]}
		if r.Type == "down" {
			input.Kind = sim.Hold
		}
		if input.Button == 0 {
			return input, fmt.Errorf("there is no button %q", r.Button)
		}
	case "shake":
		input = sim.Input{Kind: sim.Shake}
	case "calibrate":
		input = sim.Input{Kind: sim.Calibrate}
	case "gesture":
		if !slices.Contains(hardware.Gestures, r.Text) {
			return input, fmt.Errorf("there is no gesture %q", r.Text)
		}
		input = sim.Input{Kind: sim.Gesture, Text: r.Text}
	case "tilt":
		input = sim.Input{Kind: sim.Tilt, X: r.X, Y: r.Y, Z: r.Z}
	case "place":
		input = moveInput(r.X, r.Y)
	case "packet":
		var err error
		if input, err = handedPacket(r.Text); err != nil {
			return input, err
		}
	case "type":
		if len(r.Text) > mostTyped {
			return input, fmt.Errorf("the console takes up to %d KB at a time", mostTyped>>10)
		}
		input = sim.Input{Kind: sim.Type, Text: r.Text}
	default:
		for _, sensor := range sensors {
			if sensor.name == r.Type {
				input = sim.Input{Kind: sensor.kind, Value: r.Value}
			}
		}
		if input.Kind == 0 {
			return input, fmt.Errorf("unknown message %q", r.Type)
		}
	}
	// The limits are a script's, so that every play can be exported as one.
	_, err := sim.ParseScript(input.String())
	return input, err
}
