package arm

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/support/testenv"
)

// registers is R0 to PC, the five below, then S0 to S31.
type registers [regS0 + 32]uint32

const (
	regAPSR = PC + 1 + iota
	regPRIMASK
	regBASEPRI
	regFAULTMASK
	regFPSCR
	regS0
)

func registerName(i int) string {
	switch {
	case i <= PC:
		return fmt.Sprint("R", i)
	case i < regS0:
		return [...]string{"APSR", "PRIMASK", "BASEPRI", "FAULTMASK", "FPSCR"}[i-regAPSR]
	default:
		return fmt.Sprint("S", i-regS0)
	}
}

// trial is a random instruction, and what our core made of it.
type trial struct {
	name   string
	code   [8]byte
	before registers
	after  outcome
}

type outcome struct {
	registers registers
	ramCRC    uint32
	undefined bool
}

// rig runs trials in a flash that is otherwise full of breakpoints.
type rig struct {
	random
	cpu        *CPU
	flash, ram []byte
}

func newRig(model Model) *rig {
	g := &rig{random: newRandom(uint64(model))}
	for range randomFlashSize / 2 {
		g.flash = append(g.flash, byte(g.Uint32()), 0xBE)
	}
	for range randomRAMSize / 4 {
		g.ram = le.AppendUint32(g.ram, pick(g.random, g.integer(), g.Uint32N(randomFlashSize)|1))
	}
	g.cpu = New(Config{Model: model, FlashSize: randomFlashSize, RAMSize: randomRAMSize, Plain: true})
	g.cpu.WriteFlash(0, g.flash)
	return g
}

func (g *rig) randomRegisters() (r registers) {
	for i := range PC {
		r[i] = g.integer()
	}
	r[g.IntN(8)] = r[g.IntN(8)]
	r[SP], r[PC] = g.pointer()&^3, (0x1000+g.Uint32N(randomFlashSize-0x2000))&^1
	r[regAPSR], r[regPRIMASK] = g.Uint32()&apsrBits[g.cpu.config.Model], g.Uint32N(2)
	if g.cpu.config.Model == M4F {
		r[regBASEPRI] = g.Uint32() & 0xE0
		r[regFPSCR] = g.Uint32() & pick[uint32](g.random, 0xF0000000, 0xF0000000|fpscrModes, fpscrWritable)
		for i := regS0; i < len(r); i++ {
			r[i] = g.float()
		}
	}
	return r
}

// draw makes a trial. It fails when the manual leaves the result open, or the run faults.
func (g *rig) draw(e encoding) (tr trial, op mnemonic, ok bool) {
	tr = trial{name: e.name, before: g.randomRegisters()}
	code := g.instruction(e, tr.before[:])
	in := decode(code, tr.before[PC], g.cpu.config.Model, 0)
	switch {
	case in.mnemonic == opUDF || unpredictable(&in):
		return tr, 0, false
	case in.mnemonic == opMSR && in.imm&0xFF >= sysBASEPRI && in.imm&0xFF <= sysBASEPRIMAX: // Unicorn has all eight priority bits
		tr.before[in.n] &^= 0x1F
	case in.mnemonic == opVCVTFromFixed && !in.round: // always to nearest, but Unicorn obeys RMode
		tr.before[regFPSCR] &^= 3 << 22
	case in.mnemonic == opSTREX && g.IntN(4) != 0:
		code = append(matchingLDREX(code), code...)
	case g.cpu.config.Model == M4F && allowedInIT(&in) && g.IntN(4) == 0:
		code = append([]byte{byte(g.IntN(15))<<4 | 0b1000, 0xBF}, code...)
	}
	return tr, in.mnemonic, g.run(&tr, code) && !tr.after.undefined
}

func unpredictable(in *instruction) bool {
	switch list := word(in.imm); in.mnemonic {
	case opLDM, opLDMDB, opSTM, opSTMDB:
		return in.size == 4 && (list&(list-1) == 0 || list.has(uint32(in.n))) || list.has(PC) && list.has(LR) ||
			in.mnemonic == opSTM && list.has(uint32(in.n)) && list&word(ones(uint32(in.n))) != 0
	default:
		return false
	}
}

