package arm

import (
	"math"
	"testing"
)

func TestExceptionFrame(t *testing.T) {
	onBothPaths(t, M0, "b081 | sub sp, #4 \n 4280 | cmp r0, r0 \n"+spin, func(b *bench) {
		for _, r := range []uint8{0, 1, 2, 3, 12, LR} {
			b.SetReg(int(r), 0x100+uint32(r))
		}
		b.handle(excIRQ0+3, 0, "2001 | movs r0, #1 \n 4770 | bx lr")
		b.run(10)
		b.pulse(3)
		before := b.Cycles()
		b.run(1)
		b.want("the latency", uint32(b.Cycles()-before), 16)
		b.want("LR", b.Reg(LR), 0xFFFFFFF9)
		b.want("SP", b.Reg(SP), stackTop-0x28)
		for i, want := range []uint32{0x100, 0x101, 0x102, 0x103, 0x10C, 0x10E, mainAddr + 4, 0x61000200} {
			b.want("a stacked word", b.load(b.Reg(SP)+4*uint32(i), 4), want)
		}
		b.run(100)
		b.want("R0", b.Reg(0), 0x100)
		b.want("SP", b.Reg(SP), stackTop-4)
		b.want("APSR", b.apsr(), 0x60000000)
	})
}

func TestAFrameThatOverhangsRAMFaults(t *testing.T) {
	const ramEnd = RAMBase + 4<<10
	onBothPaths(t, M0, spin, func(b *bench) {
		b.handle(excIRQ0, 0, spin)
		b.SetReg(SP, ramEnd+8)
		b.pulse(0)
		b.wantFault(Fault{BadWrite, mainAddr, ramEnd})
	})
	onBothPaths(t, M0, spin, func(b *bench) {
		b.handle(excIRQ0, 0, "46a5 | mov sp, r4 \n 4770 | bx lr")
		b.SetReg(4, ramEnd-8)
		b.pulse(0)
		b.wantFault(Fault{BadRead, 0x1402, ramEnd})
	})
}

func TestPriorities(t *testing.T) {
	nested, inTurn := []uint32{0x11, 0x10, 0x90, 0x91}, []uint32{0x11, 0x91, 0x10, 0x90}
	for _, tt := range []struct {
		name          string
		model         Model
		first, second uint8 // the second is raised while the first is being handled
		prigroup      uint32
		want          []uint32
	}{
		{"more urgent preempts", M0, 0x80, 0x40, 0, nested},
		{"equal waits", M0, 0x80, 0x80, 0, inTurn},
		{"less urgent waits", M0, 0x40, 0x80, 0, inTurn},
		{"the M0 has two bits", M0, 0x60, 0x40, 0, inTurn},
		{"the M4 has three", M4F, 0x60, 0x40, 0, nested},
		{"a subpriority does not preempt", M4F, 0x60, 0x40, 5, inTurn},
	} {
		t.Run(tt.name, func(t *testing.T) {
			onBothPaths(t, tt.model, spin, func(b *bench) {
				b.store(scbAIRCR, 4, aircrVECTKEY<<16|tt.prigroup<<8)
				b.handle(excIRQ0+1, tt.first, report)
				b.handle(excIRQ0, tt.second, report)
				b.onWrite = func(value uint32) { b.SetIRQ(0, value == 0x11) }
				b.pulse(1)
				b.run(1000)
				b.wantWritten(tt.want...)
			})
		})
	}
}

func TestWaitingExceptionsGoByPriorityThenNumber(t *testing.T) {
	onBothPaths(t, M4F, spin, func(b *bench) {
		b.handle(excPendSV, 0xE0, report)
		b.handle(excIRQ0+2, 0x40, report)
		b.handle(excIRQ0+5, 0x40, report)
		b.handle(excIRQ0+47, 0xE0, report)
		b.SetPriority(47, 0x20)
		b.store(scbICSR, 4, icsrPENDSVSET)
		b.store(nvicISPR, 4, 1<<5|1<<2|1<<1) // 1 is not enabled
		b.store(nvicSTIR, 4, 47)
		b.want("VECTPENDING", word(b.load(scbICSR, 4)).bits(20, 12), 0x3F)
		b.run(1000)
		b.wantWritten(0x3F, 0xBF, 0x12, 0x92, 0x15, 0x95, 0x0E, 0x8E)
		b.want("ISPR", b.load(nvicISPR, 4), 1<<1)
	})
}

func TestLevelSensitiveLine(t *testing.T) {
	onBothPaths(t, M0, spin, func(b *bench) {
		b.SetIRQ(0, true)
		b.store(nvicICPR, 4, 1)
		b.want("ISPR while the line is high", b.load(nvicISPR, 4), 1)
		b.handle(excIRQ0, 0, report)
		b.onWrite = func(uint32) { b.SetIRQ(0, len(b.written) < 3) }
		b.run(1000)
		b.wantWritten(0x10, 0x90, 0x10, 0x90)
	})
}

