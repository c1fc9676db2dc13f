package page_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"bitcade/internal/program/firmware"
	"bitcade/internal/support/testenv"
)

// BenchmarkKeyToLED times a key event to the change of the LED's element, under
// MicroPython on a V1 and in the clicker. The figures include what a real
// board would also take: the clicker's sleep of up to 20 ms, and the V1's scan of
// its display. The target for the rest is 50 ms.
func BenchmarkKeyToLED(b *testing.B) {
	const echo = "from microbit import *\nwhile True:\n    display.set_pixel(0, 0, 9 * (1 - pin5.read_digital()))\n    sleep(1)\n"
	const stopwatch = `(window.delays = [], addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true),
		new MutationObserver(() => { if (window.pressed) delays.push(performance.now() - pressed); window.pressed = 0 })
			.observe($("#leds"), {subtree: true, attributes: true}))`
	browser(b)
	for _, h := range hosts {
		for _, name := range []string{"clicker", "V1"} {
			b.Run(h.name+"/"+name, func(b *testing.B) {
				v := visit(b, h.start(b, v1Firmware(b))+"?game=clicker")
				if name == "V1" {
					v.drop("echo.py", []byte(echo))
					v.waitFor(`text("#title") === "echo.py" && $("#timeline").max > 1000`)
				}
				v.run(stopwatch)
				for presses := 1; b.Loop(); presses++ {
					v.key("keyDown", "a")
					time.Sleep(100 * time.Millisecond) // so that asking does not get in the way
					v.waitFor(`delays.length === %d`, presses)
					v.key("keyUp", "a")
					time.Sleep(200 * time.Millisecond) // a finger's rest
				}
				delays := slices.Sorted(slices.Values(evaluate[[]float64](v, `delays`)))
				b.ReportMetric(delays[0], "best-ms")
				b.ReportMetric(delays[len(delays)/2], "median-ms")
				b.ReportMetric(delays[len(delays)-1], "worst-ms")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// BenchmarkStaticSite gives the site's size, and the speed that it reaches when asked for 20×.
func BenchmarkStaticSite(b *testing.B) {
	browser(b)
	for _, c := range []struct {
		board, program string
		firmware       func(testing.TB) string
	}{
		{"V1", "idle.py", testenv.MicroPython101}, {"V1", "busy.py", testenv.MicroPython101},
		{"V2", "idle.py", testenv.MicroPython212}, {"V2", "busy.py", testenv.MicroPython212},
	} {
		b.Run(c.board+"/"+c.program, func(b *testing.B) {
			set := firmwareIn(b, c.firmware(b))
			runFlatOut(b, onStaticSite(b, set, c.program, sample(b, c.program)))
			b.ReportMetric(float64(builtSite(b, set).CompressedSize())/1e6, "MB-with-firmware")
		})
	}
}

func sample(b *testing.B, name string) string {
	source, err := os.ReadFile("../../../../testdata/programs/" + name)
	if err != nil {
		b.Fatal(err)
	}
	return string(source)
}

// onStaticSite plays a program at 20×.
func onStaticSite(b *testing.B, set firmware.Set, name, source string) visitor {
	v := visit(b, staticHost(b, set))
	v.drop(name, []byte(source))
	v.waitForText("#title", name)
	v.choose("#speed", "20")
	return v
}

func runFlatOut(b *testing.B, v visitor) {
	v.waitFor(`$("#timeline").max > 2000`)
	boardSeconds := func() float64 { return evaluate[float64](v, `$("#timeline").max / 1000`) }
	began := boardSeconds()
	for b.Loop() {
		time.Sleep(4 * time.Second)
	}
	b.ReportMetric((boardSeconds()-began)/b.Elapsed().Seconds(), "×realtime")
	b.ReportMetric(0, "ns/op")
}
