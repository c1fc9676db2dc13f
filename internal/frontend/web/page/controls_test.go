package page_test

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var phone = touchScreen(360, 740)

func TestTwoFingersOnAPhone(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil)+"?game=bug&seed=1", phone)
		v.choose("#speed", "0.25")
		v.press("r")
		v.waitForFrame(`^.{14}3`)
		v.touch(`.switch[data-button=a] .cap`, `.switch[data-button=b] .cap`)
		v.waitForFrame(`^.{20}3`)
		v.waitFor(`document.querySelectorAll(".switch.down").length === 2`)
		v.touch()
		v.waitFor(`!$(".down")`)
		v.touch(`.pad[data-button=a]`)
		v.touch()
		v.waitForFrame(`^.{19}3`)
		v.waitFor(`document.documentElement.scrollWidth <= 360 && $(".pads").getBoundingClientRect().bottom <= innerHeight`)

		top := evaluate[float64](v, `$("#board").getBoundingClientRect().top + scrollY`)
		v.press(",")
		v.waitForText("#badge", "Rewound")
		v.waitFor(`$("#board").getBoundingClientRect().top + scrollY === %v`, top) // the badge has found room
	})
}

func TestAHeldButtonIsLetGoWhereverTheMouseIs(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=clicker")
	x, y := v.centre(`.switch[data-button=a] .cap`)
	v.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft))
	v.waitForPoints(1)
	v.press("a") // a second finger on a button that is down does nothing
	v.waitFor(`$(".switch.down")`)
	v.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, 1, 1, chromedp.ButtonLeft))
	v.waitFor(`!$(".down")`)
	v.earn(1, 2)

	v.key(input.DispatchKeyEventTypeKeyDown, "b")
	v.waitFor(`$(".switch.down")`)
	v.run(`dispatchEvent(new Event("blur"))`)
	v.waitFor(`!$(".down")`)
}

func TestSpaceIsTheGamesAfterAClickOnAnyButton(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=clicker")
	for points, buttons := range [][]string{{"#theme"}, {"#show-sensors"}, {"#show-help", "#help [data-close]"}} {
		v.waitForPoints(points)
		for _, button := range buttons {
			v.click(button)
		}
		v.press(" ")
	}
	v.waitForPoints(3)
	v.waitFor(`!$("#help").open`)
}

func TestASecondFingerTapsWhileAIsHeld(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=bug&seed=1", phone)
	v.choose("#speed", "0.25")
	v.press("r")
	v.waitForFrame(`^.{14}3`)
	const a = `.pad[data-button=a]`
	v.touch(a)
	v.waitForFrame(`^.{13}3`)
	v.tapWhileHolding(a, "#shake")
	v.waitForFrame(`^.{7}3`)
	v.tapWhileHolding(a, "#pause")
	v.waitForText("#badge", "Paused")
	v.waitFor(`$(%q).matches(".down")`, a)
}

func TestNoControlKeepsTheGamesKeys(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t))+"?game=clicker&board=v1")
	const settings = `[...document.querySelectorAll("select, #sensors input")].map((control) => control.value).join()`
	points := 0
	for _, c := range []struct{ panel, control, key string }{
		{"#show-console", "#board-choice", "Escape"},
		{"#show-console", "#speed", "Escape"},
		{"#show-console", "#line", "Escape"},
		{"#show-console", "#serial", "Shift"},
		{"#show-sensors", "[name=light]", "Shift"},
	} {
		v.waitFor(`$("#timeline").max > 1000`)
		v.click(c.panel)
		v.click(c.control)
		v.press(c.key)
		before := evaluate[string](v, settings)
		v.press("ArrowRight", "b", "ArrowLeft")
		points++
		v.waitForPoints(points)
		if after := evaluate[string](v, settings); after != before {
			t.Errorf("after %s, the keys changed %s to %s", c.control, before, after)
		}
	}

	v.run(`$("#timeline").focus()`)
	v.press("Tab", "ArrowLeft") // a list that Tab has reached keeps only up and down
	v.waitForPoints(points + 1)
	v.press("ArrowDown")
	v.waitFor(`$("#speed").value === "2"`)
}

func TestAFrameHasNoKeysForControlsThatItHides(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=clicker&embed")
	v.press("+", "+", "=", ".", ",", "f")
	v.earn(0, 1)
	v.waitFor(`$("#speed").value === "1" && !text("#badge")`)
}

func TestEverythingIsNamedAndInReachOfTheKeyboard(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=clicker")
	v.earn(0, 1)
	v.waitFor(`$("#board").ariaLabel.startsWith("Points: 1. Level 1: 0.")`)
	const controls = `[...document.querySelectorAll("button, select, input, textarea")].filter((c) => c.checkVisibility() && !c.disabled)`
	if nameless := evaluate[[]string](v, controls+`.filter((c) => !c.ariaLabel && !c.textContent.trim()).map((c) => c.outerHTML)`); len(nameless) > 0 {
		t.Errorf("no name: %q", nameless)
	}
	v.run(`(window.reached = new Set(), addEventListener("focusin", (event) => reached.add(event.target)))`)
	v.press(slices.Repeat([]string{"Tab"}, evaluate[int](v, controls+`.length`)+5)...)
	if missed := evaluate[[]string](v, controls+`.filter((c) => !reached.has(c)).map((c) => c.outerHTML)`); len(missed) > 0 {
		t.Errorf("Tab never reaches %q", missed)
	}
	v.run(`$(".pad[data-button=a]").focus()`)
	v.press("Enter", " ")
	v.run(`$(".pad[data-button=a]").click()`) // as a screen reader does
	v.waitForPoints(4)
}

func TestTheKeysGoFromTheEditorToTheBoardAndBack(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.drop("count.py", []byte("pass"))
	v.waitForText("#title", "count.py")
	v.rewrite("from microbit import *\nwhile True:\n    if button_a.was_pressed():\n        print('pressed')\n    display.show(Image.YES)\n")
	v.press("Ctrl+Enter")
	v.waitForFrame(`^00000:00009`)
	v.press("Escape", "a")
	v.waitForText("#serial", "pressed")
	v.press("Tab")
	v.write("# back")
	v.waitFor(`$("#source").value.endsWith("\n# back")`)
	v.press("Escape", "Tab", "Tab")
	v.waitFor(`document.activeElement.id === "revert"`)

	v.do(phone)
	v.click("#run")
	v.waitFor(`document.activeElement.id === "stage" && $("#board").getBoundingClientRect().top >= 0`)
}
