package nrf

import (
	"bytes"
	"encoding/binary"

	"bitcade/internal/emulator/arm"
)

// Many hex files carry Nordic's MBR, SoftDevice (the Bluetooth stack) and
// bootloader. Their licence keeps them to Nordic's chips, so they are never
// executed: the core starts at the application, and its calls are answered here.

// A layout says where in flash the application is.
type layout struct {
	application uint32      // its vector table; 0 if there is no SoftDevice
	nordic      []arm.Range // what must not be executed
}

const (
	softDeviceMagicAt = 0x3004 // in the information block that nrf_sdm.h describes
	softDeviceEndAt   = 0x3008
	softDeviceMagic   = 0x51B1E5DB
	uicrBootloader    = 0x14
)

func (c *Chip) findLayout(flash []byte) layout {
	word := func(address uint32) uint32 { return binary.LittleEndian.Uint32(flash[address:]) }
	size := uint32(len(flash))
	bootloader := binary.LittleEndian.Uint32(c.uicr[uicrBootloader:])
	start := c.application
	switch end := word(softDeviceEndAt); {
	case word(softDeviceMagicAt) == softDeviceMagic:
		if end > softDeviceEndAt && end < size {
			start = end &^ 0xFF
		}
	case (bootloader < size || !c.inRAM(word(0))) && c.inRAM(word(start)):
		// Built to follow a SoftDevice that the file leaves out.
	case startsWithMBR(flash):
		// There is no application where one should be, and the core will say so.
	default:
		return layout{}
	}
	l := layout{application: start, nordic: []arm.Range{{Start: 0, End: start}}}
	if start < bootloader && bootloader < size {
		l.nordic = append(l.nordic, arm.Range{Start: bootloader, End: size})
	}
	return l
}

// startsWithMBR knows the MBR by its stack pointer, and by its ending short of the first 4 KB.
func startsWithMBR(flash []byte) bool {
	const nrf51Stack, nrf52Stack = 0x7C0, arm.RAMBase + 0x400
	stack := binary.LittleEndian.Uint32(flash)
	rightLength := !bytes.HasPrefix(erasedPage, flash[0x600:0x700]) && bytes.HasPrefix(erasedPage, flash[0xC00:0xF00])
	return (stack == nrf51Stack || stack == nrf52Stack) && rightLength
}

const (
	svcBootloader = 0x00
	svcEnable     = 0x10 // the first that belongs to the SoftDevice
	svcIsEnabled  = 0x12

	// Nordic's SDK refuses to enable SWI2, which brings Bluetooth events, unless this priority has been set.
	softDeviceIRQ, softDevicePriority = 22, 6 << 5
)

// softDeviceCall answers that all went well, and that the SoftDevice is off.
// The runtimes then use the peripherals directly, even after turning it on.
func (c *Chip) softDeviceCall(number uint8) (handled bool) {
	if c.layout.application == 0 || number != svcBootloader && number < svcEnable {
		return false
	}
	switch number {
	case svcEnable:
		c.cpu.SetPriority(softDeviceIRQ, softDevicePriority)
		c.wiring.Unmodelled("Bluetooth")
	case svcIsEnabled:
		clear(c.dma(c.cpu.Reg(0), 1))
	}
	c.cpu.SetReg(0, 0)
	return true
}

// inRAM reports whether address is in RAM or just past it, as a stack's top is.
func (c *Chip) inRAM(address uint32) bool { return address-arm.RAMBase <= uint32(c.ramSize) }
