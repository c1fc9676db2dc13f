package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// typeIn types a character at a time.
func (v visitor) typeIn(text string) {
	v.Helper()
	for _, c := range text {
		if c == '\n' {
			v.press("Enter")
			continue
		}
		call(v, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: string(c), Text: string(c)})
		v.key(input.DispatchKeyEventTypeKeyUp, string(c))
	}
}

// openFiles opens files of names and texts in turn, and waits for the first one's text.
func (v visitor) openFiles(pairs ...string) {
	v.Helper()
	var paths []string
	for pair := range slices.Chunk(pairs, 2) {
		paths = append(paths, v.save(pair[0], []byte(pair[1])))
	}
	v.do(chromedp.SetUploadFiles(chromedp.CSS("#file-input"), paths))
	v.waitForSource(pairs[1])
}

func (v visitor) waitForSource(text string) {
	v.Helper()
	v.waitFor(`$("#source").value === %q`, text)
}

func (v visitor) turnToFile(number int) {
	v.Helper()
	v.click(fmt.Sprintf("#source-tabs button:nth-child(%d)", number))
}

// setSelected puts a text in the editor, where « and » are the ends of the selection, or | is the caret.
func (v visitor) setSelected(marked string) {
	v.Helper()
	before, rest, _ := strings.Cut(strings.Replace(marked, "|", "«»", 1), "«")
	inside, after, _ := strings.Cut(rest, "»")
	v.rewrite(before + inside + after)
	v.run(`$("#source").setSelectionRange(%d, %d)`, len(before), len(before+inside))
}

func (v visitor) selected() string {
	v.Helper()
	return evaluate[string](v, `(({value: v, selectionStart: s, selectionEnd: e}) =>
		(v.slice(0, s) + "«" + v.slice(s, e) + "»" + v.slice(e)).replace("«»", "|"))($("#source"))`)
}

func TestTheKeysOfACodeEditor(t *testing.T) {
	t.Parallel()
	type step struct{ before, keys, typed, after string }
	v := visit(t, server(t, nil))
	for name, steps := range map[string][]step{
		"a.py": {
			{"if a:  # why|", "Enter", "", "if a:  # why\n    |"},
			{"  x = 1  # so:|", "Enter", "", "  x = 1  # so:\n  |"},
			{"def f():\n    return 1|", "Enter", "", "def f():\n    return 1\n|"},
			{"if a:\n\tif b:|", "Enter", "", "if a:\n\tif b:\n\t\t|"},
			{"        |x", "Backspace", "", "    |x"},
			{"      |x", "Backspace", "", "    |x"},
			{"    x  |", "Backspace", "", "    x |"},
			{"  |x", "Tab", "", "    |x"},
			{"a\n|        x", "Shift+Tab", "", "a\n|    x"},
			{"    x = |1", "Shift+Tab", "", "x = |1"},
			{"«a\n\nb\n»c", "Tab", "", "«    a\n\n    b\n»c"},
			{"    a«a\n  b»b", "Shift+Tab", "", "a«a\nb»b"},
			{"    a|", "Ctrl+/", "", "    # a|"},
			{"«  if a:\n\n    # b»", "Ctrl+/", "", "«  # if a:\n\n  #   # b»"},
			{"«  # a\n  #b»", "Ctrl+/", "", "«  a\n  b»"},
			{"if a:|", "", "\nb\nelse:\nc", "if a:\n    b\nelse:\n    c|"},
			{"if a:\n    if b: c|", "", "\nelse:", "if a:\n    if b: c\n    else:|"},
			{"if a:\n    if b:|", "", "\nreturn\nelif c:", "if a:\n    if b:\n        return\n    elif c:|"},
		},
		"a.go": {
			{"func f() {|", "", "\nif a {\nb()\n}\n}", "func f() {\n\tif a {\n\t\tb()\n\t}\n}|"},
			{"\ta|", "Ctrl+/ Tab", "", "\t// a\t|"},
		},
	} {
		v.openFiles(name, "// "+name)
		for _, s := range steps {
			v.setSelected(s.before)
			v.press(strings.Fields(s.keys)...)
			v.typeIn(s.typed)
			if got := v.selected(); got != s.after {
				t.Errorf("%q, then %s%q: got %q, want %q", s.before, s.keys, s.typed, got, s.after)
			}
		}
	}
}

func TestAStringOfSeveralLinesHasOneColour(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("a.py", "'''if\nit's # while\n''' # \"\"\"\nif")
	const coloured = `[...document.querySelectorAll("#painted span")].map((s) => s.className + " " + s.textContent).join()`
	v.waitFor(coloured+` === %q`, `string '''if,string it's # while,string ''',comment # """,keyword if`)
}

