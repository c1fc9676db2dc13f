package arm

import (
	"unsafe"

	"bitcade/internal/emulator/arm/jit"
)

const flagsAt = unsafe.Offsetof(CPU{}.flags)

var (
	nzField = field(jit.SignedLong, flagsAt+unsafe.Offsetof(flags{}.nz))
	cField  = field(jit.Byte, flagsAt+unsafe.Offsetof(flags{}.c))
	vxField = field(jit.Word, flagsAt+unsafe.Offsetof(flags{}.vx))
	vyField = field(jit.Word, flagsAt+unsafe.Offsetof(flags{}.vy))

	carryFlag = jit.Load(cField)
	zeroWord  = jit.Load(field(jit.Word, uintptr(nzField.Offset)))
	signWord  = jit.Load(field(jit.Word, uintptr(nzField.Offset)+4))
)

type flagSet uint8

const (
	flagsNZ flagSet = 1 << iota
	flagC
	flagV
	allFlags = flagsNZ | flagC | flagV
)

// flagsSet has the flags that an op sets whatever they were.
var flagsSet = [kindCount]flagSet{
	doMOVS: flagsNZ, doANDS: flagsNZ, doBICS: flagsNZ, doORRS: flagsNZ, doEORS: flagsNZ, doMULS: flagsNZ, setNZ: flagsNZ,
	setCarry: flagC, doLSLS: flagsNZ | flagC, doLSRS: flagsNZ | flagC, doASRS: flagsNZ | flagC,
	doADDS: allFlags, doSUBS: allFlags, doRSBS: allFlags, doADCS: allFlags, doSBCS: allFlags,
}

// liveFlags returns, for each op, the flags that may be read after it before they are set again.
// Wherever a trace can be left they all may, if only by an interrupt.
func liveFlags(ops []op) []flagSet {
	after, live := make([]flagSet, len(ops)), allFlags
	for i := len(ops) - 1; i > 0; i-- {
		o := &ops[i]
		after[i] = live
		switch k := o.kind; {
		case k >= cmpBEQ:
			after[i], live = allFlags, 0
		case k < doMOV || k >= doLDRImm || k == doUDIV || k == doSDIV:
			live = allFlags
		case k == doADC || k == doSBC || k == doADCS || k == doSBCS:
			live = live&^flagsSet[k] | flagC
		default:
			live &^= flagsSet[k]
		}
	}
	return after
}

func (g *compiler) setNZ(result *jit.Expr) {
	if g.live&flagsNZ != 0 {
		g.Store(nzField, result)
	}
}

func (g *compiler) setCarry(carry *jit.Expr) {
	if g.live&flagC != 0 {
		g.Store(cField, carry)
	}
}

func (g *compiler) setOverflow(vx, vy *jit.Expr) {
	if g.live&flagV != 0 {
		g.Store(vxField, vx)
		g.Store(vyField, vy)
	}
}

// These three set C and V as the methods of flags do, and return the result.

func (g *compiler) add(x, y *jit.Expr) *jit.Expr {
	sum := x.Add(y)
	g.setCarry(sum.Is(jit.Below, y))
	g.setOverflow(sum, y)
	return sum
}

func (g *compiler) subtract(x, y *jit.Expr) *jit.Expr {
	g.setCarry(x.Is(jit.AtLeast, y))
	g.setOverflow(x, y)
	return x.Sub(y)
}

func (g *compiler) addCarry(x, y *jit.Expr) *jit.Expr {
	sum := target
	g.Set(sum, carryFlag.Add(x).Add(y))
	g.setCarry(bitAt(sum.Not().And(x.Or(y)).Or(x.And(y)), 31))
	g.setOverflow(sum.Xor(x).And(sum.Xor(y)).Masked(signBit), jit.Const(1))
	return sum
}

func bitAt(x *jit.Expr, n uint32) *jit.Expr { return x.Right(jit.Const(n), false).Masked(1) }

// condition does the comparison of a conditional branch, and returns whether that is taken.
func (g *compiler) condition(o *op) *jit.Expr {
	zero := jit.Const(0)
	switch k := o.kind; {
	case k >= cmpBEQ:
		x, y := reg(o.n), operand(o)
		g.setNZ(g.subtract(x, y))
		return x.Is(jit.Relation(k-cmpBEQ), y)
	case k == countdown:
		return zeroWord
	case k >= doCBZ:
		return reg(o.n).Is(jit.Equal+jit.Relation(k-doCBZ), zero)
	case k == doBIf:
		x, y := jit.Load(vxField), jit.Load(vyField)
		nzcv := bitAt(x.Sub(y).Xor(x).And(x.Xor(y)), 31)
		for i, flag := range []*jit.Expr{carryFlag, zeroWord.Is(jit.Equal, zero), bitAt(signWord, 31)} {
			nzcv = nzcv.Or(flag.Left(jit.Const(uint32(1 + i))))
		}
		return jit.Const(o.imm).Right(nzcv, false).Masked(1)
	default:
		flag := [...]*jit.Expr{zeroWord, carryFlag, signWord}[(k-doBEQ)/2]
		return flag.Is([...]jit.Relation{jit.Equal, jit.NotEqual, jit.NotEqual, jit.Equal, jit.BelowSigned, jit.AtLeastSigned}[k-doBEQ], zero)
	}
}
