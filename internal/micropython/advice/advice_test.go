package advice

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// raised is a message such as "NameError: …", from the last line of the source.
func raised(source, message string) (sim.Exception, []userfile.File) {
	x := sim.Exception{Stack: []sim.Call{{File: "main.py", Line: strings.Count(source, "\n") + 1}}}
	x.Type, x.Message, _ = strings.Cut(message, ": ")
	return x, []userfile.File{{Name: "main.py", Data: []byte(source)}}
}

// check wants the general advice where want is empty.
func check(t *testing.T, source, message, want string) {
	t.Helper()
	x, files := raised(source, message)
	if got := Explain(x, model.V1, files); !strings.Contains(got, want) || want == "" && got != general(x, model.V1) {
		t.Errorf("%q with %q gives %q, want %q", source, message, got, want)
	}
}

const syntaxError = "SyntaxError: invalid syntax"

func TestSyntax(t *testing.T) {
	for source, want := range map[string]string{
		"while True\n    pass":               "Line 1 needs a colon",
		"if a[1:]\n    pass":                 "Line 1 needs a colon",
		"if a:\n  b\nelse\n  c":              "Line 3 needs a colon",
		"'''a\nb'''\ndef f(x)  # :\n  pass":  "Line 3 needs a colon",
		"while True:\n\n# a\nshow()":         "Line 1 ends in a colon",
		"while True:":                        "Line 1 ends in a colon",
		"if x = 1:\n  pass":                  "Line 1 has = in a condition",
		"if x => 1:\n  pass":                 "Line 1 has => or =<",
		"if a:\n  b\nelse if c:\n  d":        "Line 3 gives `else` a condition",
		"if a:\n  b\nelse c > 1:\n  d":       "Line 3 gives `else` a condition",
		"While True:\n  pass":                "Line 1 starts with a capital",
		"From microbit import *":             "Line 1 starts with a capital",
		"x = 1\nprint(str(x)\ny = 2":         "Line 2 opens a bracket",
		"print(1))":                          "Line 1 closes a bracket",
		"print('it's')":                      "Line 1 has a quote",
		`print "hi"`:                         "needs brackets",
		`print(f"{x}")`:                      "f-string",
		"if a && b:\n  pass":                 "`and` and `or`",
		"x++":                                "`+= 1`",
		"// hello":                           "starts with #",
		"print(“hi”)":                        "Line 1 has a curly quote",
		"import\u00A0os\n\n# x\nif 1: x = 0": "Line 1 has a no-break",
	} {
		check(t, source, syntaxError, want)
	}
}

func TestValidCodeIsNeverBlamed(t *testing.T) {
	sources := []string{
		"if f(a=1) == 2 and b >= 1: x = 3\nelif a != b: pass\nelse : y = {1: 2}",
		"if a and \\\nb:\n\tpass",
		"x = [i\nfor i in y\nif i]",
		"x = (a\n// b)",
		`print("“ \" ' # f'' && (", 'if') # it's`,
		"def f():\n    '''it's\nif x\n'''\n    return 1",
		"If = 1\nformat = 2\nif_x = elsewhere = 3\nx = 1 if a else 2\nif'a' in b: pass",
		"while True:\r\n    pass\r\n",
	}
	paths, _ := filepath.Glob("../../../testdata/programs/*.py")
	examples, _ := filepath.Glob("/usr/share/doc/firmware-microbit-micropython*/examples/*.py")
	for _, path := range append(paths, examples...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(data))
	}
	for _, source := range sources {
		check(t, source, syntaxError, "")
	}
}

func TestNames(t *testing.T) {
	const start = "from microbit import *\n"
	unknown := func(name string) string { return "NameError: name '" + name + "' isn't defined" }
	noMember := func(name string) string { return "AttributeError: 'T' object has no attribute '" + name + "'" }
	noModule := func(name string) string { return "ImportError: no module named '" + name + "'" }
	for _, c := range []struct{ source, message, want string }{
		{"while true: pass", unknown("true"), "Did you mean True?"},
		{start + "dispaly.show(1)", unknown("dispaly"), "Did you mean display?"},
		{"score = 0\nprint(Score)", unknown("Score"), "Did you mean score?"},
		{"x = 0\nprint(y)", unknown("y"), ""},
		{"print(time)", unknown("time"), ""},
		{"print(choice)", unknown("choice"), ""},
		{"print(lives)\nlives = 3", unknown("lives"), "lives has no value yet"},
		{"import microbit\ndisplay.show(1)", unknown("display"), "from microbit import *"},
		{start + "music.stop()", unknown("music"), "Add `import music`"},
		{start + "randint(0, 4)", unknown("randint"), "write random.randint"},
		{start + "microphone.sound_level()", unknown("microphone"), "Only a micro:bit V2"},
		{"basic.forever(f)", unknown("basic"), "MakeCode"},
		{"input.on_gesture(1, f)", noMember("on_gesture"), "MakeCode"},
		{start + "display.show(Image.heart)", noMember("heart"), "Did you mean Image.HEART?"},
		{start + "button_b.ispressed()", noMember("ispressed"), "Did you mean button_b.is_pressed?"},
		{start + "pin5.is_touched()", noMember("is_touched"), ""},
		{start + "display.show(Image.DRAGON)", noMember("DRAGON"), ""},
		{"from Microbit import *", noModule("Microbit"), "Did you mean microbit?"},
		{"import log", noModule("log"), "Only a micro:bit V2"},
		{"import turtle", noModule("turtle"), ""},
		{"int('x')", "ValueError: invalid syntax for integer with base 10", "not a number"},
	} {
		check(t, c.source, c.message, c.want)
	}
}

func TestNeedsV2(t *testing.T) {
	for _, c := range []struct {
		source, message string
		want            bool
	}{
		{"speaker.on()", "NameError: name 'speaker' is not defined", true},
		{"speakers.on()", "NameError: name 'speakers' is not defined", false},
		{"from microbit import pin_logo", "ImportError: cannot import name pin_logo", true},
		{"Image.SCISSORS", "AttributeError: type object 'MicroBitImage' has no attribute 'SCISSORS'", true},
		{"d['log']", "KeyError: name 'log'", false},
		{"f()", "RuntimeError: maximum recursion depth exceeded", true},
		{"if (n := 1): pass", syntaxError, true},
		{"x = 1\nn = 30_000", syntaxError, true},
		{"n: int = 0", syntaxError, true},
		{"if n1_2 ':=' # 1_0", syntaxError, false},
	} {
		if got := NeedsV2(raised(c.source, c.message)); got != c.want {
			t.Errorf("%q with %q gives %v", c.source, c.message, got)
		}
	}
}
