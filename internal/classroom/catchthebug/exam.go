package catchthebug

import (
	"context"
	"slices"
	"time"

	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
)

// passMark is the least score that earns a happy face.
const passMark = 5

// mostCatches is where the longest play stops.
const mostCatches = 16

// budget is the board time that one program gets, over all lines of play. A sound one takes about a seventh.
const budget = 15 * time.Minute

// mostSeeds is how often a program is switched on, each time with other random numbers.
const mostSeeds = 60

// An exam is the plays that the criteria need, and what they showed.
type exam struct {
	player
	source         source
	mayChangeBoard bool // give up at an error that a V2 would not raise
	wantsV2        *firmware.MissingError
	interrupted    error

	seed       int64     // the latest
	crashes    []history // every error, in the order met
	vain       *history  // the search for a round, if there was none
	rounds     []*round  // each from power-on, with its own seed
	idle       *ending   // of the first round, with no moves at all
	respawning respawning
	rematch    rematch

	otherRound *ending // the start of one that B begins, where A began the others
}

func newExam(ctx context.Context, p *program.Program, options program.Options) *exam {
	e := &exam{source: sourceOf(p)}
	e.player = newPlayer(tape{ctx: ctx, budget: budget, onCrash: e.noteCrash}, p, options)
	return e
}

func (e *exam) noteCrash(h history) {
	e.crashes = append(e.crashes, h)
	if e.mayChangeBoard && needsV2(e.program, h.crash) {
		panic(interruption{errNeedsV2})
	}
}

// sit conducts the exam, as far as it will go.
func (e *exam) sit() (same *exam) {
	defer func() {
		if r := recover(); r != nil {
			cause, ok := r.(interruption)
			if !ok {
				panic(r)
			}
			e.interrupted, same = cause.error, e
		}
	}()
	e.conduct()
	return e
}

func (e *exam) started() bool { return e.target.Board != 0 }

// conduct plays all that is needed, the most telling first.
func (e *exam) conduct() {
	if e.open(); len(e.rounds) == 0 {
		return
	}
	first := e.rounds[0]
	e.idle = e.ending(first, 0)
	first.deadline = e.deadlineFor(first)
	if e.rewind(first.stages[0].moment); !e.isBlind() {
		e.deadline = first.deadline
		e.survey()
	}
	if !e.brightCursor && e.field.distinct && (e.chart.steersBug() || e.drifts()) {
		e.player, e.seed = newPlayer(e.tape, e.program, e.options), 0
		e.brightCursor = true
		e.conduct()
		return
	}
	e.play(first)
	isBrief := e.idle.isOnTime() && e.idle.length() < tooShort
	for n, began := 0, e.budget; e.isUndecided() && (n < 4 || began-e.budget < 2*time.Minute && !isBrief); n++ {
		e.playAnother()
	}
	e.playRematch()
	e.lookAtOtherRound()
	for e.isUndecided() && !e.respawning.careful && len(e.respawning.examined) > 0 && e.relocate().open {
		e.playAnother()
	}
}

// open finds the first round. It tries other random numbers after an error, and
// if the bug starts in the cursor's row or column, where it would upset the first taps.
func (e *exam) open() {
	for again := true; again && e.seed < 8; {
		e.seed++
		r := e.begin(e.seed)
		if searched := e.history; r != nil {
			e.vain, e.rounds = nil, []*round{r}
		} else if e.vain == nil && e.rounds == nil {
			e.vain = &searched
		}
		again = e.crash != nil || r != nil && (e.bug.x == e.cursor.x || e.bug.y == e.cursor.y)
	}
}

// playAnother plays one more round from power-on, if one starts.
func (e *exam) playAnother() {
	e.seed++
	if r := e.begin(e.seed); r != nil {
		r.deadline, e.rounds = e.deadlineFor(r), append(e.rounds, r)
		e.play(r)
	}
}

// deadlineFor expects a round to last as long as the first one did.
func (e *exam) deadlineFor(r *round) time.Duration {
	if !e.idle.over {
		return r.began + time.Minute
	}
	return (r.began + e.idle.length() - 300*ms).Truncate(ms)
}

// play catches bugs for as long as it can, and then watches the endings that may
// tell something new: the last, and those on either side of the pass mark.
func (e *exam) play(r *round) {
	e.hunt(r, mostCatches)
	last := r.lastStage()
	for i := range last.catches {
		e.examine(&last.catches[i])
	}
	if !e.idle.over {
		return
	}
	mayMiscount := e.catch().open && (len(last.catches) > 1 || slices.ContainsFunc(e.scores(), func(s score) bool { return s.excess() != 0 }))
	if len(e.rounds) == 1 || mayMiscount || e.timer().open || !last.hasScore() && !e.respawning.careful {
		e.ending(r, len(r.stages)-1)
	}
	stage := slices.IndexFunc(r.stages, func(s stage) bool { return s.points() >= passMark })
	if stage < 0 && last.points() == passMark-1 {
		stage = len(r.stages) - 1
	}
	for stage >= 0 && e.face().open && e.ending(r, stage).points() >= passMark {
		stage--
	}
}

func (e *exam) endings() (endings []*ending) {
	for _, r := range e.rounds {
		endings = append(endings, r.ended()...)
	}
	return endings
}

// isUndecided reports whether another round may settle a verdict.
func (e *exam) isUndecided() bool {
	return e.seed < mostSeeds && (e.catch().open || e.relocate().open || e.timer().open || e.face().open)
}
