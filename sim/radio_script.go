package sim

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/support/radio"
)

var numberFirst = regexp.MustCompile(`^-?\d+(\.\d+)?(e[+-]?\d{1,2})?(\s|$)`)

func (w *words) atQuote() bool { return strings.IndexAny(w.rest, "\"`") == 0 }

// radioInput reads what follows the word radio.
func (w *words) radioInput() (in Input) {
	switch {
	case w.accept("bytes"):
		return Input{Kind: RadioBytes, Text: w.packetData()}
	case w.accept("packet"):
		return Input{Kind: RadioPacket, Packet: w.packet()}
	case numberFirst.MatchString(w.rest):
		in = Input{Kind: RadioNumber, Text: w.nextAsWritten()}
	case !w.atQuote():
		w.fail(`radio takes a text in straight double quotes, a number or bytes, as in radio "hello", radio 7 or radio bytes 01ff`)
	default:
		if in = (Input{Kind: RadioText, Text: w.quoted()}); numberFirst.MatchString(w.rest) {
			in = Input{Kind: RadioNumber, Text: in.Text + ":" + w.nextAsWritten()}
		}
	}
	if len(in.Text) > radio.MaxText {
		w.fail("a packet holds up to %d bytes of text", radio.MaxText)
	}
	return in
}

// noBytes stands for the data of an empty packet.
const noBytes = "none"

func hexOf(data string) string {
	if data == "" {
		return noBytes
	}
	return hex.EncodeToString([]byte(data))
}

func (w *words) packetData() string {
	if w.accept(noBytes) {
		return ""
	}
	data, err := hex.DecodeString(w.nextAsWritten())
	if err != nil || len(data) == 0 || len(data) > radio.MaxLength {
		w.fail("a packet is up to %d bytes, written as two hex digits each with no spaces, as in 01ff", radio.MaxLength)
	}
	return string(data)
}

var usualPacket = Packet{Tuning: radio.Usual, Strength: radio.Nearby}

func (w *words) packet() *Packet {
	p := usualPacket
	for p.Data = w.packetData(); w.rest != ""; {
		switch w.oneOf("setting", "group", "channel", "rate", "address", "signal") {
		case "group":
			p.Group = uint8(w.number("a group", 0, 255))
		case "channel":
			p.Channel = uint8(w.number("a channel", 0, 127))
		case "rate":
			if p.Rate = uint16(w.number("a rate in kbit/s", 250, 2000)); !slices.Contains(radio.Rates, p.Rate) {
				w.fail("the rate is 250, 1000 or 2000")
			}
		case "address":
			address, err := strconv.ParseUint(w.next(), 0, 32)
			if p.Address = uint32(address); err != nil {
				w.fail("an address is a number of 32 bits, such as %#x", radio.Usual.Address)
			}
		case "signal":
			p.Strength = int(w.number("a signal in dBm", -127, 0))
		}
	}
	return &p
}

// radioCommand gives the script command for an input that IsPacket.
func (in Input) radioCommand() string {
	if in.Kind == RadioBytes {
		return "radio bytes " + hexOf(in.Text)
	} else if in.Kind != RadioPacket {
		return "radio " + radio.Message{Text: in.Text, Number: in.Kind == RadioNumber}.String()
	}
	p, command := in.Packet, "radio packet "+hexOf(in.Packet.Data)
	setting := func(format string, value, usual any) {
		if value != usual {
			command += fmt.Sprintf(format, value)
		}
	}
	setting(" group %d", p.Group, usualPacket.Group)
	setting(" channel %d", p.Channel, usualPacket.Channel)
	setting(" rate %d", p.Rate, usualPacket.Rate)
	setting(" address %#x", p.Address, usualPacket.Address)
	setting(" signal %d", min(max(p.Strength, -127), 0), usualPacket.Strength)
	return command
}

func (w *words) moveInput() Input {
	part := func(axis string) int { return int(w.number(axis+" in centimetres", -radio.Farthest, radio.Farthest)) }
	return Input{Kind: Move, X: part("X"), Y: part("Y")}
}

// In the stream of what a board has sent, each packet stands between these, which no quoted text has.
const packetStart, packetEnd = "\n", "\r"

// inStream makes no difference between a number and its digits.
func inStream(p Packet) string {
	if message, ok := p.Read(); ok {
		return packetStart + strconv.Quote(message.Text) + packetEnd
	}
	return packetStart + p.Says() + packetEnd
}

func (w *words) radioCondition() outputCondition {
	if ahead := *w; slices.Contains([]string{"", "within", "for", "or"}, ahead.next()) {
		return outputCondition{broadcast, packetEnd}
	}
	in := w.radioInput()
	switch in.Kind {
	case RadioPacket:
		w.fail(`to expect bytes, write "radio bytes 01ff"`)
	case RadioBytes:
		return outputCondition{broadcast, inStream(Packet{Data: in.Text})}
	default:
	}
	return outputCondition{broadcast, packetStart + strconv.Quote(in.Text) + packetEnd}
}

// packetsIn lists the whole packets in a part of the stream.
func packetsIn(text string) string {
	_, whole, _ := strings.Cut(text, packetStart)
	return strings.ReplaceAll(strings.TrimSuffix(whole, packetEnd), packetEnd+packetStart, ", ")
}
