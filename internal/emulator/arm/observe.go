package arm

import "slices"

// An origin says where a word came from: it is a copy of what a register held when the
// call began, or else it follows from the inputs so far, which is written none.
type origin = uint8

// observer watches the plain path run a call, and makes its memo. A register that is
// only copied, as when it is saved and restored, is no input.
type observer struct {
	cpu  *CPU
	memo memo

	origins [none + 1]origin
	nz      origin // of the result behind N and Z
	nzSet   bool   // the call has set N and Z
	allSet  bool   // and C and V

	words   [maxRAM / 4]observedWord
	touched []uint32 // addresses
}

type observedWord struct {
	touched, written bool
	origin           origin
}

// maxTouched bounds the size of a memo, in words of RAM.
const maxTouched = 256

// observe runs the call that is starting, and returns its memo. It stops and returns nil
// before limit, at a hook, or at anything but code in flash that computes with registers and memory.
func (o *observer) observe(limit uint64) *memo {
	c := o.cpu
	o.start()
	cycles, instructions := c.cycles, c.instructions
	for c.pc != o.memo.returnTo || c.it.active() {
		if !c.cache.inFlash(c.pc, 2) || c.cycles+maxTraceCycles >= limit || len(o.touched) > maxTouched || c.hookAt(c.pc) != nil {
			return nil
		}
		if in, _ := c.fetchNext(); in == nil || !o.follow(in) {
			return nil
		}
		if c.step(); c.err != nil {
			return nil
		}
	}
	o.memo.cycles, o.memo.instructions = c.cycles-cycles, c.instructions-instructions
	return o.finish()
}

func (o *observer) start() {
	for _, addr := range o.touched {
		*o.word(addr) = observedWord{}
	}
	c := o.cpu
	o.memo = memo{entry: c.pc, returnTo: c.r[LR] &^ 1, before: [LR]uint32(c.r[:]), ccr: c.scb.ccr, reads: o.memo.reads[:0]}
	o.touched, o.nzSet, o.allSet = o.touched[:0], false, false
	for r := range origin(LR) {
		o.origins[r] = r
	}
	o.origins[LR], o.origins[PC], o.origins[none] = none, none, none
}

// finish returns nil if any flag is left as the call found it.
func (o *observer) finish() *memo {
	if !o.allSet {
		return nil
	}
	o.dependOn(o.nz)
	c, m := o.cpu, o.memo
	m.reads, m.flags = slices.Clone(m.reads), c.flags
	result := func(at, value uint32, from origin) memoWord {
		if from != none {
			value = 0
		}
		return memoWord{at, value, from}
	}
	for _, addr := range o.touched {
		if w := o.word(addr); w.written {
			m.writes = append(m.writes, result(addr, c.ramWord(addr), w.origin))
		}
	}
	for i, from := range o.origins[:PC] {
		if from != origin(i) {
			m.registers = append(m.registers, result(uint32(i), c.r[i], from))
		}
	}
	return &m
}

func (o *observer) word(addr uint32) *observedWord { return &o.words[addr%maxRAM/4] }

func (o *observer) dependOn(from origin) {
	if from != none {
		o.memo.inputs |= 1 << from
	}
}

func (o *observer) use(registers ...uint8) {
	for _, r := range registers {
		o.dependOn(o.origins[r])
	}
}

// read makes the word that holds addr an input, unless the call has met it before.
func (o *observer) read(addr uint32) *observedWord {
	w := o.word(addr)
	if !w.touched {
		*w = observedWord{touched: true, origin: none}
		o.touched = append(o.touched, addr&^3)
		o.memo.reads = append(o.memo.reads, memoWord{at: addr, value: o.cpu.ramWord(addr)})
	}
	return w
}

// test notes that a condition is tested, and reports whether the call set its flags.
func (o *observer) test(cond condition) bool {
	if cond >= condAL {
		return true
	}
	if o.nzSet {
		o.dependOn(o.nz)
	}
	return o.allSet || o.nzSet && (cond&^1 == condEQ || cond&^1 == condMI)
}

// set gives a register a new origin. SP and PC take only part of a word, so are no copies.
func (o *observer) set(register uint8, from origin) {
	if register == SP || register >= PC {
		o.dependOn(from)
		from = none
	}
	o.origins[register] = from
}
