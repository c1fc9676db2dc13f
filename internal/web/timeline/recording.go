package timeline

import (
	"slices"
	"time"

	"bitcade/sim"
)

const (
	// largestRecording holds over six hours of ten presses a second.
	largestRecording = 32 << 20 // bytes
	inputSize        = 72       // bytes, without its text

	// longestRun keeps a replay's events from piling up in the machine.
	longestRun = time.Second
)

type timed struct {
	at    time.Duration
	input sim.Input
}

// A recording is a play's inputs. When it is full the play goes on unrecorded.
type recording struct {
	inputs []timed
	size   int
}

func (r *recording) full() bool { return r.size >= largestRecording }

func (r *recording) add(at time.Duration, input sim.Input) {
	if !r.full() {
		r.inputs = append(r.inputs, timed{at, input})
		r.size += inputSize + len(input.Text)
	}
}

// end returns how much of a play that lasts so long can be replayed.
func (r *recording) end(length time.Duration) time.Duration {
	if r.full() {
		return min(length, r.inputs[len(r.inputs)-1].at)
	}
	return length
}

// cut keeps the first inputs, and leaves those of any Replay as they are.
func (r *recording) cut(kept int) {
	for _, dropped := range r.inputs[kept:] {
		r.size -= inputSize + len(dropped.input.Text)
	}
	r.inputs = slices.Clip(r.inputs[:kept])
}

// A Replay runs a recorded play on a machine of its own, a piece at a time.
type Replay struct {
	Machine sim.Machine
	Length  time.Duration

	inputs []timed // still to be sent
}

// Advance runs the play until a board time, or to its end, and passes each its events.
func (r *Replay) Advance(until time.Duration, each func(sim.Event)) {
	until = min(until, r.Length)
	for len(r.inputs) > 0 && r.inputs[0].at <= until {
		r.run(r.inputs[0].at, each)
		r.Machine.Send(r.inputs[0].input)
		r.inputs = r.inputs[1:]
	}
	r.run(until, each)
}

func (r *Replay) run(until time.Duration, each func(sim.Event)) {
	for at := r.Machine.Now(); ; {
		at = min(at+longestRun, until)
		r.Machine.RunUntil(at)
		for _, event := range r.Machine.Events() {
			each(event)
		}
		if at == until {
			return
		}
	}
}
