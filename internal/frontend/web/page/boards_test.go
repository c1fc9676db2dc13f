package page_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"bitcade/internal/frontend/web"
	"bitcade/internal/program"
)

// caller sends on A, and lights an LED for each packet that it gets.
const caller = `from microbit import *
import radio
radio.config(group=7)
radio.on()
heard = 0
print("ready")
while True:
    if button_a.was_pressed():
        radio.send("<b>hi</b>")
    message = radio.receive()
    if message:
        print("got", message)
        display.set_pixel(heard, 0, 9)
        heard += 1
    sleep(20)
`

func seat(number int) string { return fmt.Sprintf(`[data-seat="%d"]`, number) }

// waitForBoards takes their programs' names, with a star after the chosen one.
func (v visitor) waitForBoards(want string) {
	v.Helper()
	v.waitFor(`[...document.querySelectorAll(".seat .name")].map((name) => name.title + (name.ariaPressed === "true" ? "*" : "")).join(", ") === %q`, want)
}

func (v visitor) waitForHeard(board, packets int) {
	v.Helper()
	v.waitFor(`$(%q).dataset.frame.startsWith(%q)`, seat(board)+" .board", strings.Repeat("9", packets)+"0")
}

func (v visitor) waitForGroups(groups ...int) {
	v.Helper()
	for i, group := range groups {
		v.waitForText(seat(i+1)+" .state", fmt.Sprint("group ", group))
	}
}

func (v visitor) drag(selector string, right, down float64) {
	v.Helper()
	x, y := v.centre(selector)
	v.do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+right, y+down, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x+right, y+down, chromedp.ButtonLeft),
	)
}

func (v visitor) hand(packet string) {
	v.Helper()
	v.click("#packet")
	v.write(packet)
	v.press("Enter", "Escape")
}

func TestALoneBoardShowsItsRadioOnlyOnceItIsUsed(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	const radioThings = `["#show-radio", "#add-board", "#boards-bar", "#field"].filter((id) => $(id).checkVisibility()).join()`
	v.waitFor(radioThings + ` === ""`)
	v.openFiles("caller.py", caller)
	v.waitFor(radioThings + ` === "#show-radio,#add-board"`)
	v.click("#show-radio")
	v.press("a")
	v.waitFor(`text("#packets .what") === '"<b>hi</b>" on group 7' && !$("#packets b")`)
	v.hand("hello")
	v.waitForText("#serial", "got hello")
	v.click(`[data-program="game:bug"]`)
	v.waitFor(radioThings + ` === "" && $("#radio").hidden`)
}

func TestTwoBoardsTalkPartAndRewind(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, v1Firmware(t)))
		v.openFiles("caller.py", caller)
		v.click("#add-board")
		v.waitForBoards("caller.py*, caller.py")
		v.waitForGroups(7, 7)
		v.waitFor(`$("#no-rooms").checkVisibility() === %[1]t && $("#join").checkVisibility() !== %[1]t`, strings.HasSuffix(t.Name(), "static"))
		v.run(`new MutationObserver(() => (window.flown ??= $(".flight")?.textContent)).observe($("#sky"), {childList: true})`)
		v.press("a")
		v.waitForHeard(2, 1)
		v.waitFor(`window.flown === '"<b>hi</b>"' && text("#packets .fate") === "board 2 heard it at -42 dBm"`)
		v.press("ArrowLeft")
		v.waitForHeard(1, 1)

		v.drag(seat(2)+" .name", 400, 0)
		v.waitForText(seat(2)+" .state", "40 m from board 1")
		v.click(seat(2) + ` [data-button="a"] .cap`)
		v.waitForText("#missed", "Board 2 sent on group 7, but board 1 is too far away.")
		v.run(`$(%q).focus()`, seat(2)+" .name")
		v.press("ArrowLeft", "Escape")
		v.waitForText(seat(2)+" .state", "19 m from board 1")
		v.press("a")
		v.waitForHeard(2, 2)

		script := string(v.download("script", "caller-play.txt"))
		if !strings.HasPrefix(script, `# bitcade run "caller.py" "caller.py" --script`) || !strings.Contains(script, "on 2\n") || !strings.Contains(script, "move 4000 0") {
			t.Errorf("the script is:\n%s", script)
		}
		v.waitFor(`history.state.seats[1].x > 1000 && history.state.seats[1].x < 4000`)
		v.reload()
		v.waitForBoards("caller.py*, caller.py")
		v.waitForText(seat(2)+" .state", "19 m from board 1")

		v.waitForText("#serial", "ready")
		v.drag(seat(2)+" .name", -100, 0)
		v.waitForGroups(7, 7)
		v.press("a")
		v.waitForHeard(2, 1)
		v.choose("#timeline", "0")
		v.waitFor(`text(%q).includes("19 m") && !$("#packets li")`, seat(2)+" .state")
	})
}

