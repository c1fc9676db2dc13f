package page_test

import (
	"os"
	"testing"
	"time"

	"bitcade/internal/support/testenv"
)

// BenchmarkPixelsAndSpeech runs the static site at 1× with its sound on, since no other speed has samples.
func BenchmarkPixelsAndSpeech(b *testing.B) {
	browser(b)
	for _, board := range []struct {
		name     string
		firmware func(testing.TB) string
	}{{"V1", testenv.MicroPython101}, {"V2", testenv.MicroPython212}} {
		for _, name := range []string{"pixels.py", "talk.py"} {
			b.Run(board.name+"/"+name, func(b *testing.B) {
				watchAndListen(b, visit(b, staticHost(b, firmwareIn(b, board.firmware(b))), beforeLoad(listener)), name)
			})
		}
	}
}

// counter counts the parts' changes, and the pieces of sound that came too late to join the one before.
const counter = `import("./js/link.js").then(({ on }) => {
	let end;
	Object.assign(window, { looks: 0, gaps: 0 });
	on("looks", () => looks++);
	on("samples", (sent) => sent.forEach(({ at, data }, i) => {
		const [before, piece] = pieces.slice(i - sent.length - 1);
		if (at === end && piece.at !== before.end) gaps++;
		end = at + atob(data).length / 2;
	}));
})`

func watchAndListen(b *testing.B, v visitor, name string) {
	source, err := os.ReadFile("../../../../testdata/programs/" + name)
	v.check(err)
	v.click("#stage .runtime")
	v.drop(name, source)
	v.waitFor(`text("#title") === %q && $("#timeline").max > 1000`, name)
	v.run(counter)
	boardSeconds := func() float64 { return evaluate[float64](v, `$("#timeline").max / 1000`) }
	began := boardSeconds()
	for b.Loop() {
		time.Sleep(5 * time.Second)
	}
	b.ReportMetric((boardSeconds()-began)/b.Elapsed().Seconds(), "×realtime")
	b.ReportMetric(evaluate[float64](v, `looks`)/b.Elapsed().Seconds(), "looks/s")
	b.ReportMetric(evaluate[float64](v, `pieces.length`), "pieces")
	b.ReportMetric(evaluate[float64](v, `gaps`), "gaps")
	b.ReportMetric(0, "ns/op")
}
