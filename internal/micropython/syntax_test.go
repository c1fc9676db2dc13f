package micropython_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"bitcade/internal/micropython/syntax"
)

func TestTheParserRefusesWhatTheFirmwareDoes(t *testing.T) {
	data, err := os.ReadFile("testdata/grammar.txt")
	if err != nil {
		t.Fatal(err)
	}
	eachPython(t, func(t *testing.T, p python) {
		for line := range strings.Lines(string(data)) {
			source := stop + strings.ReplaceAll(line, "⏎", "\n")
			_, end := p.run(t, source)
			if err := syntax.Parse(source, p.board).Err; (err != nil) != isSyntaxError(end) {
				t.Errorf("%q: the firmware gives %q, and the parser %+v", line, end.Text, err)
			}
		}
	})
}

// slotReader prints the slots of a generator that has run to its first yield. Each variable
// holds the code of its own letter; anything else is printed as ?, and a cell in brackets.
const slotReader = `from machine import mem8, mem32
for letter in 'abcdefghijk': globals()[letter.upper()] = ord(letter)
def slot(word):
    if word >> 24 == 0x20 and word & 3 == 0 and mem32[word + 4] in range(195, 215, 2): return '(%s)' % slot(mem32[word + 4])
    return chr(word >> 1) if word in range(195, 215, 2) else '?'
def show(generator, count):
    next(generator)
    state = id(generator) + 8
    size = mem8[state + 12] if onV2 else mem8[mem32[mem32[state] + 8]]
    print(*[slot(mem32[state + 16 + 4 * (size - n)]) for n in range(count)], sep='')
`

func TestSlotsAreTheCompilers(t *testing.T) {
	// The generator to look at is the last function, or else the last generator expression.
	cases := []struct{ code, generator string }{
		{"def f(b, a=A):\n d = D; c = C; yield", "f(B)"},
		{"def f(a, *z, b=B, c=C, **y):\n d = D; yield", "f(A)"},
		{"def f(a):\n b = B; c = C; d = D; z = lambda: a + b\n yield", "f(A)"},
		{"def o(b):\n c = C; a = A\n def f(d):\n  e = E; yield a + b + c\n return f", "o(B)(D)"},
		{"def o(a, b):\n def m(c):\n  def f():\n   nonlocal b\n   b = B; yield a + c\n  return f\n return m", "o(A, B)(C)()"},
		{"def f():\n while A if A else b:\n  a = A; b = B; yield", "f()"},
		{"def f():\n a = (A if A else c) if A else b if d else e\n b = B; c = C; d = D; e = E; yield", "f()"},
		{"def f():\n if not A: z = {a: b}; print(*c, k=d)\n a, b, c, d = A, B, C, D; yield", "f()"},
		{"def f():\n if not A:\n  for c in range(a, b): pass\n  for c in range(d, e, f): pass\n a, b, c, d, e, f = A, B, C, D, E, F; yield", "f()"},
		{"def f():\n if 0: b = y = 1\n elif True: a = A\n else: x = 1\n while False: w = 1\n b = B; yield", "f()"},
		{"def f():\n if not True: b = 1\n if False and A: c = 1\n if (0): d = 1\n a = A; b = B; c = C; d = D; yield", "f()"},
		{"from micropython import const\nOFF = const(0)\ndef f():\n if OFF: b = 1\n a = A; b = B; yield", "f()"},
		{"def f():\n global a\n a = A\n try: import gc as z\n except OSError as y: pass\n b = B; b += 0; yield", "f()"},
		{"def o(b):\n return (a + b for a in [A] for c in [C] if c)", "o(B)"},
		{"class S:\n def f(z, a):\n  b = B; yield\n  super().f()", "S().f(A)"},
		{"def o(a):\n class S:\n  b = a\n  def f(z, c): yield a\n return S", "o(A)().f(C)"},
	}
	eachPython(t, func(t *testing.T, p python) {
		for _, c := range cases {
			var generator *syntax.Scope
			for _, s := range syntax.Parse(c.code, p.board).Scopes {
				if s.Name == "f" || s.Name == "<genexpr>" {
					generator = s
				}
			}
			want := ""
			for _, v := range generator.Slots() {
				switch {
				case len(v.Name) != 1 || v.Name > "k":
					want += "?"
				case v.Storage >= syntax.Cell:
					want += "(" + v.Name + ")"
				default:
					want += v.Name
				}
			}
			got, end := p.run(t, fmt.Sprintf("onV2 = %d == 2\n%s%s\nshow(%s, %d)", p.board, slotReader, c.code, c.generator, len(generator.Slots())))
			if got, _, _ = strings.Cut(got, "\r"); strings.Trim(got, "\x00") != want {
				t.Errorf("%q: the firmware has %q, and the parser %q %s", c.code, got, want, end.Text)
			}
		}
	})
}
