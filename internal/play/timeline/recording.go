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
