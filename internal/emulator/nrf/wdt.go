package nrf

const (
	wdtTasksStart = 0x000
	wdtRunStatus  = 0x400
	wdtReqStatus  = 0x404
	wdtCRV        = 0x504
	wdtRREN       = 0x508
	wdtRR         = 0x600
	wdtReload     = 0x6E524635
)

// wdt is the watchdog. It counts on while the core sleeps, as it does by default.
type wdt struct {
	unit
	running bool
	waiting uint32 // the reload registers yet to be written
}

func (w *wdt) reset(_ *Chip, id uint8) {
	*w = wdt{unit: newUnit(id)}
	w.set(wdtCRV, 0xFFFFFFFF)
	w.set(wdtRREN, 1)
}

func (w *wdt) read(c *Chip, offset uint32) uint32 {
	switch offset {
	case wdtRunStatus:
		return bit(w.running)
	case wdtReqStatus:
		return w.waiting
	}
	return w.unit.read(c, offset)
}

func (w *wdt) write(c *Chip, offset, value uint32) {
	switch n, isReload := index(offset, wdtRR, 8); {
	case offset == wdtTasksStart && !w.running:
		w.running = true
		w.reload(c)
	case isReload && w.running && value == wdtReload:
		if w.waiting &^= 1 << n; w.waiting == 0 {
			w.reload(c)
		}
	default:
		w.unit.write(c, offset, value)
	}
}

func (w *wdt) reload(c *Chip) {
	w.waiting = w.get(wdtRREN)
	c.setAlarm(w.id, c.slowClockCycle(c.slowClock()+uint64(w.get(wdtCRV))+1))
}

func (w *wdt) alarm(c *Chip) {
	if c.power == powerOn {
		c.restart(resetWatchdog)
	}
}
