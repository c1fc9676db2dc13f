package tab

import (
	"maps"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

// A room is the latest input of each kind. What it says of the tilt and the sensors lasts from one program to the next.
type room map[sim.InputKind]sim.Input

// sensors are those with a level, and the first board that has each.
var sensors = []struct {
	name    string
	kind    sim.InputKind
	resting int
	since   model.Board
}{
	{"light", sim.Light, model.RestingLight, model.V1},
	{"temperature", sim.Temperature, model.RestingCelsius, model.V1},
	{"heading", sim.Heading, 0, model.V1},
	{"magnet", sim.Magnet, 0, model.V1},
	{"sound", sim.Sound, 0, model.V2},
}

// after returns the room as a play has left it. It keeps what that board had no sensor for.
func (r room) after(p *playing) room {
	left := room{}
	maps.Copy(left, p.State().Senses)
	for _, sensor := range sensors {
		if input, set := r[sensor.kind]; set && p.Target.Board < sensor.since {
			left[sensor.kind] = input
		}
	}
	return left
}

// surround gives a play the room, before its program can read anything.
func (r room) surround(p *playing) {
	if tilt, set := r[sim.Tilt]; set {
		p.Send(tilt)
	}
	for _, sensor := range sensors {
		if input, set := r[sensor.kind]; set && p.Target.Board >= sensor.since {
			p.Send(input)
		}
	}
}

// readings are by the names of the page's sliders.
func (r room) readings() map[string]int {
	readings := map[string]int{"x": r[sim.Tilt].X, "y": r[sim.Tilt].Y}
	for _, sensor := range sensors {
		readings[sensor.name] = sensor.resting
		if input, set := r[sensor.kind]; set {
			readings[sensor.name] = input.Value
		}
	}
	return readings
}
