package nrf

import "math/bits"

const (
	ppiTasksGroup = 0x000 // enable and disable, for each group
	ppiChen       = 0x500
	ppiChenSet    = 0x504
	ppiChenClr    = 0x508
	ppiEndpoints  = 0x510 // event and task, for each channel
	ppiGroup      = 0x800
	ppiFork       = 0x910
	ppiChannels   = 32
	ppiFirstFixed = 20
	ppiGroups     = 6

	maxPPIDepth = 8 // ends a loop of events and tasks
)

// ppi connects one peripheral's events to another's tasks.
type ppi struct {
	signals
	enabled   uint32
	endpoints [ppiChannels][2]uint32
	forks     [ppiChannels]uint32
	groups    [ppiGroups]uint32
	heard     [maxUnits]uint32 // each unit's events that an enabled channel listens to
}

// fixedEndpoints are those of the channels that time the radio. Zephyr's Bluetooth controller uses them.
var fixedEndpoints = [ppiChannels - ppiFirstFixed][2]uint32{
	{registerAddress(idTimer0, timerEventsCompare), registerAddress(idRadio, radioTasksTXEn)},
	{registerAddress(idTimer0, timerEventsCompare), registerAddress(idRadio, radioTasksRXEn)},
	{registerAddress(idTimer0, timerEventsCompare+4), registerAddress(idRadio, radioTasksDisable)},
	{}, {}, {}, // these lead to the AES unit
	{registerAddress(idRadio, radioEventsAddress), registerAddress(idTimer0, timerTasksCapture+4)},
	{registerAddress(idRadio, radioEventsEnd), registerAddress(idTimer0, timerTasksCapture+8)},
	{registerAddress(idRTC0, rtcEventsCompare), registerAddress(idRadio, radioTasksTXEn)},
	{registerAddress(idRTC0, rtcEventsCompare), registerAddress(idRadio, radioTasksRXEn)},
	{registerAddress(idRTC0, rtcEventsCompare), registerAddress(idTimer0, timerTasksClear)},
	{registerAddress(idRTC0, rtcEventsCompare), registerAddress(idTimer0, timerTasksStart)},
}

func (p *ppi) reset(_ *Chip, id uint8) {
	*p = ppi{signals: signals{id: id}}
	copy(p.endpoints[ppiFirstFixed:], fixedEndpoints[:])
}

func (p *ppi) register(offset uint32) *uint32 {
	if n, ok := index(offset, ppiEndpoints, 2*ppiFirstFixed); ok {
		return &p.endpoints[n/2][n%2]
	}
	if n, ok := index(offset, ppiFork, ppiChannels); ok {
		return &p.forks[n]
	}
	if n, ok := index(offset, ppiGroup, ppiGroups); ok {
		return &p.groups[n]
	}
	if _, ok := index(offset, ppiChen, 3); ok {
		return &p.enabled
	}
	return nil
}

func (p *ppi) read(_ *Chip, offset uint32) uint32 {
	if register := p.register(offset); register != nil {
		return *register
	}
	return 0
}

func (p *ppi) write(c *Chip, offset, value uint32) {
	for i := range c.timer {
		c.timer[i].stopCoasting(c) // it may gain or lose a listener
	}
	n, isTask := index(offset, ppiTasksGroup, 2*ppiGroups)
	switch register := p.register(offset); {
	case isTask && n%2 == 0:
		p.enabled |= p.groups[n/2]
	case isTask:
		p.enabled &^= p.groups[n/2]
	case offset == ppiChenSet:
		p.enabled |= value
	case offset == ppiChenClr:
		p.enabled &^= value
	case register != nil:
		*register = value
	}
	p.listen()
}

func (p *ppi) listen() {
	clear(p.heard[:])
	for set := p.enabled; set != 0; set &= set - 1 {
		event := p.endpoints[bits.TrailingZeros32(set)][0] - peripheralBase
		if id, offset := event/blockSize, event%blockSize; id < maxUnits && isEvent(offset) {
			p.heard[id] |= eventBit(offset)
		}
	}
}

// signal triggers the tasks that are connected to the event at an address.
func (p *ppi) signal(c *Chip, event uint32) {
	if c.ppiDepth == maxPPIDepth {
		return
	}
	c.ppiDepth++
	for set := p.enabled; set != 0; set &= set - 1 {
		if n := bits.TrailingZeros32(set); p.endpoints[n][0] == event {
			c.trigger(p.endpoints[n][1])
			c.trigger(p.forks[n])
		}
	}
	c.ppiDepth--
}

// onlyTriggers reports whether an event leads to no task but the one given.
func (p *ppi) onlyTriggers(event, task uint32) bool {
	for set := p.enabled; set != 0; set &= set - 1 {
		if n := bits.TrailingZeros32(set); p.endpoints[n][0] == event && (p.endpoints[n][1] != task || p.forks[n] != 0) {
			return false
		}
	}
	return true
}

func (c *Chip) trigger(task uint32) {
	if id, offset := (task-peripheralBase)/blockSize, task%blockSize&^3; id < uint32(c.unitCount) && offset < regEvents {
		c.units[id].write(c, offset, 1)
	}
}
