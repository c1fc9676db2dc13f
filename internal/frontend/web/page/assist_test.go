package page_test

import "testing"

const (
	offered    = `($("#completion").hidden ? "" : [...document.querySelectorAll("#completions b")].map((b) => b.textContent).join())`
	underlined = `[...CSS.highlights.get("doubtful")].join()`
)

// settle waits until the board has answered all that the page has asked it.
func (v visitor) settle() {
	v.Helper()
	v.run(`import("./js/asking.js").then(({ask}) => ask({type: "read", game: "bug"})).then(() => {})`)
}

func TestNamesAreCompletedWithALineOfHelp(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil))
		v.openFiles("a.py", "from microbit import *\n")
		v.click("#editor")
		v.typeIn("disp")
		v.waitFor(offered + ` === "display"`)
		v.press("Tab")
		v.typeIn(".s")
		v.waitFor(offered + `.startsWith("s") && text("#completion-help")`)
		second := evaluate[string](v, offered+`.split(",")[1]`)
		v.press("ArrowDown")
		v.waitFor(`text("#" + $("#source").getAttribute("aria-activedescendant")).startsWith(%q)`, second+"(")
		v.press("Enter")
		v.waitForSource("from microbit import *\ndisplay." + second)

		v.typeIn("(Image.")
		v.waitFor(offered + `.includes("HAPPY")`)
		v.press("Escape")
		v.waitFor(`!` + offered + ` && document.activeElement.id === "source"`)
		v.typeIn("YE")
		v.waitFor(offered + ` === "YES"`)
		v.click("#completions div")
		v.typeIn(")\nsleep")
		v.waitFor(offered + ` === "sleep"`)
		v.press("Enter") // a whole name needs no completing
		v.typeIn("# disp")
		v.settle()
		v.waitFor(`$("#source").value.endsWith("(Image.YES)\nsleep\n# disp") && !` + offered)

		v.openFiles("a.go", "package a\nimport \"bitcade/microbit\"\nfunc Play(b *microbit.Board) {\n\tb.Display.Se")
		v.click("#editor")
		v.press("Ctrl+ ")
		v.waitFor(offered + `.includes("SetPixel") && text("#completion-help")`)
	})
}

func TestMistakesAreShownOnceTheirLineIsFinished(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil))
		v.openFiles("a.py", "from microbit import *\nslep(1)\n")
		v.waitFor(underlined + ` === "slep" && text("#gutter .doubtful") === "2" && text("#findings").includes("sleep")`)
		v.click("#findings button")
		v.write("sleep")
		v.press("Ctrl+End")
		v.waitFor(`!text("#findings") && !$(".doubtful")`)

		for _, unfinished := range []string{"whi", "le True:\n", "x = [1,\n", "2]\n", "print(y"} {
			v.typeIn(unfinished)
			v.settle()
			if found := evaluate[string](v, `text("#findings")`); found != "" {
				t.Errorf("after %q: %s", unfinished, found)
			}
		}
		v.typeIn(")\n")
		v.waitFor(underlined + ` === "y" && text("#findings").startsWith("Line 6") && text("#spoken").startsWith("Line 6")`)

		v.press("Ctrl+Home", "Enter")
		v.waitFor(`text("#findings").startsWith("Line 7")`)
		v.press("ArrowUp")
		v.typeIn("y = 1 ") // which mends another line
		v.waitFor(`!text("#findings")`)
		v.typeIn("+")
		v.press("ArrowDown")
		v.waitFor(`text("#findings").startsWith("Line 1")`)
	})
}

func TestFindingsAreForTheBoardAndForGoToo(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.openFiles("main.py", "import helper", "helper.py", "from microbit import *\ndef later():\n    return microphone.sound_level()")
	v.waitFor(`/helper.py line 3.*V[12]/.test(text("#findings"))`)
	v.click("#findings button")
	v.waitFor(underlined + ` === "microphone"`)

	v.openFiles("b.py", "print(one)\nprint(two)")
	v.waitFor(`text("#problems").includes("one") && /^Line 2: two[^:]*$/.test(text("#findings"))`)

	v.openFiles("a.go", "package a\nimport \"bitcade/microbit\"\nfunc Play(b *microbit.Board) {\n\tb.Sleep(1)\n}")
	v.click("#editor")
	v.press("ArrowUp", "End")
	v.typeIn("\nb.Slep(1)\n")
	v.waitFor(`text("#findings").startsWith("Line 5")`)
}
