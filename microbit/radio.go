package microbit

import (
	"fmt"
	"time"

	"bitcade/internal/support/hal"
	"bitcade/internal/support/radio"
)

// The Radio sends short messages to the other boards of a group. Some are lost,
// as when two boards send at once, so a game should say what matters more than once.
type Radio struct {
	device *hal.Device
}

// Join switches the radio on, and has it send to and hear one group from 0 to 255.
// It comes before Send and Receive. In MicroPython: radio.on(); radio.config(group=group).
func (r Radio) Join(group int) {
	if group < 0 || group > 255 {
		panic(fmt.Sprintf("there is no group %d: groups go from 0 to 255", group))
	}
	r.device.Radio = hal.Radio{Receiver: radio.Receiver{On: true, Tuning: radio.Usual}}
	r.device.Radio.Group = uint8(group)
	r.device.Work(pollCost)
}

// Send gives a message of up to 29 characters of ASCII to every other board that
// is listening. In MicroPython: radio.send(message).
func (r Radio) Send(message string) {
	const longest = 29
	r.checkOn()
	if len(message) > longest || !isASCII(message) {
		panic(fmt.Sprintf("%q cannot be sent: a message has up to %d characters of ASCII", message, longest))
	}
	r.device.Transmit(radio.Packet{Tuning: r.device.Radio.Tuning, Data: radio.Message{Text: message}.Data()})
	r.device.Sleep(time.Millisecond)
}

// Receive takes the oldest message that has arrived, or returns "" if there is none.
// Three can wait, or more if they are short. In MicroPython: radio.receive().
func (r Radio) Receive() string {
	r.checkOn()
	r.device.Work(pollCost)
	for {
		packet, ok := r.device.Radio.Take()
		if !ok {
			return ""
		}
		if m, ok := packet.Read(); ok && m.Dialect == radio.MicroPython && m.Text != "" && isASCII(m.Text) {
			return m.Text
		}
	}
}

func (r Radio) checkOn() {
	if !r.device.Radio.On {
		panic("the radio is off: call Radio.Join first")
	}
}

// isASCII leaves out the control characters, with which MakeCode's packets start.
func isASCII(text string) bool {
	for _, char := range []byte(text) {
		if char < ' ' || char > '~' {
			return false
		}
	}
	return true
}
