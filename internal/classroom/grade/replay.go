package grade

import (
	"cmp"
	"slices"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/sim"
)

// Replay gives each ✗ and ? its own play, where the judge has kept only the script,
// and the line of the error that the play ends in, if it does.
func (m *Mark) Replay(o program.Options) {
	plays := map[string]assignment.Demo{}
	for i := range m.Results {
		r := &m.Results[i]
		if r.Verdict == assignment.Pass || r.Bonus && r.Verdict == assignment.Fail || r.Script == "" {
			continue
		}
		if r.Play.Length == 0 && len(r.Play.Events) == 0 && m.played != nil && m.Assignment.Partner == nil {
			if _, done := plays[r.Script]; !done {
				plays[r.Script] = m.play(r.Script, o)
			}
			r.Play = plays[r.Script]
		}
		if at := slices.IndexFunc(r.Play.Events, func(e sim.Event) bool { return e.Kind == sim.ErrorEvent }); at >= 0 && r.Line == 0 {
			failure := r.Play.Events[at]
			r.File, r.Line, r.At = failure.File, failure.Line, cmp.Or(r.At, failure.At)
		}
	}
}

// play is empty if the script cannot be run. A fault of ours costs the replay, and not the mark.
func (m *Mark) play(text string, o program.Options) assignment.Demo {
	defer func() { _ = recover() }()
	script, err := sim.ParseScript(text)
	if err != nil {
		return assignment.Demo{}
	}
	o.Board, o.Seed = m.Board, script.Seed
	machine, _, err := m.played.Start(o)
	if err != nil {
		return assignment.Demo{}
	}
	defer machine.Close()
	demo := assignment.Demo{Script: text}
	demo.Inputs = record.Of(script, machine, func(e sim.Event) { demo.Events = append(demo.Events, e) }).Inputs
	demo.Length = machine.Now()
	return demo
}
