package board

import (
	"bitcade/internal/support/radio"
	"bitcade/sim"
)

var _ sim.Tuner = (*Board)(nil)

// Receiver says how the radio is set.
func (b *Board) Receiver() radio.Receiver {
	r := b.chip.Receiver()
	r.Dialect = b.dialect
	return r
}

func (b *Board) hearPacket(in sim.Input) {
	if packet, missed := in.Arrival(b.Receiver()); missed != "" {
		b.notice(missed)
	} else {
		b.chip.Hear(packet)
	}
}

func (w wiring) Broadcast(packet radio.Packet) { w.emit(sim.Sent(packet)) }

// ShareCode is for a world, which promises that the two have not run yet, and never will at once. It changes no event.
func (b *Board) ShareCode(other sim.Machine) bool {
	like, ok := other.(*Board)
	return ok && b.chip.CPU().ShareTraces(like.chip.CPU())
}
