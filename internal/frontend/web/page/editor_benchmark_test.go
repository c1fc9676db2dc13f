package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// busySeconds is the processor time that the page's own thread has taken, which other work on the computer hardly changes.
func (v visitor) busySeconds() float64 {
	result, err := chromedp.Call(v.ctx, performance.GetMetrics, cdp.Empty{})
	v.check(err)
	return result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}

// BenchmarkTyping times a key to the end of the frame that shows it, in the middle of a
// file with a mark in it. Every key is also stored, and completed or checked as usual.
func BenchmarkTyping(b *testing.B) {
	const function = "def step_%d(x):\n    if button_a.is_pressed() and x < %[1]d:  # to the right\n        display.scroll('Step %[1]d')\n    return x + 1\n\n"
	const sentence = "display.show(Image.HAPPY)\n"
	const stopwatch = `(window.delays = [], addEventListener("keydown", ({timeStamp}) => requestAnimationFrame(() => {
		const {port1, port2} = new MessageChannel();
		port1.onmessage = () => delays.push(performance.now() - timeStamp);
		port2.postMessage(null);
	}), true))`
	browser(b)
	for _, h := range hosts {
		for _, lines := range []int{20, 1000} {
			b.Run(fmt.Sprintf("%s/%d-lines", h.name, lines), func(b *testing.B) {
				var source strings.Builder
				source.WriteString("from microbit import *\nslep(1)\n")
				for i := range lines / 5 {
					fmt.Fprintf(&source, function, i)
				}
				v := visit(b, h.start(b, nil))
				v.openFiles("long.py", source.String())
				v.run(`import("./js/editor.js").then(({goToLine}) => goToLine(%d))`, lines/2+2)
				v.run(stopwatch)
				call(v, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
				for keys := 0; b.Loop(); keys++ {
					v.typeIn(string(sentence[keys%len(sentence)]))
					time.Sleep(100 * time.Millisecond) // a quick typist
					v.waitFor(`delays.length > %d`, keys)
				}
				b.ReportMetric(1000*v.busySeconds()/float64(b.N), "busy-ms/key")
				delays := slices.Sorted(slices.Values(evaluate[[]float64](v, `delays`)))
				b.ReportMetric(delays[len(delays)/2], "median-ms")
				b.ReportMetric(delays[len(delays)-1], "worst-ms")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
