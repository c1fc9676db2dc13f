package debug_test

import (
	"reflect"
	"testing"
)

func TestErrorsHaveTheirValues(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		for _, test := range []struct{ name, source, errorType, stack, values string }{
			{
				"only what the line uses", "from microbit import *\nx, y, z = 5, 0, 1\ndisplay.set_pixel(x, y, x)", "ValueError",
				"<module>:3 x=5 y=0 z=1", "x was 5\ny was 0",
			},
			{
				"in a function", "i = 9\nrow = [1]\ndef f(i):\n    return row[i]\nf(1)", "IndexError",
				"f:4 i=1 | <module>:5 i=9 row=[1]", "row was [1]\ni was 1",
			},
			{
				"before finally changes them", "n = 0\ndef f(a):\n    return a // n\ntry:\n    f(1)\nfinally:\n    n = 7\n    try: {}[1]\n    except KeyError: pass",
				"ZeroDivisionError", "f:3 a=1 | <module>:5 n=0", "a was 1\nn was 0",
			},
			{
				"raised again", "class Oops(Exception): pass\ndef f(a):\n    raise Oops(a)\ntry:\n    f(1)\nexcept Oops:\n    x = 1\n    raise",
				"Oops", "f:3 a=1 | <module>:5", "a was 1",
			},
			{
				"after one that was caught", "def f(a):\n    return [][a]\ntry: f(1)\nexcept: pass\nf(2)", "IndexError",
				"f:2 a=2 | <module>:5", "a was 2",
			},
			{
				"among many that are caught", "for i in range(99):\n    try:\n        [0][i // 98] // 0\n    except ZeroDivisionError: pass", "IndexError",
				"<module>:3 i=98", "i was 98",
			},
			{
				"the last of many alike, whose values were not read", "for i in range(30):\n    try:\n        i // 0\n    except:\n        if i == 29: raise",
				"ZeroDivisionError", "", "",
			},
			{"first in an endless loop", "a = []\nwhile True:\n    a[0]", "IndexError", "<module>:3 a=[]", "a was []"},
			{"in a loop's test", "a = []\nb = 0\nwhile a[0]:\n    b += 1", "IndexError", "<module>:4 a=[] b=0", "a was []"},
			{"in code given to exec", "s = '[][0]'\nexec(s)", "IndexError", "<module>:1 s='[][0]' | <module>:2 s='[][0]'", "s was '[][0]'"},
			{"in a generator", "def g(a):\n    yield a[1]\nlist(g('x'))", "IndexError", "g:2 a='x' | <module>:3", "a was 'x'"},
			{"out of memory", "n = 99999\nb = bytearray(n)", "MemoryError", "<module>:2 n=99999", "n was 99999"},
		} {
			t.Run(test.name, func(t *testing.T) {
				r := p.start(test.source)
				powerOn := r.Snapshot()
				x := r.finish(t, test.errorType)
				want(t, "values", x.Values(), test.values)
				r.Restore(powerOn)
				r.RunUntil(x.RaisedAt)
				if test.stack == "" {
					want(t, "variables", len(x.Stack[0].Vars), 0)
					want(t, "stack when raised", describe(r.Stack()), "<module>:3 i=29")
				} else if want(t, "stack", describe(x.Stack), test.stack); !reflect.DeepEqual(r.Stack(), x.Stack) {
					t.Errorf("the stack when it was raised is %s", describe(r.Stack()))
				}
			})
		}
	})
}

func TestSyntaxErrors(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		x := p.start("x = = 1").finish(t, "SyntaxError")
		want(t, "time", x.RaisedAt, 0)
		x = p.start("x = 1\nimport helper", "\n\ny = = 1").finish(t, "SyntaxError")
		want(t, "stack", describe(x.Stack), ":3 | <module>:2 x=1")
	})
}
