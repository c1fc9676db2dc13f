//go:build unix || windows

package jit

// An expression is worked out in RAX and RCX, RBX points at the value, and the rest hold variables.
var variableRegisters = [...]register{rdx, rsi, rdi, rbp, 8, 9, 10, 11, 12, 13, 14, 15}

// moveVariable loads or stores a variable, if it has a register.
func (a *machine) moveVariable(number int, store bool) {
	op := loads[Word]
	if store {
		op = stores[Word]
	}
	if r := registerOf(Var(number)); r != noRegister {
		a.do(op, r, inValue(noRegister, int32(a.variables[number].Offset)))
	}
}

// finish returns, and writes the table.
func (a *machine) finish() {
	a.emit(ret)
	a.mark(a.table)
	for _, section := range a.sections {
		a.refer(section, 0)
	}
}

func (a *machine) setResult(n uint32) { a.into(rax, Const(n)) }

func complete(_ uint32, distance int) (completed uint32, ok bool) { return uint32(distance - 4), true }

func (a *machine) Set(v, value *Expr) {
	if to := a.home(v); to.isRegister() {
		a.into(to.base, value)
	} else {
		a.Store(Place{Offset: to.offset}, value)
	}
}

func (a *machine) Store(to Place, value *Expr) {
	switch {
	case value.op == constant && (to.Width == Word || to.Width == SignedLong):
		a.do(movImm|stores[to.Width]&wide, 0, a.address(to))
		a.emit32(value.n)
	case value.op >= compare && to.Width == Byte:
		a.do(setIf+a.test(value), 0, a.address(to))
	case to.Width == SignedLong:
		a.do(movsxd, rax, a.inRegister(value).operand())
		a.do(stores[SignedLong], rax, a.address(to))
	default:
		from := a.inRegister(value)
		a.do(stores[to.Width], from, a.address(to))
	}
}

// Switch finds in the table how far the section is from the end of its entry.
func (a *machine) Switch(section *Expr) {
	a.into(rax, section)
	a.emit(0x48, 0x8D, 0x0D) // LEA RCX, [RIP+table]
	a.refer(a.table, 0)
	a.emit(0x48, 0x8D, 0x4C, 0x81, 0x04) // LEA RCX, [RCX+4*RAX+4]
	a.emit(0x48, 0x63, 0x41, 0xFC)       // MOVSXD RAX, [RCX-4]
	a.do(arithmetic[add].opcode|wide, rax, rcx.operand())
	a.do(jumpTo, 4, rax.operand())
}

func (a *machine) branch(to label, condition *Expr) {
	if condition == nil {
		a.emit(jump)
	} else {
		a.emit(0x0F, byte(jumpIf+a.test(condition)))
	}
	a.refer(to, 0)
}

// home is where a variable is kept.
func (a *machine) home(v *Expr) operand {
	if int(v.n) < len(variableRegisters) {
		return variableRegisters[v.n].operand()
	}
	return inValue(noRegister, int32(a.variables[v.n].Offset))
}

// registerOf returns noRegister for all but a variable that has one.
func registerOf(e *Expr) register {
	if e.op == variable && int(e.n) < len(variableRegisters) {
		return variableRegisters[e.n]
	}
	return noRegister
}

// address may use RCX, and leaves the flags alone.
func (a *machine) address(p Place) operand {
	if p.Index == nil {
		return inValue(noRegister, p.Offset)
	}
	index := registerOf(p.Index)
	if index == noRegister {
		index = rcx
		a.into(rcx, p.Index)
	}
	return inValue(index, p.Offset)
}

// inRegister works a value out in RAX, unless it is in a register already.
func (a *machine) inRegister(e *Expr) register {
	if r := registerOf(e); r != noRegister {
		return r
	}
	a.into(rax, e)
	return rax
}

