package sim

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"bitcade/internal/support/radio"
)

// An EventKind says what the board did.
type EventKind uint8

// The kinds of event, with the fields of [Event] that each sets.
const (
	FrameEvent    EventKind = iota + 1 // Frame: the visible picture changed
	TextEvent                          // Text: a scroll has ended
	ToneEvent                          // Value: the pitch in Hz, or 0 for silence
	SerialEvent                        // Text: bytes from the serial port
	FinishedEvent                      // the program returned; the board keeps its picture
	ErrorEvent                         // Text, and File, Line, Hint and Exception where known; Value: the code of a panic
	NoticeEvent                        // Text: a remark by the machine, not by the program
	SavedEvent                         // the game saved Value under the name Text
	StackEvent                         // Stack: what a script's inspect command found
	PinEvent                           // Pin, Value: an edge pin's mean level changed, from 0 to 1023; Pulse and Period, if it is pulsing
	PixelsEvent                        // Pin, Text: what NeoPixels now show, as six hex digits each of red, green and blue
	LogEvent                           // Row: a row was added to a V2's data log
	RadioEvent                         // Packet: the board starts to send it; Text, if it is a text or a number
	HeardEvent                         // Packet, Fates: in a world, what became of a packet that Board sent a moment ago
)

// An Event is something the board did.
type Event struct {
	At    time.Duration // board time
	Kind  EventKind
	Frame Frame
	Value int
	Text  string

	File string // where an error happened
	Line int
	Hint string // what the error means, in plain words

	// Exception is set if the error is a Python exception. Compare two with reflect.DeepEqual.
	Exception *Exception
	Stack     *[]Call // innermost first

	Pin           int
	Pulse, Period time.Duration // how long the pin is high, and how often
	Row           *[]Variable   // every column in order, with "" for an empty cell

	Packet *Packet      // the same one in its RadioEvent and its HeardEvent
	Fates  *radio.Fates // for each other board: its Board, the Signal, whether the packet Arrives, and as a String why not

	Board int // in a [World], from 1; otherwise 0
}

// MarshalJSON gives the event as `bitcade run --json` prints it.
// Serial bytes that are not UTF-8 become U+FFFD.
func (e Event) MarshalJSON() ([]byte, error) {
	// This is short enough to inline, so the buffer can stay on the caller's stack.
	return e.appendJSON(make([]byte, 0, 64))
}

func (e Event) appendJSON(out []byte) ([]byte, error) {
	out = strconv.AppendInt(append(out, `{"ms":`...), e.At.Milliseconds(), 10)
	if e.Board != 0 {
		out = strconv.AppendInt(append(out, `,"board":`...), int64(e.Board), 10)
	}
	switch e.Kind {
	case FrameEvent:
		return append(e.Frame.appendTo(append(out, `,"frame":"`...)), `"}`...), nil
	case ToneEvent:
		return append(strconv.AppendInt(append(out, `,"tone":`...), int64(e.Value), 10), '}'), nil
	case FinishedEvent:
		return append(out, `,"finished":true}`...), nil
	case StackEvent:
		return appendStack(append(out, `,"stack":[`...), *e.Stack), nil
	case PinEvent:
		if out = fmt.Appendf(out, `,"pin":%d,"value":%d`, e.Pin, e.Value); e.Period != 0 {
			out = fmt.Appendf(out, `,"pulse_us":%d,"period_us":%d`, e.Pulse.Microseconds(), e.Period.Microseconds())
		}
		return append(out, '}'), nil
	case PixelsEvent:
		return appendPixels(fmt.Appendf(out, `,"pin":%d,"pixels":[`, e.Pin), e.Text), nil
	case LogEvent:
		return append(appendObject(append(out, `,"log":`...), *e.Row), '}'), nil
	case RadioEvent:
		return appendPacket(out, e.Packet), nil
	case HeardEvent:
		return appendHearers(out, *e.Fates), nil
	}
	text := jsonString(e.Text)
	switch e.Kind {
	case TextEvent:
		return fmt.Appendf(out, `,"text":%s}`, text), nil
	case SerialEvent:
		return fmt.Appendf(out, `,"serial":%s}`, text), nil
	case ErrorEvent:
		return fmt.Appendf(out, `,"error":%s}`, text), nil
	case NoticeEvent:
		return fmt.Appendf(out, `,"notice":%s}`, text), nil
	case SavedEvent:
		return fmt.Appendf(out, `,"saved":%s,"value":%d}`, text, e.Value), nil
	}
	return nil, fmt.Errorf("sim: unknown event kind %d", e.Kind)
}

func appendStack(out []byte, stack []Call) []byte {
	for _, call := range stack {
		out = fmt.Appendf(out, `{"file":%s,"line":%d,"function":%s,"vars":`, jsonString(call.File), call.Line, jsonString(call.Function))
		out = append(appendObject(out, call.Vars), "},"...)
	}
	return append(bytes.TrimSuffix(out, []byte(",")), "]}"...)
}

func appendObject(out []byte, members []Variable) []byte {
	out = append(out, '{')
	for _, m := range members {
		out = fmt.Appendf(out, `%s:%s,`, jsonString(m.Name), jsonString(m.Value))
	}
	return append(bytes.TrimSuffix(out, []byte(",")), '}')
}

func appendPixels(out []byte, colours string) []byte {
	const digits = 6
	for ; len(colours) >= digits; colours = colours[digits:] {
		out = append(strconv.AppendQuote(out, colours[:digits]), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), "]}"...)
}

// jsonString leaves <, > and & as they are, so that a search finds ">>>". It also
// escapes the control characters that JSON allows, since terminals obey them.
func jsonString(text string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return laterControls.ReplaceAllFunc(bytes.TrimSpace(out.Bytes()), func(c []byte) []byte {
		return fmt.Appendf(nil, `\u%04x`, c[len(c)-1]) // the last byte of their UTF-8 is their number
	})
}

var laterControls = regexp.MustCompile(`[\x7f-\x9f]`)
