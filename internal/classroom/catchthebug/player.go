package catchthebug

import (
	"errors"
	"math"
	"slices"
	"time"

	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/sim"
)

const never = time.Duration(math.MaxInt64 / 2)

// A player plays one program on one kind of board, and learns its ways.
type player struct {
	tape
	program *program.Program
	options program.Options
	target  program.Target

	field        *field // as first found; nil until then
	brightCursor bool
	starter      []record.Input // what it took to start the first round
	intro        show           // and what came before it

	learnt       map[sim.Button]*buttonFacts
	slowest      time.Duration // of the program's answers to a press
	caution      time.Duration // extra calm to wait for, while that is being measured
	overshoots   bool          // one press has been seen to make several steps
	slowestCatch time.Duration // of its answers to a step onto the bug; zero until one is seen
	roams        bool          // the bug moves by itself
	deadline     time.Duration // for moves in the present round
}

func (p *player) forgetButtons() {
	p.slowest, p.learnt = 0, map[sim.Button]*buttonFacts{}
	for _, b := range buttons {
		p.learnt[b] = &buttonFacts{style: usualStyle}
	}
}

// switchOn starts the program afresh.
func (p *player) switchOn(seed int64) {
	options := p.options
	options.Seed = seed
	machine, target, err := p.program.Start(options)
	if err != nil {
		panic(interruption{err})
	}
	b, ok := machine.(record.Rewindable)
	if !ok {
		machine.Close()
		panic(interruption{errors.New("this machine cannot be wound back")})
	}
	p.target = target
	p.load(b, seed)
}

// begin plays from power-on to the start of a round. It returns nil if none starts.
func (p *player) begin(seed int64) *round {
	p.switchOn(seed)
	on := p.mark()
	p.replay(p.starter)
	f, nearly := p.findField(0, p.field != nil && !p.field.distinct)
	if f == nil && nearly && (p.crash == nil || p.now >= playable) { // before an early error it may be a title
		p.rewind(on)
		f, _ = p.findField(0, true)
	}
	if f == nil {
		return nil
	}
	// Making sure of the field has taken playing time, so go back for it.
	inputs := p.Inputs
	if p.field == nil {
		p.field, p.starter, p.intro = f, inputs, p.read(0, f.at)
	}
	p.rewind(on)
	p.replay(inputs)
	p.wait(roundUp(f.at) - p.now)
	return p.enter(f)
}

// enter takes up the field that is on the display.
func (p *player) enter(f *field) *round {
	p.view = f.view(p.brightCursor)
	p.cursorAt = p.now
	p.wait(150 * ms) // the press that started it may still be at work
	p.until(study, func() bool { return p.bug != nowhere })
	return &round{began: f.at, deadline: never, stages: []stage{{moment: p.mark()}}, endings: map[int]*ending{}}
}

// findCursor settles which LED is the cursor. Against the assignment it is
// the brighter one, if that answers the buttons and the dimmer does not.
func (p *player) findCursor(r *round) *round {
	if p.field.bright.peak <= p.field.dim.peak || p.answers(r) {
		return r
	}
	p.rewind(r.stages[0].moment)
	p.brightCursor = true
	if other := p.enter(p.field); p.answers(other) {
		return other
	}
	p.brightCursor = false
	return r
}

// answers reports whether some button moves what is taken for the cursor, sooner than it would move by itself.
func (p *player) answers(r *round) bool {
	start := r.stages[0].moment
	return slices.ContainsFunc(buttons, func(b sim.Button) bool {
		p.rewind(start)
		m := p.attempt(b, tapStyle{hold: time.Second, eager: true})
		if m.outcome == crashed || len(m.path()) == 0 {
			return m.outcome == crashed
		}
		p.rewind(start)
		p.wait(roundUp(m.path()[0].at) + 2*glimpse - p.now)
		return p.cursor != m.path()[0].cell
	})
}
