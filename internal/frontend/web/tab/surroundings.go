package tab

import (
	"maps"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

// surroundings are the latest input of each kind to a board. What they say of the tilt and the sensors lasts from one program to the next.
type surroundings map[sim.InputKind]sim.Input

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

// after returns them as a play has left them. They keep what that board had no sensor for.
func (s surroundings) after(p *playing, board int) surroundings {
	left := surroundings{}
	maps.Copy(left, p.StateOf(board).Senses)
	for _, sensor := range sensors {
		if input, set := s[sensor.kind]; set && p.Targets()[board-1].Board < sensor.since {
			left[sensor.kind] = input
		}
	}
	return left
}

// surround gives them to a board, before its program can read anything.
func (s surroundings) surround(p *playing, board int) {
	if tilt, set := s[sim.Tilt]; set {
		tilt.Board = board
		p.Send(tilt)
	}
	for _, sensor := range sensors {
		if input, set := s[sensor.kind]; set && p.Targets()[board-1].Board >= sensor.since {
			input.Board = board
			p.Send(input)
		}
	}
}

// readings are by the names of the page's sliders.
func (s surroundings) readings() map[string]int {
	readings := map[string]int{"x": s[sim.Tilt].X, "y": s[sim.Tilt].Y}
	for _, sensor := range sensors {
		readings[sensor.name] = sensor.resting
		if input, set := s[sensor.kind]; set {
			readings[sensor.name] = input.Value
		}
	}
	return readings
}
