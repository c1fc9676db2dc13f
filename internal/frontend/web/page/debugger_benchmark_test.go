package page_test

import (
	"slices"
	"testing"
	"time"

	"bitcade/internal/support/testenv"
)

// These never end, and never reach their line 3.
var endless = []struct{ name, loop string }{
	{"idle", "display.set_pixel(n % 5, 2, 9)\n    sleep(500)\n    display.clear()"},
	{"busy", "s = n * 7 % 1009"},
	{"calls", "fib(5)"},
}

func debugOnAStaticV2(b *testing.B, loop string) visitor {
	const start = "from microbit import *\ndef never():\n    return 0\ndef fib(n): return n < 2 or fib(n - 1) + fib(n - 2)\n" +
		"n = 0\nwhile True:\n    n += 1\n    "
	v := onStaticSite(b, firmwareIn(b, testenv.MicroPython212(b)), "main.py", start+loop)
	v.clickMargin(3)
	v.waitForMarks("unrun", "3")
	v.waitForMarks("breakpoint", "3")
	return v
}

// BenchmarkBreakpoints gives a V2's top speed on the static site, with a breakpoint and live variables. The target is 1.
func BenchmarkBreakpoints(b *testing.B) {
	browser(b)
	for _, program := range endless {
		b.Run(program.name, func(b *testing.B) { runFlatOut(b, debugOnAStaticV2(b, program.loop)) })
	}
}

// BenchmarkStepBack times Back, from the click to the new line, all over ten minutes of a V2 on the
// static site. It first has to play them. The target is 300 ms at worst.
func BenchmarkStepBack(b *testing.B) {
	const length = 10 * time.Minute
	const stepBack = `import("./js/link.js").then(({on}) => new Promise((done) => {
		const began = performance.now();
		on("stack", ({arrived}) => arrived && done(performance.now() - began));
		$("#move-back").click();
	}))`
	browser(b)
	for _, program := range endless[:2] {
		b.Run(program.name, func(b *testing.B) {
			v := debugOnAStaticV2(b, program.loop)
			for played := time.Duration(0); played <= length; played += 30 * time.Second {
				v.waitFor(`$("#timeline").max > %d`, played.Milliseconds())
			}
			var at time.Duration
			var delays []float64
			for b.Loop() {
				at = (at + 370819*time.Millisecond) % length // the golden section, which spreads them evenly
				v.run(`import("./js/link.js").then(({on}) => new Promise((done) => {
					on("sought", () => done());
					$("#timeline").value = %d;
					["input", "change"].forEach((type) => $("#timeline").dispatchEvent(new Event(type)));
				}))`, at.Milliseconds())
				delays = append(delays, evaluate[float64](v, stepBack))
			}
			slices.Sort(delays)
			b.ReportMetric(delays[len(delays)/2], "median-ms")
			b.ReportMetric(delays[len(delays)-1], "worst-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
