package hardware

import "time"

// IsServo reports whether pulses have the shape that a hobby servo takes.
func IsServo(pulse, period time.Duration) bool {
	const us = time.Microsecond
	return 400*us <= pulse && pulse <= 2600*us && period > 6000*us
}

// ServoAngle is what a pulse stands for: 0.5 to 2.5 ms is 0° to 180°.
func ServoAngle(pulse time.Duration) float64 {
	return float64(pulse-500*time.Microsecond) * 180 / float64(2*time.Millisecond)
}
