package nrf

type powerState uint8

const (
	powerOn      powerState = iota
	powerOff                // System OFF, until a pin is sensed
	powerCrashed            // the core has faulted
)

// The bits of RESETREAS.
const (
	resetPin      = 1 << 0
	resetWatchdog = 1 << 1
	resetRequest  = 1 << 2
	resetWake     = 1 << 16
)

const (
	clockTasksHFStart    = 0x000
	clockTasksHFStop     = 0x004
	clockTasksLFStart    = 0x008
	clockTasksLFStop     = 0x00C
	clockTasksCalibrate  = 0x010
	clockEventsHFStarted = 0x100
	clockEventsLFStarted = 0x104
	clockEventsDone      = 0x10C
	powerResetReas       = 0x400
	clockHFRun           = 0x408
	clockHFStat          = 0x40C
	clockLFRun           = 0x414
	clockLFStat          = 0x418
	clockLFSrcCopy       = 0x41C
	powerRAMStatus       = 0x428
	powerSystemOff       = 0x500
	clockLFSrc           = 0x518
	powerGPRegRet        = 0x51C

	clockRunning = 1 << 16
)

// clock is CLOCK and POWER, which share their registers. Oscillators start at once and are exact.
type clock struct {
	unit
	crystal, slowClock bool
	resetReasons       uint32
	retained           uint32
}

func (k *clock) reset(_ *Chip, id uint8) { *k = clock{unit: newUnit(id)} }

func (k *clock) read(c *Chip, offset uint32) uint32 {
	switch offset {
	case powerResetReas:
		return k.resetReasons
	case powerGPRegRet:
		return k.retained
	case powerRAMStatus:
		return 0xF
	case clockHFRun:
		return bit(k.crystal)
	case clockHFStat:
		return clockRunning | bit(k.crystal)
	case clockLFRun:
		return bit(k.slowClock)
	case clockLFStat:
		return bit(k.slowClock) * (clockRunning | k.get(clockLFSrc)&3)
	case clockLFSrcCopy:
		return k.get(clockLFSrc) & 3
	}
	return k.unit.read(c, offset)
}

func (k *clock) write(c *Chip, offset, value uint32) {
	switch offset {
	case clockTasksHFStart:
		k.crystal = true
		k.raise(c, clockEventsHFStarted)
	case clockTasksHFStop:
		k.crystal = false
	case clockTasksLFStart:
		k.slowClock = true
		k.raise(c, clockEventsLFStarted)
	case clockTasksLFStop:
		k.slowClock = false
	case clockTasksCalibrate:
		k.raise(c, clockEventsDone)
	case powerResetReas:
		k.resetReasons &^= value
	case powerGPRegRet:
		k.retained = value & 0xFF
	case powerSystemOff:
		if value&1 != 0 {
			k.after(c, 0)
		}
	case regPower: // this unit cannot be switched off
	default:
		k.unit.write(c, offset, value)
	}
}

// alarm enters System OFF, or leaves it. Both wait for the core to be between instructions.
func (k *clock) alarm(c *Chip) {
	if c.gpio.detect {
		c.restart(resetWake)
		return
	}
	c.power = powerOff
	for id := uint8(idClock + 1); int(id) < c.unitCount; id++ {
		c.resetUnit(id)
	}
	c.updatePins()
}
