package tab

import (
	"cmp"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play"
	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/sim"
)

// A replay is the play of a check, for the tab's own boards to perform.
type replay struct {
	Script string      `json:"script"`
	Until  int64       `json:"until"` // ms; 0 for as far as the script holds
	Board  model.Board `json:"board"`
}

// startReplay leaves out the tab's surroundings and lost packets, which the check did not have.
func (t *Tab) startReplay(p *playing, programs []play.Program, o play.Options, r replay) (*playing, error) {
	recording, end, err := rehearse(r, programs, program.Options{Lines: o.Lines})
	if err != nil {
		return nil, err
	}
	o.Board, o.Seed, o.Loss, p.saves.stored = r.Board, &recording.Seed, 0, recording.Saved
	if p.Player, err = play.StartAll(programs, o); err != nil {
		return nil, err
	}
	p.SetSpeed(t.speed)
	p.Perform(recording.Inputs, end)
	return p, nil
}

// rehearse runs the script unseen, since only that tells when each of its inputs comes.
func rehearse[P program.Starter](r replay, boards []P, o program.Options) (recording record.Recording, end time.Duration, err error) {
	script, err := sim.ParseScript(r.Script)
	if err != nil {
		return recording, 0, err
	}
	o.Board, o.Seed, o.Saved = r.Board, script.Seed, script.Saved
	machine, _, err := program.StartWorld(boards, o, 0)
	if err != nil {
		return recording, 0, err
	}
	defer machine.Close()
	recording = record.Of(script, machine)
	return recording, cmp.Or(time.Duration(r.Until)*time.Millisecond, machine.Now()), nil
}
