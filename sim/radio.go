package sim

import (
	"fmt"
	"strings"

	"bitcade/internal/support/radio"
)

// A Packet is one transmission by radio: its Data, its Strength in dBm, and
// the Channel, Group, Rate in kbit/s and Address that it is sent with.
type Packet = radio.Packet

// A Tuner is a machine with a radio. In a [World], one that is not hears nothing.
type Tuner interface {
	Receiver() radio.Receiver
}

// Sent is for a machine: the event of a packet that it starts to send.
func Sent(packet Packet) Event {
	message, _ := packet.Read()
	return Event{Kind: RadioEvent, Text: message.Text, Packet: &packet}
}

// IsPacket reports whether the input is for the radio.
func (in Input) IsPacket() bool { return RadioText <= in.Kind && in.Kind <= RadioPacket }

// Arrival is for a machine: the packet that an input brings to its radio, or else a notice of why that is missed.
func (in Input) Arrival(r radio.Receiver) (packet Packet, missed string) {
	packet = Packet{Tuning: r.Tuning, Data: in.Text, Strength: radio.Nearby}
	switch in.Kind {
	case RadioText, RadioNumber:
		packet.Data = radio.Message{Dialect: r.Dialect, Text: in.Text, Number: in.Kind == RadioNumber}.Data()
	case RadioPacket:
		packet = *in.Packet
	default:
	}
	if why := r.Misses(packet); why != "" {
		return Packet{}, "a packet was missed: the board " + why
	}
	packet.Data = packet.Data[:min(len(packet.Data), radio.MaxLength)]
	return packet, ""
}

// radioCommand gives the script command for an input that IsPacket.
func (in Input) radioCommand() string {
	switch in.Kind {
	case RadioBytes:
		return strings.TrimSpace(fmt.Sprintf("radio bytes %x", in.Text))
	case RadioPacket:
		return packetCommand(*in.Packet)
	default:
		return "radio " + radio.Message{Text: in.Text, Number: in.Kind == RadioNumber}.String()
	}
}

func packetCommand(p Packet) string {
	command := strings.TrimSpace(fmt.Sprintf("radio packet %x", p.Data))
	for _, s := range packetSettings {
		if value := s.get(p); value != s.get(usualPacket) {
			command += fmt.Sprintf(" %s "+s.format, s.name, value)
		}
	}
	return command
}

var usualPacket = Packet{Tuning: radio.Usual, Strength: radio.Nearby}

// packetSettings are what may follow the bytes of a script's "radio packet".
var packetSettings = []struct {
	name, format    string
	lowest, highest int64
	get             func(Packet) int64
	set             func(*Packet, int64)
}{
	{"group", "%d", 0, 255, func(p Packet) int64 { return int64(p.Group) }, func(p *Packet, v int64) { p.Group = uint8(v) }},
	{"channel", "%d", 0, 127, func(p Packet) int64 { return int64(p.Channel) }, func(p *Packet, v int64) { p.Channel = uint8(v) }},
	{"rate", "%d", 250, 2000, func(p Packet) int64 { return int64(p.Rate) }, func(p *Packet, v int64) { p.Rate = uint16(v) }},
	{"address", "%#x", 0, 1<<32 - 1, func(p Packet) int64 { return int64(p.Address) }, func(p *Packet, v int64) { p.Address = uint32(v) }},
	{"signal", "%d", -127, 0, func(p Packet) int64 { return int64(p.Strength) }, func(p *Packet, v int64) { p.Strength = int(v) }},
}

func appendPacket(out []byte, p *Packet) []byte {
	if message, ok := p.Read(); ok {
		out = append(append(out, `,"radio":`...), jsonString(message.Text)...)
	} else {
		out = fmt.Appendf(out, `,"bytes":"%x"`, p.Data)
	}
	return fmt.Appendf(out, `,"group":%d}`, p.Group)
}

func appendHearers(out []byte, fates radio.Fates) []byte {
	out, comma := append(out, `,"heard_by":[`...), ""
	for _, fate := range fates {
		if fate.Arrives() {
			out, comma = fmt.Append(out, comma, fate.Board), ","
		}
	}
	return append(out, "]}"...)
}
