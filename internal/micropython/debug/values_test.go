package debug_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bitcade/sim"
)

// valuesOf gives what the debugger reads of the values that an expression yields, and what the board prints.
func valuesOf(t *testing.T, p python, setUp, values string) (read, printed []string) {
	t.Helper()
	r := p.start("for v in __import__('helper').values:\n    print(repr(v))\n", setUp+"\nvalues = "+values)
	r.each(func(step sim.Step) {
		if step.File == "main.py" && step.Line == 2 {
			read = append(read, valueOf(r.Stack(), "v"))
		}
	})
	r.finish(t, "")
	return read, strings.Split(r.serial, "\r\n")[:len(read)]
}

func TestValuesAreAsTheBoardPrintsThem(t *testing.T) {
	const setUp = `from microbit import *
from array import array
from ucollections import namedtuple, OrderedDict
gappy = {i: i for i in range(9)}
del gappy[0], gappy[4]`
	eachPython(t, func(t *testing.T, p python) {
		extras := `'é€\U0001f600', frozenset(), frozenset([1])`
		if p.Version == "2.1.0" { // which was built without them
			extras = `0,`
		}
		for _, values := range []string{
			`0, -1, 2**30 - 1, 2**30, -2**30 - 1, 7**99, -2**64, 2**40 - 2**40, True, False, None`,
			`0.0, -0.0, 0.1, 1 / 3, 2.5, 1e6, 1e7, 999999.9, 9999999.0, 0.0001, 0.00001, 0.9999999, 1e10, 1e38, float('inf'), float('nan')`,
			`'', 'Ada', "it's", 'a"b\'c', 'tab\t\r\n\\\x00\x7f', 'long' * 20, b'', b'a\xff\'', bytearray(3)`,
			extras,
			`[], [1, [2, 'a']], (), (1,), (1, 2), {}, {0: 1, None: 2, 'k': [3]}, gappy, set(), {0, 1, 2, 'a'}`,
			`range(5), range(9, -3, -2), array('b'), array('h', [-1, 2]), array('I', [2**32 - 1]), array('f', [0.5])`,
			`Image.HEART, Image.CHESSBOARD.invert(), Image('123:456'), Image(), Image(7, 1), [Image.ARROW_SE], Image.SQUARE`,
			`namedtuple('P', ['y', 'x'])(1, 'a'), OrderedDict([(2, 1), (1, 2)]), ValueError('a', 1), KeyError(), int, button_a, len`,
		} {
			read, printed := valuesOf(t, p, setUp, values)
			want(t, "values", strings.Join(read, "\n"), strings.Join(printed, "\n"))
		}
	})
}

func TestFloatsAreAsTheBoardPrintsThem(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		for seed := range *programs {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			var data strings.Builder
			for range 40 {
				bits := random.Uint32() &^ (1 << 23) // so that it is finite
				if random.IntN(3) > 0 {              // near a round number, where the carries are
					bits = math.Float32bits(float32(1+random.IntN(10))*float32(math.Pow10(random.IntN(24)-12))) + random.Uint32N(17) - 8
				}
				fmt.Fprintf(&data, `\x%02x\x%02x\x%02x\x%02x`, byte(bits), byte(bits>>8), byte(bits>>16), bits>>24)
			}
			read, printed := valuesOf(t, p, "import ustruct", "ustruct.unpack('<40f', b'"+data.String()+"')")
			want(t, "floats", strings.Join(read, " "), strings.Join(printed, " "))
		}
	})
}

func TestValuesThatTheBoardPrintsOtherwise(t *testing.T) {
	const source = `class Ship:
    def __init__(self):
        self.y, self.x = 2, [1]
    def move(self): pass
class Fleet(list): pass
class Oops(KeyError): pass
def count():
    yield
def outer(a):
    def inner(): return a
    return inner
ship = Ship()
ship.twin = ship
loop = [1]
loop.append(loop)
deep = 0
for i in range(150): deep = deep,
del i
others = Ship, ship.move, count, count(), outer(1), lambda: 0, Fleet([1]), Oops('a')
many, words, huge = [0] * 300, 'a' * 300, 10**300
`
	eachPython(t, func(t *testing.T, p python) {
		r := p.start(source)
		r.finish(t, "")
		for name, value := range map[string]string{
			"ship":   "Ship(twin=…, x=[1], y=2)",
			"loop":   "[1, …]",
			"deep":   strings.Repeat("(", 150) + "0" + strings.Repeat(",)", 150),
			"others": "(<class 'Ship'>, <function move>, <function count>, <generator>, <function inner>, <function <lambda>>, Fleet([1]), Oops(KeyError('a',)))",
			"many":   "[" + strings.Repeat("0, ", 67) + "…]",
			"words":  "'" + strings.Repeat("a", 199) + "…'",
			"huge":   "1" + strings.Repeat("0", 199) + "…",
		} {
			want(t, name, valueOf(r.Stack(), name), value)
		}
	})
}

func TestImagesCanBeDrawn(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		r := p.start("from microbit import *\na, b, c, d = Image.SAD, Image('12:34'), Image(6, 1), 'text'")
		r.finish(t, "")
		var pictures []string
		for _, v := range r.Stack()[0].Vars {
			if v.Image != nil {
				pictures = append(pictures, v.Name+" "+v.Image.String())
			}
		}
		if wanted := []string{"a 00000:09090:00000:09990:90009", "b 12000:34000:00000:00000:00000"}; !slices.Equal(pictures, wanted) {
			t.Errorf("pictures: %q", pictures)
		}
	})
}

func TestDisplayFollowsEachLine(t *testing.T) {
	const picture = "01234:56789:00000:00000:90000"
	eachPython(t, func(t *testing.T, p python) {
		r := p.start("from microbit import *\ndisplay.show(Image('" + picture + "'))\ndisplay.off()\nx = 1")
		var seen []string
		r.each(func(sim.Step) {
			if frame, ok := r.Display(); ok {
				seen = append(seen, frame.String())
			}
		})
		r.finish(t, "")
		blank := sim.Frame{}.String()
		want(t, "pictures", strings.Join(seen, " "), blank+" "+blank+" "+picture)
	})
}
