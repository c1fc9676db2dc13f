package page_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"bitcade/internal/support/testenv"
)

const shadowing = `from microbit import *

score = 0

def catch(points):
    score = points + 1
    display.show(score)

while True:
    if button_a.was_pressed():
        catch(score)
    if score == 3:
        display.show(Image.HAPPY)
    sleep(50)
`

const offTheEdge = `from microbit import *

ship = Image("00000:00000:00900:09990:90909")
x = 2
while True:
    display.clear()
    display.set_pixel(x, 4, 9)
    if x < 5:
        x += 1
    sleep(50)
`

// debug opens files of names and texts in turn, with the debugger.
func (v visitor) debug(pairs ...string) {
	v.Helper()
	v.openFiles(pairs...)
	v.click("#debug")
}

func (v visitor) clickMargin(line int) {
	v.Helper()
	v.click(fmt.Sprintf("#gutter div:nth-child(%d)", line))
}

// waitForMarks waits until the lines with a class are those of a list such as "2 5".
func (v visitor) waitForMarks(class, lines string) {
	v.Helper()
	v.waitFor(`[...document.querySelectorAll("#gutter .%s")].map((row) => row.textContent).join(" ") === %q`, class, lines)
}

// waitForVariables takes them as in "score=0 | points=1*", with a * on what stands out.
func (v visitor) waitForVariables(want string) {
	v.Helper()
	v.waitFor(`[...document.querySelectorAll(".scope")].map((scope) => [...scope.querySelectorAll(".variable")].map((row) =>
		row.children[0].textContent + "=" + row.children[1].textContent + (row.matches(".changed") ? "*" : "")).join(" ")).join(" | ") === %q`, want)
}

// stepTo presses a key, and waits for the board to stop on a line.
func (v visitor) stepTo(key string, line int) {
	v.Helper()
	v.press(key)
	v.waitForMarks("stopped", fmt.Sprint(line))
}

func TestAPupilFindsAShadowedScore(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, v1Firmware(t)))
		v.debug("main.py", shadowing)
		v.waitForVariables("score=0")
		v.waitForMarks("unrun", "6 7 11 13")
		v.clickMargin(11)
		v.press("a")
		v.waitForText("#whereabouts", "Breakpoint at line 11")
		v.stepTo("e", 6)
		v.stepTo("n", 7)
		v.waitForVariables("score=0 | points=0 score=1*")
		v.waitForText(".scope:last-child .changed", "not the global one")
		v.waitForText("#spoken", "Paused at line 7, in catch: display.show(score). score is 1")
		v.click(".scope h3 button")
		v.waitForMarks("calling", "11")

		v.stepTo("u", 12)
		v.waitForVariables("score=0")
		v.waitForFrame(`^00900:09900`)
		v.waitForMarks("unrun", "13")
		v.stepTo("z", 7)
		v.waitForFrame(`^[0:]+$`)
		v.stepTo("x", 11)
		v.stepTo("n", 12)

		v.rewrite(strings.Replace(shadowing, "(points):\n", "(points):\n    global score\n", 1))
		v.waitForMarks("breakpoint", "12")
		v.clickMargin(12)
		v.click("#run")
		v.waitForMarks("unrun", "7 8 12 14")
		v.press("a")
		v.waitForVariables("score=1")
	})
}

func TestAnErrorStopsWhereItWasRaised(t *testing.T) {
	t.Parallel()
	const ship = "ship=Image('00000:00000:00900:09990:90909:')"
	v := visit(t, server(t, v1Firmware(t)))
	v.debug("main.py", offTheEdge)
	v.waitForText("#problems", "x was 5")
	v.switching(func() { v.click("#run") })
	v.waitFor(`$("#raised").checkVisibility()`)
	v.waitForText("#whereabouts", "Error at line 7")
	v.waitFor(`[...document.querySelectorAll(".variable .led")].map((led) => led.dataset.level).join("") === "0000000000009000999090909"`)
	v.click(`.variable[data-key="x"]`)
	v.waitForMarks("stopped", "9")
	v.waitForVariables(ship + " x=4*")

	v.press("p")
	v.waitFor(`$("#raised").checkVisibility()`)
	v.click("#play-on")
	v.waitFor(`text("#badge") === "Error" && /9/.test(frame)`)

	v.switching(func() { v.click("#run") })
	v.waitFor(`$("#raised").checkVisibility()`)
	v.click("#interrupt")
	v.waitFor(`/index out of bounds[^]*>>> $/.test(text("#serial"))`)
}

