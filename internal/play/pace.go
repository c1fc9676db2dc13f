package play

import (
	"fmt"
	"time"
)

const (
	// TickWork is the longest that a key waits for the board to stop.
	TickWork = 10 * time.Millisecond

	stride = 4 * time.Millisecond // of board time, between looks at the wall clock

	// longestDebt is how far a board may fall behind and still catch up. The rest
	// is dropped, so a board that is too slow, or a laptop that has slept, never races.
	longestDebt = 250 * time.Millisecond
)

// A pace ties board time to the wall clock. Its zero value starts at the next tick.
type pace struct {
	last time.Time
	owed time.Duration // board time

	wall, board time.Duration // since the speed was last worked out
	reached     float64
}

// Tick does a few milliseconds of work. If the board has stopped by itself, it says why.
func (p *Player) Tick() (stop Stop) {
	if p.Walking() {
		p.walkOn()
	}
	if p.errand.kind != 0 {
		p.runErrand()
	} else if !p.paused {
		p.catchUp()
	}
	if p.coverage.isBehind() {
		p.coverage.catchUp(p.Options.Clock)
	}
	p.saveIfDue()
	if stop, p.stop = p.stop, 0; stop == Breakpoint || stop == Raised || stop == Ended {
		p.walk = walk{}
	}
	return stop
}

// Behind reports whether there is work left, so that the next Tick should come at once.
func (p *Player) Behind() bool {
	return p.errand.kind != 0 || p.stop != 0 || p.pace.isBehind() || p.coverage.isBehind()
}

func (c *pace) isBehind() bool { return c.owed >= time.Millisecond }

// Paused reports whether board time has stopped following the wall clock.
func (p *Player) Paused() bool { return p.paused }

// Pause stops the board, and gives up any errand.
func (p *Player) Pause() {
	p.reachPresent()
	p.dropErrand()
	p.paused, p.pace = true, pace{}
}

// Resume plays on from the present, in place of any recorded future.
func (p *Player) Resume() {
	if p.paused {
		p.Pause()
		p.paused, p.byLines, p.setOff = false, false, p.Now()
		p.playOn()
	}
}

// Speed is the board's time for each of the wall clock's. reached is the true
// speed if the computer cannot keep up, and otherwise 0.
func (p *Player) Speed() (speed, reached float64) { return p.speed, p.pace.reached }

// CheckSpeed says why a player cannot go at a speed, if it cannot.
func CheckSpeed(speed float64) error {
	const slowest, fastest = 0.25, 20
	if speed < slowest || speed > fastest {
		return fmt.Errorf("the speed goes from %v to %v", slowest, fastest)
	}
	return nil
}

// SetSpeed takes a speed that has passed CheckSpeed.
func (p *Player) SetSpeed(speed float64) { p.speed, p.pace = speed, pace{} }

// reachPresent lets a key land at the moment it was pressed, unless the board is too slow to wait for.
func (p *Player) reachPresent() {
	if !p.paused && !p.pace.isBehind() {
		p.catchUp()
	}
	p.settle()
}

func (p *Player) catchUp() {
	c, began, from := &p.pace, p.Options.Clock(), p.Now()
	var passed time.Duration
	if !c.last.IsZero() {
		passed = min(began.Sub(c.last), longestDebt)
	}
	due := from + min(c.owed+scaled(passed, p.speed), scaled(longestDebt, p.speed))
	for more := true; more; more = c.isBehind() && p.Options.Clock().Sub(began) < TickWork {
		switch stop := p.advance(min(p.Now()+scaled(stride, max(p.speed/4, 1)), due)); {
		case stop == Raised:
			p.begin(seeking, p.backToRaise)
			return
		case stop != 0:
			p.paused, p.pace, p.stop = true, pace{}, stop
			return
		}
		c.owed = due - p.Now()
	}
	c.last = began
	c.measure(passed, p.Now()-from, p.speed)
}

func scaled(length time.Duration, by float64) time.Duration {
	return time.Duration(float64(length) * by)
}

func (c *pace) measure(wall, board time.Duration, speed float64) {
	const period, noticeable = 2 * time.Second, 0.9
	if c.wall, c.board = c.wall+wall, c.board+board; c.wall < period {
		return
	}
	if c.reached = float64(c.board) / float64(c.wall); c.reached >= noticeable*speed {
		c.reached = 0
	}
	c.wall, c.board = 0, 0
}
