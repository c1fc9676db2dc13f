package page_test

import (
	"testing"
	"time"

	"bitcade/internal/support/testenv"
)

// beacon sends twice a second, and shows what it hears.
const beacon = `from microbit import *
import radio
radio.on()
for turn in range(1000000):
    if turn % 25 == 0:
        radio.send(str(turn // 25 % 10))
    message = radio.receive()
    if message:
        display.show(message)
    sleep(20)
`

// BenchmarkTwoBoards runs two V2 boards on the static site: at 1×, and then as fast as they go.
func BenchmarkTwoBoards(b *testing.B) {
	browser(b)
	v := visit(b, staticHost(b, firmwareIn(b, testenv.MicroPython212(b))))
	v.openFiles("beacon.py", beacon)
	v.click("#add-board")
	v.waitForText("#packets", "board 1 heard it")
	boardSeconds := func() float64 { return evaluate[float64](v, `$("#timeline").max / 1000`) }
	pace := func(speed string) float64 {
		v.choose("#speed", speed)
		began, from := time.Now(), boardSeconds()
		time.Sleep(10 * time.Second)
		return (boardSeconds() - from) / time.Since(began).Seconds()
	}
	for b.Loop() {
		b.ReportMetric(pace("1"), "×realtime")
		b.ReportMetric(pace("20"), "×realtime-at-most")
	}
	b.ReportMetric(0, "ns/op")
}
