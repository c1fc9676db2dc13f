package live

import (
	"time"

	"bitcade/sim"
)

// Keyboards wait about a quarter to two thirds of a second, then repeat 11 to 50 times a second.
const (
	shortestDelay    = 150 * time.Millisecond
	longestDelay     = 750 * time.Millisecond
	shortestRepeat   = 15 * time.Millisecond
	fastestFinger    = 55 * time.Millisecond
	steadiness       = 4 * time.Millisecond // no finger keeps time this well
	longestRepeatGap = 120 * time.Millisecond
)

// A repeatDetector tells a held key from fast typing by its rhythm: one tap, a
// pause, then a stream that is too quick or too even for a finger. The tap that
// ends the pause cannot be told from a second press, and counts as one.
type repeatDetector struct {
	buttons   sim.Button
	last      time.Duration
	gaps      [3]time.Duration // between the latest taps, newest first
	repeating bool
}

func (d *repeatDetector) isRepeat(buttons sim.Button, typed time.Duration) bool {
	gap, before := typed-d.last, d.gaps
	if buttons != d.buttons {
		gap, before = time.Hour, [3]time.Duration{}
	}
	quick := gap >= shortestRepeat && gap <= fastestFinger && endsPause(before[0], before[1])
	even := gap >= shortestRepeat && (gap-before[0]).Abs() <= steadiness && endsPause(before[1], before[2])
	d.repeating = gap <= longestRepeatGap && (d.repeating || quick || even)
	d.buttons, d.last, d.gaps = buttons, typed, [3]time.Duration{gap, before[0], before[1]}
	return d.repeating
}

// endsPause reports whether a gap could be a keyboard's delay, after a tap that stood alone.
func endsPause(gap, previous time.Duration) bool {
	return gap >= shortestDelay && gap <= longestDelay && previous > longestRepeatGap
}
