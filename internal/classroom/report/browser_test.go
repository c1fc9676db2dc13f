package report

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"bitcade/internal/support/testenv"
)

// The page's own policy blocks any script but the one whose hash it names, so only a browser shows that it works.
func TestThePageInABrowser(t *testing.T) {
	chromium := testenv.Chromium(t)
	page := writePage(t)
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.NoSandbox, chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()

	holds := func(what, expression string) {
		t.Helper()
		if held, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("(($) => "+expression+")((s) => document.querySelector(s))")); !held {
			t.Errorf("not so: %s (%v)", what, err)
		}
	}

	must(t, chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.ToSlash(page)), chromedp.WaitReady(chromedp.CSS(".glance"))))
	holds("a stray's name is text", `$(".others").textContent.includes("<img src=x") && !$("img")`)
	holds("the commonest failure is named", `$(".commonest").textContent.includes("A and B together")`)

	// Only the failure's own play has these LEDs.
	holds("a pupil can be chosen", `!$("[href='#pupil-1']").click()`)
	must(t, chromedp.Do(ctx, chromedp.WaitReady(chromedp.CSS(".replay-leds .l3 + .l9")), chromedp.WaitReady(chromedp.CSS(".b.down"))))
	holds("the caption is text", `$(".replay-caption").textContent.includes("onerror=alert(1)>") && !$("img")`)
	holds("line 43 is marked", `$(".code").children[42] === $(".blamed")`)
	holds("line 43 is in view", `((line, box) => line.top >= box.top && line.bottom <= box.bottom)($(".blamed").getBoundingClientRect(), $(".listings").getBoundingClientRect())`)

	holds("one pupil prints alone", `dispatchEvent(new Event("beforeprint")) && $(".sheets").children.length === 1 && !$(".sheets").textContent.includes("Núñez")`)
	holds("the class can be chosen", `!$("[href='#class']").click()`)
	must(t, chromedp.Do(ctx, chromedp.WaitReady(chromedp.CSS(".glance"))))
	holds("the class prints as sheets", `dispatchEvent(new Event("beforeprint")) && $(".sheets").children.length === 2 && $(".sheet thead").textContent.includes("Núñez")`)
}
