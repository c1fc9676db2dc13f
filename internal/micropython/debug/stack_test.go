package debug_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

func TestStacks(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		for _, test := range []struct {
			name, source string
			line         int
			stack        string
		}{
			{
				"a local that shadows a global", "score = 3\ndef bump(by):\n    score = by\n    later = 1\nbump(1)", 4,
				"bump:4 by=1 score=1 | <module>:5 score=3",
			},
			{
				"all kinds of parameter", "def f(a, b=2, *rest, c=3, **more):\n    d = 4\n    return\nf(1, 2, 9, e=5)", 3,
				"f:3 a=1 b=2 c=3 rest=(9,) more={'e': 5} d=4 | <module>:4",
			},
			{
				"cells", "def f(a):\n    b = 2\n    c = 3\n    def g(d):\n        return a + b + d\n    g(4)\nf(1)", 5,
				"g:5 a=1 b=2 d=4 | f:6 a=1 c=3 g=<function g> b=2 | <module>:7",
			},
			{
				"a method", "class A:\n    def f(self, n):\n        return n\nclass B(A):\n    def f(self):\n        super().f(1)\nB().f()", 3,
				"f:3 self=B() n=1 | f:6 self=B() | <module>:7",
			},
			{
				"a comprehension", "def f(n):\n    return n\ndef g(k):\n    return [f(k) for i in 'a']\ng(1)", 2,
				"f:2 n=1 | <listcomp>:4 k=1 i='a' | g:4 k=1 | <module>:5",
			},
			{
				"a generator", "def g(n):\n    yield n\n    m = n + 1\n    yield m\nall = list(g(1))", 4,
				"g:4 n=1 m=2 | <module>:5",
			},
			{
				"a frame on the heap", "def f():\n    a = b = c = d = e = g = h = i = j = k = l = m = n = o = p = q = r = 1\n    del b, c, d, e, g, h, i, j, k, l, m, n, o, p, q\n    return\nf()", 4,
				"f:4 a=1 r=1 | <module>:5",
			},
			{
				"while a file is being written", "def f():\n    with open('log', 'w') as o:\n        n = o.write('x' * 200)\n        o = 0\n        return\nf()", 5,
				"f:5 o=0 n=200 | <module>:6",
			},
			{
				"a damaged heap", "from machine import mem32\na, b, c = [1], [2], [3]\nmem32[id(a)] = 12\nmem32[id(b) + 8] = 9999\ndone = 1", 5,
				"<module>:5 a=<not known> b=<not known> c=[3]",
			},
			{
				"a call from a loop's test", "def f():\n    return\nwhile f():\n    x = 1\n    y = 2", 2,
				"f:2 | <module>:3",
			},
		} {
			t.Run(test.name, func(t *testing.T) {
				r := p.start(test.source)
				r.runToLine(t, test.line)
				want(t, "stack", describe(r.Stack()), test.stack)
			})
		}
	})
}

func TestGlobalsAreTheProgramsOwn(t *testing.T) {
	const main = `from microbit import *
from math import *
from music import *
from random import randint as roll
import radio
from helper import *
from helper import limit as most
count = 0
key = button_a
face = Image.HAPPY
e = 5
def play():
    global late
    late = None
action = play
play()
bump()
`
	const helper = "from microbit import *\ncount = 0\nlimit = 9\nturns = 0\ndef bump():\n    global turns\n    turns += 1\n" + "\n\n\n\n\n\n\n\n\n\n\n\n    return\n"
	eachPython(t, func(t *testing.T, p python) {
		r := p.start(main, helper)
		r.runToLine(t, 20)
		stack := r.Stack()
		want(t, "stack", describe(stack), "bump:20 | <module>:17 action=<function play> count=0 e=5 "+
			"face=Image('00000:09090:00000:90009:09990:') key=<MicroBitButton> late=None")
		want(t, "file", stack[0].File, "helper.py")
		want(t, "its globals", describe([]sim.Call{{Vars: stack[0].Globals}}), ":0 count=0 limit=9 turns=1")
	})
}

