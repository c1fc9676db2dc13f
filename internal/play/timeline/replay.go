package timeline

import (
	"slices"
	"time"

	"bitcade/sim"
)

// longestRun keeps a replay's events from piling up in the machine.
const longestRun = time.Second

// A Replay runs a recorded play on a machine of its own, a piece at a time, and drops its events.
type Replay struct {
	Length time.Duration

	machine sim.Machine
	inputs  []timed // still to be sent
}

// Replay returns the play up to the present, to be run again on a new machine.
func (t *Timeline) Replay(machine sim.Machine) *Replay {
	inputs := t.recording.inputs[:min(t.sent, len(t.recording.inputs))]
	return &Replay{Length: t.recording.end(t.Now()), machine: machine, inputs: slices.Clip(inputs)}
}

// Advance runs the play until a board time, or to its end.
func (r *Replay) Advance(until time.Duration) {
	until = min(until, r.Length)
	for len(r.inputs) > 0 && r.inputs[0].at <= until {
		r.run(r.inputs[0].at)
		r.machine.Send(r.inputs[0].input)
		r.inputs = r.inputs[1:]
	}
	r.run(until)
}

func (r *Replay) run(until time.Duration) {
	for at := r.machine.Now(); ; {
		at = min(at+longestRun, until)
		r.machine.RunUntil(at)
		r.machine.Events()
		if at == until {
			return
		}
	}
}
