package arm

import "slices"

const pageSize = 4096

// A page is an unchanging copy of part of flash, shared by all the snapshots in
// which that part is the same. CPU.pages holds those that match flash now.
type page [pageSize]byte

// Snapshot is a processor and its memories at one moment. It never changes, so it
// may be restored many times, into any CPU of the same model and sizes.
type Snapshot struct {
	state state
	ram   []byte
	pages []*page
}

// Snapshot saves the present moment. Call it between runs.
func (c *CPU) Snapshot() *Snapshot {
	pages := c.pages[:c.config.FlashSize/pageSize]
	for i, p := range pages {
		if p == nil {
			pages[i] = new(page(c.flash[i*pageSize:]))
		}
	}
	return &Snapshot{state: c.state, ram: slices.Clone(c.RAM()), pages: slices.Clone(pages)}
}

// Restore returns to a saved moment. Call it between runs.
func (c *CPU) Restore(s *Snapshot) {
	c.state = s.state
	copy(c.RAM(), s.ram)
	for i, p := range s.pages {
		if c.pages[i] != p {
			c.WriteFlash(uint32(i*pageSize), p[:])
			c.pages[i] = p
		}
	}
}