func TestEachBoardHasItsOwnProgramAndABreakpointStopsAll(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.openFiles("caller.py", caller)
	v.inProjectMenu("#add-from-menu")
	v.click(seat(2) + " .name")
	v.waitForBoards("caller.py, caller.py*")
	v.openFiles("other.py", strings.Replace(caller, "group=7", "group=8", 1))
	v.waitForBoards("caller.py, other.py*")
	v.waitForGroups(7, 8)
	v.press("ArrowLeft")
	v.waitForText("#missed", "board 2 is on group 8")

	v.runText("while")
	v.waitFor(`$(%q).matches(".failed") && text(%q) === "group 7"`, seat(2), seat(1)+" .state")
	v.runText(caller + "# mended\n")
	v.waitForGroups(7, 7)
	v.clickMargin(12)
	v.run(`$("#stage").focus()`)
	v.press("ArrowLeft")
	v.waitForText("#scopes", "<b>hi</b>")
	v.waitForText("#badge", "Paused")
	stopped := evaluate[string](v, `text("#time")`)
	v.click(seat(1) + " .name")
	v.waitForSource(caller)
	v.waitFor(`text("#badge") === "Paused" && text("#time") === %q && $("#packets").children.length === 1`, stopped)

	v.waitFor(`text("#board-program").includes("Clicker")`)
	v.choose("#board-program", evaluate[string](v, `[...$("#board-program").options].find(({text}) => text.includes("Clicker")).value`))
	v.waitForBoards("clicker-deep*, other.py")
	v.click("#remove-board")
	v.waitFor(`text("#title") === "other.py" && $("#field").hidden && $("#scene > #board")`)
	v.reload()
	v.waitFor(`text("#title") === "other.py" && $("#field").hidden`)
}

func TestServedProgramsHaveABoardEachAndRunAgainWhenSaved(t *testing.T) {
	t.Parallel()
	var programs []*program.Program
	var path string
	for range 2 {
		path = t.TempDir() + "/main.py"
		if err := os.WriteFile(path, []byte(caller), 0o644); err != nil {
			t.Fatal(err)
		}
		p, err := program.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, p)
	}
	address, _ := serve(t, "127.0.0.1:0", web.Options{Programs: append(programs, programs[1]), Loss: 100, Firmware: v1Firmware(t)})
	v := visit(t, "http://"+address)
	v.waitForGroups(7, 7, 7)
	v.press("a")
	v.waitForText("#packets", "board 2 lost it by chance")
	v.check(os.WriteFile(path, []byte(strings.Replace(caller, "group=7", "group=9", 1)), 0o644))
	v.waitForGroups(7, 9, 9)
	v.click(`[data-program="game:bug"]`)
	v.waitFor(`$("#field").hidden`)
	v.reload()
	v.waitFor(`text("#title") === "Catch the Bug" && $("#field").hidden`)
	v.click(`[data-program="served"]`)
	v.waitForBoards("main.py*, main.py, main.py")
}

func TestTabsHearEachOtherOnlyOnceBothHaveJoinedARoom(t *testing.T) {
	t.Parallel()
	url := server(t, v1Firmware(t))
	one, other := visit(t, url), visit(t, url)
	join := func(v visitor, name string) {
		v.click("#room-name")
		v.write(name)
		v.press("Enter", "Escape")
	}
	for _, v := range []visitor{one, other} {
		v.openFiles("caller.py", caller)
		v.click("#show-radio")
	}
	join(one, "Class 7B")
	one.waitForText("#room-news", "class 7b, with nobody else yet")
	one.press("a")
	one.waitFor(`$("#packets").children.length === 1`)
	join(other, "class 7b")
	one.waitForText("#in-room", "class 7b · 2")
	one.press("a")
	other.waitForText("#serial", "got <b>hi</b>")
	other.waitFor(`$("#packets").children.length === 1 && text("#packets code") === '"<b>hi</b>"'`)

	other.reload()
	one.waitForText("#in-room", "class 7b · 1")
	other.waitFor(`$("#in-room").hidden && $("#room-name").value === "class 7b"`)
	one.click(`[data-program="game:bug"]`)
	one.waitForText("#title", "Catch the Bug")
	one.click("#join")
	one.waitFor(`$("#in-room").hidden && $("#show-radio").hidden && $("#radio").hidden`)
}
