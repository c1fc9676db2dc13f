package board

import (
	"bytes"
	"time"

	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// A calibration is how far the compass's has got.
type calibration uint8

const (
	uncalibrated   calibration = iota
	awaitingPrompt             // after the Calibrate input
	sweeping
	calibrated
)

// The runtimes begin to calibrate by scrolling this, from a copy in RAM, and end with a smile.
var (
	calibrationPrompt = []byte("TILT TO FILL SCREEN")
	calibratedSmile   = sim.Frame{{0, 9, 0, 9, 0}, {0, 9, 0, 9, 0}, {}, {9, 0, 0, 0, 9}, {0, 9, 9, 9, 0}}
)

// lookForPrompt starts the tilting when the program asks for it, or at once if its way of asking is not known.
func (w wiring) lookForPrompt(now time.Duration) {
	const eagerly, seldom = 200 * time.Millisecond, 4 * time.Second
	switch {
	case w.calibration == awaitingPrompt && now%eagerly == 0:
		if bytes.Contains(w.Memory(), calibrationPrompt) || !bytes.Contains(w.Flash(), calibrationPrompt) {
			w.calibration = sweeping
			w.sensors.Motion.Sweep(now)
		}
	case w.calibration == uncalibrated && now%seldom == 0 && bytes.Contains(w.Memory(), calibrationPrompt):
		w.notice(hardware.CalibrationNotice)
	}
}

// cutPromptShort reports whether the tilting stopped the prompt at a space, which looks like the end of a scroll.
func (w wiring) cutPromptShort(text string) bool {
	return w.calibration == sweeping && bytes.HasPrefix(calibrationPrompt, []byte(text+" "))
}

func (w wiring) lookForSmile(frame sim.Frame) {
	if frame == calibratedSmile && w.calibration != awaitingPrompt {
		w.calibration = calibrated
		w.sensors.Motion.EndSweep()
	}
}
