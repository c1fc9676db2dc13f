package arm

import (
	"errors"
	"math"
	"slices"
	"unsafe"

	"bitcade/internal/emulator/arm/jit"
)

// compiler turns traces into one function for the host, which does what CPU.runOps would. It starts at
// section number CPU.target, spends CPU.budget, and returns the number of an exit. A section starts
// with each trace, and after each access to a device, for which the function has to return.
type compiler struct {
	jit.Function
	model    Model
	cache    *cache
	sections map[uint32]int // by address
	exits    []exit
	section  uint32 // in hand

	// What is known at this point of a trace.
	paid  cost    // has been taken from the budget
	live  flagSet // may be read after the op in hand
	stack uint32  // this many bytes at SP are in RAM
}

// An exit is a way out of compiled code.
type exit struct {
	pc       uint32
	cost     cost // still to be taken from the budget
	it       itState
	gaveUp   bool // the instruction at pc is for the interpreter
	mustStep bool // the interpreter would only give up too

	// If CPU.target is in a device, the instruction is this access to it, and a section follows.
	section uint32
	access  *op
}

// notCompiled is the section, and the exit, for a branch to a CPU.target that has no section of its own.
const notCompiled = 0

// workspace holds those variables of compiled code that are not the processor's registers.
type workspace struct {
	budget  cost
	target  uint32 // of a branch, with the Thumb bit; in between, the address of a load or store
	partial uint32
}

// The variables, with those that MicroPython uses most coming first.
var (
	variables []jit.Variable

	budget            = declare(unsafe.Offsetof(CPU{}.budget), false)
	target            = declare(unsafe.Offsetof(CPU{}.target), false)
	registerVariables = declareRegisters(3, 0, 2, 1, 4, SP, 5, 6, 7, LR, scratch, 8, 9, 10, 11, 12)
	partial           = declare(unsafe.Offsetof(CPU{}.partial), true)
)

func declare(offset uintptr, temporary bool) *jit.Expr {
	variables = append(variables, jit.Variable{Offset: uint32(offset), Temporary: temporary})
	return jit.Var(len(variables) - 1)
}

func declareRegisters(order ...uintptr) (r [scratch + 1]*jit.Expr) {
	for _, n := range order {
		r[n] = declare(unsafe.Offsetof(CPU{}.r)+4*n, n == scratch)
	}
	r[none] = jit.Const(0)
	return r
}

func reg(n uint8) *jit.Expr { return registerVariables[n] }

func field(width jit.Width, offset uintptr) jit.Place {
	return jit.Place{Width: width, Offset: int32(offset)}
}

// compile makes a unit of the traces at some addresses in flash.
func (c *CPU) compile(starts []uint32) (*unit, error) {
	traces := inForwardOrder(starts, c.translateAll(starts))
	g := &compiler{
		model: c.config.Model, cache: &c.cache, sections: map[uint32]int{}, exits: []exit{notCompiled: {}},
	}
	count := 1
	for _, t := range traces {
		g.sections[t.entry] = count
		count++
		for i := range t.ops {
			count += int(bitOf(g.reachesDevice(&t.ops[i])))
		}
	}
	if count > math.MaxUint16 {
		return nil, errors.New("too many sections")
	}
	g.Function = host(variables, count)
	g.Switch(target)
	g.Section(false)
	g.Return(notCompiled, nil)
	for _, t := range traces {
		g.trace(t)
	}
	code, err := g.Compile()
	return &unit{code: code, sections: g.sections, exits: g.exits}, err
}

// translateAll ends a trace where it runs into another, so that little is compiled twice.
func (c *CPU) translateAll(starts []uint32) map[uint32]*translator {
	traces := map[uint32]*translator{}
	for _, pc := range starts {
		traces[pc] = new(c.newTranslator(pc, nil))
	}
	for _, pc := range starts {
		for t := traces[pc]; !t.ended; {
			if traces[t.pc] != nil && len(t.ops) > 1 && !t.it.active() {
				t.endBefore()
			} else {
				t.translateNext()
			}
		}
	}
	return traces
}

// inForwardOrder is reverse postorder, in which only loops branch backward. WebAssembly does that slowly.
func inForwardOrder(starts []uint32, traces map[uint32]*translator) (order []*translator) {
	var visit func(pc uint32)
	visit = func(pc uint32) {
		t := traces[pc]
		if t == nil {
			return
		}
		delete(traces, pc)
		for _, o := range t.ops {
			if o.kind >= doB {
				visit(o.pc)
			}
		}
		order = append(order, t)
	}
	for _, pc := range slices.Backward(starts) {
		visit(pc)
	}
	slices.Reverse(order)
	return order
}

