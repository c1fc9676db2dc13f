package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
)

// The tests in the folder above hold errors and slots to the real firmware.

const sample = `"""About."""
import a
def f(x,
      y):
    global z
    pass
    if x:
        z = [lambda: 1,
             lambda: 2]
    elif y > 1:
        return
    else:
        # nothing
        while True:
            break
class C:
    def f(self): pass
`

func TestRuns(t *testing.T) {
	if got, want := Parse(sample, model.V2).Runs, []int{2, 3, 7, 8, 10, 11, 15, 16, 17}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScopesAt(t *testing.T) {
	f := Parse(sample, model.V2)
	for _, c := range []struct {
		name string
		line int
		want string
	}{{"f", 15, "3-15"}, {"f", 17, "17-17"}, {"<lambda>", 9, "9-9"}, {"C", 17, "16-17"}, {"<module>", 2, "1-18"}, {"f", 16, ""}} {
		got := ""
		for _, s := range f.ScopesAt(c.name, c.line) {
			got += fmt.Sprintf("%d-%d", s.Line, s.LastLine)
		}
		if got != c.want {
			t.Errorf("%s at %d: got %q, want %q", c.name, c.line, got, c.want)
		}
	}
}

func TestReadingGoesOnAfterAnError(t *testing.T) {
	f := Parse("a = 1\nif a\n    b = 2\nc = $\ndef d(): pass", model.V2)
	var names []string
	for _, v := range f.Scopes[0].Variables {
		names = append(names, v.Name)
	}
	if f.Err.At.Line != 2 || !slices.Equal(names, []string{"a", "b", "d"}) {
		t.Errorf("got %+v and %v", f.Err, names)
	}
}

func TestLimits(t *testing.T) {
	const times = 20000
	for _, unit := range []string{"(", "[", "{", "-", "not ", "lambda:", "a.", "f(", "a[", "1 if 1 else ", "(yield ", "f(*", "[a for a in ", "[a for ("} {
		if err := Parse(strings.Repeat(unit, times), model.V2).Err; err == nil || !strings.Contains(err.Reason, "too deeply") {
			t.Errorf("%q over and over gives %+v", unit, err)
		}
	}
	for _, unit := range []string{"1+", "1,", "1 or ", "a=", "a;", "'' ", "if a: pass\n"} {
		if err := Parse(strings.Repeat(unit, times)+"''", model.V2).Err; err != nil {
			t.Errorf("%q over and over gives %+v", unit, err)
		}
	}
	if err := Parse(strings.Repeat("\n", MaxSize+1), model.V2).Err; err == nil || !strings.Contains(err.Reason, "256 KB") {
		t.Errorf("a large file gives %+v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("@a.b(c)\nasync def f(a: b = 1, *c, d, **e) -> g:\n try: x, *y = {k: v for k in z if (w := 1)}\n except E as e: del q[1:]\n with a as b: yield from b'\\x00'")
	f.Add("from . import (a as b,)\nfor i in range(1, 0x2): i += é≥5 if not 0 else super()\nclass A(*b): nonlocal c")
	f.Fuzz(func(t *testing.T, source string) {
		for _, board := range model.Boards {
			file := Parse(source, board)
			if !slices.IsSorted(file.Runs) || file.Err != nil && (file.Err.At.Line < 1 || file.Err.At.End() > len(source)) {
				t.Errorf("the lines are %v, and the error is %+v", file.Runs, file.Err)
			}
			for _, s := range file.Scopes {
				s.Slots()
			}
		}
	})
}
