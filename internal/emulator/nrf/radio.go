package nrf

import "time"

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
	radioState          = 0x550

	radioShortReadyStart   = 1 << 0
	radioShortEndDisable   = 1 << 1
	radioShortDisabledTXEn = 1 << 2
	radioShortDisabledRXEn = 1 << 3

	radioRampTime   = 130 * time.Microsecond
	radioPacketTime = 300 * time.Microsecond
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

// radio goes through the motions so that drivers do not wait for ever. What
// it sends goes nowhere, and it never receives.
type radio struct{ unit }

func (r *radio) write(c *Chip, offset, value uint32) {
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
	case radioState: // read-only
	default:
		r.unit.write(c, offset, value)
	}
}

func (r *radio) rampUp(c *Chip, state uint32) {
	c.wiring.Unmodelled("the radio")
	r.set(radioState, state)
	r.after(c, c.Cycles(radioRampTime))
}

func (r *radio) start(c *Chip) {
	switch r.get(radioState) {
	case radioRXIdle:
		r.set(radioState, radioRX)
	case radioTXIdle:
		r.set(radioState, radioTX)
		r.after(c, c.Cycles(radioPacketTime))
	}
}

func (r *radio) disable(c *Chip) {
	c.clearAlarm(r.id)
	r.set(radioState, radioDisabled)
	r.raise(c, radioEventsDisabled)
	if r.shorts&radioShortDisabledTXEn != 0 {
		r.rampUp(c, radioTXRampUp)
	} else if r.shorts&radioShortDisabledRXEn != 0 {
		r.rampUp(c, radioRXRampUp)
	}
}

func (r *radio) alarm(c *Chip) {
	if state := r.get(radioState); state != radioTX {
		r.set(radioState, state+1) // from ramping up to idle
		r.raise(c, radioEventsReady)
		if r.shorts&radioShortReadyStart != 0 {
			r.start(c)
		}
		return
	}
	r.set(radioState, radioTXIdle)
	r.raise(c, radioEventsAddress)
	r.raise(c, radioEventsPayload)
	r.raise(c, radioEventsEnd)
	if r.shorts&radioShortEndDisable != 0 {
		r.disable(c)
	}
}
