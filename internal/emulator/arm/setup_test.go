package arm

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	mainAddr   = 0x400
	stackTop   = RAMBase + 0x1000
	deviceAddr = 0x40000000
	forbidden  = 0x3000
)

// bench is a processor with a device that logs the words written to it.
type bench struct {
	*CPU
	t       *testing.T
	written []uint32
	onWrite func(value uint32)
}

func (b *bench) Read(addr uint32, _ int) (uint32, bool) {
	return uint32(b.Cycles()), addr == deviceAddr
}

func (b *bench) Write(addr uint32, _ int, value uint32) bool {
	b.written = append(b.written, value)
	if b.onWrite != nil {
		b.onWrite(value)
	}
	return addr == deviceAddr
}

// assemble takes lines of halfwords in hexadecimal, each followed by "|" and its assembly.
func assemble(listing string) (code []byte) {
	for line := range strings.Lines(listing) {
		halfwords, _, _ := strings.Cut(line, "|")
		for _, field := range strings.Fields(halfwords) {
			h, err := strconv.ParseUint(field, 16, 16)
			if err != nil {
				panic(err)
			}
			code = le.AppendUint16(code, uint16(h))
		}
	}
	return code
}

// onBothPaths runs a test on the fast path and the plain one. R7 points at the device.
func onBothPaths(t *testing.T, model Model, main string, test func(b *bench)) {
	t.Helper()
	for _, path := range []string{"fast", "plain"} {
		t.Run(path, func(t *testing.T) {
			b := &bench{t: t}
			b.CPU = New(Config{
				Model: model, FlashSize: 16 << 10, RAMSize: 4 << 10, Bus: b, Plain: path == "plain",
				NoExecute: []Range{{forbidden, forbidden + 0x100}},
			})
			b.WriteFlash(0, le.AppendUint32(le.AppendUint32(nil, stackTop), mainAddr|1))
			b.WriteFlash(mainAddr, assemble(main))
			b.Reset(0)
			b.SetReg(7, deviceAddr)
			test(b)
		})
	}
}

// handle installs and enables a handler.
func (b *bench) handle(exception uint32, priority uint8, listing string) {
	addr := 0x1000 + exception*0x40
	b.WriteFlash(4*exception, le.AppendUint32(nil, addr|1))
	b.WriteFlash(addr, assemble(listing))
	if exception < excIRQ0 {
		b.store(scbSHPR1+exception-4, 1, uint32(priority))
		return
	}
	irq := exception - excIRQ0
	b.store(nvicIPR+irq, 1, uint32(priority))
	b.store(nvicISER+irq/32*4, 4, 1<<(irq%32))
}

func (b *bench) pulse(irq int) {
	b.SetIRQ(irq, true)
	b.SetIRQ(irq, false)
}

func (b *bench) run(cycles uint64) {
	b.t.Helper()
	if err := b.Run(b.Cycles() + cycles); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) wantWritten(want ...uint32) {
	b.t.Helper()
	if !slices.Equal(b.written, want) {
		b.t.Fatalf("the device got %#x, want %#x", b.written, want)
	}
	b.written = nil
}

func (b *bench) want(what string, got, want uint32) {
	b.t.Helper()
	if got != want {
		b.t.Errorf("%s is %#x, want %#x", what, got, want)
	}
}

func (b *bench) wantFault(want Fault) {
	b.t.Helper()
	var got *Fault
	if err := b.Run(b.Cycles() + 1000); !errors.As(err, &got) || *got != want {
		b.t.Fatalf("got %v, want %v", err, &want)
	}
}

// Listings that many tests use.
const (
	spin  = "e7fe | b ."
	sleep = "bf30 | wfi \n e7fd | b .-2"
	// report writes the exception's number to the device on entry, and 0x80 more on leaving.
	report = `
		f3ef 8005 | mrs  r0, ipsr
		6038      | str  r0, [r7]
		3080      | adds r0, #0x80
		6038      | str  r0, [r7]
		4770      | bx   lr`
)
