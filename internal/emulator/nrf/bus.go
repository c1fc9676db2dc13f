package nrf

import "encoding/binary"

const (
	ficrBase       = 0x10000000
	uicrBase       = 0x10001000
	uicrSize       = 0x400
	peripheralBase = 0x40000000
	gpioBase       = 0x50000000
	romTableBase   = 0xF0000000 // start-up code reads the chip's revision here
	blockSize      = 0x1000
)

func registerAddress(id uint8, offset uint32) uint32 {
	return peripheralBase + uint32(id)*blockSize + offset
}

// bus is the chip as the core sees it.
type bus Chip

func (b *bus) Read(address uint32, size int) (uint32, bool) {
	word, ok := (*Chip)(b).readWord(address &^ 3)
	if size < 4 {
		word = word >> (address & 3 * 8) & (1<<(size*8) - 1)
	}
	return word, ok
}

func (c *Chip) readWord(address uint32) (uint32, bool) {
	offset := address % blockSize
	if id := (address - peripheralBase) / blockSize; id < uint32(c.unitCount) {
		return c.units[id].read(c, offset), true
	}
	switch address - offset {
	case gpioBase:
		return c.gpio.read(offset), true
	case ficrBase:
		return c.readFICR(offset), true
	case uicrBase:
		if offset >= uicrSize {
			return erased, true
		}
		return binary.LittleEndian.Uint32(c.uicr[offset:]), true
	case romTableBase:
		return 0, true
	}
	return 0, isSparePeripheral(address)
}

func (b *bus) Write(address uint32, size int, value uint32) bool {
	c := (*Chip)(b)
	if size < 4 {
		value = value & (1<<(size*8) - 1) << (address & 3 * 8)
	}
	offset := address % blockSize &^ 3
	if id := (address - peripheralBase) / blockSize; id < uint32(c.unitCount) {
		if offset >= regEvents || value&1 != 0 { // only a one triggers a task
			c.units[id].write(c, offset, value)
		}
		return true
	}
	switch block := address &^ (blockSize - 1); {
	case block == gpioBase:
		if size < 4 {
			value |= c.gpio.kept(offset) &^ ((1<<(size*8) - 1) << (address & 3 * 8))
		}
		c.gpio.write(c, offset, value)
		return true
	case address < uint32(c.flashSize), block == uicrBase:
		return c.nvmc.program(c, address, size, value)
	}
	return isSparePeripheral(address)
}

// isSparePeripheral covers the undocumented registers that errata workarounds touch.
func isSparePeripheral(address uint32) bool { return address-peripheralBase < 0x80000 }

func (c *Chip) readFICR(offset uint32) uint32 {
	const (
		codePageSize = 0x010
		codeSize     = 0x014
		deviceID     = 0x060
		deviceAddr   = 0x0A4
		infoPart     = 0x100
	)
	switch offset {
	case codePageSize:
		return c.pageSize
	case codeSize:
		return uint32(c.flashSize) / c.pageSize
	case deviceID, deviceAddr:
		return 0x0B17CADE + c.id
	case deviceID + 4, deviceAddr + 4:
		return 0x05050505 + c.id
	case infoPart:
		if c.isNRF52 {
			return 0x52833
		}
	}
	return erased
}