func (g *compiler) trace(t *translator) {
	g.begin(slices.ContainsFunc(t.ops, func(o op) bool { return o.kind >= doB && o.pc == t.entry }))
	g.paid = 0
	g.leaveIf(budget.Is(jit.BelowSigned, jit.Const(0)), exit{pc: t.entry})
	live, skips := liveFlags(t.ops), t.skips
	compile := func(from, to int) {
		for i := from; i <= to; i++ {
			g.live = live[i]
			if g.op(t.ops[i:]); t.ops[i].link == nil {
				g.goOnAfter(&t.ops[i])
			}
		}
	}
	next := 1
	for _, skip := range skips {
		compile(next, skip[0]-1)
		g.live = allFlags
		g.conditional(&t.ops[skip[0]], func() { compile(skip[0]+1, skip[1]) })
		g.goOnAfter(&t.ops[skip[1]])
		next = skip[1] + 1
	}
	compile(next, len(t.ops)-1)
}

func (g *compiler) begin(loops bool) {
	g.Section(loops)
	g.section, g.stack = g.section+1, 0
}

func (g *compiler) reachesDevice(o *op) bool {
	return o.transfersWord() && !o.usesStack() && g.cache.cohort.devices.has(o.pc)
}

// goOnAfter starts a section if the op needs one to come back to.
func (g *compiler) goOnAfter(o *op) {
	if g.reachesDevice(o) {
		g.Goto(int(g.section+1), nil)
		g.begin(false)
	}
}

// conditional compiles an instruction in an IT block, with the branch that skips it.
func (g *compiler) conditional(skip *op, body func()) {
	paid := g.paid // a body that pays does not come back
	g.If(g.condition(skip), func() { g.Set(budget, budget.Plus(uint32(-skip.cost))) }, body)
	g.paid, g.stack = paid, 0
}

func (g *compiler) pay(upTo cost) {
	g.Set(budget, budget.Sub(jit.Const(uint32(upTo-g.paid))))
	g.paid = upTo
}

func (g *compiler) leaveIf(condition *jit.Expr, e exit) {
	g.Return(uint32(len(g.exits)), condition)
	e.cost -= g.paid
	g.exits = append(g.exits, e)
}

// giveUpIf leaves an op's instruction to the interpreter, which is never wrong.
func (g *compiler) giveUpIf(condition *jit.Expr, o *op) {
	e := exit{pc: o.pc, cost: o.cost, it: o.it(), gaveUp: true, mustStep: o.kind == giveUp}
	if g.reachesDevice(o) {
		e.access, e.section = new(*o), g.section+1
	}
	g.leaveIf(condition, e)
}

// branchIf pays for the branch beforehand, so that it can be a single jump.
func (g *compiler) branchIf(condition *jit.Expr, o *op) {
	if section := g.sections[o.pc]; section != notCompiled {
		g.pay(o.cost)
		g.Goto(section, condition)
	} else {
		g.leaveIf(condition, exit{pc: o.pc, cost: o.cost})
	}
}

// branchToRegister is followed by an op that gives up, as it must unless the target is Thumb code in flash.
func (g *compiler) branchToRegister(o, giveUp *op) {
	switch o.kind {
	case doPOPPC:
		g.reach(o.n, 0, uint32(o.m)+4, giveUp)
		g.Set(target, jit.Load(inRAM(jit.Word, reg(o.n), uint32(o.m))))
	case doBX:
		g.Set(target, reg(o.m).Or(jit.Const(o.imm)))
	case doBLX:
		g.Set(target, reg(o.m))
	default: // doTBB, doTBH
		shift := uint32(o.kind - doTBB)
		g.Set(target, reg(o.m).Left(jit.Const(shift)).Plus(o.imm))
		g.giveUpIf(target.Masked(g.cache.outsideFlash[1<<shift]), giveUp)
		entry := jit.Load(inFlash([...]jit.Width{jit.Byte, jit.Half}[shift], target))
		g.Set(target, entry.Left(jit.Const(1)).Plus(o.imm+1))
	}
	g.giveUpIf(target.Plus(^uint32(0)).Masked(g.cache.outsideFlash[2]), giveUp)
	switch o.kind {
	case doPOPPC:
		g.transferList(o, 0, uint32(o.m)+4)
	case doBLX:
		g.setReg(LR, jit.Const(o.imm))
	}
	g.pay(o.cost)
	g.jump()
}

// jump goes to target. Its Thumb bit apart, that is also the offset of its section's number.
func (g *compiler) jump() {
	g.Switch(jit.Load(jit.Place{Width: jit.Half, Index: target, Offset: int32(unsafe.Offsetof(CPU{}.sections)) - 1}))
}
