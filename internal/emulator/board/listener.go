package board

import (
	"time"

	"bitcade/internal/emulator/board/sound"
	"bitcade/internal/emulator/nrf"
	"bitcade/sim"
)

var _ sim.Speaker = (*Board)(nil)

// A listener hears the speaker, and a loudspeaker on whichever edge pins play sound.
// It is no part of the board's state.
type listener struct {
	*sound.Sampler
	hear    func(time.Duration, []int16)
	heights [64]int // what each pin adds to the sound, as of its last edge

	// The latest of a PWM's samples. A run that does not follow on starts from its own first.
	sample     int
	samplesEnd uint64

	hummedTo  uint64
	humHeight int
}

// A hum is steady pulses from a PWM, in cycles.
type hum struct{ start, high, period uint64 }

// Listen is as [sim.Speaker] says. The sound comes a hundredth of a second at a time, and goes on after a Restore.
func (b *Board) Listen(hear func(at time.Duration, samples []int16)) {
	if b.listener = nil; hear != nil {
		b.listener = &listener{Sampler: sound.NewSampler(b.chipTime(), hear), hear: hear, hummedTo: b.chip.Now()}
	}
}

// playEdges takes the pins that have just changed.
func (b *Board) playEdges(now time.Duration, changed nrf.Pins) {
	l, amplified := b.listener, b.chip.Amplified()
	for ; changed != 0; changed &= changed - 1 {
		pin, height := changed&-changed, 0
		switch {
		case b.high&pin == 0:
		case amplified&pin != 0 && amplified&(pin-1) != 0: // the other end of a loudspeaker between two pins
			height = -sound.FullSwing
		case (amplified|b.speaker)&pin != 0 || b.connector.Sounding(b.edgeNumber(pin)):
			height = sound.FullSwing
		}
		l.Step(now, height-l.heights[pin.First()])
		l.heights[pin.First()] = height
	}
}

func (b *Board) playSamples(run nrf.Samples) {
	l := b.listener
	for i, duty := range run.Duty {
		sample := min(int(duty), run.Top) * sound.FullSwing / run.Top
		if i > 0 || run.Start == l.samplesEnd {
			l.Step(b.chip.Duration(run.Start+run.Step*uint64(i)), sample-l.sample)
		}
		l.sample = sample
	}
	l.samplesEnd = run.Start + run.Step*uint64(len(run.Duty))
}

// playHum gives the hum's edges since it was last called.
func (b *Board) playHum() {
	l, h, now := b.listener, b.hum, b.chip.Now()
	for at := l.hummedTo; at < now; {
		height, next := 0, now
		if h.period != 0 {
			rise := at - (at-h.start)%h.period
			if next = rise + h.period; at < rise+h.high {
				height, next = sound.FullSwing, rise+h.high
			}
		}
		l.Step(b.chip.Duration(at), height-l.humHeight)
		l.humHeight, at = height, next
	}
	l.hummedTo = now
}

func (b *Board) flushSound() {
	b.playHum()
	b.listener.Flush(b.chip.Duration(b.chip.SampledTo()))
}
