package arm

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing"
)

// busyBus is a device that notes every access with its time, and disturbs the
// core in each way that a handler can.
type busyBus struct {
	cpu *CPU
	log []uint64
}

func (b *busyBus) note(values ...uint32) uint32 {
	hash := uint32(b.cpu.Cycles())
	for _, v := range values {
		hash = (hash ^ v) * 0x9E3779B1
	}
	b.log = append(b.log, b.cpu.Cycles(), b.cpu.Instructions(), uint64(b.cpu.Reg(PC)), uint64(hash))
	return hash
}

func (b *busyBus) Read(addr uint32, size int) (uint32, bool) { return b.note(addr, uint32(size)), true }

func (b *busyBus) Write(addr uint32, size int, value uint32) bool {
	switch hash := b.note(addr, uint32(size), value); hash >> 28 {
	case 0:
		b.cpu.SetIRQ(0, true)
		b.cpu.SetIRQ(0, false)
	case 1:
		b.cpu.StopAt(b.cpu.Cycles() + uint64(hash>>20&0xFF))
	case 2:
		b.cpu.Stall(uint64(hash >> 20 & 0xFF))
	case 3:
		b.cpu.WriteFlash(b.cpu.Reg(PC)+hash>>20&0x1E, []byte{byte(hash >> 8), 0x30}) // ADDS R0, #imm8
	}
	return true
}

const (
	programStart = 0x400
	handlerStart = 0x200
)

// program returns a loop of random instructions.
func (r random) program(encodings []encoding, model Model, registers []uint32) []byte {
	code := r.instructions(encodings, model, registers, 1+r.IntN(40))
	return le.AppendUint16(code, uint16(0xE000|(-len(code)/2-2)&0x7FF))
}

// instructions mixes random ones with idioms that the fast path treats specially.
func (r random) instructions(encodings []encoding, model Model, registers []uint32, count int) (code []byte) {
	halfwords := func(hs ...int) {
		for _, h := range hs {
			code = le.AppendUint16(code, uint16(h))
		}
	}
	for range count {
		Rn, Rm := r.IntN(8), r.IntN(8)
		branch := 0xD000 | r.IntN(14)<<8 | (r.IntN(10)-4)&0xFF
		switch choice := r.IntN(24); {
		case choice == 0: // MOVS Rn, #imm8; SUBS Rn, #1; BNE
			halfwords(0x2000|Rn<<8|r.IntN(256), 0x3801|Rn<<8, 0xD1FD)
		case choice == 1: // CMP Rn, Rm; Bcc
			halfwords(0x4280|Rm<<3|Rn, branch)
		case choice == 2: // CMP Rn, #imm8; Bcc
			halfwords(0x2800|Rn<<8|r.IntN(4), branch)
		case choice == 3: // BL over a branch, to a return
			halfwords(0xF000, 0xF801, 0xE001)
			halfwords(pick(r, []int{0xB510, 0xBD10}, []int{0xBF00, 0x4770}, []int{0xBF00, 0x46F7})...)
		case choice == 4 && model == M4F: // CMP Rn, Rm; IT
			halfwords(0x4280|Rm<<3|Rn, 0xBF00|r.IntN(15)<<4|(1+r.IntN(15)))
		case choice == 5 && model == M4F: // IT
			halfwords(0xBF00 | r.IntN(15)<<4 | (1 + r.IntN(15)))
		case choice == 6 && model == M4F: // MOVS Rm, #0; TBB or TBH [PC, Rm]
			halfwords(0x2000|Rm<<8, 0xE8DF, 0xF000|r.IntN(2)<<4|Rm, 1)
		case choice == 7: // LSLS; SUBS; ADCS; LSRS; CMP; BCC, as in a division
			halfwords(0x0088|Rn, 0x1A00|Rn<<6, 0x4152, 0x0840|Rn, 0x4288|Rn, 0xD300|r.IntN(3))
		case choice == 8 && model == M4F: // BL over a branch, to PUSH {LR}; LDR PC, [SP], #4
			halfwords(0xF000, 0xF801, 0xE002, 0xB500, 0xF85D, 0xFB04)
		case choice < 16:
			code = append(code, r.instruction(pick(r, encodings[:75]...), registers)...)
		default:
			code = append(code, r.instruction(pick(r, encodings...), registers)...)
		}
	}
	return code
}