func TestMasks(t *testing.T) {
	for name, tt := range map[string]struct{ mask, unmask string }{
		"PRIMASK":   {"b672 | cpsid i", "b662 | cpsie i"},
		"FAULTMASK": {"b671 | cpsid f", "b661 | cpsie f"},
		"BASEPRI":   {"f381 8811 | msr basepri, r1", "f382 8811 | msr basepri, r2"},
	} {
		t.Run(name, func(t *testing.T) {
			main := tt.mask + "\n 6039 | str r1, [r7] \n 6039 | str r1, [r7] \n" + tt.unmask + "\n 603a | str r2, [r7] \n" + spin
			onBothPaths(t, M4F, main, func(b *bench) {
				b.SetReg(1, 0x40)
				b.handle(excIRQ0, 0x40, report)
				b.onWrite = func(value uint32) { b.SetIRQ(0, value == 0x40) }
				b.run(1000)
				b.wantWritten(0x40, 0x40, 0x10, 0x90, 0)
			})
		})
	}
}

// ARMv6-M leaves CPS f unpredictable, and GNAT's runtime for the V1 executes it at boot.
func TestM0IgnoresFAULTMASK(t *testing.T) {
	onBothPaths(t, M0, "b671 | cpsid f \n 6039 | str r1, [r7] \n"+spin, func(b *bench) {
		b.SetReg(1, 0x40)
		b.handle(excIRQ0, 0x40, report)
		b.onWrite = func(value uint32) { b.SetIRQ(0, value == 0x40) }
		b.run(1000)
		b.wantWritten(0x40, 0x10, 0x90)
	})
}

func TestProcessStack(t *testing.T) {
	const main = `
		f380 8809 | msr psp, r0
		f381 8814 | msr control, r1
		df07      | svc #7
		4668      | mov r0, sp
		6038      | str r0, [r7]
		e7fe      | b   .`
	const handler = `
		4670      | mov r0, lr
		6038      | str r0, [r7]
		4668      | mov r0, sp
		6038      | str r0, [r7]
		f3ef 8009 | mrs r0, psp
		6038      | str r0, [r7]
		4770      | bx  lr`
	onBothPaths(t, M0, main, func(b *bench) {
		b.SetReg(0, RAMBase+0x800)
		b.SetReg(1, controlSPSEL)
		b.handle(excSVCall, 0, handler)
		b.run(1000)
		b.wantWritten(0xFFFFFFFD, stackTop, RAMBase+0x7E0, RAMBase+0x800)
	})
}

func TestUnprivilegedCodeCannotMask(t *testing.T) {
	onBothPaths(t, M4F, "f381 8814 | msr control, r1 \n b672 | cpsid i \n"+spin, func(b *bench) {
		b.SetReg(1, controlNPRIV)
		b.run(1000)
		b.want("PRIMASK", bitOf(b.Masked()), 0)
	})
}

func TestInterruptInsideITBlock(t *testing.T) {
	const main = `
		4280 | cmp   r0, r0
		bf06 | itte  eq
		6039 | streq r1, [r7]
		3101 | addeq r1, #1
		3102 | addne r1, #2
		e7fe | b     .`
	onBothPaths(t, M4F, main, func(b *bench) {
		b.handle(excIRQ0, 0, report)
		b.onWrite = func(value uint32) { b.SetIRQ(0, value == 0) }
		b.run(1000)
		b.wantWritten(0, 0x10, 0x90)
		b.want("R1", b.Reg(1), 1)
	})
}

func TestFloatingPointIsStacked(t *testing.T) {
	const handler = `
		f8c7 e000 | str     lr, [r7]
		eef1 0a10 | vmrs    r0, fpscr
		6038      | str     r0, [r7]
		eef0 7a00 | vmov.f32 s15, #2
		4770      | bx      lr`
	onBothPaths(t, M4F, "eef7 7a00 | vmov.f32 s15, #1 \n eee1 1a10 | vmsr fpscr, r1 \n"+spin, func(b *bench) {
		b.store(scbCPACR, 4, 15<<20)
		b.SetReg(1, fpscrFZ)
		b.handle(excIRQ0, 0, handler)
		b.run(100)
		b.pulse(0)
		b.run(1)
		b.want("SP", b.Reg(SP), stackTop-0x68)
		b.run(1000)
		b.wantWritten(0xFFFFFFE9, 0)
		b.want("S15", b.fpu.s[15], math.Float32bits(1))
		b.want("FPSCR", uint32(b.fpu.fpscr), fpscrFZ)
		b.want("SP", b.Reg(SP), stackTop)
	})
}

