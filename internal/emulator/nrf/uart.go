package nrf

import "time"

const (
	uartTasksStartRX    = 0x000
	uartTasksStopRX     = 0x004
	uartTasksStartTX    = 0x008
	uartTasksStopTX     = 0x00C
	uartTasksFlushRX    = 0x02C
	uartEventsRXDRdy    = 0x108
	uartEventsEndRX     = 0x110
	uartEventsTXDRdy    = 0x11C
	uartEventsEndTX     = 0x120
	uartEventsRXTO      = 0x144
	uartEventsRXStarted = 0x14C
	uartEventsTXStarted = 0x150
	uartEventsTXStopped = 0x158
	uartPselTXD         = 0x50C
	uartPselRXD         = 0x514

	uartEnabled  = 4
	uarteEnabled = 8

	uartShortEndRXStartRX = 1 << 5
	uartShortEndRXStopRX  = 1 << 6

	baud9600 = 0x00275000

	// Drivers tidy up after starting the receiver, and would lose a byte that came sooner.
	uartSettleTime = 2 * time.Millisecond
)

// uart is UART, which moves bytes through registers, and UARTE, which uses EasyDMA.
type uart struct {
	unit
	receiving bool
	settled   uint64 // no byte is taken before this
	unread    bool   // RXD holds a byte
	rx, tx    transfer

	acknowledged uint64 // when RXDRDY was last cleared

	transmitting bool
	justStarted  bool
	unsent       bool // TXD was written before the transmitter started
}

func (u *uart) reset(_ *Chip, id uint8) {
	*u = uart{unit: newUnit(id, uartPselTXD, uartPselRXD)}
	u.set(regFrequency, 0x04000000)
}

func (u *uart) usesDMA() bool { return u.get(regEnable) == uarteEnabled }

// byteTime is the length of ten bits. BAUDRATE is where a bus has FREQUENCY, and counts alike.
func (u *uart) byteTime(c *Chip) uint64 {
	const slowest, fastest = 0x0004F000, 0x10000000
	return 10 << 32 << c.clockShift / uint64(min(max(u.get(regFrequency), slowest), fastest))
}

func (u *uart) read(c *Chip, offset uint32) uint32 {
	if offset == regRXD {
		u.unread = false
	}
	return u.unit.read(c, offset)
}

func (u *uart) write(c *Chip, offset, value uint32) {
	switch offset {
	case uartTasksStartRX:
		u.startRX(c)
	case uartTasksStopRX:
		u.stopRX(c)
	case uartTasksFlushRX:
		u.set(regRXAmount, 0)
		u.raise(c, uartEventsEndRX)
	case uartTasksStartTX:
		u.startTX(c)
	case uartTasksStopTX:
		u.stopTX(c)
	case uartEventsRXDRdy:
		u.unit.write(c, offset, value)
		u.acknowledged = c.Now()
	case uartPselTXD, uartPselRXD:
		if u.set(offset, value); u.pin(c, offset) != NoPin {
			c.wiring.RoutedSerial(1 << u.pin(c, offset))
		}
	case regTXD:
		u.writeTXD(c, byte(value))
	default:
		u.unit.write(c, offset, value)
	}
}

func (u *uart) startTX(c *Chip) {
	u.transmitting, u.justStarted = true, true
	if u.usesDMA() {
		u.tx = u.newTransfer(regTXPtr)
		u.raise(c, uartEventsTXStarted)
		u.sendFromMemory(c)
	} else if u.unsent {
		u.writeTXD(c, byte(u.get(regTXD)))
	}
}

func (u *uart) stopTX(c *Chip) {
	u.transmitting = false
	if !u.usesDMA() {
		return
	}
	if c.alarmSet(u.id) {
		c.clearAlarm(u.id)
		u.endTX(c)
	}
	u.raise(c, uartEventsTXStopped)
}

