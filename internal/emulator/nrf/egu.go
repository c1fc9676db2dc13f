package nrf

// egu is an nRF52's event generator: each of its tasks raises the matching event.
type egu struct{ signals }

func (e *egu) reset(_ *Chip, id uint8) { e.signals = signals{id: id} }

func (e *egu) write(c *Chip, offset, value uint32) {
	if _, ok := index(offset, 0, 16); ok {
		e.raise(c, regEvents+offset)
		return
	}
	e.signals.write(c, offset, value)
}
