package checker

import (
	"slices"
	"time"

	"bitcade/sim"
)

// A program has responded to an input when it does what it would not have done without it.
// The tape lets both be played, side by side.

const (
	glance = 25 * time.Millisecond // from one comparison to the next
	jitter = 60 * time.Millisecond // by which an input may shift what it does not cause
)

// never stands for the time of what did not happen.
const never = time.Duration(1<<63 - 1)

// A line is the events of the pupil's board that follow a place on the tape, and some inputs given there.
type line struct {
	*head
	inputs []timedInput
	events []sim.Event
}

type timedInput struct {
	at time.Duration
	sim.Input
}

// follow takes commands that are only inputs and waits. Nothing is played until the line is advanced.
func follow(from *head, commands script) *line {
	plan := &planner{from: from, now: from.now}
	_ = commands.parse().Run(plan, 0, nil) // there is no condition to fail
	return &line{head: from.fork(), inputs: plan.inputs}
}

// A planner is a machine that only notes when it is given what.
type planner struct {
	from   *head
	now    time.Duration
	inputs []timedInput
}

func (p *planner) Send(in sim.Input)        { p.inputs = append(p.inputs, timedInput{p.now, in}) }
func (p *planner) RunUntil(t time.Duration) { p.now = max(p.now, t) }
func (p *planner) Now() time.Duration       { return p.now }
func (p *planner) Events() []sim.Event      { return nil }
func (p *planner) Close()                   {}
func (p *planner) AsWorld() *sim.World      { return p.from.AsWorld() }

// advance reports whether the time could be reached.
func (l *line) advance(t time.Duration) bool {
	for ; len(l.inputs) > 0 && l.inputs[0].at <= t; l.inputs = l.inputs[1:] {
		if l.RunUntil(l.inputs[0].at); l.now < l.inputs[0].at {
			return false
		}
		l.Send(l.inputs[0].Input)
	}
	l.RunUntil(t)
	for _, event := range l.Events() {
		if event.Board <= 1 && event.Kind != sim.NoticeEvent && event.Kind != sim.HeardEvent {
			l.events = append(l.events, event)
		}
	}
	return l.now >= t
}

// response returns how long after a place the program responds to some inputs there, or never if
// it has not within a time. A change of its variables counts, for a count may be shown only later.
func response(from *head, commands script, within time.Duration) time.Duration {
	const stride = 10 * glance // so that the machine is not forever wound from one line to the other
	with, without := follow(from, commands), follow(from, nil)
	steady, agreed := from.variables(), 0
	for t := from.now + glance; t <= from.now+within; t += glance {
		if t > without.now && !without.advance(t+stride) || !with.advance(t) {
			break
		}
		for agreed < min(len(with.events), len(without.events)) && alike(with.events[agreed], without.events[agreed]) {
			agreed++
		}
		if at := min(timeOf(with.events, agreed), timeOf(without.events, agreed)); at <= t-jitter {
			return at - from.now
		}
		if changedOnlyIn(with.head, from, steady) {
			return t - from.now
		}
	}
	return never
}

func timeOf(events []sim.Event, i int) time.Duration {
	if i >= len(events) {
		return never
	}
	return events[i].At
}

func alike(a, b sim.Event) bool {
	return (a.At-b.At).Abs() < jitter && a.Kind == b.Kind &&
		a.Frame == b.Frame && a.Text == b.Text && a.Pin == b.Pin && a.Value == b.Value
}

// changedOnlyIn reports whether a variable has left its steady value, which it would not have
// done with no input. Those that change by themselves are taken out of steady.
func changedOnlyIn(with, from *head, steady map[[2]string]string) bool {
	if len(steady) == 0 {
		return false
	}
	var unprompted map[[2]string]string
	for name, value := range with.variables() {
		if before, known := steady[name]; !known || value == before || value == sim.NotKnown || before == sim.NotKnown {
			continue
		}
		if unprompted == nil {
			without := from.fork()
			without.RunUntil(with.now)
			unprompted = without.variables()
		}
		if unprompted[name] == steady[name] {
			return true
		}
		delete(steady, name)
	}
	return false
}

// isShow reports whether an event is of the pupil's display or speaker.
func isShow(e sim.Event) bool {
	return e.Board <= 1 && (e.Kind == sim.FrameEvent || e.Kind == sim.ToneEvent)
}

// showAfter returns what a program shows and sounds, left alone, until it has been quiet for a
// while. It reports false if that does not come within the longest intro.
func showAfter(from *head, quiet time.Duration) (show []sim.Event, ends bool) {
	alone := follow(from, nil)
	for last := from.now; last <= from.now+longestIntro; last = show[len(show)-1].At {
		if !alone.advance(last + quiet) {
			break
		}
		news := slices.DeleteFunc(alone.events, func(e sim.Event) bool { return !isShow(e) })
		if show, alone.events = append(show, news...), nil; len(news) == 0 {
			return show, true
		}
	}
	return show, false
}
