package play

import (
	"time"

	"bitcade/internal/program"
	"bitcade/internal/support/radio"
	"bitcade/internal/support/sheet"
	"bitcade/sim"
)

// Listen is as for a [sim.Speaker], in this round and those to come. Nothing
// is heard while the play is paused, as it is for a step or a seek.
func (p *Player) Listen(hear func(at time.Duration, samples []int16)) {
	if p.hear = nil; hear != nil {
		p.hear = func(at time.Duration, samples []int16) {
			if !p.paused {
				hear(at+sim.PowerOn(p.chosen), samples)
			}
		}
	}
	p.listen(p.hear)
}

func (p *Player) listen(hear func(time.Duration, []int16)) {
	if speaker, ok := p.line.Board(p.chosen).(sim.Speaker); ok {
		speaker.Listen(hear)
	}
}

// Sampled reports whether Listen gives the round's sound, tones and all. A native game has only its tones.
func (p *Player) Sampled() bool {
	_, ok := p.line.Board(p.chosen).(sim.Speaker)
	return ok
}

// Log is that of [program.Storage], at the present.
func (p *Player) Log() sheet.Table { return program.StorageOf(p.line.Board(p.chosen)).Log() }

// Files are those of [program.Storage], at the present.
func (p *Player) Files() []program.File { return program.StorageOf(p.line.Board(p.chosen)).Files() }

// Receiver says how the radio of one of the Boards is set.
func (p *Player) Receiver(board int) radio.Receiver { return sim.ReceiverOf(p.line.Board(board)) }
