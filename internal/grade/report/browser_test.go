package report

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"bitcade/internal/testenv"
)

// The page's own policy blocks any script but the one whose hash it names, so only a browser shows that it works.
func TestReplayInABrowser(t *testing.T) {
	chromium := testenv.Program(t, "chromium", "chromium")
	page := writePage(t, sample(t))
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.NoSandbox, chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()

	var caption string
	must(t, chromedp.Run(ctx,
		chromedp.Navigate("file://"+filepath.ToSlash(page)),
		chromedp.Evaluate(`document.querySelector("#pupil-1 .play").click()`, nil),
		chromedp.WaitReady("#pupil-1 .leds .l3 + .l9", chromedp.ByQuery),
		chromedp.WaitReady("#pupil-1 .b.down", chromedp.ByQuery),
		chromedp.TextContent("#pupil-1 .caption", &caption, chromedp.ByQuery),
	))
	if !strings.Contains(caption, "<img src=x") {
		t.Errorf("the caption is %q", caption)
	}
}
