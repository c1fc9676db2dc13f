package arm

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func TestCycles(t *testing.T) {
	for _, tt := range []struct {
		listing string
		m0, m4  uint32 // 0 where the M0 lacks it
	}{
		{"1840 | adds r0, r0, r1", 1, 1},
		{"4348 | muls r0, r1", 1, 1},
		{"6808 | ldr r0, [r1]", 2, 2},
		{"6008 | str r0, [r1]", 2, 1},
		{"b40f | push {r0-r3}", 5, 5},
		{"d0ff | beq, not taken", 1, 1},
		{"d1ff | bne, taken", 3, 3},
		{"e7ff | b", 3, 3},
		{"f000 f800 | bl", 4, 3},
		{"f3ef 8010 | mrs r0, primask", 4, 1},
		{"f8d1 0001 | ldr r0, [r1, #1]", 0, 3},
		{"f8b0 0001 | ldrh r0, [r0, #1]", 0, 3},
		{"e9d1 2300 | ldrd r2, r3, [r1]", 0, 3},
		{"fbb1 f0f1 | udiv r0, r1, r1", 0, 7},
		{"bf08 6808 | it eq; ldreq r0, [r1], skipped", 0, 2},
		{"eea0 0a00 | vfma.f32 s0, s0, s0", 0, 3},
		{"ee80 0a00 | vdiv.f32 s0, s0, s0", 0, 14},
	} {
		for model, want := range [...]uint32{M0: tt.m0, M4F: tt.m4} {
			if want == 0 {
				continue
			}
			onBothPaths(t, Model(model), tt.listing+"\n 683a | ldr r2, [r7] \n"+spin, func(b *bench) {
				b.store(scbCPACR, 4, 15<<20)
				b.SetReg(1, RAMBase)
				b.run(1000)
				b.want(modelNames[model]+": "+tt.listing, b.Reg(2), want)
			})
		}
	}
}

func TestFaults(t *testing.T) {
	for _, tt := range []struct {
		model   Model
		listing string
		r1      uint32
		want    Fault
		message string
	}{
		{M0, "de00 | udf", 0, Fault{Undefined, mainAddr, mainAddr}, "undefined instruction (PC 0x00000400)"},
		{M0, "fbb1 f0f1 | udiv", 0, Fault{Undefined, mainAddr, mainAddr}, "undefined"},
		{M0, "bf08 | it eq", 0, Fault{Undefined, mainAddr, mainAddr}, "undefined"},
		{M4F, "ee30 0b00 | vadd.f64", 0, Fault{Undefined, mainAddr, mainAddr}, "undefined"},
		{M0, "bf00 6808 | nop; ldr r0, [r1]", stackTop, Fault{BadRead, mainAddr + 2, stackTop}, "read from invalid address 0x20001000"},
		{M0, "6008 | str r0, [r1]", 0x100, Fault{BadWrite, mainAddr, 0x100}, "write to invalid address 0x00000100"},
		{M0, "6808 | ldr r0, [r1]", RAMBase + 2, Fault{Unaligned, mainAddr, RAMBase + 2}, "unaligned"},
		{M4F, "c905 | ldm r1!, {r0, r2}", RAMBase + 2, Fault{Unaligned, mainAddr, RAMBase + 2}, "unaligned"},
		{M4F, "6808 | ldr r0, [r1]", stackTop - 2, Fault{BadRead, mainAddr, stackTop}, "read"},
		{M0, "4708 | bx r1", 0x500, Fault{NotThumb, mainAddr, 0x500}, "Thumb"},
		{M0, "4708 | bx r1", deviceAddr | 1, Fault{BadFetch, deviceAddr, deviceAddr}, "jump to invalid"},
		{M0, "4708 | bx r1", 0xFFFFFFF9, Fault{BadFetch, 0xFFFFFFF8, 0xFFFFFFF8}, "jump to invalid"},
		{M0, "4708 | bx r1", forbidden | 1, Fault{Forbidden, forbidden, forbidden}, "not emulated"},
		{M0, "be00 | bkpt", 0, Fault{Breakpoint, mainAddr, mainAddr}, "breakpoint"},
		{M4F, "ee30 0a00 | vadd.f32", 0, Fault{FPUDisabled, mainAddr, mainAddr}, "FPU is off"},
		{M0, "b672 df00 | cpsid i; svc", 0, Fault{SVCNotAllowed, mainAddr + 2, mainAddr + 2}, "supervisor"},
		{M4F, "2010 6008 fbb0 f0f2 | trap in CCR; udiv by 0", scbCCR, Fault{DivideByZero, mainAddr + 4, mainAddr + 4}, "zero"},
	} {
		t.Run(tt.listing, func(t *testing.T) {
			onBothPaths(t, tt.model, tt.listing, func(b *bench) {
				b.SetReg(1, tt.r1)
				b.wantFault(tt.want)
				b.wantFault(tt.want) // it stays
			})
			if got := tt.want.Error(); !strings.Contains(got, tt.message) {
				t.Errorf("the message is %q, want %q in it", got, tt.message)
			}
		})
	}
}

