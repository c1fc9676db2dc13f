package board

import (
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/emulator/nrf"
	"bitcade/internal/support/hardware"
)

// steadyUse is how long a pin must stay set up for something. Drivers pass through
// other settings on their way, and the light sensor borrows the display's columns.
const steadyUse = 100 * time.Millisecond

// uses is what the edge pins have been set up for, by the edge's numbers.
type uses struct {
	latest, earlier hardware.Uses
	since           [len(hardware.Uses{})]time.Duration
	inUse           nrf.Pins // the display takes its columns out of this
}

// PinUses returns the latest steady use of each edge pin. The buttons' and I2C's are not the program's.
func (b *Board) PinUses() (steady hardware.Uses) {
	for set := b.uses.inUse &^ b.pulledUp; set != 0; set &= set - 1 {
		n := b.edgeNumber(set)
		steady[n] = b.uses.steady(n, b.now)
	}
	if b.model == model.V2 && steady[0] == hardware.Sounded {
		steady[0] = hardware.Unused
	}
	return steady
}

func (u *uses) steady(n int, now time.Duration) hardware.Use {
	if now-u.since[n] < steadyUse && u.latest[n] != hardware.Sounded {
		return u.earlier[n]
	}
	return u.latest[n]
}

func (b *Board) noteUse(set nrf.Pins, use hardware.Use) {
	for set &= b.edgePins; set != 0; set &= set - 1 {
		u, pin, n := &b.uses, set&-set, b.edgeNumber(set)
		if u.inUse&pin == 0 {
			u.inUse, u.latest[n], u.earlier[n] = u.inUse|pin, hardware.Unused, hardware.Unused
		}
		if use != u.latest[n] && (use != hardware.Written || u.latest[n] != hardware.Sounded) { // a note may begin with a write
			now := b.chipTime()
			u.earlier[n], u.latest[n], u.since[n] = u.steady(n, now), use, now
		}
	}
}

func (w wiring) MadeInput(pin nrf.Pins, pullUp, pullDown bool) {
	switch {
	case pullUp:
		w.noteUse(pin, hardware.ReadPulledUp)
	case pullDown:
		w.noteUse(pin, hardware.ReadPulledDown)
	default:
		w.noteUse(pin, hardware.ReadFloating)
	}
}

// letGo follows a ring that is no longer driven though nothing has set it up anew, as in touch by capacitance.
func (b *Board) letGo(rings nrf.Pins) {
	for ; rings != 0; rings &= rings - 1 {
		if b.uses.latest[b.edgeNumber(rings)] == hardware.Written {
			b.noteUse(rings&-rings, hardware.ReadFloating)
		}
	}
}
