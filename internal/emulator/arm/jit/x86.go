//go:build amd64 && (unix || windows)

package jit

// x86 writes a function as machine code. An expression is worked out in RAX and RCX,
// RBX points at the value, and the other registers hold variables.
type x86 struct {
	layout
	variables []Variable
	sections  []label
	current   int
	table     label
	out       label
}

// Native is this host's way to run a function, or nil if it has none.
var Native Host = newX86

var variableRegisters = [...]register{rdx, rsi, rdi, rbp, 8, 9, 10, 11, 12, 13, 14, 15}

func newX86(variables []Variable, sections int) Function {
	a := &x86{variables: variables}
	a.table, a.out = a.newLabel(), a.newLabel()
	for range sections {
		a.sections = append(a.sections, a.newLabel())
	}
	a.moveVariables(movLoad)
	return a
}

// moveVariables loads or stores those that have registers.
func (a *x86) moveVariables(op opcode) {
	for i, v := range a.variables {
		if i < len(variableRegisters) && !v.Temporary {
			a.do(op, variableRegisters[i], inValue(noRegister, int32(v.Offset)))
		}
	}
}

func (a *x86) Compile() (Code, error) {
	a.mark(a.out)
	a.moveVariables(movStore)
	a.emit(ret)
	a.mark(a.table)
	for _, section := range a.sections {
		a.refer(section)
	}
	return executable(a.link(func(code []byte, distance int) { le.PutUint32(code, uint32(distance-4)) }))
}

func (a *x86) Section(bool) {
	a.mark(a.sections[a.current])
	a.current++
}

func (a *x86) Set(v, value *Expr) {
	if to := a.home(v); to.isRegister() {
		a.into(to.base, value)
	} else {
		a.Store(Place{Offset: to.offset}, value)
	}
}

func (a *x86) Store(to Place, value *Expr) {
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

func (a *x86) If(condition *Expr, then, otherwise func()) {
	end := a.newLabel()
	a.branchAside(condition, func() {
		then()
		a.branch(end, nil)
	})
	otherwise()
	a.mark(end)
}

func (a *x86) Goto(section int, condition *Expr) { a.branch(a.sections[section], condition) }

// Switch finds in the table how far the section is from the end of its entry.
func (a *x86) Switch(section *Expr) {
	a.into(rax, section)
	a.emit(0x48, 0x8D, 0x0D) // LEA RCX, [RIP+table]
	a.refer(a.table)
	a.emit(0x48, 0x8D, 0x4C, 0x81, 0x04) // LEA RCX, [RCX+4*RAX+4]
	a.emit(0x48, 0x63, 0x41, 0xFC)       // MOVSXD RAX, [RCX-4]
	a.do(arithmetic[add].opcode|wide, rax, rcx.operand())
	a.do(jumpTo, 4, rax.operand())
}

func (a *x86) Return(result uint32, condition *Expr) {
	a.branchAside(condition, func() {
		a.into(rax, &Expr{n: result})
		a.branch(a.out, nil)
	})
}

func (a *x86) branchAside(condition *Expr, write func()) {
	start := a.newLabel()
	a.branch(start, condition)
	a.aside(start, write)
}

func (a *x86) branch(to label, condition *Expr) {
	if condition == nil {
		a.emit(jump)
	} else {
		a.emit(0x0F, byte(jumpIf+a.test(condition)))
	}
	a.refer(to)
}

// home is where a variable is kept.
func (a *x86) home(v *Expr) operand {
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
func (a *x86) address(p Place) operand {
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
func (a *x86) inRegister(e *Expr) register {
	if r := registerOf(e); r != noRegister {
		return r
	}
	a.into(rax, e)
	return rax
}

// into works a value out in a register, which the expression may itself use.
func (a *x86) into(to register, e *Expr) {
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
		a.into(to, &Expr{n: 32})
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
func (a *x86) operands(first register, e *Expr) (second operand) {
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

func (a *x86) withConstant(op operator, to operand, n uint32) {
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
func (a *x86) onRAXAndRDX(e *Expr) {
	a.do(movLoad, rcx, a.operands(rax, e))
	a.do(push, 6, rdx.operand())
	switch e.op {
	case div:
		a.into(rdx, &Expr{})
	case divSigned:
		a.emit(signToRDX)
	}
	if a.do(longArithmetic, arithmetic[e.op].digit, rcx.operand()); e.op < div {
		a.do(movLoad, rax, rdx.operand())
	}
	a.do(pop, 0, rdx.operand())
}

// test sets the flags, and returns the code of the condition under which e is not 0.
func (a *x86) test(e *Expr) opcode {
	switch {
	case e.op == and && e.y.op == constant:
		a.do(testImm, 0, a.inRegister(e.x).operand())
		a.emit32(e.y.n)
		return conditions[NotEqual]
	case e.op < compare:
		return a.test(&Expr{op: compare + operator(NotEqual), x: e, y: &Expr{}})
	case e.y.op == constant:
		a.withConstant(compare, a.inRegister(e.x).operand(), e.y.n)
	case e.y.op == variable:
		a.do(arithmetic[compare].opcode, a.inRegister(e.x), a.home(e.y))
	default:
		a.do(arithmetic[compare].opcode, rax, a.operands(rax, e))
	}
	return conditions[e.op-compare]
}
