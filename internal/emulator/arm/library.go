package arm

import (
	"bytes"
	"slices"
	"sync"
)

// library keeps the latest unit of each firmware, so that a process's later boards need not
// warm up. A unit changes no result, so no board can tell what another has left here.
var library struct {
	sync.Mutex
	editions []*edition // the latest first
}

const maxEditions = 4

// An edition is a unit, and all that it was made from. It never changes.
type edition struct {
	*unit
	setting
	devices addressSet
	lines   []uint32 // of flash, by address
	content []byte   // of those lines
}

func (e *edition) suits(c *CPU) bool {
	if !e.equals(c.setting()) {
		return false
	}
	for i, addr := range e.lines {
		if !bytes.Equal(c.flash[addr:][:lineSize], e.content[i*lineSize:][:lineSize]) {
			return false
		}
	}
	return true
}

// publish puts the cohort's unit in the library, in place of any that it could have borrowed.
func (c *CPU) publish() {
	e := &edition{unit: c.cache.cohort.unit, setting: c.setting(), devices: c.cache.cohort.devices}
	for line, used := range c.cache.sources {
		if addr := uint32(line * lineSize); used {
			e.lines, e.content = append(e.lines, addr), append(e.content, c.flash[addr:][:lineSize]...)
		}
	}
	library.Lock()
	defer library.Unlock()
	others := slices.DeleteFunc(library.editions, func(other *edition) bool { return other.suits(c) })
	library.editions = append([]*edition{e}, others[:min(len(others), maxEditions-1)]...)
}

// borrow gives the cohort a unit from the library, if one suits it and has room to grow.
func (c *CPU) borrow() bool {
	library.Lock()
	defer library.Unlock()
	i := slices.IndexFunc(library.editions, func(e *edition) bool { return len(e.sections) <= maxSections/2 && e.suits(c) })
	if i < 0 {
		return false
	}
	e, h := library.editions[i], c.cache.cohort
	h.startAfresh()
	for _, addr := range e.lines {
		c.translateFrom(addr, lineSize)
	}
	h.unit, h.devices = e.unit, e.devices
	return true
}
