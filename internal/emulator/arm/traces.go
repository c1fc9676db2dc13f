package arm

// runTraces runs code by the fast path, and stops short of limit. It reports whether the
// next instruction is for CPU.step; if not, Run has to look at interrupts and the time.
func (c *CPU) runTraces(limit uint64) (mustStep bool) {
	if c.cache.cohort.interpreted > reviewEvery {
		c.review()
	}
	var resume, unlinked *op
	for c.cycles+maxTraceCycles < limit {
		start := resume
		if start == nil {
			start = c.traceAt(c.pc)
		}
		if unlinked != nil {
			unlinked.link = start
		}
		if resume, unlinked = nil, nil; start.next.kind == compiled {
			if resume, mustStep = c.runUnit(limit); resume == nil {
				return mustStep
			}
			limit = c.limit()
			continue
		}
		last := c.runFrom(start, limit)
		switch {
		case last.kind == compiled: // the next turn runs it
		case last.kind == hook:
			if c.callHook(); !c.mayGoOn() {
				c.leaveToStep(last)
				return true
			}
			resume, limit = c.goOnFrom(last), c.limit()
		case last.transfersWord() && isDeviceWord(c.addressOf(last)):
			c.cache.cohort.devices.add(c.pc)
			if !c.accessDevice(last, c.addressOf(last)) {
				return false
			}
			resume, limit = c.goOnFrom(last), c.limit()
		case last.kind < doB:
			c.leaveToStep(last)
			return true
		case last.kind == countdown:
			c.countDown(last, limit)
			unlinked = last
		default:
			unlinked = last
		}
	}
	return true
}

// runFrom runs the ops that follow start, and returns the one at which they stopped.
func (c *CPU) runFrom(start *op, limit uint64) *op {
	budget := c.budgetUntil(limit)
	c.entry = start
	last, left := c.runOps(budget)
	c.spend(budget - left)
	c.cache.cohort.interpreted += (budget - left).instructions()
	c.pc = last.pc
	return last
}

func (c *CPU) budgetUntil(limit uint64) cost {
	return cost(min(limit-c.cycles-maxTraceCycles, uint64(maxBudget)))*oneCycle - 1
}

func (c *CPU) spend(spent cost) {
	c.cycles += spent.cycles()
	c.instructions += spent.instructions()
}

func (c *CPU) leaveToStep(o *op) {
	if c.it = o.it(); o.kind == guard {
		c.dropTraces()
	}
}

func (c *CPU) addressOf(o *op) uint32 { return c.r[o.n] + c.r[o.m] + o.imm }

func isDeviceWord(addr uint32) bool { return addr >= deviceSpace && addr%4 == 0 }

// accessDevice does the LDR or STR at which an op has given up.
func (c *CPU) accessDevice(o *op, addr uint32) (goOn bool) {
	size := uint32(2) << bitOf(isWide(le.Uint16(c.memoryAt(c.pc)))) // before a device can erase it
	if wordTransfers[o.kind] == opLDR {
		c.r[o.d] = c.loadDevice(addr, 4)
	} else {
		c.storeDevice(addr, 4, c.r[o.d])
	}
	preempted := c.nvic.waiting() && c.nextException(c.executionPriority()) != 0
	if c.err == nil && !preempted && c.mayGoOn() {
		return true
	}
	c.next, c.it = c.pc+size, o.it().advance()
	c.cycles += uint64(timings[c.config.Model].cost(&instruction{mnemonic: wordTransfers[o.kind]}))
	c.retire()
	return false
}

// mayGoOn reports whether a trace is still good, and sure to end in time, after a device or a hook has had its say.
func (c *CPU) mayGoOn() bool { return c.cycles+maxTraceCycles < c.limit() && !c.cache.empty() }

// goOnFrom sets the time back to the start of an op's trace.
func (c *CPU) goOnFrom(o *op) (resume *op) {
	c.cycles -= o.cost.cycles()
	c.instructions -= o.cost.instructions()
	return o
}

// countDown skips as many turns of a delay loop as end before limit, but for its last.
func (c *CPU) countDown(o *op, limit uint64) {
	turns := min(uint64(c.r[o.d]-1), (limit-c.cycles-1)/o.cost.cycles())
	c.r[o.d] = c.flags.subtract(c.r[o.d]-uint32(turns)+1, 1)
	c.cycles += turns * o.cost.cycles()
	c.instructions += turns * o.cost.instructions()
}
