// Package record keeps what is needed to have a play again. A machine gives the
// same events for the same inputs, so that is how it was started and what it was sent.
package record

import (
	"slices"
	"time"
	"unsafe"

	"bitcade/sim"
)

// A Rewindable is a machine that can go back to an earlier state, as an emulated board can.
type Rewindable interface {
	sim.Machine
	Snapshot() any
	Restore(snapshot any)
}

// An Input is an input at its board time.
type Input struct {
	At time.Duration
	sim.Input
}

// size bounds the bytes that an input takes, both in memory and in a script.
func (in Input) size() int {
	const longestEscape = len(`\x00`)
	if in.Packet != nil {
		const settings = 128
		return int(unsafe.Sizeof(in)) + settings + longestEscape*len(in.Packet.Data)
	}
	return int(unsafe.Sizeof(in)) + longestEscape*len(in.Text)
}

// A Recording is one line of play from power-on. It holds as much as a script
// can, which is over five hours of ten presses a second.
type Recording struct {
	Seed   int64
	Saved  map[string]int
	Inputs []Input // in time order
	Full   bool    // the play has gone on unrecorded since the last input

	size int
}

// Add records the next input, if there is room.
func (r *Recording) Add(at time.Duration, input sim.Input) {
	const roomForTheRest = 64 << 10
	next := Input{at, input}
	if r.Full = r.Full || r.size+next.size() > sim.MaxScriptSize-roomForTheRest; !r.Full {
		r.Inputs, r.size = append(r.Inputs, next), r.size+next.size()
	}
}

// First returns the play as it was after n inputs. It can go on without disturbing r.
func (r Recording) First(n int) Recording {
	if n <= len(r.Inputs) {
		for _, dropped := range r.Inputs[n:] {
			r.size -= dropped.size()
		}
		r.Inputs, r.Full = slices.Clip(r.Inputs[:n]), false
	}
	return r
}

// End returns how much can be replayed of a play that lasts so long.
func (r Recording) End(length time.Duration) time.Duration {
	switch {
	case !r.Full:
		return length
	case len(r.Inputs) == 0:
		return 0
	}
	return min(length, r.Inputs[len(r.Inputs)-1].At)
}

// Of runs a script on a machine that has just been started, as far as the script holds, and records what it does.
func Of(script *sim.Script, machine sim.Machine) Recording {
	r := Recording{Seed: script.Seed, Saved: script.Saved}
	_ = script.Run(recorder{machine, &r}, 0, nil) // a play may end in a failure
	return r
}

type recorder struct {
	sim.Machine
	recording *Recording
}

func (r recorder) Debugger() (sim.Debugger, error) { return sim.DebuggerOf(r.Machine) }
func (r recorder) AsWorld() *sim.World             { return sim.WorldOf(r.Machine) }

func (r recorder) Send(input sim.Input) {
	r.recording.Add(Next(r.Now()), input)
	r.Machine.Send(input)
}

// Next returns the first time from t on at which an input can be recorded: a script keeps to whole milliseconds.
func Next(t time.Duration) time.Duration {
	return (t + time.Millisecond - 1).Truncate(time.Millisecond)
}

// Replay runs to each input that is due by a time, and sends it. It gives up
// if a time is not reached, and returns the inputs that it has not sent.
func Replay(inputs []Input, until time.Duration, reach func(time.Duration) bool, send func(sim.Input)) []Input {
	for len(inputs) > 0 && inputs[0].At <= until && reach(inputs[0].At) {
		send(inputs[0].Input)
		inputs = inputs[1:]
	}
	return inputs
}
