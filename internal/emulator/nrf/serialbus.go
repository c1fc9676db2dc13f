package nrf

var serialBusIDs = [...]int{3, 4, 35, 47}

// The values of ENABLE.
const (
	spiEnabled  = 1
	spisEnabled = 2
	twiEnabled  = 5
	twimEnabled = 6
	spimEnabled = 7
	twisEnabled = 9
)

// The registers that the roles have in common, and a UART too.
const (
	regRXD       = 0x518
	regTXD       = 0x51C
	regFrequency = 0x524
	regRXPtr     = 0x534
	regRXAmount  = 0x53C
	regTXPtr     = 0x544
	regTXAmount  = 0x54C
)

// A serialBus is a unit that ENABLE turns into an I2C or an SPI controller.
type serialBus struct {
	unit
	i2c i2cState
}

func (s *serialBus) reset(_ *Chip, id uint8) {
	*s = serialBus{unit: newUnit(id, twiPselSCL, twiPselSDA)}
	s.set(regFrequency, 0x04000000)
}

// bitTime is in cycles. FREQUENCY is the rate's part of 16 MHz, in units of 2⁻³².
func (s *serialBus) bitTime(c *Chip) uint64 {
	return 1 << 32 << c.clockShift / uint64(max(s.get(regFrequency), 0x00400000))
}

func (s *serialBus) read(c *Chip, offset uint32) uint32 {
	switch {
	case offset == twiErrorSrc:
		return s.i2c.errors
	case offset == regRXD && s.get(regEnable) == twiEnabled:
		return s.readRXD(c)
	}
	return s.unit.read(c, offset)
}

func (s *serialBus) write(c *Chip, offset, value uint32) {
	s.unit.write(c, offset, value)
	switch role := s.get(regEnable); role {
	case twiEnabled, twimEnabled:
		s.writeI2C(c, offset, value)
	case spiEnabled, spimEnabled:
		s.writeSPI(c, offset)
	case spisEnabled:
		c.wiring.Unmodelled("the SPI slave")
	case twisEnabled:
		c.wiring.Unmodelled("the I2C slave")
	default:
		s.i2c = i2cState{}
		c.clearAlarm(s.id)
	}
}

func (s *serialBus) alarm(c *Chip) {
	switch s.get(regEnable) {
	case twiEnabled, twimEnabled:
		s.finishI2CStep(c)
	case spiEnabled, spimEnabled:
		s.finishSPI(c)
	}
}