func TestUndoBelongsToAFile(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("main.py", "import helper", "helper.py", "x = 1")
	v.setSelected("import «helper»")
	v.press("Backspace")
	v.turnToFile(2)
	v.click("#editor")
	v.press("Ctrl+z")
	v.typeIn("23\ny")
	v.press("Ctrl+z", "Ctrl+z")
	v.waitForSource("x = 123")
	v.press("Ctrl+Shift+z", "Ctrl+y")
	v.waitForSource("x = 123\ny")
	v.turnToFile(1)
	v.click("#editor")
	v.press("Ctrl+z")
	v.waitForSource("import helper")

	v.typeIn("typed")
	v.openFiles("other.py", "pass")
	v.click("#editor")
	v.press("Ctrl+z")
	v.waitForSource("pass")
}

func TestAMarkMovesWithItsLineAndTypingStaysInItsFile(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.openFiles("main.py", "import helper\ninput()\nprint(wrong)\n", "helper.py", "print('ready')\n")
	v.waitForText("#serial", "ready")
	v.turnToFile(2)
	v.click("#editor")
	v.typeIn("# a")
	v.run(`import("./js/link.js").then(({send}) => send({type: "type", text: "\r"}))`)
	v.waitForText("#problems", "NameError")
	v.typeIn("b")
	v.waitForSource("print('ready')\n# ab")

	v.click("#problems .what")
	v.waitForMark("3", "wrong")
	v.press("Ctrl+Home", "Enter", "Enter", "Ctrl+End")
	v.typeIn("# below")
	v.turnToFile(2)
	v.turnToFile(1)
	v.waitForMark("5", "wrong")
	v.click("#problems .what")
	v.press("Tab")
	v.waitFor(`$("#source").value.includes("(wrong)    \n") && !$(".wrong")`)
	v.press("Ctrl+z")
	v.waitForMark("5", "wrong")
}

func TestAPasteThatIsFarTooLongIsRefused(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("a.py", "pass")
	v.rewrite(strings.Repeat("x", 200_001))
	v.waitForToast("too long")
	v.waitForSource("pass")
}

func TestAnEditThatWasNeverRunDoesNotRun(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t))+"?game=clicker")
	v.earn(0, 2)
	v.waitForSaved("row0", 2)
	v.click("#editor")
	v.write("aab")
	v.reload()
	v.earn(2, 3)
	v.waitFor(`$("#source").value.includes("aab") && $("#edited").hidden`)

	v.click("#run")
	v.waitFor(`$("#edited").checkVisibility()`)
	v.reload()
	v.waitFor(`$("#edited").checkVisibility()`)
	v.click("#revert")
	v.waitForPoints(3)
	v.waitFor(`$("#edited").hidden`)
}

func TestTheMemoryInUseIsShownWithoutItsGarbage(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.waitFor(`$("#heap").hidden`) // a game that runs as Go has none
	v.openFiles("a.py", "from microbit import *\nkept = []\nwhile True:\n    'garbage' * 9\n    sleep(1)\n"+
		"    if button_a.was_pressed():\n        kept.append(bytearray(5120))")
	v.waitFor(`/^0\.\d of 9\.8 KB$/.test(text("#heap-figure")) && $("#timeline").max > 1000`)
	v.press("a")
	v.waitFor(`/^5\.\d of/.test(text("#heap-figure")) && $("#heap-meter").value > 0.5`)
	v.press("a")
	v.waitFor(`text("#problems").includes("MemoryError") && $("#heap").hidden`)
}

func TestALongFileIsPaintedWhereverItIsLookedAt(t *testing.T) {
	t.Parallel()
	var source strings.Builder
	for line := 1; line < 900; line++ {
		fmt.Fprintf(&source, "#%d\n", line)
	}
	v := visit(t, server(t, v1Firmware(t)))
	v.openFiles("long.py", source.String()+"wrong #900")
	// The row at the top of the view, its number and the textarea's own line there all agree.
	const agrees = `(({top}) => {
		const [number, row] = ["#gutter", "#painted"].map((id) => [...$(id).children].find((e) => e.getBoundingClientRect().bottom > top + 10).textContent);
		return row.endsWith("#" + number) && Math.floor((top + 10 - $("#source").getBoundingClientRect().top - 8) / 21) + 1 === +number && +number;
	})($("#editor").getBoundingClientRect())`
	v.waitForMark("900", "wrong")
	v.waitFor(agrees + ` > 870`)
	v.run(`$("#editor").scrollTo(0, 21 * 400)`)
	v.waitFor(agrees + ` === 401`)
	v.click("#editor")
	v.press("Ctrl+Home")
	v.waitFor(agrees + ` === 1`)
	v.press("Ctrl+End")
	v.waitFor(agrees + ` > 870`)
	v.rewrite("#1")
	v.waitFor(agrees + ` === 1`)
}
