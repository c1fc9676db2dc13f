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

	quickDoubleTap = 230 * time.Millisecond // sooner than any usual delay
	jitter         = 20 * time.Millisecond  // in one keyboard's timing, as it arrives
)

// A repeatDetector tells a held key from fast typing by its rhythm: one tap, a
// pause, then a stream that is too quick or too even for a finger. The tap that
// ends the pause cannot be told from a second press until the next one comes.
type repeatDetector struct {
	key       sim.Input
	last      time.Duration
	gaps      [3]time.Duration // between the latest taps, newest first
	repeating bool

	delay, period time.Duration // this keyboard's; zero until a key has been held
}

func (d *repeatDetector) isRepeat(key sim.Input, typed time.Duration) bool {
	gap, before := typed-d.last, d.gaps
	if key != d.key {
		gap, before = time.Hour, [3]time.Duration{}
	}
	d.key, d.last, d.gaps = key, typed, [3]time.Duration{gap, before[0], before[1]}
	if gap > longestRepeatGap {
		d.repeating = false
	} else if pause, ok := d.streamBegins(gap, before); ok && !d.repeating {
		d.repeating, d.delay, d.period = true, pause, gap
	}
	return d.repeating
}

// streamBegins reports whether a gap, after those before it, gives away a held key, and after what pause.
func (d *repeatDetector) streamBegins(gap time.Duration, before [3]time.Duration) (pause time.Duration, ok bool) {
	quick := gap <= fastestFinger
	familiar := near(before[0], d.delay, jitter) && near(gap, d.period, jitter)
	switch {
	case gap < shortestRepeat:
		return 0, false
	case (quick || familiar) && endsPause(before[0], before[1]):
		return before[0], true
	}
	return before[1], near(gap, before[0], steadiness) && endsPause(before[1], before[2])
}

// doubt is how long to wait for another repeat, if the latest tap may be a held
// key's first. Once the keyboard's delay is known, few taps are in doubt.
func (d *repeatDetector) doubt() time.Duration {
	switch gap := d.gaps[0]; {
	case !endsPause(gap, d.gaps[1]):
	case d.delay == 0 && gap > quickDoubleTap:
		return fastestFinger
	case near(gap, d.delay, jitter):
		return (d.period + jitter).Truncate(time.Millisecond)
	}
	return 0
}

func near(a, b, tolerance time.Duration) bool { return (a - b).Abs() <= tolerance }

// endsPause reports whether a gap could be a keyboard's delay, after a tap that stood alone.
func endsPause(gap, previous time.Duration) bool {
	return gap >= shortestDelay && gap <= longestDelay && previous > longestRepeatGap
}
