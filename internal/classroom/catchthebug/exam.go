package catchthebug

import (
	"context"
	"slices"
	"time"

	"bitcade/internal/program"
)

// passMark is the least score that earns a happy face.
const passMark = 5

// mostCatches is where the longest play stops.
const mostCatches = 16

// budget is the board time that one program gets, over all lines of play.
// A usual one takes under a quarter of it.
const budget = 15 * time.Minute

// An exam is the plays that the criteria need, and what they showed.
type exam struct {
	player
	seeds          seeds
	mayChangeBoard bool // give up at an error that a V2 would not raise
	interrupted    error

	crashes []history // every error, in the order met
	vain    *history  // the search for a round, if there was none
	rounds  []*round  // each from power-on, with its own seed
	idle    *ending   // of the first round, with no moves at all
	chart   chart
	twice   *round // the one in which the bug's next cell comes up twice running
	rematch rematch

	otherRound *ending // the start of one that B begins, where A began the others
}

func newExam(ctx context.Context, p *program.Program, options program.Options) *exam {
	e := &exam{player: player{program: p, options: options}, seeds: seedsFor[options.Board]}
	e.tape = tape{ctx: ctx, budget: budget, onCrash: e.noteCrash}
	return e
}

func (e *exam) noteCrash(h history) {
	e.crashes = append(e.crashes, h)
	if e.mayChangeBoard && needsV2(e.program, h.crash) {
		panic(interruption{errNeedsV2})
	}
}

// sit conducts the exam, as far as it will go.
func (e *exam) sit() *exam {
	e.interrupted = e.try(e.conduct)
	return e
}

func (e *exam) started() bool { return e.target.Board != 0 }

// conduct plays all that is needed, the most telling first.
func (e *exam) conduct() {
	first := e.open()
	if first == nil {
		return
	}
	e.idle = e.ending(first, 0)
	first.deadline = e.deadlineFor(first)
	if !e.field.twins {
		e.rewind(first.stages[0].moment)
		e.deadline = first.deadline
		e.survey(&e.chart)
		e.playToPassMark(first)
	}
	if e.twice = e.another(e.seeds.twice); e.twice != nil {
		e.playThrough(e.twice)
	}
	e.playRematch()
	for _, seed := range e.seeds.spare {
		if !e.isUndecided() {
			break
		}
		if r := e.another(seed); r != nil {
			e.playToPassMark(r)
		}
	}
	e.lookAtOtherRound()
}

// open finds the first round. An error at the start may depend on the random numbers.
func (e *exam) open() *round {
	e.deadline = never
	e.forgetButtons()
	for _, seed := range []int64{e.seeds.first, e.seeds.spare[0]} {
		if r := e.begin(seed); r != nil {
			e.vain, e.rounds = nil, []*round{e.findCursor(r)}
			return e.rounds[0]
		}
		if searched := e.history; e.vain == nil {
			e.vain = &searched
		}
		if e.crash == nil {
			break
		}
	}
	return nil
}

// another starts one more round from power-on. It returns nil if none starts.
func (e *exam) another(seed int64) *round {
	r := e.begin(seed)
	if r != nil {
		r.deadline, e.rounds = e.deadlineFor(r), append(e.rounds, r)
	}
	return r
}

// deadlineFor expects a round to last as long as the first one did.
func (e *exam) deadlineFor(r *round) time.Duration {
	if !e.idle.over {
		return r.began + time.Minute
	}
	return (r.began + e.idle.length() - 300*ms).Truncate(ms)
}

func (e *exam) canSteer() bool { return !e.chart.racing && !e.field.twins }

// playToPassMark looks for the endings on either side of the pass mark.
func (e *exam) playToPassMark(r *round) {
	if e.canSteer() {
		e.hunt(r, &e.chart, passMark)
	}
	last := len(r.stages) - 1
	if !e.idle.over || last == 0 && len(e.endings()) > 1 {
		return
	}
	for stage := last; stage >= 0; stage-- {
		if e.ending(r, stage).points() < passMark {
			break
		}
	}
}

// playThrough catches bugs for as long as it can, which also makes the demonstration.
func (e *exam) playThrough(r *round) {
	if e.canSteer() {
		e.hunt(r, &e.chart, mostCatches)
	}
	// Extra points may come of a bug put under the cursor, which an earlier ending would show.
	last := len(r.stages) - 1
	if e.idle.over && e.ending(r, last).excess() > 0 && last > earlyCatches && e.scoresExactly(e.rounds[0]) {
		e.ending(r, earlyCatches)
	}
}

// ending lets a round run out from one of its stages.
func (e *exam) ending(r *round, stage int) *ending {
	if r.endings[stage] == nil {
		r.endings[stage] = e.standStill(r, r.stages[stage])
	}
	return r.endings[stage]
}

func (e *exam) endings() (endings []*ending) {
	for _, r := range e.rounds {
		endings = append(endings, r.ended()...)
	}
	return endings
}

// isUndecided reports whether another round may settle a verdict.
func (e *exam) isUndecided() bool {
	return slices.ContainsFunc([]finding{e.catch(), e.relocate(), e.timer(), e.face()}, func(f finding) bool { return f.open })
}
