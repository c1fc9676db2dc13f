package sim

import (
	"bitcade/internal/support/hal"
	"bitcade/internal/support/hardware"
)

// deviceAtRest is a native board that lies as an emulated one does at power-on.
func deviceAtRest(host hal.Host) hal.Device {
	d := hal.Device{Host: host, Light: 128, Temperature: 21, Gestures: map[string]bool{}}
	tilt(&d, hardware.Postures["face up"])
	return d
}

// feel gives an input to a native board's buttons, sensors and pins.
func feel(d *hal.Device, input Input) {
	switch input.Kind {
	case Hold, Release:
		touch(d, input.Button, input.Kind == Hold)
	case Shake:
		d.Gestures["shake"] = true
	case Tilt:
		tilt(d, [3]int{input.X, input.Y, input.Z})
	case Gesture:
		if posture, lasts := hardware.Postures[input.Text]; lasts {
			tilt(d, posture)
		} else {
			d.Gestures[input.Text] = true
		}
	case Light:
		d.Light = input.Value
	case Temperature:
		d.Temperature = input.Value
	case Sound:
		d.Sound = input.Value
	case Heading:
		d.Heading = input.Value
	case DrivePin, FreePin:
		if input.Pin >= 0 && input.Pin < len(d.Inputs) {
			in := &d.Inputs[input.Pin]
			if in.IsDriven, in.Driven = input.Kind == DrivePin, 0; in.IsDriven {
				in.Driven = input.Value
			}
		}
	default: // a game cannot read the serial port or a magnet, and its compass needs no calibration
	}
}

func touch(d *hal.Device, buttons Button, down bool) {
	if buttons&A != 0 {
		d.A.Set(down)
	}
	if buttons&B != 0 {
		d.B.Set(down)
	}
	if buttons&Logo != 0 {
		d.LogoTouched = down
	}
	for pin, ring := range []Button{Pin0, Pin1, Pin2} {
		if buttons&ring != 0 {
			d.Inputs[pin].Touched = down
		}
	}
}

func tilt(d *hal.Device, to [3]int) {
	if posture := postureOf(to); posture != "" && posture != postureOf([3]int{d.X, d.Y, d.Z}) {
		d.Gestures[posture] = true
	}
	d.X, d.Y, d.Z = to[0], to[1], to[2]
}

// postureOf follows instantaneousPosture in microbit-dal: the first axis that has most of gravity decides.
func postureOf(tilt [3]int) string {
	const most = 800
	for axis, force := range tilt {
		for name, posture := range hardware.Postures {
			if posture[axis] > 0 && force > most || posture[axis] < 0 && force < -most {
				return name
			}
		}
	}
	return ""
}
