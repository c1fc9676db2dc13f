// Package sound finds the pitch that a board is playing, from the edges on a
// pin or from the samples sent to a speaker, and samples the sound for a listener.
package sound

import "time"

const (
	lowestHz  = 20
	highestHz = 12000

	// A pitch is the mean of at least this much sound, and of at least this many periods.
	window     = 16 * time.Millisecond
	minPeriods = 3

	shortestRest = 6 * time.Millisecond // MicroPython leaves 10 ms between notes

	// An edge may come this late: an interrupt is delayed, or a period is not a whole number of samples.
	edgeJitter = 50 * time.Microsecond
)

// A Listener is told what an Ear hears.
type Listener interface {
	Tone(hz int) // each new pitch, with 0 for silence
}

// An Ear listens to one source of sound. It is a plain value, and starts in silence.
type Ear struct {
	hz      int
	doubted bool // the last window had another pitch, or straddled two

	listening   bool
	start, last time.Duration // the window's first and latest edges
	periods     int
	lastPeriod  time.Duration

	wave wave
}

// Edge takes the start of a cycle of the sound.
func (e *Ear) Edge(at time.Duration, l Listener) {
	if e.listening && at > e.SilentAt() {
		e.Steady(0, l)
	}
	period := at - e.last
	switch {
	case !e.listening:
		e.listening, e.lastPeriod = true, time.Second/lowestHz
		e.start, e.periods = at, 0
	case !e.continues(period):
		// The first period of a new note is often cut short, so it is left out.
		e.start, e.periods, e.lastPeriod, e.doubted = at, 0, period, true
	default:
		e.periods++
		e.lastPeriod = period
	}
	e.last = at
	if e.periods >= minPeriods && at-e.start >= window {
		e.endWindow(l)
	}
}

func (e *Ear) continues(period time.Duration) bool {
	expected := e.lastPeriod
	if e.periods > 0 {
		expected = (e.last - e.start) / time.Duration(e.periods)
	}
	return (period - expected).Abs() <= expected/25+edgeJitter
}

func (e *Ear) endWindow(l Listener) {
	length := e.last - e.start
	hz := int((time.Duration(e.periods)*time.Second + length/2) / length)
	e.start, e.periods = e.last, 0
	if hz > highestHz {
		hz = 0
	}
	differs := 100*max(hz-e.hz, e.hz-hz) > e.hz
	if differs && e.doubted {
		e.report(hz, l)
	}
	e.doubted = differs && !e.doubted
}

// SilentAt is the time after which, with no more edges, the sound has stopped.
func (e *Ear) SilentAt() time.Duration {
	period := e.lastPeriod
	if e.hz != 0 {
		period = max(period, time.Second/time.Duration(e.hz))
	}
	return e.last + min(max(period*5/2, shortestRest), time.Second/lowestHz)
}

// Listening reports whether there have been edges since the last silence.
func (e *Ear) Listening() bool { return e.listening }

// Audible reports whether a pitch counts as sound.
func Audible(hz int) bool { return lowestHz <= hz && hz <= highestHz }

// Steady takes a pitch that needs no measuring. Zero is silence.
func (e *Ear) Steady(hz int, l Listener) {
	if !Audible(hz) {
		hz = 0
	}
	e.listening, e.doubted, e.wave.swing = false, false, 0
	e.report(hz, l)
}

func (e *Ear) report(hz int, l Listener) {
	if hz != e.hz {
		e.hz = hz
		l.Tone(hz)
	}
}

// wave follows the peaks and troughs of samples.
type wave struct {
	rising  bool
	extreme int // the peak or trough so far
	turned  int // the one before
	swing   int
}

// Samples takes a run of samples, spread evenly over a length of time.
// A cycle starts where they have climbed a good part of their swing from a trough.
func (e *Ear) Samples(start, length time.Duration, samples []uint16, l Listener) {
	w := &e.wave
	for i, sample := range samples {
		switch away := int(sample) - w.extreme; {
		case away == 0:
		case (away > 0) == w.rising:
			w.extreme = int(sample)
		case max(away, -away) > w.swing/3:
			w.swing = max(w.extreme-w.turned, w.turned-w.extreme)
			w.rising, w.turned, w.extreme = !w.rising, w.extreme, int(sample)
			if w.rising {
				e.Edge(start+length*time.Duration(i)/time.Duration(len(samples)), l)
			}
		}
	}
	if start+length > e.SilentAt() {
		e.Steady(0, l)
	}
}
