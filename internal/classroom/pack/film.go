package pack

import (
	"cmp"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/program"
	"bitcade/sim"
)

// Mark is on every frame of the video, so that nobody takes it for the demonstration on a real board.
const Mark = "EMULATED by bitcade: not a real micro:bit"

// A Recorder is a machine that is being filmed.
type Recorder interface {
	sim.Machine
	Finish() error
}

// Film plays the judge's demonstration again, for a film. A program that gave
// none is filmed as it starts, which shows its error.
func Film(record func(sim.Machine) Recorder, p *program.Program, played assignment.Report, o program.Options) error {
	const shortest, lastLook = 5 * time.Second, 1500 * time.Millisecond
	script, err := sim.ParseScript(played.Demo.Script)
	if err != nil {
		return err
	}
	o.Board, o.Seed = cmp.Or(played.Board, o.Board), script.Seed
	machine, _, err := p.Start(o)
	if err != nil {
		return err
	}
	defer machine.Close()
	recorder := record(machine)
	if err := script.Run(recorder, max(played.Demo.Length+lastLook, shortest), nil); err != nil {
		return err
	}
	return recorder.Finish()
}