// twin is one of two processors that are given the same program.
type twin struct {
	*CPU
	bus *busyBus
}

func newTwin(model Model, plain bool) twin {
	bus := new(busyBus)
	bus.cpu = New(Config{Model: model, FlashSize: randomFlashSize, RAMSize: randomRAMSize, Bus: bus, Plain: plain})
	return twin{bus.cpu, bus}
}

// start loads code where the registers' PC says, under a SysTick that interrupts it.
func (w twin) start(code, ram []byte, r *registers, period uint32) {
	w.bus.log = w.bus.log[:0]
	for _, exception := range []uint32{excSysTick, excIRQ0} {
		w.WriteFlash(4*exception, le.AppendUint32(nil, handlerStart|1))
	}
	w.WriteFlash(handlerStart, []byte{0x01, 0x37, 0x70, 0x47}) // ADDS R7, #1; BX LR
	copy(w.RAM(), ram)
	copy(w.ramAt(r[PC]), code)
	w.WriteFlash(r[PC], code)
	w.setRegisters(r)
	w.store(nvicISER, 4, 1)
	w.store(systRVR, 4, period)
	w.store(systCSR, 4, systENABLE|systTICKINT)
}

// hook has the bus note each run of an instruction, and sometimes ends the Run after it.
func (w twin) hook(addr uint32) {
	w.SetHooks(Hook{addr, func() {
		if w.bus.note(w.r[:PC]...)>>30 == 0 {
			w.StopAt(w.Cycles() + 1)
		}
	}})
}

// runTo cuts the time up to end into slices.
func (w twin) runTo(end uint64, slice func() uint64) {
	for w.Cycles() < end {
		if w.compileAll(); w.Run(min(end, w.Cycles()+slice())) != nil {
			return
		}
	}
}

func (w twin) differenceFrom(plain twin) string {
	visible := func(s state) state {
		s.r[PC], s.r[scratch], s.flags = 0, 0, flagsOf(word(s.flags.nzcv()<<28))
		return s
	}
	got, want := visible(w.state), visible(plain.state)
	switch {
	case !reflect.DeepEqual(got.err, want.err):
		return fmt.Sprintf("error %v, want %v", got.err, want.err)
	case !slices.Equal(w.bus.log, plain.bus.log):
		return "the bus saw other accesses, or at other times"
	case got.err != nil: // registers are not defined after a fault
		return ""
	case got != want:
		return fmt.Sprintf("registers %x after %d cycles, want %x after %d", w.registers(), got.cycles, plain.registers(), want.cycles)
	case !bytes.Equal(w.RAM(), plain.RAM()):
		return "RAM differs"
	default:
		return ""
	}
}

// The fast path, cut into random slices, must be the same as the plain path in one go.
func TestFastPathMatchesPlain(t *testing.T) { onEachHost(t, testFastPath) }

func testFastPath(t *testing.T, share int) {
	used := map[kind]bool{}
	for model, name := range modelNames {
		g, encodings := newRig(Model(model)), readEncodings(t, Model(model))
		fast, plain := newTwin(Model(model), false), newTwin(Model(model), true)
		for i := range 15_000 / share {
			if i%20 == 0 {
				hooked := programStart + 2*g.Uint32N(30)
				fast.hook(hooked)
				plain.hook(hooked)
			}
			r := g.randomRegisters()
			code := g.program(encodings, Model(model), r[:])
			r[PC] = pick[uint32](g.random, programStart, programStart, RAMBase+randomRAMSize/2)
			period, end := 100+g.Uint32N(2000), plain.Cycles()+g.Uint64N(3000)
			fast.start(code, g.ram, &r, period)
			plain.start(code, g.ram, &r, period)
			fast.runTo(end, func() uint64 { return 1 + g.Uint64N(1000) })
			plain.runTo(end, func() uint64 { return end })
			if difference := fast.differenceFrom(plain); difference != "" {
				t.Fatalf("%s running % x at %#x: %s", name, code, r[PC], difference)
			}
			for _, start := range fast.cache.cohort.starts {
				for o := start; o != nil; o = o.next {
					used[o.kind] = true
				}
			}
		}
		t.Logf("%s: %d instructions", name, plain.Instructions())
	}
	for k := range kindCount {
		if !used[k] && share == 1 && k != compiled {
			t.Errorf("no program used op kind %d", k)
		}
	}
}

