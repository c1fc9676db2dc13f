package check

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"bitcade/internal/micropython/api"
	"bitcade/internal/support/userfile"
)

func mainPy(source string) []userfile.File {
	return []userfile.File{{Name: "main.py", Data: []byte(source)}}
}

var wanted = regexp.MustCompile(`#! (.*)`)

// compare expects a problem on each line that has a comment such as "#! some of its words", and on no other.
func compare(t *testing.T, files []userfile.File) {
	t.Helper()
	problems := Distinct(files, api.V2, api.V1)
	for _, f := range files {
		for i, line := range strings.Split(string(f.Data), "\n") {
			got := ""
			for _, p := range problems {
				if p.File == f.Name && p.At.Line == i+1 {
					got += p.Message()
				}
			}
			if want := wanted.FindStringSubmatch(line); want == nil && got != "" || want != nil && !strings.Contains(got, want[1]) {
				t.Errorf("%s line %d, %q, gives %q", f.Name, i+1, line, got)
			}
		}
	}
}

// Each file of an archive is a program of its own, except that those of modules.txtar are one.
func TestProblems(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var files []userfile.File
		for _, f := range archive.Files {
			files = append(files, userfile.File{Name: f.Name, Data: f.Data})
		}
		if filepath.Base(path) == "modules.txtar" {
			compare(t, files)
			continue
		}
		for _, f := range files {
			compare(t, []userfile.File{f})
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for source, want := range map[string]string{
		"while True\n    pass":                    "Line 1 needs a colon",
		"if a[1:]\n    pass":                      "Line 1 needs a colon",
		"if a:\n  b\nelse\n  c":                   "Line 3 needs a colon",
		"'''a\nb'''\ndef f(x)  # :\n  pass":       "Line 3 needs a colon",
		"while True\r\n    pass\r\n":              "Line 1 needs a colon",
		"if a then\n  b":                          "Line 1 ends in `then`",
		"while a;\n  b":                           "Line 1 ends in `;`",
		"if (a) {\n  b\n}":                        "Line 1 ends in {",
		"if a >\n  b":                             "Line 1 ends before Python expects",
		"while True:\n\n# a\nshow()":              "Line 1 ends in a colon",
		"while True:":                             "Line 1 ends in a colon",
		"if x = 1:\n  pass":                       "Line 1 has = in a condition",
		"if x = 1 and y = 2\n  pass":              "Line 1 has = in a condition",
		"if x => 1:\n  pass":                      "Line 1 has =>",
		"if x =! 1:\n  pass":                      "Line 1 has =!",
		"if x > = 1:\n  pass":                     "Line 1 has a space in the middle of >=",
		"if a:\n  b\nelse if c:\n  d":             "Line 3 has `else if`",
		"if a:\n  b\nelse c > 1:\n  d":            "Line 3 gives `else` a condition",
		"if a:\n  b\nelseif c:\n  d":              "Did you mean `elif`?",
		"if a:\n  b\n  else:\n  d":                "Line 3 has an `else` that belongs to no `if`",
		"While True:\n  pass":                     "Line 1 has a capital in `While`",
		"if a AND b:\n  pass":                     "Line 1 has a capital in `AND`",
		"From microbit import *":                  "Line 1 has a capital in `From`",
		"whlie True:\n  pass":                     "Did you mean `while`?",
		"let x = 1":                               "`let`, which Python does not need",
		"class = 1":                               "Python's own words",
		"def f:\n  pass":                          "needs brackets after the function's name",
		"x = 1\nprint(str(x)\ny = 2":              "Line 2 opens a bracket",
		"print(1))":                               "Line 1 closes a bracket",
		"x = [\nf(1,\n]":                          "Line 3 has ] where the last bracket that is open is the ( on line 2",
		"print('it's £5')":                        "Line 1 has a quote that is never closed",
		"'''a\nit's b\nx = 1\n'''b'''":            "Line 4 has three quotes in a row",
		`print "hi"`:                              "needs brackets",
		`print(f"{x}")`:                           "f-string",
		"if a && b:\n  pass":                      "`and`",
		"if !a:\n  pass":                          "`not`",
		"x++":                                     "`+= 1`",
		"// what?":                                "starts with #",
		"x = 1 + \\ \n2":                          "Line 1 has a backslash",
		"print(“hi there”)":                       `Line 1 has a curly quote “, which Python cannot take. Type " instead.`,
		"print(“hi”)":                             "Line 1 has a curly quote",
		`print("hi”)`:                             "Line 1 has a curly quote ”",
		"x = 1\nif x ≥ 5: pass":                   "Line 2 has the sign ≥, which Python cannot take. Type >= instead.",
		"x = 1\nif x≤5: pass":                     "Line 2 has the sign ≤",
		"print（1）":                                "Line 1 has the wide sign （, which Python cannot take. Type ( instead.",
		"x = 90°":                                 "Line 1 has the character °",
		"x = $y":                                  "Line 1 has the character $",
		"x = 1\x07":                               "Line 1 has an invisible character (U+0007)",
		"❤ = 1\nif ❤ = 1: pass":                   "Line 2 has = in a condition",
		"import\u00A0os":                          "Line 1 has a no-break",
		"if 1:\n\u00A0\u00A0x = 0":                "Line 2 has a no-break",
		"if 1:\n    a\n\tb":                       "Line 3 is indented with a tab",
		"if 1:\n\ta\n    b":                       "Line 2 is indented with a tab",
		"if 1:\n\tif 2:\n        a":               "Line 2 is indented with a tab",
		"if 1:\n\ta\n\t\tb":                       "Line 3 starts further right than line 2",
		"if 1:\n    a\n  b":                       "Line 3 does not line up",
		"x = [1 2]":                               "Line 1 cannot be read from `2` on",
		"print('“' 1) # ’":                        "Line 1 cannot be read from `1` on",
		"x: int = 1":                              "only a micro:bit V2 knows",
		"n := 1":                                  "Line 1 cannot be read from `:=` on",
		"basic.forever(function () {\n})":         "MakeCode's JavaScript",
		"s: game.LedSprite = None\nled.plot(1,1)": "MakeCode's Python",
	} {
		if problems := Distinct(mainPy(source), api.V2, api.V1); len(problems) == 0 || !strings.Contains(problems[0].Message(), want) {
			t.Errorf("%q gives %+v, want %q", source, problems, want)
		}
	}
}

func TestExamplesRaiseNoAlarm(t *testing.T) {
	ours, _ := filepath.Glob("../../../testdata/programs/*.py")
	debians, _ := filepath.Glob("/usr/share/doc/firmware-microbit-micropython*/examples/*.py")
	for _, path := range append(ours, debians...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if problems := All(mainPy(string(data)), api.V2); len(problems) > 0 {
			t.Errorf("%s has %+v", path, problems)
		}
	}
}

func TestModulesThatAllImportEachOther(t *testing.T) {
	var files []userfile.File
	source := ""
	for letter := 'a'; letter <= 'z'; letter++ {
		source += "from " + string(letter) + " import *\n"
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		files = append(files, userfile.File{Name: string(letter) + ".py", Data: []byte(source + "print(missing)")})
	}
	if problems := All(files, api.V2); len(problems) != len(files) {
		t.Errorf("got %d problems", len(problems))
	}
}

// To compare the two halves of one of these, item by item, would take minutes.
func TestOutlandishPartsArePassedOver(t *testing.T) {
	numbered := func(pattern string, times int) string {
		var text strings.Builder
		for n := range times {
			text.WriteString(strings.ReplaceAll(pattern, "N", strconv.Itoa(n)))
		}
		return text.String()
	}
	for source, want := range map[string]int{
		"def f(" + numbered("aN=1,", 12000) + "): pass\n" + numbered("f()\n", 30000):                   0,
		"print(x)\n" + numbered("for i in ():x=1\n", 15000):                                            0,
		"try:\n" + numbered(" uN\n", 20000) + "except (" + numbered("Error,", 15000) + "NameError): 0": mostProblems,
	} {
		if got := len(All(mainPy(source), api.V2)); got != want {
			t.Errorf("%.20q gives %d problems, want %d", source, got, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			f.Add(wanted.ReplaceAllString(string(file.Data), ""), uint16(len(file.Data)/2))
		}
	}
	f.Fuzz(func(t *testing.T, source string, caret uint16) {
		for _, p := range Distinct(mainPy(source), api.V2, api.V1) {
			if p.At.Line < 1 || p.Message() == "" {
				t.Errorf("got %+v", p)
			}
		}
		Complete(mainPy(source), "main.py", min(int(caret), len(source)), api.V2)
	})
}
