package arm

import (
	"unsafe"

	"bitcade/internal/emulator/arm/jit"
)

// op compiles the first of some ops, none of which is a pair. It relies on the order of the kinds.
func (g *compiler) op(ops []op) {
	switch o := &ops[0]; {
	case o.kind < doMOV:
		g.giveUpIf(nil, o)
	case o.kind == setNZ:
		g.setNZ(reg(o.d))
	case o.kind == setCarry:
		g.setCarry(jit.Const(o.imm))
	case o.kind < setNZ:
		g.setResult(o, g.dataProcessing(o))
	case o.kind <= doROR:
		g.setResult(o, g.shift(o))
	case o.kind <= doASRReg:
		g.shiftByRegister(o)
	case o.kind <= doSDIV:
		g.setResult(o, g.multiply(o))
	case o.kind <= doREV:
		g.setResult(o, rearrange(o))
	case o.kind <= doSTRB:
		g.transfer(ops)
	case o.kind <= doSTMDB:
		g.transferMultiple(o)
	case o.kind <= doMRSPrimask:
		g.primask(o)
	case o.kind < doB:
		g.branchToRegister(o, &ops[1])
	case o.kind == doBL:
		g.setReg(LR, jit.Const(o.imm))
		fallthrough
	case o.kind == doB:
		g.branchIf(nil, o)
	default:
		g.branchIf(g.condition(o), o)
	}
}

func (g *compiler) setReg(n uint8, value *jit.Expr) {
	if g.Set(reg(n), value); n == SP {
		g.stack = 0
	}
}

func (g *compiler) setResult(o *op, result *jit.Expr) {
	if g.setReg(o.d, result); flagsSet[o.kind]&flagsNZ != 0 {
		g.setNZ(reg(o.d))
	}
}

// operand is Rm+imm.
func operand(o *op) *jit.Expr {
	if o.m == none {
		return jit.Const(o.imm)
	}
	return reg(o.m).Plus(o.imm)
}

func (g *compiler) dataProcessing(o *op) *jit.Expr {
	switch x, y := reg(o.n), operand(o); o.kind {
	case doMOV, doMOVS:
		return y
	case doAND, doANDS:
		return x.And(y)
	case doBIC, doBICS:
		return y.Not().And(x)
	case doORR, doORRS:
		return x.Or(y)
	case doORN:
		return y.Not().Or(x)
	case doEOR, doEORS:
		return x.Xor(y)
	case doADD:
		return x.Add(y)
	case doADDShifted:
		return reg(o.m).Left(jit.Const(o.imm)).Add(x)
	case doSUB:
		return x.Sub(y)
	case doRSB:
		return y.Sub(x)
	case doADC:
		return carryFlag.Add(x).Add(y)
	case doSBC:
		return carryFlag.Add(x).Add(y.Not())
	case doADDS:
		return g.add(x, y)
	case doSUBS:
		return g.subtract(x, y)
	case doRSBS:
		return g.subtract(y, x)
	case doADCS:
		return g.addCarry(x, y)
	default: // doSBCS
		return g.addCarry(x, y.Not())
	}
}

func (g *compiler) shift(o *op) *jit.Expr {
	switch x, amount := reg(o.m), jit.Const(o.imm); o.kind {
	case doROR:
		return x.Rotate(amount)
	case doLSLS:
		g.setCarry(bitAt(x, 32-o.imm))
		fallthrough
	case doLSL:
		return x.Left(amount)
	case doLSRS, doASRS:
		g.setCarry(bitAt(x, o.imm-1))
		fallthrough
	default:
		return x.Right(amount, o.kind >= doASR)
	}
}

// shiftByRegister goes all but the last step first, which leaves the carry at one end.
func (g *compiler) shiftByRegister(o *op) {
	x, steps, left, signed := partial, target, o.kind == doLSLReg, o.kind == doASRReg
	shift := func(amount *jit.Expr) {
		if left {
			g.Set(x, x.Left(amount))
		} else {
			g.Set(x, x.Right(amount, signed))
		}
	}
	g.Set(x, reg(o.n))
	g.Set(steps, reg(o.m).Masked(0xFF))
	g.If(steps.Is(jit.Equal, jit.Const(0)), func() {}, func() {
		g.If(steps.Is(jit.Above, jit.Const(32)),
			func() { shift(jit.Const(31)); shift(jit.Const(1)) },
			func() { shift(steps.Plus(^uint32(0))) })
		if o.imm != 0 {
			g.setCarry(bitAt(x, 31*bitOf(left)))
		}
		shift(jit.Const(1))
	})
	if g.setReg(o.d, x); o.imm != 0 {
		g.setNZ(x)
	}
}

func (g *compiler) multiply(o *op) *jit.Expr {
	switch x, y := reg(o.n), reg(o.m); o.kind {
	case doMULS:
		return x.Mul(y)
	case doMLA:
		return x.Mul(y).Add(reg(uint8(o.imm)))
	case doMLS:
		return reg(uint8(o.imm)).Sub(x.Mul(y))
	case doUMULL, doSMULL:
		g.Set(target, x.Mul(y))
		g.setReg(uint8(o.imm), x.MulHigh(y, o.kind == doSMULL))
		if o.d == uint8(o.imm) {
			return reg(o.d)
		}
		return target
	default: // doUDIV, doSDIV
		signed := o.kind == doSDIV
		g.giveUpIf(y.Plus(bitOf(signed)).Is(jit.AtMost, jit.Const(bitOf(signed))), o)
		return x.Div(y, signed)
	}
}

func rearrange(o *op) *jit.Expr {
	switch amount := jit.Const(uint32(o.m & 31)); o.kind {
	case doUBFX:
		return reg(o.n).Right(amount, false).Masked(o.imm)
	case doSBFX:
		return reg(o.n).Left(amount).Right(jit.Const(o.imm&31), true)
	case doBFI:
		return reg(o.n).Left(amount).Xor(reg(o.d)).Masked(o.imm).Xor(reg(o.d))
	case doCLZ:
		return reg(o.m).LeadingZeros()
	default: // doREV
		return reg(o.m).Masked(0x00FF00FF).Rotate(jit.Const(8)).Or(reg(o.m).Masked(0xFF00FF00).Rotate(jit.Const(24)))
	}
}

func (g *compiler) primask(o *op) {
	word := func(offset uintptr) *jit.Expr { return jit.Load(field(jit.Word, offset)) }
	primask := field(jit.Byte, unsafe.Offsetof(CPU{}.primask))
	g.giveUpIf(word(unsafe.Offsetof(CPU{}.control)).Masked(controlNPRIV), o)
	switch o.kind {
	case doMRSPrimask:
		g.setReg(o.d, jit.Load(primask))
	case doCPSIE:
		const pending, enabled = unsafe.Offsetof(CPU{}.nvic) + unsafe.Offsetof(nvic{}.pending), unsafe.Offsetof(CPU{}.nvic) + unsafe.Offsetof(nvic{}.enabled)
		g.giveUpIf(word(pending).And(word(enabled)).Or(word(pending+4).And(word(enabled+4))), o)
		g.Store(primask, jit.Const(0))
	default:
		g.Store(primask, jit.Const(1))
	}
}
