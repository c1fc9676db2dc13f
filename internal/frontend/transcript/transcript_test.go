package transcript

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"bitcade/sim"
)

func TestForPeople(t *testing.T) {
	var written strings.Builder
	out := bufio.NewWriter(&written)
	printer := ForPeople(out)
	for _, event := range []sim.Event{
		{At: 7900 * time.Microsecond, Kind: sim.FrameEvent, Frame: sim.Frame{{9, 0, 3}}},
		{At: sim.MaxRunTime - time.Millisecond, Kind: sim.FrameEvent, Frame: sim.Frame{4: {4: 1}}},
		{At: sim.MaxRunTime, Kind: sim.SerialEvent, Text: "a\r\n\x1b"},
	} {
		printer.Print(event)
	}
	const want = `0.007s       3599999.999s
9 . 3 . .    . . . . .
. . . . .    . . . . .
. . . . .    . . . . .
. . . . .    . . . . .
. . . . .    . . . . 1

3600000.000s serial a
3600000.000s serial ␛
`
	if err := out.Flush(); err != nil || written.String() != want {
		t.Errorf("got %v and\n%s", err, &written)
	}
}

func TestFramesArePrintedWithoutAllocating(t *testing.T) {
	if testing.CoverMode() != "" {
		t.Skip("counting coverage changes what is inlined")
	}
	out := bufio.NewWriter(io.Discard)
	for name, printer := range map[string]Printer{"as JSON": AsJSON(out), "for people": ForPeople(out)} {
		allocations := testing.AllocsPerRun(10, func() {
			for range 100 {
				printer.Print(sim.Event{At: sim.MaxRunTime, Kind: sim.FrameEvent, Frame: sim.Frame{{1, 2, 3}}})
			}
		})
		if allocations > 0 {
			t.Errorf("%s: %v allocations for 100 frames", name, allocations)
		}
	}
}