func TestBadExceptionReturn(t *testing.T) {
	for _, excReturn := range []uint32{0xFFFFFFF1, 0xFFFFFFF5, 0xFFFFFFE9, 0xF0000009} {
		onBothPaths(t, M0, spin, func(b *bench) {
			b.SetReg(4, excReturn)
			b.handle(excIRQ0, 0, "4720 | bx r4")
			b.pulse(0)
			b.wantFault(Fault{BadReturn, 0x1400, excReturn})
		})
	}
}

func TestResetRequest(t *testing.T) {
	onBothPaths(t, M0, "6008 | str r0, [r1]", func(b *bench) {
		b.SetReg(0, aircrVECTKEY<<16|aircrSYSRESETREQ)
		b.SetReg(1, scbAIRCR)
		if err := b.Run(1000); !errors.Is(err, ErrReset) {
			t.Fatalf("got %v", err)
		}
		b.Reset(0)
		b.want("PC", b.Reg(PC), mainAddr)
		b.want("the time", uint32(b.Cycles()), 2)
	})
}

func TestSVCHook(t *testing.T) {
	onBothPaths(t, M0, "df12 | svc #0x12 \n 6038 | str r0, [r7] \n df01 | svc #1 \n"+spin, func(b *bench) {
		b.config.SVC = func(number uint8) bool {
			b.SetReg(0, b.Reg(PC))
			return number == 0x12
		}
		b.handle(excSVCall, 0, report)
		b.run(1000)
		b.wantWritten(mainAddr, 0x0B, 0x8B)
	})
}

func TestHandlerStopsAndStalls(t *testing.T) {
	onBothPaths(t, M0, "6038 | str r0, [r7] \n"+spin, func(b *bench) {
		b.onWrite = func(uint32) {
			b.Stall(100)
			b.StopAt(501)
			b.StopAt(900)
		}
		b.run(1000)
		b.want("the time", uint32(b.Cycles()), 501)
		b.want("the count", uint32(b.Instructions()), 1+133)
	})
}

const counting = "3001 | adds r0, #1 \n e7fd | b .-2"

func TestChangedCodeIsRun(t *testing.T) {
	addTwo := assemble("3002 | adds r0, #2")
	for name, addr := range map[string]uint32{"flash": mainAddr, "RAM": RAMBase, "RAM on the code bus": codeRAMBase} {
		t.Run(name, func(t *testing.T) {
			onBothPaths(t, M4F, counting, func(b *bench) {
				copy(b.RAM(), assemble(counting))
				b.SetReg(PC, addr)
				b.run(400)
				b.WriteFlash(addr, addTwo)
				copy(b.RAM(), addTwo)
				b.run(400)
				b.want("R0", b.Reg(0), 300)
			})
		})
	}
}

func TestChangedLiteralIsRead(t *testing.T) {
	onBothPaths(t, M0, "48ff | ldr r0, [pc, #1020] \n e7fd | b .-2", func(b *bench) {
		b.run(400)
		b.WriteFlash(mainAddr+1024, []byte{0})
		b.run(400)
		b.want("R0", b.Reg(0), 0xFFFFFF00)
	})
}

func TestLongCountdown(t *testing.T) {
	onBothPaths(t, M0, "3801 | subs r0, #1 \n d1fd | bne .-2 \n 6839 | ldr r1, [r7] \n"+spin, func(b *bench) {
		b.SetReg(0, 10_000)
		b.run(20_000)
		b.want("the counter", b.Reg(0), 5000)
		b.run(30_000)
		b.want("the time at the end", b.Reg(1), 39_998)
	})
}

