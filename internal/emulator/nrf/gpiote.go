package nrf

const (
	gpioteTasksOut   = 0x000
	gpioteTasksSet   = 0x030
	gpioteTasksClr   = 0x060
	gpioteEventsIn   = 0x100
	gpioteEventsPort = 0x17C
	gpioteConfig     = 0x510
	gpioteChannels   = 8

	gpioteEventMode = 1
	gpioteTaskMode  = 3

	polarityRise   = 1
	polarityFall   = 2
	polarityToggle = 3
)

// gpiote takes pins away from GPIO, to drive them by tasks or to turn their edges into events.
type gpiote struct {
	signals
	channels        [gpioteChannels]gpioteChannel
	inputs, outputs Pins
	high            Pins // of the outputs
}

type gpioteChannel struct {
	config uint32
	pin    Pins
}

func (ch *gpioteChannel) mode() uint32     { return ch.config & 3 }
func (ch *gpioteChannel) polarity() uint32 { return ch.config >> 16 & 3 }

func (g *gpiote) reset(_ *Chip, id uint8) { *g = gpiote{signals: signals{id: id}} }

func (g *gpiote) read(c *Chip, offset uint32) uint32 {
	if n, ok := index(offset, gpioteConfig, gpioteChannels); ok {
		return g.channels[n].config
	}
	return g.signals.read(c, offset)
}

func (g *gpiote) write(c *Chip, offset, value uint32) {
	if n, ok := index(offset, gpioteConfig, gpioteChannels); ok {
		g.configure(c, &g.channels[n], value)
	} else if n, ok := index(offset, gpioteTasksSet, gpioteChannels); ok {
		g.drive(c, &g.channels[n], polarityRise)
	} else if n, ok := index(offset, gpioteTasksOut, gpioteChannels); ok {
		g.drive(c, &g.channels[n], g.channels[n].polarity())
	} else if n, ok := index(offset, gpioteTasksClr, gpioteChannels); ok {
		g.drive(c, &g.channels[n], polarityFall)
	} else {
		g.signals.write(c, offset, value)
	}
}

// configure applies OUTINIT on every write: CODAL lights each row of LEDs that way.
func (g *gpiote) configure(c *Chip, ch *gpioteChannel, value uint32) {
	const outInit = 1 << 20
	moved := (ch.config^value)&^outInit != 0
	ch.config, ch.pin = value, 1<<(value>>8&c.pinMask)
	if moved {
		g.claimPins()
	}
	if ch.mode() == gpioteTaskMode {
		g.high = g.high&^ch.pin | ch.pin*Pins(bit(value&outInit != 0))
	}
	c.updatePins()
}

func (g *gpiote) claimPins() {
	g.inputs, g.outputs = 0, 0
	for i := range g.channels {
		switch ch := &g.channels[i]; ch.mode() {
		case gpioteEventMode:
			g.inputs |= ch.pin
		case gpioteTaskMode:
			g.outputs |= ch.pin
		}
	}
	g.high &= g.outputs
}

func (g *gpiote) drive(c *Chip, ch *gpioteChannel, polarity uint32) {
	if ch.mode() != gpioteTaskMode {
		return
	}
	switch polarity {
	case polarityRise:
		g.high |= ch.pin
	case polarityFall:
		g.high &^= ch.pin
	case polarityToggle:
		g.high ^= ch.pin
	}
	c.updatePins()
}

// edges raises the events of input pins whose level has just changed.
func (g *gpiote) edges(c *Chip, changed Pins) {
	for n := range uint32(gpioteChannels) {
		ch := &g.channels[n]
		if ch.pin&changed == 0 || ch.mode() != gpioteEventMode {
			continue
		}
		edge := uint32(polarityFall)
		if c.gpio.level&ch.pin != 0 {
			edge = polarityRise
		}
		if ch.polarity()&edge != 0 {
			g.raise(c, gpioteEventsIn+4*n)
		}
	}
}
