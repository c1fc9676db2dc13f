package nrf

// A peripheral is a unit of the chip with 4 KB of registers. Its id gives its
// address, its interrupt and its alarm.
type peripheral interface {
	read(c *Chip, offset uint32) uint32
	write(c *Chip, offset, value uint32)
	alarm(c *Chip)
	reset(c *Chip, id uint8)
}

const (
	idClock  = 0
	idRadio  = 1
	idUART0  = 2
	idGPIOTE = 6
	idADC    = 7
	idTimer0 = 8
	idRTC0   = 11
	idTemp   = 12
	idRNG    = 13
	idWDT    = 16
	idNVMC   = 30
	idPPI    = 31
	idUART1  = 40
	maxUnits = 48
)

// The registers that every peripheral lays out alike.
const (
	regEvents   = 0x100 // tasks lie below
	regShorts   = 0x200
	regInten    = 0x300
	regIntenset = 0x304
	regIntenclr = 0x308
	regEnable   = 0x500
	regPower    = 0xFFC

	disconnected = 0xFFFFFFFF // in a PSEL register
)

// signals are a peripheral's events and what they lead to.
type signals struct {
	id     uint8
	events uint32 // bit n is the event at 0x100 + 4n, as in INTEN
	inten  uint32
	shorts uint32
}

func eventBit(offset uint32) uint32 { return 1 << ((offset - regEvents) / 4 & 31) }

func isEvent(offset uint32) bool { return offset-regEvents < 32*4 }

func (s *signals) read(_ *Chip, offset uint32) uint32 {
	switch {
	case isEvent(offset):
		return bit(s.happened(offset))
	case offset == regShorts:
		return s.shorts
	case offset == regInten, offset == regIntenset, offset == regIntenclr:
		return s.inten
	case offset == regPower:
		return 1
	}
	return 0
}

func (s *signals) write(c *Chip, offset, value uint32) {
	switch {
	case isEvent(offset) && value&1 == 0:
		s.events &^= eventBit(offset)
	case isEvent(offset):
		s.events |= eventBit(offset)
	case offset == regShorts:
		s.shorts = value
	case offset == regInten:
		s.inten = value
	case offset == regIntenset:
		s.inten |= value
	case offset == regIntenclr:
		s.inten &^= value
	case offset == regPower && value&1 == 0:
		c.resetUnit(s.id)
	default:
		return
	}
	c.cpu.SetIRQ(int(s.id), s.events&s.inten != 0)
}

func (s *signals) alarm(*Chip) {}

func (s *signals) happened(event uint32) bool { return s.events&eventBit(event) != 0 }

// raise makes an event happen.
func (s *signals) raise(c *Chip, event uint32) {
	mask := eventBit(event)
	s.events |= mask
	if s.inten&mask != 0 {
		c.cpu.SetIRQ(int(s.id), true)
	}
	if c.ppi.heard[s.id]&mask != 0 {
		c.ppi.signal(c, registerAddress(s.id, event))
	}
}

// after sets the peripheral's alarm.
func (s *signals) after(c *Chip, cycles uint64) { c.setAlarm(s.id, c.Now()+cycles) }

// A unit adds the block of settings from 0x500 up, which read back as written.
type unit struct {
	signals
	settings [0x140 / 4]uint32
}

func newUnit(id uint8, psels ...uint32) unit {
	u := unit{signals: signals{id: id}}
	for _, offset := range psels {
		u.set(offset, disconnected)
	}
	return u
}

func (u *unit) reset(_ *Chip, id uint8) { *u = newUnit(id) }

func (u *unit) isSetting(offset uint32) bool { return (offset-regEnable)/4 < uint32(len(u.settings)) }
func (u *unit) get(offset uint32) uint32     { return u.settings[(offset-regEnable)/4] }
func (u *unit) set(offset, value uint32)     { u.settings[(offset-regEnable)/4] = value }

func (u *unit) read(c *Chip, offset uint32) uint32 {
	if u.isSetting(offset) {
		return u.get(offset)
	}
	return u.signals.read(c, offset)
}

func (u *unit) write(c *Chip, offset, value uint32) {
	if u.isSetting(offset) {
		u.set(offset, value)
		return
	}
	u.signals.write(c, offset, value)
}

// pin returns the pin that a PSEL register selects, or NoPin.
func (u *unit) pin(c *Chip, psel uint32) int {
	if value := u.get(psel); value>>31 == 0 {
		return int(value & c.pinMask)
	}
	return NoPin
}

func (c *Chip) resetUnit(id uint8) {
	c.clearAlarm(id)
	c.units[id].reset(c, id)
	c.cpu.SetIRQ(int(id), false)
}

// index returns n if offset is the nth of count registers in a row from first.
func index(offset, first, count uint32) (n uint32, ok bool) {
	n = (offset - first) / 4
	return n, n < count
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// mapUnits gives each id its peripheral.
func (c *Chip) mapUnits() {
	for id := range c.units {
		c.units[id] = &c.absent[id]
	}
	for id, p := range map[int]peripheral{
		idClock: &c.clock, idRadio: &c.radio, idUART0: &c.uart[0], idGPIOTE: &c.gpiote, idADC: &c.adc,
		idTemp: &c.temp, idRNG: &c.rng, idWDT: &c.wdt, idNVMC: &c.nvmc, idPPI: &c.ppi, idUART1: &c.uart[1],
	} {
		c.units[id] = p // an nRF51's bus does not reach the ids past its unitCount
	}
	place(c, c.serial[:], serialBusIDs[:])
	place(c, c.rtc[:], rtcIDs[:])
	place(c, c.timer[:], timerIDs[:3])
	if c.isNRF52 {
		c.units[idADC] = &c.saadc
		place(c, c.timer[:], timerIDs[:])
		place(c, c.pwm[:], pwmIDs[:])
	}
}

func place[Unit any](c *Chip, units []Unit, ids []int) {
	for i, id := range ids {
		c.units[id] = any(&units[i]).(peripheral)
	}
}