// into works a value out in a register, which the expression may itself use.
func (a *machine) into(to register, e *Expr) {
	switch {
	case e.op == constant:
		a.do(movImm, 0, to.operand())
		a.emit32(e.n)
	case e.op == variable:
		if registerOf(e) != to {
			a.do(movLoad, to, a.home(e))
		}
	case e.op == load:
		a.do(loads[e.width], to, a.address(e.place()))
	case e.op == leadingZeros: // 32 less the number of the highest bit in 2x+1
		a.into(rax, e.x)
		a.do(lea|wide, rcx, operand{base: rax, index: rax, offset: 1, memory: true})
		a.do(highestBit|wide, rcx, rcx.operand())
		a.into(to, Const(32))
		a.do(arithmetic[sub].opcode, to, rcx.operand())
	case e.op >= compare:
		a.do(setIf+a.test(e), 0, rax.operand())
		a.do(loads[Byte], to, rax.operand())
	case e.op >= mulHigh:
		a.onRAXAndRDX(e)
		a.do(movLoad, to, rax.operand())
	case e.op == add && registerOf(e.x) != noRegister && e.y.op == constant:
		a.do(lea, to, operand{base: registerOf(e.x), index: noRegister, offset: int32(e.y.n), memory: true})
	case e.op == add && registerOf(e.x) != noRegister && registerOf(e.y) != noRegister:
		a.do(lea, to, operand{base: registerOf(e.x), index: registerOf(e.y), memory: true})
	case e.y.op == constant && e.op != mul:
		a.into(to, e.x)
		a.withConstant(e.op, to.operand(), e.y.n)
	case e.op >= shiftLeft:
		a.do(movLoad, rcx, a.operands(to, e))
		a.do(shiftByCL, arithmetic[e.op].digit, to.operand())
	default:
		a.do(arithmetic[e.op].opcode, to, a.operands(to, e))
	}
}

// operands puts the first in a register, and returns where the second is.
func (a *machine) operands(first register, e *Expr) (second operand) {
	switch {
	case e.y.op == variable && registerOf(e.y) != first:
		a.into(first, e.x)
		return a.home(e.y)
	case e.x.op <= variable:
		a.do(movLoad, rcx, a.inRegister(e.y).operand())
		a.into(first, e.x)
	default:
		a.do(push, 6, a.inRegister(e.y).operand())
		a.into(first, e.x)
		a.do(pop, 0, rcx.operand())
	}
	return rcx.operand()
}

func (a *machine) withConstant(op operator, to operand, n uint32) {
	switch digit := arithmetic[op].digit; {
	case op >= shiftLeft && op <= rotateRight:
		a.do(shiftByImm, digit, to)
		a.emit(byte(n))
	case n == uint32(int8(n)):
		a.do(withImm8, digit, to)
		a.emit(byte(n))
	default:
		a.do(withImm32, digit, to)
		a.emit32(n)
	}
}

// onRAXAndRDX does a long multiplication or a division, and leaves the result in RAX.
func (a *machine) onRAXAndRDX(e *Expr) {
	a.do(movLoad, rcx, a.operands(rax, e))
	a.do(push, 6, rdx.operand())
	switch e.op {
	case div:
		a.into(rdx, Const(0))
	case divSigned:
		a.emit(signToRDX)
	}
	if a.do(longArithmetic, arithmetic[e.op].digit, rcx.operand()); e.op < div {
		a.do(movLoad, rax, rdx.operand())
	}
	a.do(pop, 0, rdx.operand())
}

// test sets the flags, and returns the code of the condition under which e is not 0.
func (a *machine) test(e *Expr) opcode {
	switch {
	case e.op == and && e.y.op == constant:
		a.do(testImm, 0, a.inRegister(e.x).operand())
		a.emit32(e.y.n)
		return conditions[NotEqual]
	case e.op < compare:
		return a.test(e.Is(NotEqual, Const(0)))
	case e.y.op == constant:
		a.withConstant(compare, a.inRegister(e.x).operand(), e.y.n)
	case e.y.op == variable:
		a.do(arithmetic[compare].opcode, a.inRegister(e.x), a.home(e.y))
	default:
		a.do(arithmetic[compare].opcode, rax, a.operands(rax, e))
	}
	return conditions[e.op-compare]
}
