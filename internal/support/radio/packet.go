// Package radio is the micro:bit's radio outside any one board: its packets, what the
// runtimes write in them, and the air that decides who hears each. docs/radio.md has the model.
package radio

import (
	"fmt"
	"time"
)

const (
	// MaxLength is the most bytes that a packet's length can count.
	MaxLength = 255

	// RampTime is how long a radio takes to start sending, or listening.
	RampTime = 130 * time.Microsecond
)

// A Tuning is what a sender and a receiver must agree on.
type Tuning struct {
	Channel uint8 // MHz above 2400
	Group   uint8
	Rate    uint16 // one of Rates
	Address uint32
}

// Rates are the data rates in kbit/s, in the order of the chip's MODE register.
var Rates = []uint16{1000, 2000, 250}

// Usual is the tuning that every runtime starts with.
var Usual = Tuning{Channel: 7, Rate: 1000, Address: 0x75626974}

// A Packet is one transmission.
type Packet struct {
	Tuning
	Data     string // the bytes after the length
	Strength int    // in dBm: the power that it is sent with, or the signal that it arrives with
}

// AirTime is how long the packet takes to send.
func (p Packet) AirTime() time.Duration {
	const overhead = 9 // a preamble, five bytes of address, the length and a CRC
	return time.Duration(8*(overhead+len(p.Data))) * time.Millisecond / time.Duration(max(p.Rate, 1))
}

// A Receiver is how a board's radio is set.
type Receiver struct {
	On bool // also while it sends
	Tuning
	Dialect Dialect
}

// Misses says why the receiver cannot hear a packet, in words that follow
// the board's name, such as "is on group 8". It is "" if it can.
func (r Receiver) Misses(p Packet) string {
	switch {
	case !r.On:
		return "has its radio off"
	case r.Channel != p.Channel:
		return fmt.Sprint("is on channel ", r.Channel)
	case r.Rate != p.Rate:
		return fmt.Sprintf("has a data rate of %d kbit/s", r.Rate)
	case r.Address != p.Address:
		return fmt.Sprintf("has the address 0x%08x", r.Address)
	case r.Group != p.Group:
		return fmt.Sprint("is on group ", r.Group)
	}
	return ""
}
