package tab

import "time"

const (
	// longestDebt is how far a board may fall behind and still catch up. After
	// a longer stall a game goes on from where it was, rather than racing ahead.
	longestDebt = 250 * time.Millisecond

	speedWindow = time.Second
)

// A pace ties board time to the wall clock.
type pace struct {
	speed  float64
	anchor instant

	window  instant // the start of the latest measurement
	reached float64 // the speed over the one before, if it fell short; else 0
}

type instant struct {
	wall  time.Time
	board time.Duration
}

func (p *pace) restart(speed float64, wall time.Time, board time.Duration) {
	*p = pace{speed: speed, anchor: instant{wall, board}, window: instant{wall, board}}
}

// due returns the time that a board should have reached, in whole milliseconds.
func (p *pace) due(wall time.Time, board time.Duration) time.Duration {
	p.measure(wall, board)
	due := p.anchor.board + p.scaled(wall.Sub(p.anchor.wall))
	if latest := board + p.scaled(longestDebt); due > latest {
		p.anchor, due = instant{wall, latest}, latest
	}
	return due.Truncate(time.Millisecond)
}

func (p *pace) scaled(wall time.Duration) time.Duration {
	return time.Duration(float64(wall) * p.speed)
}

func (p *pace) measure(wall time.Time, board time.Duration) {
	const noticeable = 0.7
	length := wall.Sub(p.window.wall)
	if length < speedWindow {
		return
	}
	if p.reached = float64(board-p.window.board) / float64(length); p.reached > noticeable*p.speed {
		p.reached = 0
	}
	p.window = instant{wall, board}
}
