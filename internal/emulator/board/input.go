package board

import (
	"bitcade/internal/emulator/board/sensors"
	"bitcade/internal/emulator/model"
	"bitcade/internal/emulator/nrf"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// surroundings are what inputs have set.
type surroundings struct {
	held     sim.Button
	light    int
	celsius  int
	wired    nrf.Pins   // the edge pins that something outside drives
	levels   [64]uint16 // and to what, by the chip's numbers
	loudness float64    // the microphone's swing, as a part of the supply voltage
}

var restingSurroundings = surroundings{light: model.RestingLight, celsius: model.RestingCelsius}

// Send gives the board an input, just after all that happens at Now.
func (b *Board) Send(in sim.Input) {
	switch in.Kind {
	case sim.Hold:
		b.held |= in.Button
	case sim.Release:
		b.held &^= in.Button
	case sim.Shake:
		b.sensors.Motion.Shake(b.chipTime())
	case sim.Tilt:
		b.sensors.Motion.Gravity = sensors.Vector{X: in.X, Y: in.Y, Z: in.Z}
	case sim.Gesture:
		b.sensors.Motion.Gesture(b.chipTime(), in.Text)
	case sim.Heading:
		b.sensors.Motion.Turn(in.Value)
	case sim.Magnet:
		b.sensors.Motion.Magnet = in.Value
	case sim.Calibrate:
		b.calibration = awaitingPrompt
	case sim.Type:
		b.typist.Add(in.Text)
		b.typeNext()
	case sim.DrivePin:
		if pin := b.edgePin(in.Pin); pin != 0 {
			b.wired |= pin
			b.levels[pin.First()] = uint16(min(max(in.Value, 0), hardware.FullLevel))
		}
	case sim.FreePin:
		b.wired &^= b.edgePin(in.Pin)
	case sim.RadioText, sim.RadioNumber, sim.RadioBytes, sim.RadioPacket:
		b.hearPacket(in)
		return
	case sim.Light:
		b.light = min(max(in.Value, 0), 255)
	case sim.Temperature:
		b.celsius = in.Value
	case sim.Sound:
		b.loudness = microphoneSwing(min(max(in.Value, 0), 255), b.habits.MicrophoneLoss)
	}
	b.updateOutside()
}

// updateOutside tells the chip what the board now does to its pins.
func (b *Board) updateOutside() {
	outside := nrf.Outside{High: b.pulledUp, WeakHigh: b.touchable}
	// A finger on the logo or a ring keeps it from charging, which reads as a touch by either method.
	for i, pin := range [...]nrf.Pins{b.buttonA, b.buttonB, b.logo, pins(b.edge[0]), pins(b.edge[1]), pins(b.edge[2])} {
		if b.held&(sim.A<<i) != 0 {
			outside.Low |= pin
		}
	}
	for wired := b.wired; wired != 0; wired &= wired - 1 {
		if pin := wired.First(); b.levels[pin] > hardware.FullLevel/2 {
			outside.High |= pins(pin)
		} else {
			outside.Low |= pins(pin)
		}
	}
	if b.rowCharged {
		outside.High |= lightRow
	}
	if b.interfaceChip.Signals() {
		outside.Low |= b.readyLines[sensors.Accelerometer].pin // all three share one line
	}
	now := b.chipTime()
	for sensor, line := range b.readyLines {
		switch at, signals := b.sensors.SignalsAt(sensor); {
		case !signals:
		case at > now:
			b.setAlarm(alarmSensor+sensor, at)
		case line.activeHigh:
			outside.High |= line.pin
		default:
			outside.Low |= line.pin
		}
	}
	b.chip.SetOutside(outside)
}
