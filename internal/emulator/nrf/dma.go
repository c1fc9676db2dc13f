package nrf

import "bitcade/internal/emulator/arm"

// dma returns the memory that an EasyDMA transfer reaches, which is only RAM.
func (c *Chip) dma(address, length uint32) []byte {
	ram := c.cpu.RAM()
	start := address - arm.RAMBase
	if start >= uint32(len(ram)) {
		return nil
	}
	return ram[start:][:min(length, uint32(len(ram))-start)]
}

// A transfer is EasyDMA's progress through a buffer.
type transfer struct {
	address, length, done uint32
}

func (t *transfer) finished() bool { return t.done >= t.length }

func (t *transfer) load(c *Chip) (b byte) {
	if memory := c.dma(t.address+t.done, 1); len(memory) > 0 {
		b = memory[0]
	}
	t.done++
	return b
}

func (t *transfer) store(c *Chip, b byte) {
	if memory := c.dma(t.address+t.done, 1); len(memory) > 0 {
		memory[0] = b
	}
	t.done++
}

// newTransfer latches a PTR register and the MAXCNT that follows it.
func (u *unit) newTransfer(ptr uint32) transfer {
	return transfer{address: u.get(ptr), length: u.get(ptr+4) & 0xFFFF}
}
