package arm

import (
	"slices"
	"testing"
)

const returnTo = 0x300

// function returns random instructions that start with a comparison or a push, and a return.
func (r random) function(encodings []encoding, model Model, registers []uint32) []byte {
	start := pick(r, "4288 | cmp r0, r1", "0008 | movs r0, r1", "")
	end := pick(r, "4288 | cmp r0, r1", "2800 0011 | cmp r0, #0; movs r1, r2", "")
	body := r.instructions(encodings, model, registers, 1+r.IntN(8))
	if r.IntN(2) == 0 {
		return slices.Concat(assemble(start), body, assemble(end+"\n 4770 | bx lr"))
	}
	return slices.Concat(assemble("b5f0 | push {r4-r7, lr} \n"+start), body, assemble(end+"\n bdf0 | pop {r4-r7, pc}"))
}

// Whatever has changed since a call was observed, its memo is right if it applies.
func TestMemoMatchesPlain(t *testing.T) {
	for model, name := range modelNames {
		g, encodings := newRig(Model(model)), readEncodings(t, Model(model))
		fast, plain := newTwin(Model(model), false), newTwin(Model(model), true)
		applied, refused := 0, 0
		for range 20_000 {
			r := g.randomRegisters()
			code := g.function(encodings, Model(model), r[:])
			r[PC], r[LR] = programStart, returnTo|1
			fast.start(code, g.ram, &r, 0)
			plain.start(code, g.ram, &r, 0)
			m := fast.observer.observe(fast.Cycles() + 1000)
			for try := 0; m != nil && try < 8; try++ {
				r, ram := g.disturb(r, fast.observer.touched)
				traps := pick[uint32](g.random, 0, 0, 0, ccrUNALIGNTRP|ccrDIV0TRP)
				for _, w := range []twin{fast, plain} {
					w.cycles, w.instructions = 0, 0
					w.start(code, ram, &r, 0)
					w.scb.ccr |= traps
				}
				if !m.applies(fast.CPU) {
					refused++
					continue
				}
				applied++
				m.apply(fast.CPU)
				plain.runTo(m.cycles, func() uint64 { return m.cycles })
				if difference := fast.differenceFrom(plain); difference != "" {
					t.Fatalf("%s calling % x: %s", name, code, difference)
				}
			}
		}
		if applied < 10_000 || refused < 10_000 {
			t.Errorf("%s: memos applied %d times and were refused %d times; want many of each", name, applied, refused)
		}
	}
}

// disturb changes the flags, two registers, and perhaps a byte in or beside one of some words of RAM.
func (g *rig) disturb(r registers, words []uint32) (registers, []byte) {
	r[regAPSR] ^= g.Uint32() & 0xF0000000
	r[g.IntN(8)], r[g.IntN(SP)] = g.integer(), g.integer()
	r[SP] += pick[uint32](g.random, 0, 0, 0, 8)
	ram := slices.Clone(g.ram)
	if len(words) > 0 && g.IntN(2) == 0 {
		ram[(pick(g.random, words...)+g.Uint32N(8))%randomRAMSize]++
	}
	return r, ram
}

// summing sums a table in RAM and a word of flash at R3, again and again.
const summing = `
	3401      | adds r4, #1
	2101      | movs r1, #1
	0749      | lsls r1, r1, #29
	f000 f802 | bl   sum
	182d      | adds r5, r5, r0
	e7f8      | b    .-12
	b510      | sum: push {r4, lr}
	2000      | movs r0, #0
	2440      | movs r4, #64
	590a      | ldr  r2, [r1, r4]
	1880      | adds r0, r0, r2
	681a      | ldr  r2, [r3]
	1880      | adds r0, r0, r2
	3c04      | subs r4, #4
	d1f9      | bne  .-10
	bd10      | pop  {r4, pc}`

func TestRepeatedCallsMatchPlain(t *testing.T) {
	for model, name := range modelNames {
		g := newRig(Model(model))
		fast, plain := newTwin(Model(model), false), newTwin(Model(model), true)
		r := g.randomRegisters()
		r[PC], r[3], r[regPRIMASK], r[regBASEPRI] = programStart, 0x2000, 0, 0
		code := assemble(summing)
		fast.start(code, g.ram, &r, 7001)
		plain.start(code, g.ram, &r, 7001)
		for round := range byte(60) {
			end := plain.Cycles() + 100_000
			fast.runTo(end, func() uint64 { return 1 + g.Uint64N(20_000) })
			plain.runTo(end, func() uint64 { return end })
			if difference := fast.differenceFrom(plain); difference != "" {
				t.Fatalf("%s in round %d: %s", name, round, difference)
			}
			if site := fast.cache.calls.sites[programStart+10|1]; round%10 == 9 && (site == nil || site.credit <= firstCredit) {
				t.Fatalf("%s in round %d: memos have saved nothing: %+v", name, round, site)
			}
			for _, w := range []twin{fast, plain} {
				if round%10 == 4 {
					w.WriteFlash(r[3], []byte{round})
				} else {
					w.RAM()[4+round]++
				}
			}
		}
	}
}