func allowedInIT(in *instruction) bool {
	return in.cond == condAL && !slices.Contains([]mnemonic{opCBZ, opCBNZ, opCPSIE, opCPSID}, in.mnemonic)
}

// matchingLDREX returns a load of the location that a STREX will store to, into its status register.
func matchingLDREX(strex []byte) []byte {
	if strex[0]&0x80 == 0 {
		return []byte{strex[0] | 0x10, strex[1], strex[2], strex[3]<<4 | 0xF}
	}
	return []byte{strex[0] | 0x10, strex[1], strex[2] | 0xF, strex[2]<<4 | 0xF}
}

// run reports whether the code came to a stop that Unicorn can be asked about.
func (g *rig) run(tr *trial, code []byte) bool {
	c, start := g.cpu, tr.before[PC]
	original := g.flash[start:][:len(tr.code)]
	copy(tr.code[:], original)
	copy(tr.code[:], code)
	c.WriteFlash(start, tr.code[:])
	defer c.WriteFlash(start, original)
	c.setRegisters(&tr.before)
	copy(c.RAM(), g.ram)
	var fault *Fault
	before := c.instructions
	if !errors.As(c.Run(c.cycles+50), &fault) || c.instructions > before+2 || c.ramAt(c.pc) != nil || c.pc > start && c.pc < start+uint32(len(code)) {
		return false
	}
	tr.after = outcome{c.registers(), crc32.ChecksumIEEE(c.RAM()), fault.Kind == Undefined}
	return fault.Kind == Breakpoint || fault.Kind == Undefined || fault.Kind == BadFetch && c.pc < 0xE0000000>>3
}

func (c *CPU) setRegisters(r *registers) {
	c.Reset(0)
	c.err, c.pc = nil, r[PC]
	if c.config.Model == M4F {
		c.fpu.cpacr, c.control = 15<<20, controlFPCA
	}
	copy(c.r[:PC], r[:])
	copy(c.fpu.s[:], r[regS0:])
	c.setAPSR(word(r[regAPSR]), true, true)
	c.primask, c.basepri, c.fpu.fpscr = r[regPRIMASK] != 0, uint8(r[regBASEPRI]), fpscr(r[regFPSCR])
}

func (c *CPU) registers() (r registers) {
	copy(r[:PC], c.r[:])
	copy(r[regS0:], c.fpu.s[:])
	r[PC], r[regAPSR], r[regFPSCR] = c.pc, c.apsr(), uint32(c.fpu.fpscr)
	r[regPRIMASK], r[regBASEPRI], r[regFAULTMASK] = bitOf(c.primask), uint32(c.basepri), bitOf(c.faultmask)
	return r
}

// unicorn runs testdata/oracle.py on the trials.
func (g *rig) unicorn(t *testing.T, python string, trials []trial) []outcome {
	input := slices.Concat(g.flash, g.ram)
	for i := range trials {
		input = append(input, trials[i].code[:]...)
		for _, value := range trials[i].before {
			input = le.AppendUint32(input, value)
		}
	}
	cmd := exec.CommandContext(t.Context(), python, "testdata/oracle.py", modelNames[g.cpu.config.Model])
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	next := func() (value uint32) {
		if len(output) < 4 {
			t.Fatal(io.ErrUnexpectedEOF)
		}
		value, output = le.Uint32(output), output[4:]
		return value
	}
	outcomes := make([]outcome, len(trials))
	for i := range outcomes {
		o := &outcomes[i]
		for j := range o.registers {
			o.registers[j] = next()
		}
		// Unicorn keeps some bits that the real cores lack.
		o.registers[regAPSR] &= apsrBits[g.cpu.config.Model]
		o.registers[SP] &^= 3
		o.ramCRC, o.undefined = next(), next() != 0
	}
	return outcomes
}

var (
	modelNames = [...]string{M0: "M0", M4F: "M4F"}
	apsrBits   = [...]uint32{M0: 0xF0000000, M4F: 0xF80F0000}
)

