package terminal

import (
	"time"

	"bitcade/internal/play/live"
)

const (
	stride     = 10 * time.Millisecond // of board time, between looks at the wall clock
	longestRun = 25 * time.Millisecond // of wall time, before the keys get their turn
	mostOwed   = 500 * time.Millisecond
)

// A clock paces a session to real time. Time that cannot be made up soon is
// dropped, so a board that is too slow, or a laptop that has slept, never races.
type clock struct {
	last   time.Time     // zero while stopped
	due    time.Duration // the board time that should have been reached
	behind bool

	// Since the speed was last worked out.
	wall, board time.Duration
	slowPercent int // of real speed; 0 while the board keeps up
}

func (c *clock) stop() { c.last = time.Time{} }

func (c *clock) drive(session *live.Session, now func() time.Time) {
	began, from := now(), session.Now()
	var passed time.Duration
	if !c.last.IsZero() {
		passed = min(began.Sub(c.last), mostOwed)
	}
	c.last, c.due = began, min(c.due+passed, from+mostOwed)
	for {
		session.RunUntil(min(session.Now()+stride, c.due))
		c.behind = c.due-session.Now() >= time.Millisecond
		if !c.behind || now().Sub(began) >= longestRun {
			break
		}
	}
	c.measure(passed, session.Now()-from)
}

func (c *clock) measure(wall, board time.Duration) {
	const period, noticeable = 2 * time.Second, 90
	c.wall, c.board = c.wall+wall, c.board+board
	if c.wall < period {
		return
	}
	c.slowPercent = max(int(100*c.board/c.wall), 1)
	if c.slowPercent >= noticeable {
		c.slowPercent = 0
	}
	c.wall, c.board = 0, 0
}
