package transcript

import (
	"bufio"
	"time"

	"bitcade/sim"
)

// Flushing returns the machine, made to flush out before it runs on. A long run
// then shows its events as they come, and has not lost them if it is interrupted.
// Once out cannot be written the clock stops, which ends the run.
func Flushing(machine sim.Machine, out *bufio.Writer) sim.Machine { return flushing{machine, out} }

type flushing struct {
	sim.Machine
	out *bufio.Writer
}

func (f flushing) Debugger() (sim.Debugger, error) { return sim.DebuggerOf(f.Machine) }

func (f flushing) AsWorld() *sim.World { return sim.WorldOf(f.Machine) }

func (f flushing) RunUntil(t time.Duration) {
	if f.out.Flush() == nil { // the writer keeps the error for its last Flush
		f.Machine.RunUntil(t)
	}
}
