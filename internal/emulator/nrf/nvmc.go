package nrf

import (
	"bytes"
	"encoding/binary"
	"time"
)

const erased = 0xFFFFFFFF

const (
	nvmcReady      = 0x400
	nvmcReadyNext  = 0x408
	nvmcConfig     = 0x504
	nvmcErasePage  = 0x508
	nvmcErasePCR0  = 0x510
	nvmcEraseUICR  = 0x514
	nvmcWriteMode  = 1
	nvmcEraseMode  = 2
	flashWriteTime = 41 * time.Microsecond
	flashEraseTime = 21 * time.Millisecond // the nRF51's; an nRF52 may take four times as long
)

var erasedPage = bytes.Repeat([]byte{0xFF}, 4<<10)

// nvmc writes and erases flash. The core stands still meanwhile, so it is always ready.
type nvmc struct{ unit }

func (n *nvmc) read(c *Chip, offset uint32) uint32 {
	if offset == nvmcReady || offset == nvmcReadyNext {
		return 1
	}
	return n.unit.read(c, offset)
}

func (n *nvmc) write(c *Chip, offset, value uint32) {
	erasing := n.get(nvmcConfig)&3 == nvmcEraseMode
	switch {
	case erasing && (offset == nvmcErasePage || offset == nvmcErasePCR0) && value < uint32(c.flashSize):
		c.cpu.WriteFlash(value&^(c.pageSize-1), erasedPage[:c.pageSize])
		c.cpu.Stall(c.Cycles(flashEraseTime))
	case erasing && offset == nvmcEraseUICR && value&1 != 0:
		copy(c.uicr[:], erasedPage)
		c.cpu.Stall(c.Cycles(flashEraseTime))
	default:
		n.unit.write(c, offset, value)
	}
}

// program is a store to flash or the UICR. It can only clear bits, a word at a
// time, and does nothing unless writing is enabled.
func (n *nvmc) program(c *Chip, address uint32, size int, value uint32) (ok bool) {
	if n.get(nvmcConfig)&3 != nvmcWriteMode {
		return true
	}
	if size != 4 {
		return false
	}
	if address < uicrBase {
		var word [4]byte
		binary.LittleEndian.PutUint32(word[:], value&binary.LittleEndian.Uint32(c.cpu.Flash()[address:]))
		c.cpu.WriteFlash(address, word[:])
	} else if offset := address - uicrBase; offset < uicrSize {
		word := c.uicr[offset:]
		binary.LittleEndian.PutUint32(word, value&binary.LittleEndian.Uint32(word))
	}
	c.cpu.Stall(c.Cycles(flashWriteTime))
	return true
}