// compare reports the first disagreement under each name.
func (g *rig) compare(t *testing.T, python string, trials []trial) {
	reported := map[string]bool{}
	for i, want := range g.unicorn(t, python, trials) {
		if tr := &trials[i]; tr.after != want && !reported[tr.name] {
			reported[tr.name] = true
			t.Errorf("%s, % x at %#x:%s", tr.name, tr.code, tr.before[PC], tr.difference(&want))
		}
	}
}

func (tr *trial) difference(want *outcome) string {
	var b strings.Builder
	for i, got := range tr.after.registers {
		if got != want.registers[i] {
			fmt.Fprintf(&b, "\n%s was %08x, is %08x, Unicorn has %08x", registerName(i), tr.before[i], got, want.registers[i])
		}
	}
	if tr.after.ramCRC != want.ramCRC {
		b.WriteString("\nRAM differs")
	}
	if tr.after.undefined != want.undefined {
		fmt.Fprintf(&b, "\nundefined: %t, for Unicorn %t", tr.after.undefined, want.undefined)
	}
	return b.String()
}

func TestAgreesWithUnicorn(t *testing.T) {
	python := testenv.Python(t, "unicorn", "python3-unicorn")
	for model, total := range [...]int{M0: 100_000, M4F: 500_000} {
		t.Run(modelNames[model], func(t *testing.T) {
			g, encodings := newRig(Model(model)), readEncodings(t, Model(model))
			if os.Getenv("BITCADE_REQUIRE_TOOLS") != "1" { // the full count takes half a minute, so it is for CI
				total /= 10
			}
			each := total/len(encodings) + 1
			// Batches keep the memory small, here and in Unicorn.
			seen := map[mnemonic]bool{}
			for batch := range slices.Chunk(encodings, 25) {
				var trials []trial
				for _, e := range batch {
					trials = g.appendTrials(t, trials, e, each, seen)
				}
				g.compare(t, python, trials)
			}
			wantAllSeen(t, Model(model), seen)
			t.Logf("%d instructions from %d encodings", each*len(encodings), len(encodings))
		})
	}
}

func (g *rig) appendTrials(t *testing.T, trials []trial, e encoding, count int, seen map[mnemonic]bool) []trial {
	for attempts := 20 * count; count > 0; attempts-- {
		if attempts == 0 {
			t.Fatalf("%s nearly always faults", e.name)
		}
		if tr, op, ok := g.draw(e); ok {
			trials, seen[op] = append(trials, tr), true
			count--
		}
	}
	return trials
}

// wantAllSeen checks the list of encodings against the decoder: all that it accepts must be tried.
func wantAllSeen(t *testing.T, model Model, seen map[mnemonic]bool) {
	untried := []mnemonic{opUDF, opBKPT, opSVC, opWFI, opWFE, opIT} // IT is tried as a prefix
	exists := map[mnemonic]bool{opBL: true, opBarrier: true, opMRS: true, opMSR: true}
	for first := uint16(0); !isWide(first); first++ {
		exists[decode(le.AppendUint16(nil, first), 0, M0, 0).mnemonic] = true
	}
	for op := range mnemonicCount {
		if (model == M4F || exists[op]) && !seen[op] && !slices.Contains(untried, op) {
			t.Errorf("mnemonic %d was never tried", op)
		}
	}
}

func TestM0LacksWhatUnicornsLacks(t *testing.T) {
	python := testenv.Python(t, "unicorn", "python3-unicorn")
	g := newRig(M0)
	var trials []trial
	for _, e := range readEncodings(t, M4F)[len(readEncodings(t, M0)):] {
		if strings.HasPrefix(e.name, "MSR") || strings.HasPrefix(e.name, "MRS") || e.name == "CPS f" {
			continue // UNPREDICTABLE on an M0, not undefined
		}
		for range 20 {
			tr := trial{name: e.name, before: g.randomRegisters()}
			if !g.run(&tr, g.instruction(e, tr.before[:])) || !tr.after.undefined {
				t.Fatalf("the M0 runs %s, % x", e.name, tr.code)
			}
			if e.name != "CBZ, CBNZ" { // Unicorn's M0 runs these, against the manual
				trials = append(trials, tr)
			}
		}
	}
	g.compare(t, python, trials)
}
