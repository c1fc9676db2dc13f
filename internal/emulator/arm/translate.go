package arm

import "slices"

// translator makes a trace: the ops for a run of instructions that goes straight on
// past conditional branches and follows unconditional ones.
type translator struct {
	cpu   *CPU
	entry uint32
	ops   []op
	skips [][2]int // from and to, in ops
	fence int      // ops before this cannot be fused with later ones

	// The instruction in hand, and what has gone before it.
	in    instruction
	pc    uint32
	next  uint32
	it    itState
	cost  cost
	ended bool
}

func (c *CPU) newTranslator(pc uint32, buffer []op) translator {
	return translator{cpu: c, entry: pc, pc: pc, ops: append(buffer[:0], op{}), fence: 1}
}

// translate returns the trace for pc. Its first op is only a handle, and is never run:
// its imm counts the branches to the trace.
func (c *CPU) translate(pc uint32) []op {
	t := c.newTranslator(pc, c.cache.buffer)
	for !t.ended {
		t.translateNext()
	}
	c.cache.buffer = t.ops
	trace := slices.Clone(t.ops)
	fuse(trace)
	for i := range len(trace) - 1 {
		trace[i].next = &trace[i+1]
	}
	for _, skip := range t.skips {
		trace[skip[0]].link = &op{next: trace[skip[1]].next} // a handle of its own, to be counted on
	}
	return trace
}

func (t *translator) translateNext() {
	in := &t.in
	_, ok := t.cpu.fetch(in, t.pc, t.it)
	if !ok {
		t.giveUp()
		return
	}
	if t.cost+cyclesCost(in.cycles+refillCycles) >= maxTraceCycles*oneCycle {
		t.endBefore()
		return
	}
	t.next = t.pc + uint32(in.size)
	t.dependOnCode()
	if t.cpu.hookAt(t.pc) != nil {
		t.emit(op{kind: hook})
	}
	before := len(t.ops)
	if t.it.active() {
		ok = t.lowerConditional()
	} else {
		ok = t.lower()
	}
	if !ok {
		t.ops = t.ops[:before]
		t.giveUp()
		return
	}
	t.pc, t.it = t.next, t.it.advance()
	t.cost += cyclesCost(in.cycles) + oneInstruction
	if in.mnemonic == opIT {
		t.it = itState(in.imm)
	}
}

// dependOnCode sees to it that the trace is not used once this instruction has changed.
// Code in RAM checks itself as it runs, so that no store has to.
func (t *translator) dependOnCode() {
	size := uint32(t.in.size)
	if t.cpu.ramAt(t.pc) == nil {
		t.cpu.translateFrom(t.pc, size)
		return
	}
	code := uint32(le.Uint16(t.cpu.ramAt(t.pc))) | uint32(le.Uint16(t.cpu.ramAt(t.pc+size-2)))<<16
	t.emit(op{kind: guard, m: uint8(size - 2), imm: code})
}

// emit adds an op that, if it gives up, leaves the whole instruction still to be done.
func (t *translator) emit(o op) {
	o.pc, o.cost = t.pc, t.cost
	in := &t.in
	if more := o.transfersWord() && (in.wback || in.a != none || in.d == PC); more || t.it.active() {
		o.link = &op{imm: uint32(t.it), d: uint8(bitOf(more))}
	}
	t.ops = append(t.ops, o)
}

// emitBranch adds an op that may complete the instruction by going to target.
func (t *translator) emitBranch(o op, target uint32) {
	o.pc, o.cost = target, t.cost+cyclesCost(t.in.cycles+refillCycles)+oneInstruction
	t.ops = append(t.ops, o)
}

func (t *translator) giveUp() {
	t.emit(op{kind: giveUp})
	t.ended = true
}

// endBefore hands on to a new trace, which cannot start inside an IT block.
func (t *translator) endBefore() {
	if t.it.active() {
		t.giveUp()
		return
	}
	t.emit(op{kind: doB})
	t.ended = true
}

// lowerConditional puts a branch within the trace around an instruction in an IT block.
// That branch gives back the cycles that the skipped instruction does not use.
func (t *translator) lowerConditional() bool {
	in, cond := &t.in, t.it.condition()
	switch {
	case cond >= condAL || in.mnemonic == opIT || in.cond != condAL:
		return false
	case t.branches() && t.it.advance().active():
		return false
	case in.mnemonic == opB:
		t.emitBranch(t.branchIf(cond), in.imm)
		return true
	}
	// Lowering may yet fail, so try it before a comparison is fused into the skip.
	before, fence := len(t.ops), t.fence
	t.fence = before
	if !t.lower() {
		return false
	}
	var buffer [8]op
	body := append(buffer[:0], t.ops[before:]...)
	t.ops, t.fence = t.ops[:before], fence
	skip := t.branchIf(cond ^ 1)
	skip.cost = -cyclesCost(in.cycles - skipCycles)
	t.skips = append(t.skips, [2]int{len(t.ops), len(t.ops) + len(body)})
	t.ops = append(append(t.ops, skip), body...)
	t.fence, t.ended = len(t.ops), false
	return true
}

func (t *translator) branches() bool {
	in := &t.in
	return in.mnemonic >= opB && in.mnemonic <= opTBH || in.d == PC || in.mnemonic == opLDM && word(in.imm).has(PC)
}

// previous returns the last op if it always runs just before the next one, or else nil.
func (t *translator) previous() *op {
	if len(t.ops) <= t.fence {
		return nil
	}
	return &t.ops[len(t.ops)-1]
}

// branchIf returns the op that tests a condition, taking over a comparison just before it.
func (t *translator) branchIf(cond condition) op {
	fused := [condAL]kind{cmpBEQ, cmpBNE, cmpBCS, cmpBCC, condHI: cmpBHI, cmpBLS, cmpBGE, cmpBLT, cmpBGT, cmpBLE}[cond]
	if p := t.previous(); p != nil && p.kind == doSUBS && p.d == scratch && fused != 0 {
		t.ops = t.ops[:len(t.ops)-1]
		return op{kind: fused, n: p.n, m: p.m, imm: p.imm}
	}
	if cond <= condPL {
		return op{kind: doBEQ + kind(cond)}
	}
	var table uint32
	for nzcv := range word(16) {
		table |= bitOf(flagsOf(nzcv<<28).satisfy(cond)) << nzcv
	}
	return op{kind: doBIf, imm: table}
}

// counter returns the register that the trace so far counts down, if it does nothing else.
func (t *translator) counter() (Rd uint8, ok bool) {
	for _, o := range t.ops[1:] {
		switch {
		case o.kind == guard:
		case o.kind == doSUBS && o.d == o.n && o.m == none && o.imm == 1 && !ok:
			Rd, ok = o.d, true
		default:
			return 0, false
		}
	}
	return Rd, ok
}
