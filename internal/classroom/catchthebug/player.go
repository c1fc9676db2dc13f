package catchthebug

import (
	"errors"
	"math"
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

	chart    chart
	learnt   map[sim.Button]*buttonFacts
	slowest  time.Duration // of the program's answers to a press
	caution  time.Duration // extra calm to wait for, while that is being measured
	roams    bool          // the bug moves by itself
	deadline time.Duration // for moves in the present round
}

func newPlayer(t tape, p *program.Program, options program.Options) player {
	learnt := map[sim.Button]*buttonFacts{sim.A: {style: usualStyle}, sim.B: {style: usualStyle}, sim.AB: {style: usualStyle}}
	return player{tape: t, program: p, options: options, learnt: learnt, deadline: never}
}

// isBlind reports whether neither the LEDs nor the variables say which is the cursor.
func (p *player) isBlind() bool { return p.field.twins && !p.field.named }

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
	p.target, p.board, p.history = target, b, history{Recording: record.Recording{Seed: seed}, shots: []shot{{}}}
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
	p.wait(record.Next(f.at) - p.now)
	return p.enter(f)
}

// enter takes up the field that is on the display.
func (p *player) enter(f *field) *round {
	p.view = f.view(p.brightCursor)
	p.cursorAt = p.now
	p.wait(150*ms + time.Duration(min(len(p.Inputs), 1))*300*ms) // a press that started it may still be at work
	p.until(study, func() bool { return p.bug != nowhere })
	p.peek()
	return &round{began: f.at, deadline: never, stages: []stage{{moment: p.mark()}}}
}