// Programs fault early and overwrite results, so each encoding is also tried alone.
func TestEachOpMatchesPlain(t *testing.T) { onEachHost(t, testEachOp) }

func testEachOp(t *testing.T, share int) {
	g := newRig(M4F)
	fast, plain := newTwin(M4F, false), newTwin(M4F, true)
	for _, e := range readEncodings(t, M4F) {
		for range 200 / share {
			r := g.randomRegisters()
			code := append(g.instruction(e, r[:]), 0x30, 0xBF) // WFI
			r[PC] = programStart
			wantAlike(t, fast, plain, e, code, g.ram, &r)
		}
	}
}

func wantAlike(t *testing.T, fast, plain twin, e encoding, code, ram []byte, r *registers) {
	for _, w := range []twin{fast, plain} {
		w.start(code, ram, r, 0)
		w.runTo(w.Cycles()+200, func() uint64 { return 200 })
	}
	if difference := fast.differenceFrom(plain); difference != "" {
		t.Fatalf("%s, % x with %x: %s", e.name, code, r[:PC], difference)
	}
}

// Only its own checks keep compiled code within RAM and flash, so loads and stores are tried at the edges of both.
func TestEdgesOfMemoryMatchPlain(t *testing.T) { onEachHost(t, testEdges) }

func testEdges(t *testing.T, share int) {
	g := newRig(M4F)
	fast, plain := newTwin(M4F, false), newTwin(M4F, true)
	for _, e := range readEncodings(t, M4F) {
		var unused registers
		if in := decode(g.instruction(e, unused[:]), programStart, M4F, 0); in.mnemonic < opLDR || in.mnemonic > opSTMDB {
			continue
		}
		for range 300 / share {
			r := g.randomRegisters()
			code := append(g.instruction(e, r[:]), 0x30, 0xBF) // WFI
			in := decode(code, programStart, M4F, 0)
			if r[PC] = programStart; in.n < PC {
				var offset uint32
				spread := pick[uint32](g.random, 8, 8, 64)
				switch {
				case in.m < PC:
					offset = r[in.m] << in.amount
				case in.mnemonic < opLDM && !in.post:
					offset = in.imm
				}
				edge := pick[uint32](g.random, 0, randomFlashSize, RAMBase, RAMBase+randomRAMSize)
				r[in.n] = (edge - offset + g.Uint32N(2*spread) - spread) &^ pick[uint32](g.random, 0, 3)
				r[SP] &^= 3
			}
			wantAlike(t, fast, plain, e, code, g.ram, &r)
		}
	}
}

// Compiled code makes one check for a run of accesses to the stack, and pays for unaligned halfwords as it goes.
func TestRunsOfAccessesMatchPlain(t *testing.T) { onEachHost(t, testRunsOfAccesses) }

func testRunsOfAccesses(t *testing.T, share int) {
	g := newRig(M4F)
	fast, plain := newTwin(M4F, false), newTwin(M4F, true)
	kinds := []struct{ opcode, operands uint16 }{
		{0x9800, 7}, {0x9000, 7}, // LDR and STR R0, [SP, #imm]
		{0xB000, 0x87},           // ADD or SUB SP, #imm
		{0xB400, 3}, {0xBC00, 3}, // PUSH and POP
		{0xBF08, 0x10}, // IT EQ or NE
		{0x8810, 0},    // LDRH R0, [R2]
	}
	for range 2000 / share {
		var code []byte
		for from := pick(g.random, kinds, kinds, kinds[len(kinds)-1:]); len(code) < 80; {
			k := pick(g.random, from...)
			code = le.AppendUint16(code, k.opcode|k.operands&uint16(g.Uint32()))
		}
		r := g.randomRegisters()
		r[PC], r[2], r[SP] = programStart, g.pointer()|1, RAMBase+pick[uint32](g.random, 0, randomRAMSize)+4*g.Uint32N(16)-40
		end := plain.Cycles() + 65 + g.Uint64N(40)
		for _, w := range []twin{fast, plain} {
			w.start(code, g.ram, &r, 0)
			w.runTo(end, func() uint64 { return end })
		}
		if difference := fast.differenceFrom(plain); difference != "" {
			t.Fatalf("% x with SP %#x: %s", code, r[SP], difference)
		}
	}
}
