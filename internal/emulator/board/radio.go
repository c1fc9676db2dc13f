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