func TestBreakpointsFollowTheText(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.openFiles("main.py", shadowing)
	v.clickMargin(8) // which opens the debugger; neither it nor while True has any code
	v.waitForMarks("breakpoint", "10")
	v.waitForText("#whereabouts", "Breakpoint at line 10")

	v.run(`($("#source").focus(), $("#source").setSelectionRange(0, 0))`)
	v.write("lives = 3\n")
	v.waitForMarks("breakpoint", "11")
	v.waitForMarks("stopped", "11")
	v.waitForText("#whereabouts", "Breakpoint at line 11")
	v.waitForMarks("unrun", "")
	v.waitFor(`$("#outdated").checkVisibility()`)
	v.press("ArrowUp", "Ctrl+b")
	v.waitForMarks("breakpoint", "1 11")
	v.waitForMarks("idle", "1") // the board does not have that line

	v.press("Ctrl+Enter")
	v.waitForMarks("stopped", "1")
	v.waitForMarks("idle", "")
	v.press("Ctrl+b")
	v.waitForMarks("breakpoint", "11")
	v.reload()
	v.waitForText("#whereabouts", "Breakpoint at line 11")
	v.waitForVariables("lives=3 score=0")

	v.press("Ctrl+g", "p")
	v.waitForMarks("breakpoint", "")
	v.waitFor(`$("#timeline").max > 1000 && !$("#gutter .stopped, #gutter .unrun")`)
}

func TestSlowMotionWalksFromTheFirstLine(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.debug("main.py", "from microbit import *\ndisplay.set_pixel(0, 0, 9)\ndisplay.set_pixel(1, 0, 9)\nwhile True:\n    sleep(9)\n")
	v.stepTo("h", 1)
	v.run(`import("./js/link.js").then(({on}) => on("stack", ({state, scopes}) => state === "slow" &&
		(window.walked = (window.walked ?? "") + scopes[0].line + " " + $("#board").dataset.frame.slice(0, 2) + ",")))`)
	v.choose("#speed", "5")
	v.press("w")
	v.waitFor(`/2 00,3 90,4 99,5 99,4 99/.test(walked) && text("#badge") === "Slow motion"`)
	v.press("p")
	v.waitForText("#whereabouts", "Paused at line")
}

func TestAStopLeavesSomeoneWhoIsTypingInTheirFile(t *testing.T) {
	t.Parallel()
	const main = "import ship\nship.move('<b>')\n"
	v := visit(t, server(t, v1Firmware(t)))
	v.debug("main.py", main, "ship.py", "moves = 0\ndef move(by):\n    return by\n")
	v.turnToFile(2)
	v.clickMargin(3)
	v.turnToFile(1)
	v.run(`($("#source").focus(), $("#source").setSelectionRange(6, 6))`)
	v.press("Ctrl+Enter")
	v.waitForText("#whereabouts", "Breakpoint at ship.py line 3")
	v.waitForVariables(" | moves=0 | by='<b>'")
	v.waitForMarks("stopped", "")
	if got := v.selected(); got != main[:6]+"|"+main[6:] {
		t.Errorf("the editor has %q", got)
	}
	v.click(".scope:last-child h3 button")
	v.waitForMarks("stopped", "3")
	v.click(`.variable[data-key="moves"]`)
	v.waitForText("#whereabouts", "Paused at ship.py line 1")
}

func TestAGoGameIsDebuggedInItsOwnLines(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t))+"?game=bug&seed=1", chromedp.EmulateViewport(1366, 768))
	v.waitForText("#runtime", "Running as Go")
	v.click("#debug")
	v.waitForText("#runtime", "on a V1")
	v.waitForText("#scopes", "playerX")
	v.waitFor(`$("#gutter .running")`) // which is far down the file
	v.waitInView("#board, .pad, #run, #moves button")

	v.run(`($("#source").focus(), (at => $("#source").setSelectionRange(at, at))($("#source").value.indexOf("b.Sleep(10)")))`)
	v.press("Ctrl+b")
	v.waitFor(`text("#whereabouts").startsWith("Breakpoint") && text("#painted .stopped").includes("b.Sleep(10)")`)
	stopped := evaluate[string](v, `text("#gutter .stopped")`)
	v.click("#move-back")
	v.waitFor(`text("#whereabouts").startsWith("Paused") && text("#gutter .stopped") !== %q`, stopped)
	v.click("#move-into")
	v.waitForMarks("stopped", stopped)

	v.do(phone)
	v.click("#close-debugger")
	v.click("#debug")
	v.waitInView("#run, #moves button, #glimpse .preview, #play-on")
	v.waitFor(`[...document.querySelectorAll("#glimpse .led")].map((led) => led.dataset.level).join("") === frame.replaceAll(":", "")`)

	v.run(`(window.stale = true, location.replace("?game=bug&embed"))`) // with its breakpoint still kept
	v.waitForProgram()
	v.waitFor(`text("#runtime") === "Running as Go" && $("#debugger").hidden`)
}

func TestMakeCodeSaysThatItHasNoLinesAndStillRewinds(t *testing.T) {
	t.Parallel()
	hex, err := os.ReadFile(testenv.MakeCode(t, `basic.showIcon(IconNames.Heart)`))
	if err != nil {
		t.Fatal(err)
	}
	v := visit(t, server(t, nil))
	v.drop("heart.hex", hex)
	v.waitForFrame(`^09090:99999`)
	v.click("#debug")
	v.waitFor(`/MakeCode.*no lines|no lines.*MakeCode/.test(text("#whereabouts")) && !$("#moves").checkVisibility()`)
	v.fromPowerOn()
	v.waitForFrame(`^[0:]+$`)
}
