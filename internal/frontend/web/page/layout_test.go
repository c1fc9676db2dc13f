package page_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func touchScreen(width, height int64) chromedp.Action[chromedp.Void] {
	return chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch)
}

// waitInView waits until all that a selector finds is whole on the screen, and under nothing else.
func (v visitor) waitInView(selector string) {
	v.Helper()
	v.waitFor(`$(%[1]q) && [...document.querySelectorAll(%[1]q)].every((part) => {
		const { left, top, right, bottom } = part.getBoundingClientRect();
		return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight &&
			part.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
	})`, selector)
}

func TestTheRulesTheBoardAndThePadsAreInView(t *testing.T) {
	t.Parallel()
	url := server(t, nil)
	for _, c := range []struct {
		query                     string
		width, height, leastBoard int64
	}{
		{"?game=bug", 390, 664, 300},
		{"?game=bug", 360, 560, 250},
		{"?game=clicker", 360, 560, 250},
		{"?game=bug", 667, 331, 200},
		{"?game=bug&embed", 480, 300, 200},
		{"?game=clicker&embed", 480, 300, 200},
		{"?game=bug&embed", 400, 560, 300},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			v := visit(t, url+c.query, touchScreen(c.width, c.height))
			v.waitInView("#how-to, #board, .pad")
			v.waitFor(`$("#board").getBoundingClientRect().width >= %d && document.documentElement.scrollWidth <= %d`, c.leastBoard, c.width)
		})
	}
}

func TestTheBigViewHasEveryPadForAMouse(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=bug&seed=1")
	v.choose("#speed", "0.25")
	v.click("#big")
	v.waitFor(`!$(".top").checkVisibility()`)
	v.waitInView("#how-to, #board, .pad")
	v.press("r")
	v.waitForFrame(`^.{14}3`)
	v.click("#shake")
	v.waitForFrame(`^.{8}3`)
}
