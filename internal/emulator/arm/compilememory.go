package arm

import (
	"math/bits"
	"unsafe"

	"bitcade/internal/emulator/arm/jit"
)

// Nothing else keeps compiled code within the CPU, so each of these places is used only after a check.

func inRAM(width jit.Width, address *jit.Expr, offset uint32) jit.Place {
	return jit.Place{Width: width, Index: address, Offset: int32(uint32(unsafe.Offsetof(CPU{}.ram)) + offset - RAMBase)}
}

func inFlash(width jit.Width, address *jit.Expr) jit.Place {
	return jit.Place{Width: width, Index: address, Offset: int32(unsafe.Offsetof(CPU{}.flash))}
}

var transferWidths = [kindCount]struct {
	width jit.Width
	size  uint32
}{
	doLDRImm: {jit.Word, 4}, doLDR: {jit.Word, 4}, doLDRH: {jit.Half, 2}, doLDRSH: {jit.SignedHalf, 2},
	doLDRB: {jit.Byte, 1}, doLDRSB: {jit.SignedByte, 1},
	doSTRImm: {jit.Word, 4}, doSTR: {jit.Word, 4}, doSTRH: {jit.Half, 2}, doSTRB: {jit.Byte, 1},
}

// transfer compiles the first op, which is a single load or store.
func (g *compiler) transfer(ops []op) {
	o := &ops[0]
	base, offset, access := reg(o.n), o.imm, transferWidths[o.kind]
	if o.m != none || o.n == none || g.reachesDevice(o) {
		g.Set(target, base.Add(operand(o)))
		base, offset = target, 0
	}
	inPlace := func() {
		if place := inRAM(access.width, base, offset); o.kind >= doSTRImm {
			g.Store(place, reg(o.d))
		} else {
			g.setReg(o.d, jit.Load(place))
		}
	}
	switch outsideRAM := base.Plus(offset - RAMBase).Masked(g.cache.outsideRAM[access.size]); {
	case o.usesStack():
		g.reachStack(ops)
		inPlace()
	case o.kind >= doSTRImm:
		g.giveUpIf(outsideRAM, o)
		inPlace()
	default:
		g.If(outsideRAM, func() { g.loadFlash(o, base.Plus(offset)) }, inPlace)
	}
}

func (g *compiler) loadFlash(o *op, address *jit.Expr) {
	access := transferWidths[o.kind]
	g.Set(target, address)
	outside := target.Masked(g.cache.outsideFlash[access.size])
	if o.kind == doLDRH && g.model == M4F {
		g.If(outside, func() { g.split(o) }, func() {})
	} else {
		g.giveUpIf(outside, o)
	}
	g.setReg(o.d, jit.Load(inFlash(access.width, target)))
}

// split pays for an unaligned halfword at target, as MicroPython's hashes of its strings are.
// One in RAM is reached from the start of flash too.
func (g *compiler) split(o *op) {
	price := jit.Const(uint32(splitCycles * oneCycle))
	traps := jit.Load(field(jit.Word, unsafe.Offsetof(CPU{}.scb)+unsafe.Offsetof(scb{}.ccr))).Masked(ccrUNALIGNTRP)
	g.giveUpIf(traps.Or(budget.Is(jit.BelowSigned, price)), o)
	g.If(target.Is(jit.AtLeast, jit.Const(^g.cache.outsideFlash[1])), func() {
		g.giveUpIf(target.Sub(jit.Const(RAMBase)).Is(jit.AtLeast, jit.Const(^g.cache.outsideRAM[1])), o)
		g.Set(target, target.Plus(uint32(unsafe.Offsetof(CPU{}.ram)-unsafe.Offsetof(CPU{}.flash))).Sub(jit.Const(RAMBase)))
	}, func() {})
	g.Set(budget, budget.Sub(price))
}

func (o *op) usesStack() bool {
	return (o.kind == doLDRImm || o.kind == doSTRImm) && o.n == SP && o.imm%4 == 0 && o.imm < pageSize
}

// reachStack makes one check for the first op and for those like it that follow.
func (g *compiler) reachStack(ops []op) {
	if ops[0].imm < g.stack {
		return
	}
	for i := 0; i < len(ops) && ops[i].d != SP; i++ {
		if ops[i].usesStack() {
			g.stack = max(g.stack, ops[i].imm+4)
		}
	}
	g.reach(SP, 0, g.stack, &ops[0])
}

// reach gives up unless some words at Rn+offset are aligned and all in RAM. The rotation makes an unaligned address huge.
func (g *compiler) reach(n uint8, offset, size uint32, o *op) {
	lastStart := (-g.cache.outsideRAM[1] - size) / 4
	g.giveUpIf(reg(n).Plus(offset-RAMBase).Rotate(jit.Const(2)).Is(jit.Above, jit.Const(lastStart)), o)
}

func (g *compiler) transferMultiple(o *op) {
	offset, step := uint32(0), uint32(o.m)
	if o.kind == doSTMDB {
		offset, step = -step, -step
	}
	g.reach(o.n, offset, uint32(o.m), o)
	g.transferList(o, offset, step)
}

// transferList loads or stores an op's registers at Rn+offset, and sets Rd to what Rn+step was.
func (g *compiler) transferList(o *op, offset, step uint32) {
	base := reg(o.n)
	if word(o.imm).has(uint32(o.n)) {
		g.Set(partial, base)
		base = partial
	}
	for list := o.imm; list != 0; offset, list = offset+4, list&(list-1) {
		if r, place := uint8(bits.TrailingZeros32(list)), inRAM(jit.Word, base, offset); o.kind == doSTM || o.kind == doSTMDB {
			g.Store(place, reg(r))
		} else {
			g.setReg(r, jit.Load(place))
		}
	}
	g.setReg(o.d, base.Plus(step))
}
