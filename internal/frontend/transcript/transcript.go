// Package transcript prints a run's events, for people or as JSON.
package transcript

import (
	"bufio"
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitcade/internal/support/plaintext"
	"bitcade/sim"
)

// A Printer writes events in the order it is given them. The writer keeps the
// first error, for its own Flush to report. Frames, of which a long run has
// millions, are printed without allocating.
type Printer interface {
	Print(sim.Event)
	Flush()
}

// AsJSON prints an object a line. Who heard a packet is left out.
func AsJSON(out *bufio.Writer) Printer { return &jsonLines{out: out} }

type jsonLines struct {
	out  *bufio.Writer
	line []byte // used again for each event
}

func (j *jsonLines) Print(event sim.Event) {
	if line, err := event.MarshalJSON(); err == nil && event.Kind != sim.HeardEvent {
		j.line = append(append(j.line[:0], line...), '\n')
		_, _ = j.out.Write(j.line) // the writer keeps the error
	}
}

func (*jsonLines) Flush() {}

// ForPeople prints frames as a film strip of small grids, and other events a line each.
func ForPeople(out *bufio.Writer) Printer { return &filmStrip{out: out} }

const (
	framesAcross = 6
	frameWidth   = 13 // so that six fit in 80 columns
)

type filmStrip struct {
	out    *bufio.Writer
	frames []sim.Event // waiting to fill a row
	line   []byte      // used again for each line of the row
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
		if event.Board != 0 {
			line = fmt.Sprintf("board %d: %s", event.Board, line)
		}
		fmt.Fprintf(f.out, "%-9s %s\n", appendSeconds(nil, event.At), plaintext.Printable(line))
	}
}

func (f *filmStrip) Flush() {
	if len(f.frames) == 0 {
		return
	}
	f.printAcross(func(line []byte, event sim.Event) []byte { return appendSeconds(line, event.At) })
	if f.frames[0].Board != 0 {
		f.printAcross(func(line []byte, event sim.Event) []byte { return fmt.Append(line, "board ", event.Board) })
	}
	for y := range len(sim.Frame{}) {
		f.printAcross(func(line []byte, event sim.Event) []byte { return appendRow(line, event.Frame[y]) })
	}
	_ = f.out.WriteByte('\n') // the writer keeps the error
	f.frames = f.frames[:0]
}

// printAcross prints a line that has a part for each waiting frame.
func (f *filmStrip) printAcross(appendPart func([]byte, sim.Event) []byte) {
	f.line = f.line[:0]
	for i, event := range f.frames {
		for len(f.line) < i*frameWidth {
			f.line = append(f.line, ' ')
		}
		f.line = appendPart(f.line, event)
	}
	f.line = append(f.line, '\n')
	_, _ = f.out.Write(f.line) // the writer keeps the error
}

func appendSeconds(line []byte, at time.Duration) []byte {
	return append(strconv.AppendFloat(line, float64(at.Milliseconds())/1000, 'f', 3, 64), 's')
}

func appendRow(line []byte, levels [5]uint8) []byte {
	for x, level := range levels {
		if x > 0 {
			line = append(line, ' ')
		}
		line = append(line, ".123456789"[level])
	}
	return line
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
	case sim.PinEvent:
		line := sim.Input{Kind: sim.DrivePin, Pin: event.Pin, Value: event.Value}.String()
		if event.Period != 0 {
			line += fmt.Sprintf(", pulses of %v every %v", event.Pulse, event.Period)
		}
		return []string{line}
	case sim.PixelsEvent:
		return []string{fmt.Sprintf("pixels on pin %d: %s", event.Pin, bytes.Join(slices.Collect(slices.Chunk([]byte(event.Text), 6)), []byte(" ")))}
	case sim.LogEvent:
		cells := make([]string, len(*event.Row))
		for i, cell := range *event.Row {
			cells[i] = cell.Name + " = " + cell.Value
		}
		return []string{"log " + strings.Join(cells, ", ")}
	case sim.RadioEvent:
		return []string{fmt.Sprintf("radio %s on group %d", event.Packet.Says(), event.Packet.Group)}
	case sim.HeardEvent:
		return []string{fmt.Sprintf("  %s: %v", event.Packet.Says(), *event.Fates)}
	case sim.FinishedEvent:
		return []string{"finished"}
	case sim.ErrorEvent:
		return []string{"error " + event.Text}
	case sim.StackEvent:
		return describeStack(*event.Stack)
	default:
		return nil
	}
}

func describeStack(stack []sim.Call) (lines []string) {
	if len(stack) == 0 {
		return []string{"stack not known"}
	}
	for _, call := range stack {
		if call.Line == 0 && call.Function == "<module>" {
			lines = append(lines, "stack "+call.File+", not running")
		} else {
			lines = append(lines, fmt.Sprintf("stack %s line %d, in %s", call.File, call.Line, call.Function))
		}
		for _, v := range call.Vars {
			lines = append(lines, "        "+v.Name+" = "+v.Value)
		}
	}
	return lines
}
