package arm

import (
	"bytes"
	"unsafe"
)

// A page is an unchanging copy of part of a memory. Snapshots share the pages in
// which they agree, so that a thousand of them are affordable.
type page [pageSize]byte

const pageSize = 1024

// Snapshot is a processor and its memories at one moment. It never changes, so it
// may be restored many times, into any CPU of the same model and sizes.
type Snapshot struct {
	state      state
	ram, flash []*page
}

// Snapshot saves the present moment. Call it between runs.
func (c *CPU) Snapshot() *Snapshot {
	s := &Snapshot{state: c.state, ram: paginate(c.RAM(), c.latest.ram), flash: c.latest.flash}
	if c.flashWritten {
		s.flash = paginate(c.Flash(), c.latest.flash)
	}
	c.latest, c.flashWritten = s, false
	return s
}

// paginate copies a memory, but for the pages that an earlier copy can supply.
func paginate(memory []byte, earlier []*page) []*page {
	pages := make([]*page, len(memory)/pageSize)
	copy(pages, earlier)
	for i, p := range pages {
		if now := memory[i*pageSize:][:pageSize]; p == nil || !bytes.Equal(p[:], now) {
			pages[i] = new(page(now))
		}
	}
	return pages
}

// Size is the number of bytes that s holds and an earlier snapshot, which may be nil, does not.
func (s *Snapshot) Size(earlier *Snapshot) int {
	if earlier == nil {
		earlier = &Snapshot{}
	}
	return int(unsafe.Sizeof(*s)) + unshared(s.ram, earlier.ram) + unshared(s.flash, earlier.flash)
}

func unshared(pages, earlier []*page) (size int) {
	for i, p := range pages {
		if earlier == nil || p != earlier[i] {
			size += pageSize
		}
	}
	if earlier == nil || &pages[0] != &earlier[0] {
		size += len(pages) * int(unsafe.Sizeof(pages[0]))
	}
	return size
}

// Restore returns to a saved moment. Call it between runs.
func (c *CPU) Restore(s *Snapshot) {
	c.state, c.hooked = s.state, 0
	for i, p := range s.ram {
		copy(c.ram[i*pageSize:], p[:])
	}
	unknown := c.flashWritten
	for i, p := range s.flash {
		if unknown || p != c.latest.flash[i] {
			c.WriteFlash(uint32(i*pageSize), p[:])
		}
	}
	c.latest, c.flashWritten = s, false
}
