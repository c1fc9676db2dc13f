package assist

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
)

const goHead = "package game\n\nimport \"bitcade/microbit\"\n\n"

func problems(t testing.TB, name, source string, board model.Board) []Problem {
	t.Helper()
	p, err := program.FromFile(name, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	found, err := Problems(p, board)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestProblemsHavePlaces(t *testing.T) {
	for _, c := range []struct {
		name, source string
		want         Problem
	}{
		{"a.py", "x = 1\r\nprint('😀é', größe)", Problem{"main.py", 2, 13, 5, "größe is not defined."}},
		{"a.py", "while True\n    pass", Problem{"main.py", 1, 6, 4, "This line needs a colon at its end."}},
		{"a.go", goHead + "func Play(b *microbit.Board) {\n\tb.Sleep(wait)\n}\n", Problem{"a.go", 6, 9, 4, "undefined: wait."}},
	} {
		if got := problems(t, c.name, c.source, 0); !reflect.DeepEqual(got, []Problem{c.want}) {
			t.Errorf("%q gives %+v, want %+v", c.source, got, c.want)
		}
	}
}

// complete takes a source with | at the caret.
func complete(name, source string, board model.Board) (typed int, list []Completion) {
	before, after, _ := strings.Cut(source, "|")
	files := []program.File{{Name: "helper.py", Data: []byte("def bump(by, *rest):\n    '''Adds.\n    More.'''\n")}, {Name: name, Data: []byte(before + after)}}
	return Completions(files, name, units(before), board)
}

func TestCompletions(t *testing.T) {
	const start, play = "from microbit import *\n", goHead + "func Play(b *microbit.Board) {\n"
	for source, want := range map[string]string{
		start + "disp|":                                "display",
		start + "display.s|":                           "show scroll set_pixel",
		start + "if x('😀', button_a.|\nsleep(1)":       "is_pressed was_pressed get_presses",
		start + "x = [1,\n  Image.hea|]":               "HEART HEART_SMALL",
		start + "Image.HEART.shift_left(f(1)).inv|":    "invert",
		start + "print(im.wi|)\nim = Image(5, 5)":      "width",
		start + "micr|":                                "",
		start + "# display.|":                          "",
		start + "print('display.|":                     "",
		start + "x = 1.|":                              "",
		start + "def s|":                               "",
		"disp|":                                        "",
		"whi|":                                         "while",
		"'a'.up|":                                      "upper",
		"import ra|":                                   "random radio",
		"import music, he|":                            "helper",
		"from random |":                                "import",
		"from random import choice, randi|":            "randint",
		"import helper\nhelper.|":                      "bump",
		"def f(speed):\n    spot = 1\n    sp|\nspin=1": "speed spot spin",
		"def f(speed): pass\nsp|":                      "",
		"class A:\n  def f(self):\n    self.x = 1\n  def g(self):\n    self.|": "f g x",

		play + "b.Display.S|":                     "SetPixel Show ShowText Scroll StartScroll",
		play + "if b.Bu|":                         "ButtonA ButtonB",
		play + "a := b.ButtonA\nfor a.|":          "IsPressed WasPressed Presses",
		play + "b.Display.Show(microbit.hea|)\n}": "Heart HeartSmall",
		play + "score := 0\nsc|":                  "score",
		play + "// b.|":                           "",
		play + "b.Print(\"b.|":                    "",
	} {
		name := "main.py"
		if strings.HasPrefix(source, goHead) {
			name = "game.go"
		}
		var names []string
		_, list := complete(name, source, model.V1)
		for _, c := range list {
			names = append(names, c.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestHelp(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"main.py", "from microbit import *\nsle|", "3 sleep(ms) Waits for that many milliseconds. 1000 is a second."},
		{"main.py", "from microbit import *\nmicr|", "4 microphone Hears how loud it is. V2 only."},
		{"main.py", "from helper import b|", "1 bump(by, *rest) Adds."},
		{"game.go", goHead + "func Play(b *microbit.Board) { b.Ran|", "3 Random(low, high int) int Random picks a number from low to high, both included."},
		{"game.go", goHead + "func Play(b *microbit.Board) { b.Pin1.SetA|", "4 SetAngle(degrees int) SetAngle turns a servo to an angle from 0 to 180 degrees, by pulses of 0.5 to 2.5 ms."},
		{"game.go", goHead + "var g = microbit.Free|", "4 Freefall It is dropped or thrown."},
	} {
		typed, list := complete(c.name, c.source, model.V2)
		if len(list) == 0 || fmt.Sprintf("%d %s%s %s", typed, list[0].Name, list[0].Signature, list[0].Help) != c.want {
			t.Errorf("%q gives %d and %+v", c.source, typed, list)
		}
	}
	for owner, members := range goAPI() {
		for _, member := range members {
			if member.Help == "" {
				t.Errorf("%s.%s has no help", owner, member.Name)
			}
		}
	}
}

// thousandLines are functions and classes that use the board, each with names of its own.
func thousandLines() string {
	const ten = `def step_N(x, y=2):
    if button_a.was_pressed() and x < 4:
        display.set_pixel(x, y, random.randint(1, 9))  # a comment
    return [i * x for i in range(y)]
class Thing_N:
    def move(self, by):
        self.at = max(step_N(by)) + 1
thing_N = Thing_N()
thing_N.move(N)
display.scroll("Score {}".format(thing_N.at), delay=80)
`
	source := "from microbit import *\nimport random\n"
	for n := range 100 {
		source += strings.ReplaceAll(ten, "N", fmt.Sprint(n))
	}
	return source
}

func BenchmarkThousandLines(b *testing.B) {
	source := thousandLines()
	for name, last := range map[string]string{"sound": "", "misspelt": "dispaly.show(1)", "broken": "if thing_1 = 2"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if found := problems(b, "main.py", source+last, model.V2); (len(found) == 0) != (last == "") {
					b.Fatal(found)
				}
			}
		})
	}
	b.Run("completion", func(b *testing.B) {
		for b.Loop() {
			complete("main.py", source+"th|", model.V2)
		}
	})
}
