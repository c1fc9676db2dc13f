package radio

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Dialect is a way of writing texts and numbers in packets.
type Dialect uint8

// The dialects. C++ programs write as MicroPython does.
const (
	MicroPython Dialect = iota
	MakeCode
)

// datagram starts a packet in both: version 1, group 0 whatever the group is, and protocol 1.
const datagram = "\x01\x00\x01"

// MaxText is the most bytes of text that a packet can hold.
const MaxText = MaxLength - len(datagram)

// MakeCode's datagram is a type, the sender's time and serial number, and a payload (radio.ts in pxt-common-packages).
const (
	typeInteger = iota
	typeNamedInteger
	typeText
	typeBuffer
	typeDouble
	typeNamedDouble

	makeCodePrefix = 9
	makeCodeLength = 32
	longestText    = 19
	longestName    = 8
)

// A Message is what a packet says.
type Message struct {
	Dialect Dialect
	Text    string // a number is its digits, after its name and a colon if it has one
	Number  bool   // only MakeCode has them
}

// String gives the message as a script would: a text in quotes, and a number without.
func (m Message) String() string {
	if !m.Number {
		return strconv.Quote(m.Text)
	}
	if name, digits, named := cutName(m.Text); named {
		return strconv.Quote(name) + " " + digits
	}
	return m.Text
}

func cutName(number string) (name, digits string, named bool) {
	colon := strings.LastIndexByte(number, ':')
	return number[:max(colon, 0)], number[colon+1:], colon >= 0
}

// Data is what a packet with the message holds. MakeCode's is cut short where MakeCode would cut it.
func (m Message) Data() string {
	if m.Dialect == MicroPython {
		return datagram + m.Text[:min(len(m.Text), MaxText)]
	}
	data := make([]byte, makeCodePrefix, makeCodeLength)
	name, digits, named := cutName(m.Text)
	number, _ := strconv.ParseFloat(digits, 64) // anything else is 0
	switch {
	case !m.Number:
		data[0] = typeText
		data = appendText(data, m.Text, longestText)
	case number == math.Trunc(number) && math.MinInt32 <= number && number <= math.MaxInt32:
		data[0] = typeInteger
		data = binary.LittleEndian.AppendUint32(data, uint32(int32(number)))
	default:
		data[0] = typeDouble
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(number))
	}
	if m.Number && named {
		data[0]++ // each named type follows its plain one
		data = appendText(data, name, longestName)
	}
	return datagram + string(data[:makeCodeLength])
}

func appendText(data []byte, text string, longest int) []byte {
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "")
	}
	return append(append(data, byte(len(text))), text...)
}

// Read returns the packet's message, if it has one.
func (p Packet) Read() (m Message, ok bool) {
	data, ok := strings.CutPrefix(p.Data, datagram)
	if m.Text = data; ok && data != "" && data[0] <= typeNamedDouble {
		m, ok = readMakeCode([]byte(data))
	}
	if !ok || !utf8.ValidString(m.Text) {
		return Message{}, false
	}
	return m, true
}

func readMakeCode(data []byte) (m Message, ok bool) {
	kind, payload := data[0], data[min(makeCodePrefix, len(data)):]
	switch m = (Message{Dialect: MakeCode, Number: kind != typeText}); {
	case kind == typeText:
		m.Text, ok = readText(payload)
		return m, ok
	case (kind == typeInteger || kind == typeNamedInteger) && len(payload) >= 4:
		m.Text, payload = Digits(float64(int32(binary.LittleEndian.Uint32(payload)))), payload[4:]
	case (kind == typeDouble || kind == typeNamedDouble) && len(payload) >= 8:
		m.Text, payload = Digits(math.Float64frombits(binary.LittleEndian.Uint64(payload))), payload[8:]
	default:
		return m, false
	}
	if kind == typeInteger || kind == typeDouble {
		return m, true
	}
	name, ok := readText(payload)
	m.Text = name + ":" + m.Text
	return m, ok
}

func readText(payload []byte) (text string, ok bool) {
	if len(payload) == 0 || int(payload[0]) >= len(payload) {
		return "", false
	}
	return string(payload[1:][:payload[0]]), true
}

// Digits is a number as a message has it.
func Digits(number float64) string {
	if size := math.Abs(number); size >= 1e21 || size < 1e-6 && size != 0 {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// Says gives the packet's message as a script would, or else its bytes, as in "bytes 01ff".
func (p Packet) Says() string {
	if m, ok := p.Read(); ok {
		return m.String()
	}
	return strings.TrimSpace(fmt.Sprintf("bytes %x", p.Data))
}