func TestMoreCodeThanTheCacheHolds(t *testing.T) {
	const count = 100_000
	c := New(Config{Model: M0, FlashSize: maxFlash, RAMSize: 1024})
	c.WriteFlash(0, assemble("0000 2000 0009 0000 | the vectors \n"+strings.Repeat("3001 | adds r0, #1 \n", count)+"4708 | bx r1"))
	c.Reset(0)
	c.SetReg(1, 9)
	if err := c.Run(3 * (count + 3)); err != nil || c.Reg(0) != 3*count {
		t.Errorf("counted %d, with error %v", c.Reg(0), err)
	}
}

func TestSnapshot(t *testing.T) {
	onBothPaths(t, M0, "3001 | adds r0, #1 \n 6008 | str r0, [r1] \n e7fc | b .-4", func(b *bench) {
		b.SetReg(1, RAMBase)
		b.run(600)
		early := b.Snapshot()
		b.WriteFlash(mainAddr, assemble("3002 | adds r0, #2"))
		b.run(600)
		late := b.Snapshot()
		if early.ram[1] != late.ram[1] || early.flash[0] != late.flash[0] {
			t.Error("unchanged pages are not shared")
		}
		for _, c := range []*CPU{b.CPU, New(b.config)} {
			for _, tt := range []struct {
				snapshot      *Snapshot
				before, after uint32
			}{{early, 100, 200}, {late, 300, 500}, {early, 100, 200}, {early, 100, 200}} {
				b.CPU = c
				b.Restore(tt.snapshot)
				b.want("the count when restored", le.Uint32(b.RAM()), tt.before)
				b.run(600)
				b.want("the count later", le.Uint32(b.RAM()), tt.after)
			}
		}
	})
}

// Rounding the exact sum to float64 first, and then to float32, would lose the last bit.
func TestFusedMultiplyAddRoundsOnce(t *testing.T) {
	var f fpscr
	a, b := math.Float32bits(1+0x1p-23), math.Float32bits(0x1p-24-0x1p-47) // the product is just under 2^-24
	if got, want := f.multiplyAdd(a, a, b), a; got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func TestRunningAllocatesNothing(t *testing.T) {
	onBothPaths(t, M4F, "ee30 0a00 | vadd.f32 \n 6838 | ldr r0, [r7] \n e7fb | b .-6", func(b *bench) {
		b.store(scbCPACR, 4, 15<<20)
		b.handle(excIRQ0, 0, "4770 | bx lr")
		allocations := testing.AllocsPerRun(100, func() {
			b.pulse(0)
			b.run(1000)
		})
		b.want("allocations", uint32(allocations), 0)
	})
}

// anyBytes returns a test that code runs without a panic, and alike on both paths.
func anyBytes() func(t *testing.T, code []byte, seed uint64) {
	rigs := [...]*rig{newRig(M0), newRig(M4F)}
	twins := [...][2]twin{{newTwin(M0, false), newTwin(M0, true)}, {newTwin(M4F, false), newTwin(M4F, true)}}
	return func(t *testing.T, code []byte, seed uint64) {
		g, pair := rigs[seed%2], twins[seed%2]
		g.random = newRandom(seed)
		r := g.randomRegisters()
		r[PC], r[g.IntN(8)], r[g.IntN(8)] = programStart, g.pointer(), nvicISER&^0xFFF+g.Uint32N(0x1000)&^3
		for _, w := range pair {
			w.start(code, g.ram, &r, 500)
			w.runTo(w.Cycles()+2000, func() uint64 { return 2000 })
		}
		if difference := pair[0].differenceFrom(pair[1]); difference != "" {
			t.Fatalf("% x with seed %d: %s", code, seed, difference)
		}
	}
}

func TestRandomBytes(t *testing.T) {
	onEachHost(t, testRandomBytes)
}

func testRandomBytes(t *testing.T, share int) {
	r, test := newRandom(1), anyBytes()
	for range 20_000 / share {
		var code []byte
		for range 16 {
			code = le.AppendUint32(code, r.Uint32()|pick[uint32](r, 0, 0xE800))
		}
		test(t, code, r.Uint64())
	}
}

func FuzzRun(f *testing.F) {
	f.Add(assemble(counting), uint64(M0))
	f.Add(assemble(report), uint64(M4F))
	f.Fuzz(anyBytes())
}