func TestCallback(t *testing.T) {
	p := python{hextest.LoadFirmware(t, testenv.MicroPython212(t))}
	r := p.start("from microbit import *\nn = 0\n@run_every(ms=50)\ndef tick():\n    global n\n    n += 1\n    left = 2 - n\n    1 // left\nsleep(5000)")
	r.runToLine(t, 8)
	want(t, "stack", describe(r.Stack()), "tick:8 left=1 | <module>:9 n=1")
	x := r.finish(t, "ZeroDivisionError")
	want(t, "at the error", describe(x.Stack), "tick:8 left=0 | <module>:9 n=2")
}

func TestPromptAndSoftReboot(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		r := p.start("def f(a):\n    b = a\n    return b\nx = 1")
		r.finish(t, "")
		want(t, "at the end", describe(r.Stack()), "<module>:0 x=1")

		r.Send(sim.Input{Kind: sim.Type, Text: "from microbit import *\ry = Image(1, 1)\rf(2)\r"})
		r.runToLine(t, 3)
		want(t, "called from the prompt", describe(r.Stack()), "f:3 a=2 b=2 | <module>:1 x=1 y=Image('0:')")

		const rewrite = `o = open('main.py', 'w'); o.write('def f(a):\n c = a\n return c\nf(7)'); o.close()`
		r.Send(sim.Input{Kind: sim.Type, Text: rewrite + "\r\x04"})
		r.runToLine(t, 3)
		want(t, "in a new program", describe(r.Stack()), "f:3 a=7 c=7 | <module>:4")
	})
}

func TestSourceThatNoLongerFitsNamesOnlyArguments(t *testing.T) {
	const source = "def f(a):\n    b = 1\n    return\nwith open('main.py', 'w') as o: o.write('def f(z):\\n y = 1\\n return')\ndel o\nf(1)"
	eachPython(t, func(t *testing.T, p python) {
		r := p.start(source)
		r.runToLine(t, 3)
		want(t, "stack", describe(r.Stack()), "f:3 a=1 | <module>:6")
	})
}

func TestAppendedScript(t *testing.T) {
	const source = "def f():\n    a = 1\n    return\nf()\n"
	firmware := hextest.LoadFirmware(t, testenv.MicroPython101(t)).Hex().Images[0]
	script := model.Segment{Addr: 0x3E000, Data: append(binary.LittleEndian.AppendUint16([]byte("MP"), uint16(len(source))), source...)}
	uicr := slices.IndexFunc(firmware.Segments, func(s model.Segment) bool { return s.Addr > script.Addr })
	r := start(&hexfile.Image{Board: model.V1, Segments: slices.Insert(slices.Clone(firmware.Segments), uicr, script)}, false)
	r.runToLine(t, 3)
	want(t, "stack", describe(r.Stack()), "f:3 a=1 | <module>:4")
}

func debuggerOf(t *testing.T, name string, data []byte) (sim.Machine, sim.Debugger, error) {
	t.Helper()
	machine, _, err := must(program.FromFile(name, data)).Start(program.Options{Lines: true})
	if err != nil {
		t.Fatal(err)
	}
	d, err := sim.DebuggerOf(machine)
	return machine, d, err
}

// This one has a MicroPython for the V2 that is too old to follow.
func TestHexFromTheOfficialEditor(t *testing.T) {
	machine, d, err := debuggerOf(t, "a.hex", must(os.ReadFile(testenv.OptionalHex(t, "python-serial-writer.hex"))))
	if err != nil {
		t.Fatal(err)
	}
	var first sim.Step
	d.Watch(func(step sim.Step) bool {
		first = step
		return true
	})
	machine.RunUntil(time.Second)
	want(t, "the first step", first, sim.Step{At: machine.Now(), File: "main.py", Line: d.Stack()[0].Line, Depth: 1})
}

func TestMachinesWithNoLines(t *testing.T) {
	wantReason := func(t *testing.T, hex []byte, reason string) {
		if _, _, err := debuggerOf(t, "a.hex", hex); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
	t.Run("another build", func(t *testing.T) {
		image := hextest.LoadFirmware(t, testenv.MicroPython101(t)).Hex().Images[0]
		image.Segments[0].Data = bytes.Clone(image.Segments[0].Data)
		image.Segments[0].Data[0xD000]++
		wantReason(t, hextest.With(t, []*hexfile.Image{image}), "only on 1.0.1 to 1.1.1")
	})
	t.Run("MakeCode", func(t *testing.T) {
		wantReason(t, must(os.ReadFile(testenv.OptionalHex(t, "makecode.hex"))), "MakeCode or C++")
	})
}