func (u *uart) writeTXD(c *Chip, b byte) {
	if !u.transmitting || u.get(regEnable) != uartEnabled {
		u.set(regTXD, uint32(b))
		u.unsent = true
		return
	}
	// Drivers send a NUL only to get TXDRDY set: Rust's nrf51-hal before it
	// starts the transmitter, and mbed just after. It is no part of the program's output.
	if primer := b == 0 && (u.unsent || u.justStarted && u.get(regFrequency) == baud9600); !primer {
		c.wiring.Transmit(u.pin(c, uartPselTXD), b)
	}
	u.justStarted, u.unsent = false, false
	u.after(c, u.byteTime(c))
}

func (u *uart) sendFromMemory(c *Chip) {
	if u.tx.finished() {
		u.endTX(c)
		return
	}
	c.wiring.Transmit(u.pin(c, uartPselTXD), u.tx.load(c))
	u.after(c, u.byteTime(c))
}

func (u *uart) endTX(c *Chip) {
	u.set(regTXAmount, u.tx.done)
	u.raise(c, uartEventsEndTX)
}

// alarm is the end of a byte sent.
func (u *uart) alarm(c *Chip) {
	u.raise(c, uartEventsTXDRdy)
	if u.usesDMA() {
		u.sendFromMemory(c)
	}
}

func (u *uart) startRX(c *Chip) {
	if !u.receiving {
		u.receiving, u.settled = true, c.Now()+c.Cycles(uartSettleTime)
	}
	if u.usesDMA() {
		u.rx = u.newTransfer(regRXPtr)
		u.raise(c, uartEventsRXStarted)
	}
}

func (u *uart) stopRX(c *Chip) {
	if u.usesDMA() && u.receiving && !u.rx.finished() {
		u.endRX(c)
	}
	u.receiving = false
	u.raise(c, uartEventsRXTO)
}

func (u *uart) endRX(c *Chip) {
	u.rx.length = u.rx.done
	u.set(regRXAmount, u.rx.done)
	u.raise(c, uartEventsEndRX)
}

// Receive offers a byte to the UART that listens on a pin. It is taken only if
// the UART can hold it without overrunning; the next may follow wait cycles later.
func (c *Chip) Receive(pin int, b byte) (wait uint64, taken bool) {
	u := c.listener(pin)
	if u == nil {
		return 0, false
	}
	return u.byteTime(c), u.receive(c, b)
}

// Listening reports whether a UART is receiving on a pin.
func (c *Chip) Listening(pin int) bool { return c.listener(pin) != nil }

func (c *Chip) listener(pin int) *uart {
	for i := range c.uart {
		if u := &c.uart[i]; u.receiving && u.pin(c, uartPselRXD) == pin && c.Now() >= u.settled {
			return u
		}
	}
	return nil
}

func (u *uart) receive(c *Chip, b byte) (taken bool) {
	if u.usesDMA() {
		return u.receiveToMemory(c, b)
	}
	if u.get(regEnable) != uartEnabled {
		return false
	}
	if taken = !u.unread; taken {
		u.set(regRXD, uint32(b))
		u.unread = true
		u.raise(c, uartEventsRXDRdy)
	} else if c.Now()-u.acknowledged > c.Cycles(uartSettleTime) && !u.happened(uartEventsRXDRdy) {
		u.raise(c, uartEventsRXDRdy) // a driver that starts afresh has overlooked the byte
	}
	return taken
}

func (u *uart) receiveToMemory(c *Chip, b byte) (taken bool) {
	// A driver that counts bytes or buffers by interrupt loses track if a second comes first.
	if u.rx.finished() || u.events&u.inten&(eventBit(uartEventsRXDRdy)|eventBit(uartEventsEndRX)) != 0 {
		return false
	}
	u.rx.store(c, b)
	u.raise(c, uartEventsRXDRdy)
	if u.rx.finished() {
		u.endRX(c)
		if u.shorts&uartShortEndRXStartRX != 0 {
			u.startRX(c)
		} else if u.shorts&uartShortEndRXStopRX != 0 {
			u.stopRX(c)
		}
	}
	return true
}
