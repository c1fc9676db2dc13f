package tab

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"path"

	"bitcade/internal/program"
	"bitcade/internal/support/plaintext"
)

// open leaves the old program running if the new one cannot be read. One that
// can be read is shown in the editor even if it cannot be started.
func (t *Tab) open(r openRequest) error {
	if len(r.Seats) == 0 {
		r.lineup = lineup{Seats: []seat{{}}, Chosen: 1}
	}
	boards, err := t.findAll(r)
	if err == nil && t.options.Reserve != nil {
		err = t.options.Reserve(len(boards))
	}
	if err != nil {
		return err
	}
	t.stopPlay()
	t.boards, t.opened = boards, boards[r.Chosen-1]
	if r.Another {
		t.speed = 1
	}
	if err = t.opened.unusable; err == nil {
		t.play, err = t.start(r)
	}
	t.announce(r, err)
	return nil
}

// announce tells the page of the chosen board, or why it has not started.
func (t *Tab) announce(r openRequest, err error) {
	s := t.opened
	answer := opened{ID: r.ID, Chosen: r.Chosen, Speed: t.speed, Problems: []problem{}}
	if s.original != nil && s.original.Kind == program.BuiltIn {
		answer.Game = new(describe(s.original.About()))
		answer.Game.HasScore = answer.Game.HasScore && len(s.Edits) == 0 && len(t.boards) == 1 // edited rules set no records
	}
	if err != nil {
		answer.Problems = t.whyNotStarted(err)
	} else {
		answer.Board, answer.Runtime = t.play.Target.Board, t.play.Target.Runtime
	}
	t.send("opened", answer)
	if t.play != nil && r.Follow != nil {
		t.play.follow(r.Follow)
	}
}

// read gives the page what it needs to make a project.
func (s *subject) read() (reading, error) {
	if s.unusable != nil {
		return reading{}, s.unusable
	}
	_, err := s.program.Source()
	r := reading{Name: s.Name, Sources: []source{}, Revision: revision(s.files), LeftOut: append([]string{}, s.leftOut...)}
	for _, f := range s.files {
		if isText(f) {
			r.Sources = append(r.Sources, source{f.Name, string(f.Data)})
		} else if bad := plaintext.Check(plaintext.Decode(f.Data)); bad != nil && path.Ext(f.Name) == ".py" {
			if s.program.Kind != program.Hex { // the editor would lose those characters
				return reading{}, fmt.Errorf("%s: %w", s.Name, bad)
			}
			err = cmp.Or(err, fmt.Errorf("%s in this hex cannot be shown: %w", f.Name, bad))
		}
	}
	if err != nil {
		r.ReadOnly = err.Error()
	} else if s.program.Kind == program.Hex && ownFirmware(s.program) == nil {
		r.ReadOnly = "This hex cannot be built here. To change it, open it in the editor that made it, such as MakeCode."
	}
	return r, nil
}

// revision is kept in browsers, so the same files must always give the same one.
func revision(files []program.File) string {
	hash := fnv.New64a()
	for _, f := range files {
		fmt.Fprintf(hash, "%q %d %s", f.Name, len(f.Data), f.Data)
	}
	return fmt.Sprintf("%x", hash.Sum64())
}

// describeServed tells a main.py from that of another folder, without giving away its path.
func describeServed(p *program.Program) choice {
	if p.Kind == program.BuiltIn {
		return choice{Kind: "game", Name: p.Name}
	}
	dir, _ := p.Watch()
	return choice{"served", p.Name, revision([]program.File{{Name: p.Name, Data: []byte(dir)}})}
}

// isFromFirstRelease knows a page that was left open while its server was updated. It names no project.
func (r request) isFromFirstRelease() bool { return r.Type == "open" && r.ID != 0 && r.Name == "" }

// adviseReloading puts its advice in place of an error in reading such a page's request.
func (t *Tab) adviseReloading(unreadable error) error {
	const advice = "This page is of an older bitcade. Reload it: your files and edits are kept."
	if unreadable != nil {
		return errors.New(advice) //nolint:staticcheck // the page shows it as a sentence
	}
	t.send("note", advice)
	return nil
}
