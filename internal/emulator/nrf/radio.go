package nrf

import (
	"slices"
	"time"

	"bitcade/internal/support/radio"
)

const (
	radioTasksTXEn      = 0x000
	radioTasksRXEn      = 0x004
	radioTasksStart     = 0x008
	radioTasksStop      = 0x00C
	radioTasksDisable   = 0x010
	radioEventsReady    = 0x100
	radioEventsAddress  = 0x104
	radioEventsPayload  = 0x108
	radioEventsEnd      = 0x10C
	radioEventsDisabled = 0x110
	radioEventsRSSIEnd  = 0x11C
	radioCRCStatus      = 0x400
	radioPacketPtr      = 0x504
	radioFrequency      = 0x508
	radioTXPower        = 0x50C
	radioMode           = 0x510
	radioPCNF0          = 0x514
	radioPCNF1          = 0x518
	radioBase0          = 0x51C
	radioPrefix0        = 0x524
	radioTXAddress      = 0x52C
	radioRXAddresses    = 0x530
	radioRSSISample     = 0x548
	radioState          = 0x550

	radioShortReadyStart   = 1 << 0
	radioShortEndDisable   = 1 << 1
	radioShortDisabledTXEn = 1 << 2
	radioShortDisabledRXEn = 1 << 3
	radioShortAddressRSSI  = 1 << 4
	radioShortEndStart     = 1 << 5

	// radioOtherTime is the time on air of a packet in a format that is not modelled.
	radioOtherTime = 300 * time.Microsecond

	// radioTurnTime is the longest that a driver keeps the unit disabled on its way between listening and sending.
	radioTurnTime = time.Millisecond

	// radioPatience is how long a packet waits for the unit to listen. It outlasts the longest transmission.
	radioPatience = 10 * time.Millisecond

	radioMostWaiting = 1024
)

// The values of STATE.
const (
	radioDisabled = 0
	radioRXRampUp = 1
	radioRXIdle   = 2
	radioRX       = 3
	radioTXRampUp = 9
	radioTXIdle   = 10
	radioTX       = 11
)

// transceiver is the RADIO unit, for packets in the format of all the micro:bit's runtimes: a
// length byte and data, on logical address 0. They agree on whitening and the CRC, so neither is computed.
//
// Whether a board was sending while a packet was on the air is settled before [Chip.Hear],
// so a packet that comes at a busy moment waits.
type transceiver struct {
	unit
	channel uint8  // FREQUENCY, as it was at the last ramp-up
	offAt   uint64 // from when it counts as off, if it is disabled
	crcGood bool

	waiting []arrival // snapshots share it
	heardAt uint64    // when the last packet ended
}

type arrival struct {
	radio.Packet
	at uint64
}

func (r *transceiver) reset(_ *Chip, id uint8) { *r = transceiver{unit: newUnit(id)} }

func (r *transceiver) read(c *Chip, offset uint32) uint32 {
	if offset == radioCRCStatus {
		return bit(r.crcGood)
	}
	return r.unit.read(c, offset)
}

func (r *transceiver) write(c *Chip, offset, value uint32) {
	switch state := r.get(radioState); offset {
	case radioTasksTXEn:
		r.rampUp(c, radioTXRampUp)
	case radioTasksRXEn:
		r.rampUp(c, radioRXRampUp)
	case radioTasksStart:
		r.start(c)
	case radioTasksStop:
		if state == radioRX || state == radioTX {
			c.clearAlarm(r.id)
			r.set(radioState, state-1)
		}
	case radioTasksDisable:
		r.disable(c)
	case radioState, radioRSSISample: // read-only
	default:
		r.unit.write(c, offset, value)
	}
}

func (r *transceiver) rampUp(c *Chip, state uint32) {
	r.channel = uint8(r.get(radioFrequency) & 0x7F)
	r.set(radioState, state)
	r.after(c, c.Cycles(radio.RampTime))
}

func (r *transceiver) isModelled() bool {
	const lengthByteOnly, staticLength = 8, 0xFF00
	return r.get(radioPCNF0) == lengthByteOnly && r.get(radioPCNF1)&staticLength == 0 &&
		r.get(radioMode) < uint32(len(radio.Rates)) && r.get(radioTXAddress) == 0 && r.get(radioRXAddresses) <= 1
}

// tuning has the group as it is now, since microbit-dal and CODAL change it while the unit listens.
func (r *transceiver) tuning() radio.Tuning {
	return radio.Tuning{Channel: r.channel, Group: uint8(r.get(radioPrefix0)), Rate: radio.Rates[r.get(radioMode)], Address: r.get(radioBase0)}
}

