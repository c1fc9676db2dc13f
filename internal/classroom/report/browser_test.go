package report

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"bitcade/internal/support/testenv"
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

	must(t, chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.ToSlash(page))))
	label, err := chromedp.Run(ctx, chromedp.Evaluate[string](`const play = document.querySelector("#pupil-1 .play"); play.click(); play.textContent`))
	if err != nil || label != "Pause" {
		t.Fatalf("the button says %q: %v", label, err)
	}
	must(t, chromedp.Do(ctx, chromedp.WaitReady(chromedp.CSS("#pupil-1 .leds .l3 + .l9")), chromedp.WaitReady(chromedp.CSS("#pupil-1 .b.down"))))
	caption, err := chromedp.Run(ctx, chromedp.TextContent(chromedp.CSS("#pupil-1 .caption")))
	must(t, err)
	if !strings.Contains(caption, "onerror=alert(1)>") {
		t.Errorf("the caption is %q", caption)
	}
}
