package nrf

const (
	twiTasksStartRX     = 0x000
	twiTasksStartTX     = 0x008
	twiTasksStop        = 0x014
	twiTasksSuspend     = 0x01C
	twiTasksResume      = 0x020
	twiEventsStopped    = 0x104
	twiEventsRXDReady   = 0x108
	twiEventsTXDSent    = 0x11C
	twiEventsError      = 0x124
	twiEventsBB         = 0x138
	twiEventsSuspended  = 0x148
	twimEventsRXStarted = 0x14C
	twimEventsTXStarted = 0x150
	twimEventsLastRX    = 0x15C
	twimEventsLastTX    = 0x160
	twiErrorSrc         = 0x4C4
	twiPselSCL          = 0x508
	twiPselSDA          = 0x50C
	twiAddress          = 0x588

	twiAddressNack = 1 << 1

	twiShortBBSuspend = 1 << 0
	twiShortBBStop    = 1 << 1

	// SHORTS has the same three bits for the end of a write and of a read.
	twimShortsLastTX, twimShortsLastRX   = 7, 10
	twimTurnRound, twimSuspend, twimStop = 1 << 0, 1 << 1, 1 << 2
)

// An i2cStep is something that takes time on the bus. The drivers count on
// that: CODAL clears SUSPENDED after starting the transfer that will raise it.
type i2cStep uint8

const (
	i2cIdle i2cStep = iota
	i2cAddress
	i2cData
	i2cStop
)

// i2cState is an I2C controller: TWI, which moves bytes through registers, or TWIM, which uses EasyDMA.
type i2cState struct {
	step      i2cStep
	errors    uint32
	open      bool // a device has answered
	reading   bool
	suspended bool
	dma       transfer
	txdFull   bool
	rxdFull   bool

	// Tasks that wait for the step to end.
	wantStart, wantRead, wantSuspend, wantStop bool
}

func (s *serialBus) usesDMA() bool { return s.get(regEnable) == twimEnabled }

func (s *serialBus) writeI2C(c *Chip, offset, value uint32) {
	i := &s.i2c
	switch offset {
	case twiTasksStartRX, twiTasksStartTX:
		i.wantStart, i.wantRead, i.wantStop = true, offset == twiTasksStartRX, false
		i.suspended = false
	case twiTasksStop:
		i.wantStop = true
	case twiTasksSuspend:
		i.wantSuspend = true
	case twiTasksResume:
		i.suspended = false
	case regTXD:
		i.txdFull = true
	case twiErrorSrc:
		i.errors &^= value
		return
	default:
		return
	}
	s.continueI2C(c)
}

func (s *serialBus) readRXD(c *Chip) uint32 {
	s.i2c.rxdFull = false
	s.continueI2C(c)
	return s.get(regRXD)
}

// continueI2C begins the next step, if the bus is free and there is one.
func (s *serialBus) continueI2C(c *Chip) {
	i := &s.i2c
	switch {
	case i.step != i2cIdle:
	case i.wantStart:
		s.beginAddress(c)
	case i.wantStop && (!i.open || !i.txdFull || i.reading): // a byte in TXD goes first
		s.beginStep(c, i2cStop, 1)
	case i.wantSuspend:
		i.wantSuspend, i.suspended = false, true
		s.raise(c, twiEventsSuspended)
	case i.suspended || !i.open:
	case s.usesDMA():
		if !i.dma.finished() {
			s.beginStep(c, i2cData, 9*uint64(i.dma.length))
		}
	case i.reading && !i.rxdFull, !i.reading && i.txdFull:
		s.beginStep(c, i2cData, 9)
	}
}

func (s *serialBus) beginStep(c *Chip, step i2cStep, bits uint64) {
	s.i2c.step = step
	s.after(c, bits*s.bitTime(c))
}

func (s *serialBus) beginAddress(c *Chip) {
	i := &s.i2c
	i.reading, i.wantStart, i.rxdFull = i.wantRead, false, false
	s.beginStep(c, i2cAddress, 10)
	switch {
	case !s.usesDMA():
	case i.reading:
		i.dma = s.newTransfer(regRXPtr)
		s.raise(c, twimEventsRXStarted)
	default:
		i.dma = s.newTransfer(regTXPtr)
		s.raise(c, twimEventsTXStarted)
	}
}

func (s *serialBus) finishI2CStep(c *Chip) {
	i := &s.i2c
	step := i.step
	i.step = i2cIdle
	switch {
	case step == i2cAddress:
		i.open = c.wiring.I2CStart(s.pin(c, twiPselSCL), uint8(s.get(twiAddress)&0x7F), i.reading)
		if !i.open {
			i.errors |= twiAddressNack
			s.raise(c, twiEventsError)
		}
	case step == i2cStop:
		*i = i2cState{errors: i.errors, wantStart: i.wantStart, wantRead: i.wantRead}
		c.wiring.I2CStop()
		s.raise(c, twiEventsStopped)
	case s.usesDMA():
		s.moveBuffer(c)
	default:
		s.moveByte(c)
	}
	s.continueI2C(c)
}

func (s *serialBus) moveByte(c *Chip) {
	i := &s.i2c
	i.wantSuspend = i.wantSuspend || s.shorts&twiShortBBSuspend != 0
	i.wantStop = i.wantStop || s.shorts&twiShortBBStop != 0
	s.raise(c, twiEventsBB)
	if i.reading {
		s.set(regRXD, uint32(c.wiring.I2CRead()))
		i.rxdFull = true
		s.raise(c, twiEventsRXDReady)
		return
	}
	c.wiring.I2CWrite(byte(s.get(regTXD)))
	i.txdFull = false
	s.raise(c, twiEventsTXDSent)
}

// moveBuffer carries out a whole transfer by EasyDMA, and applies the shortcuts from its last byte.
func (s *serialBus) moveBuffer(c *Chip) {
	i := &s.i2c
	amount, last, shorts := uint32(regTXAmount), uint32(twimEventsLastTX), s.shorts>>twimShortsLastTX
	if i.reading {
		amount, last, shorts = regRXAmount, twimEventsLastRX, s.shorts>>twimShortsLastRX
	}
	for !i.dma.finished() {
		if i.reading {
			i.dma.store(c, c.wiring.I2CRead())
		} else {
			c.wiring.I2CWrite(i.dma.load(c))
		}
	}
	s.set(amount, i.dma.done)
	if shorts&twimTurnRound != 0 {
		i.wantStart, i.wantRead = true, !i.reading
	}
	i.wantSuspend = i.wantSuspend || shorts&twimSuspend != 0
	i.wantStop = i.wantStop || shorts&twimStop != 0
	s.raise(c, last)
}