func (r *transceiver) start(c *Chip) {
	state := r.get(radioState)
	if state != radioRXIdle && state != radioTXIdle {
		return
	}
	switch r.set(radioState, state+1); {
	case !r.isModelled():
		c.wiring.Unmodelled("the radio with packets of another format than the micro:bit's")
		if state == radioTXIdle {
			r.after(c, c.Cycles(radioOtherTime))
		}
	case state == radioTXIdle:
		r.send(c)
	default:
		r.awaitPacket(c)
	}
}

// buffer is the length byte and up to MAXLEN more. It is empty if PACKETPTR is outside RAM.
func (r *transceiver) buffer(c *Chip) []byte {
	return c.dma(r.get(radioPacketPtr), 1+r.get(radioPCNF1)&0xFF)
}

// send keeps a length that is over MAXLEN, as MakeCode's always is, with zeros for the rest.
func (r *transceiver) send(c *Chip) {
	var data []byte
	if buffer := r.buffer(c); len(buffer) > 0 {
		data = make([]byte, buffer[0])
		copy(data, buffer[1:])
	}
	packet := radio.Packet{Tuning: r.tuning(), Data: string(data), Strength: int(int8(r.get(radioTXPower)))}
	r.after(c, c.Cycles(packet.AirTime()))
	c.wiring.Broadcast(packet)
}

func (r *transceiver) disable(c *Chip) {
	if r.get(radioState) != radioDisabled {
		r.offAt = c.Now() + c.Cycles(radioTurnTime)
	}
	c.clearAlarm(r.id)
	r.set(radioState, radioDisabled)
	r.raise(c, radioEventsDisabled)
	if r.shorts&radioShortDisabledTXEn != 0 {
		r.rampUp(c, radioTXRampUp)
	} else if r.shorts&radioShortDisabledRXEn != 0 {
		r.rampUp(c, radioRXRampUp)
	}
}

func (r *transceiver) alarm(c *Chip) {
	switch state := r.get(radioState); state {
	case radioRX:
		r.receive(c)
	case radioTX:
		r.end(c)
	default:
		r.set(radioState, state+1) // from ramping up to idle
		r.raise(c, radioEventsReady)
		if r.shorts&radioShortReadyStart != 0 {
			r.start(c)
		}
	}
}

func (r *transceiver) end(c *Chip) {
	r.set(radioState, r.get(radioState)-1) // idle
	r.raise(c, radioEventsAddress)
	r.raise(c, radioEventsPayload)
	r.raise(c, radioEventsEnd)
	if r.shorts&radioShortEndDisable != 0 {
		r.disable(c)
	} else if r.shorts&radioShortEndStart != 0 {
		r.start(c)
	}
}

// Receiver says how the radio is set.
func (c *Chip) Receiver() radio.Receiver {
	r := &c.radio
	if c.power != powerOn || r.get(radioState) == radioDisabled && c.Now() >= r.offAt || !r.isModelled() || r.get(radioRXAddresses) == 0 {
		return radio.Receiver{}
	}
	return radio.Receiver{On: true, Tuning: r.tuning()}
}

// Hear gives the radio a packet. Those that come together are taken in turn, as far apart as on the air.
func (c *Chip) Hear(packet radio.Packet) {
	r := &c.radio
	if r.dropStale(c); len(r.waiting) < radioMostWaiting {
		r.waiting = append(slices.Clip(r.waiting), arrival{packet, c.Now()})
		r.awaitPacket(c)
	}
}

// due is when the first waiting packet can end.
func (r *transceiver) due(c *Chip) uint64 {
	return max(r.waiting[0].at, r.heardAt+c.Cycles(r.waiting[0].AirTime()))
}

func (r *transceiver) dropStale(c *Chip) {
	for len(r.waiting) > 0 && c.Now() > r.due(c)+c.Cycles(radioPatience) {
		r.waiting = r.waiting[1:]
	}
}

func (r *transceiver) awaitPacket(c *Chip) {
	const soonest = 2 * time.Microsecond // a driver may clear END just after START
	if r.dropStale(c); len(r.waiting) > 0 && r.get(radioState) == radioRX {
		c.setAlarm(r.id, max(r.due(c), c.Now()+c.Cycles(soonest)))
	}
}

// receive reads PACKETPTR only now, since MicroPython on a V1 moves it while the unit listens.
func (r *transceiver) receive(c *Chip) {
	if len(r.waiting) == 0 {
		return
	}
	packet := r.waiting[0].Packet
	r.waiting, r.heardAt = r.waiting[1:], c.Now()
	buffer := r.buffer(c)
	if c.Receiver().Misses(packet) != "" || len(buffer) == 0 {
		r.awaitPacket(c)
		return
	}
	buffer[0], r.crcGood = byte(len(packet.Data)), true
	copy(buffer[1:], packet.Data)
	if r.shorts&radioShortAddressRSSI != 0 {
		r.set(radioRSSISample, uint32(min(max(-packet.Strength, 0), 127)))
		r.raise(c, radioEventsRSSIEnd)
	}
	r.end(c)
}
