package sim

import (
	"fmt"

	"bitcade/internal/support/radio"
)

// A Packet is one transmission by radio: its Data, its Strength in dBm, and
// the Channel, Group, Rate in kbit/s and Address that it is sent with.
type Packet = radio.Packet

// A Tuner is a machine with a radio.
type Tuner interface {
	Receiver() radio.Receiver
}

// ReceiverOf says how a board's radio is set. One that is no [Tuner] has it off.
func ReceiverOf(board Machine) radio.Receiver {
	if tuner, ok := board.(Tuner); ok {
		return tuner.Receiver()
	}
	return radio.Receiver{}
}

// Sent is for a machine: the event of a packet that it starts to send.
func Sent(packet Packet) Event {
	message, _ := packet.Read()
	return Event{Kind: RadioEvent, Text: message.Text, Packet: &packet}
}

// IsPacket reports whether the input is for the radio.
func (in Input) IsPacket() bool { return RadioText <= in.Kind && in.Kind <= RadioPacket }

// Arrival is for a machine: the packet that an input brings to its radio, and a notice of why that is missed if it is.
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
		missed = "a packet was missed: the board " + why
	}
	packet.Data = packet.Data[:min(len(packet.Data), radio.MaxLength)]
	return packet, missed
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
