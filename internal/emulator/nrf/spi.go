package nrf

const (
	spimTasksStart    = 0x010
	spimTasksStop     = 0x014
	spimEventsStopped = 0x104
	spiEventsReady    = 0x108
	spimEventsEndRX   = 0x110
	spimEventsEnd     = 0x118
	spimEventsEndTX   = 0x120
	spimEventsStarted = 0x14C
)

// writeSPI runs a bus with nothing on it: transfers take their time and read zeros.
func (s *serialBus) writeSPI(c *Chip, offset uint32) {
	var length uint32
	switch offset {
	case regTXD:
		length = 1
	case spimTasksStart:
		length = max(s.newTransfer(regTXPtr).length, s.newTransfer(regRXPtr).length, 1)
		s.raise(c, spimEventsStarted)
	case spimTasksStop:
		s.raise(c, spimEventsStopped)
		return
	default:
		return
	}
	c.wiring.Unmodelled("SPI")
	s.after(c, 8*uint64(length)*s.bitTime(c))
}

func (s *serialBus) finishSPI(c *Chip) {
	if s.get(regEnable) == spiEnabled {
		s.raise(c, spiEventsReady)
		return
	}
	rx := s.newTransfer(regRXPtr)
	clear(c.dma(rx.address, rx.length))
	s.set(regRXAmount, rx.length)
	s.set(regTXAmount, s.newTransfer(regTXPtr).length)
	s.raise(c, spimEventsEndRX)
	s.raise(c, spimEventsEndTX)
	s.raise(c, spimEventsEnd)
}
