// Package transcript prints a run's events, for people or as JSON.
package transcript

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"bitcade/internal/plaintext"
	"bitcade/sim"
)

// A Printer writes events in the order it is given them. The writer keeps the
// first error, for its own Flush to report.
type Printer interface {
	Print(sim.Event)
	Flush()
}

// AsJSON prints an object a line.
func AsJSON(out *bufio.Writer) Printer { return jsonLines{out} }

type jsonLines struct{ out *bufio.Writer }

func (j jsonLines) Print(event sim.Event) {
	if line, err := event.MarshalJSON(); err == nil {
		fmt.Fprintf(j.out, "%s\n", line)
	}
}

func (jsonLines) Flush() {}

// ForPeople prints frames as a film strip of small grids, and other events a line each.
func ForPeople(out *bufio.Writer) Printer { return &filmStrip{out: out} }

const (
	framesAcross = 6
	frameWidth   = 13 // so that six fit in 80 columns
)

type filmStrip struct {
	out    *bufio.Writer
	frames []sim.Event // waiting to fill a row
}

func (f *filmStrip) Print(event sim.Event) {
	if event.Kind == sim.FrameEvent {
		if f.frames = append(f.frames, event); len(f.frames) == framesAcross {
			f.Flush()
		}
		return
	}
	f.Flush()
	for _, line := range describe(event) {
		fmt.Fprintf(f.out, "%-9s %s\n", seconds(event), plaintext.Printable(line))
	}
}

func (f *filmStrip) Flush() {
	if len(f.frames) == 0 {
		return
	}
	var lines [6]string
	for _, event := range f.frames {
		for i, row := range strings.Split(seconds(event)+"\n"+event.Frame.Grid(), "\n") {
			lines[i] += fmt.Sprintf("%-*s", frameWidth, row)
		}
	}
	for _, line := range lines {
		fmt.Fprintln(f.out, strings.TrimRight(line, " "))
	}
	fmt.Fprintln(f.out)
	f.frames = f.frames[:0]
}

func seconds(event sim.Event) string {
	ms := event.At.Milliseconds()
	return fmt.Sprintf("%d.%03ds", ms/1000, ms%1000)
}

func describe(event sim.Event) []string {
	switch event.Kind {
	case sim.TextEvent:
		return []string{"text " + strconv.Quote(event.Text)}
	case sim.ToneEvent:
		if event.Value == 0 {
			return []string{"silence"}
		}
		return []string{fmt.Sprintf("tone %d Hz", event.Value)}
	case sim.SerialEvent:
		var lines []string
		for line := range strings.Lines(event.Text) {
			lines = append(lines, "serial "+strings.TrimRight(line, "\r\n"))
		}
		return lines
	case sim.FinishedEvent:
		return []string{"finished"}
	case sim.ErrorEvent:
		return []string{"error " + event.Text}
	default:
		return nil
	}
}
