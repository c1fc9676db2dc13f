package pack

import (
	"cmp"
	"time"

	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/frontend/video"
	"bitcade/internal/program"
	"bitcade/sim"
)

// Mark is on every frame of the video, so that nobody takes it for the demonstration on a real board.
const Mark = "EMULATED by bitcade: not a real micro:bit"

// Film plays the judge's demonstration again, for a film. A program that gave
// none is filmed as it starts, which shows its error.
func Film(film video.Film, p *program.Program, played catchthebug.Report, o program.Options) error {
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
	recorder := video.Record(machine, film)
	if err := script.Run(recorder, max(played.Demo.Length+lastLook, shortest), nil); err != nil {
		return err
	}
	return recorder.Finish()
}
