package edge

import "time"

const (
	window = 15 * time.Millisecond // a measure is the mean of at least this much

	// A train that keeps changing is reported once in this many windows.
	patience = 3
)

// A train is pulses that come too fast to be reported one by one.
type train struct {
	running bool
	shown   bool
	last    output // the latest cycle

	// The window so far.
	cycles            time.Duration
	high, length      time.Duration
	shortest, longest time.Duration

	measured output // over the last window
	doubts   int    // windows in a row that differ from what has been reported
}

// cycle takes one pulse, and the time from its start to the next one's.
func (p *pin) cycle(pulse, period time.Duration, o Observer) {
	t, this := &p.train, pulses(pulse, period)
	// One cycle is enough to tell a note, but the gap between two notes must not pass for something else.
	if use := p.useOf(this); near(period, t.last.period) || use == forSound && !t.shown {
		p.use = use
	}
	if t.last = this; t.cycles == 0 {
		t.shortest, t.longest = period, period
	}
	t.cycles, t.high, t.length = t.cycles+1, t.high+pulse, t.length+period
	t.shortest, t.longest = min(t.shortest, period), max(t.longest, period)
	if t.length >= window {
		p.endWindow(o)
	}
}

func near(a, b time.Duration) bool { return (a - b).Abs() <= b/50 }

// endWindow reports a change once two windows agree on it, since an interrupt may delay any edge.
func (p *pin) endWindow(o Observer) {
	t := &p.train
	mean, before := pulses(t.high/t.cycles, t.length/t.cycles), t.measured
	jitter := t.longest - t.shortest
	t.measured, t.cycles, t.high, t.length = mean, 0, 0, 0
	if t.doubts++; t.shown && mean.isLike(p.shown, jitter) {
		t.doubts = 0
	} else if mean.isLike(before, 0) || t.doubts >= patience {
		t.doubts, t.shown = 0, p.use != forSound
		p.showPulses(mean, o)
	}
}

// isLike allows for a part of the jitter, which is large when a program's own loop makes the pulses.
func (out output) isLike(other output, jitter time.Duration) bool {
	if other.period == 0 {
		return false
	}
	jitter = min(jitter, other.period/2) / 4
	return max(out.value-other.value, other.value-out.value) <= 1+pulses(jitter, other.period).value &&
		(out.period-other.period).Abs() <= other.period/50+2*jitter
}

// endTrain reports the level at which a pin has come to rest. A burst too short to measure counts as one pulse.
func (p *pin) endTrain(o Observer) {
	if !p.train.shown && p.use != forSound && p.use != forPixels && p.shown == level(p.high) {
		p.show(level(!p.high && !p.faint), o)
	}
	p.show(level(p.high), o)
	p.rest()
	if p.use != forPixels {
		p.use = forAnything
	}
}