func TestExceptionBreaksExclusivePair(t *testing.T) {
	const main = `
		e851 0f00 | ldrex r0, [r1]
		6038      | str   r0, [r7]
		e841 0200 | strex r2, r0, [r1]
		e7fe      | b     .`
	onBothPaths(t, M4F, main, func(b *bench) {
		b.SetReg(1, RAMBase)
		b.handle(excIRQ0, 0, "4770 | bx lr")
		b.onWrite = func(uint32) { b.pulse(0) }
		b.run(1000)
		b.want("the status", b.Reg(2), 1)
	})
}

func TestVectorTable(t *testing.T) {
	for model, wantMoved := range [...]bool{M0: false, M4F: true} {
		onBothPaths(t, Model(model), spin, func(b *bench) {
			b.handle(excIRQ0, 0, report)
			b.WriteFlash(0x2000, b.Flash()[:0x100])
			b.WriteFlash(0, make([]byte, 0x100))
			b.Reset(0x2000)
			b.SetReg(7, deviceAddr)
			b.store(nvicISER, 4, 1)
			b.store(RAMBase+4*excIRQ0, 4, mainAddr|1)
			b.store(scbVTOR, 4, RAMBase)
			b.pulse(0)
			b.run(1000)
			b.want("whether VTOR moved the table", bitOf(len(b.written) == 0), bitOf(wantMoved))
		})
	}
}

func TestSleepJumpsAhead(t *testing.T) {
	onBothPaths(t, M0, sleep, func(b *bench) {
		b.handle(excIRQ0, 0, report)
		b.run(1 << 50)
		if !b.Sleeping() || b.Cycles() != 1<<50 || b.Instructions() != 1 {
			t.Errorf("asleep %t at cycle %d after %d instructions", b.Sleeping(), b.Cycles(), b.Instructions())
		}
		b.pulse(0)
		b.run(1000)
		b.wantWritten(0x10, 0x90)
	})
}

func TestWaking(t *testing.T) {
	for _, tt := range []struct {
		name, main string
		irq        int // 0 is enabled and 1 is not
		scr        uint32
		want       []uint32 // 0 shows that main went on
	}{
		{"WFI by an interrupt", "bf30", 0, 0, []uint32{0x10, 0x90, 0}},
		{"WFI despite PRIMASK", "b672 bf30 | cpsid i; wfi", 0, 0, []uint32{0}},
		{"WFI not by a disabled interrupt", "bf30", 1, scrSEVONPEND, nil},
		{"WFI and back to sleep", "bf30", 0, scrSLEEPONEXIT, []uint32{0x10, 0x90}},
		{"WFE by an interrupt", "bf20", 0, 0, []uint32{0x10, 0x90, 0}},
		{"WFE not under PRIMASK", "b672 bf20 | cpsid i; wfe", 0, 0, nil},
		{"WFE not by a disabled interrupt", "bf20", 1, 0, nil},
		{"WFE with SEVONPEND", "bf20", 1, scrSEVONPEND, []uint32{0}},
		{"WFE after SEV", "bf40 bf20 | sev; wfe", 1, 0, []uint32{0}},
		{"WFE clears the latch", "bf40 bf20 bf20 | sev; wfe; wfe", 1, 0, nil},
		{"an interrupt sets the latch", "bf30 bf20 | wfi; wfe", 0, 0, []uint32{0x10, 0x90, 0}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			onBothPaths(t, M0, tt.main+"\n 6039 | str r1, [r7] \n"+spin, func(b *bench) {
				b.handle(excIRQ0, 0, report)
				b.store(scbSCR, 4, tt.scr)
				b.run(1000)
				b.pulse(tt.irq)
				b.run(1000)
				b.wantWritten(tt.want...)
			})
		})
	}
}

func TestSysTick(t *testing.T) {
	const logTime = "6838 | ldr r0, [r7] \n 6038 | str r0, [r7] \n 4770 | bx lr"
	onBothPaths(t, M4F, sleep, func(b *bench) {
		b.handle(excSysTick, 0, logTime)
		b.store(systRVR, 4, 999)
		b.store(systCSR, 4, systENABLE|systTICKINT)
		b.run(3400)
		b.wantWritten(1012, 2012, 3012)
		b.want("CVR", b.load(systCVR, 4), 600)
		b.want("COUNTFLAG", b.load(systCSR, 4)>>16, 1)
		b.want("COUNTFLAG once read", b.load(systCSR, 4)>>16, 0)
		b.store(systCSR, 4, 0)
		b.run(5000)
		b.want("CVR when stopped", b.load(systCVR, 4), 600)
	})
}

func TestCycleCounter(t *testing.T) {
	onBothPaths(t, M4F, spin, func(b *bench) {
		b.store(dwtCYCCNT, 4, 5)
		b.store(dwtCTRL, 4, dwtCYCCNTENA)
		b.run(300)
		b.want("CYCCNT without TRCENA", b.load(dwtCYCCNT, 4), 5)
		b.store(debugDEMCR, 4, demcrTRCENA)
		b.run(300)
		b.want("CYCCNT", b.load(dwtCYCCNT, 4), 305)
	})
}
