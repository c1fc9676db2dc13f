package arm

import (
	"bytes"
	"encoding/binary"
)

// RAMBase is the address of RAM. Flash is at 0.
const RAMBase = 0x20000000

const (
	maxFlash = 512 << 10
	maxRAM   = 128 << 10

	// codeRAMBase is where the M4F's chip shows RAM again, on the code bus.
	codeRAMBase = 0x00800000
	// No memory lies at or above deviceSpace.
	deviceSpace = 0x40000000
	// The private peripheral bus holds the processor's own registers.
	ppbBase, ppbSize = 0xE0000000, 1 << 20
)

var le = binary.LittleEndian

// RAM returns the memory at RAMBase. It may be written at any time, even where it holds code.
func (c *CPU) RAM() []byte { return c.ram[:c.config.RAMSize:c.config.RAMSize] }

// Flash returns the memory at 0, for reading only.
func (c *CPU) Flash() []byte { return c.flash[:c.config.FlashSize:c.config.FlashSize] }

// FlashVersion changes whenever flash does, even by Restore.
func (c *CPU) FlashVersion() uint64 { return c.flashVersion }

// WriteFlash replaces bytes of flash. Whatever lies past its end is dropped.
func (c *CPU) WriteFlash(addr uint32, data []byte) {
	if addr >= uint32(c.config.FlashSize) || bytes.HasPrefix(c.Flash()[addr:], data) {
		return
	}
	size := uint32(copy(c.Flash()[addr:], data))
	c.flashWritten = true
	c.flashVersion++
	c.flashChanged(addr, size)
}

// ramAt returns RAM from addr to its end, or nothing if addr is elsewhere.
func (c *CPU) ramAt(addr uint32) []byte {
	size := uint32(c.config.RAMSize)
	if offset := addr - RAMBase; offset < size {
		return c.ram[offset:size]
	}
	if offset := addr - codeRAMBase; offset < size && c.config.Model == M4F {
		return c.ram[offset:size]
	}
	return nil
}

// memoryAt is like ramAt, for flash as well.
func (c *CPU) memoryAt(addr uint32) []byte {
	if size := uint32(c.config.FlashSize); addr < size {
		return c.flash[addr:size]
	}
	return c.ramAt(addr)
}

// load reads size bytes from an address that has to be aligned (MemA in ARM's manual).
func (c *CPU) load(addr, size uint32) uint32 {
	if addr&(size-1) != 0 {
		c.fault(Unaligned, addr)
		return 0
	}
	memory := c.memoryAt(addr)
	switch {
	case memory == nil:
		return c.loadDevice(addr, size)
	case size == 4:
		return le.Uint32(memory)
	case size == 2:
		return uint32(le.Uint16(memory))
	default:
		return uint32(memory[0])
	}
}

// store writes size bytes to an address that has to be aligned.
func (c *CPU) store(addr, size, value uint32) {
	if addr&(size-1) != 0 {
		c.fault(Unaligned, addr)
		return
	}
	memory := c.ramAt(addr)
	switch {
	case memory == nil:
		c.storeDevice(addr, size, value&ones(8*size))
	case size == 4:
		le.PutUint32(memory, value)
	case size == 2:
		le.PutUint16(memory, uint16(value))
	default:
		memory[0] = byte(value)
	}
}

// loadWords is load for the words from an aligned address on, which are nearly always in RAM.
func (c *CPU) loadWords(addr uint32, words []uint32) {
	if ram := c.ramAt(addr); len(ram) >= 4*len(words) {
		for i := range words {
			words[i] = le.Uint32(ram[4*i:])
		}
		return
	}
	for i := range words {
		words[i] = c.load(addr+4*uint32(i), 4)
	}
}

func (c *CPU) storeWords(addr uint32, words []uint32) {
	if ram := c.ramAt(addr); len(ram) >= 4*len(words) {
		for i, value := range words {
			le.PutUint32(ram[4*i:], value)
		}
		return
	}
	for i, value := range words {
		c.store(addr+4*uint32(i), 4, value)
	}
}

// loadUnaligned is load for the instructions that may split an access (MemU).
func (c *CPU) loadUnaligned(addr, size uint32) (value uint32) {
	if !c.splits(addr, size) {
		return c.load(addr, size)
	}
	for i := range size {
		value |= c.load(addr+i, 1) << (8 * i)
	}
	c.cycles += splitCycles
	return value
}

func (c *CPU) storeUnaligned(addr, size, value uint32) {
	if !c.splits(addr, size) {
		c.store(addr, size, value)
		return
	}
	for i := range size {
		c.store(addr+i, 1, value>>(8*i))
	}
	c.cycles += splitCycles
}

func (c *CPU) splits(addr, size uint32) bool {
	return addr&(size-1) != 0 && c.scb.ccr&ccrUNALIGNTRP == 0
}

func (c *CPU) loadDevice(addr, size uint32) uint32 {
	if addr-ppbBase < ppbSize {
		return c.readSystem(addr&^3) >> (addr & 3 * 8) & ones(8*size)
	}
	if c.err == nil && c.config.Bus != nil {
		if value, ok := c.config.Bus.Read(addr, int(size)); ok {
			return value & ones(8*size)
		}
	}
	c.fault(BadRead, addr)
	return 0
}

func (c *CPU) storeDevice(addr, size, value uint32) {
	switch {
	case c.err != nil:
	case addr-ppbBase < ppbSize:
		lane := addr & 3 * 8
		c.writeSystem(addr&^3, value<<lane, ones(8*size)<<lane)
	case c.config.Bus == nil || !c.config.Bus.Write(addr, int(size), value):
		c.fault(BadWrite, addr)
	}
}

// fetch decodes the instruction at addr into in, or says why it cannot.
func (c *CPU) fetch(in *instruction, addr uint32, it itState) (why FaultKind, ok bool) {
	code := c.memoryAt(addr)
	size := uint32(2)
	if len(code) >= 2 && isWide(le.Uint16(code)) {
		size = 4
	}
	for _, r := range c.config.NoExecute {
		if addr+size > r.Start && addr < r.End {
			return Forbidden, false
		}
	}
	if uint32(len(code)) < size {
		return BadFetch, false
	}
	*in = decode(code, addr, c.config.Model, it)
	return 0, true
}
