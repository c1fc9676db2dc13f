package catalogue

import (
	"fmt"
	"time"

	"bitcade/games/clicker"
	"bitcade/sim"
)

// drawingTime is longer than any board takes to draw the clicker's numbers, LED by LED.
const drawingTime = 100 * time.Millisecond

type clickerRows = [clicker.Levels + 1]int

func rowName(row int) string { return fmt.Sprint("row", row) }

// clickerIsBehind compares the bottom row first. In that order a game only ever
// gains, since a purchase takes from some rows to add to one below them.
func clickerIsBehind(save, other map[string]int) bool {
	for row := clicker.Levels; row >= 0; row-- {
		if mine, theirs := save[rowName(row)], other[rowName(row)]; mine != theirs {
			return mine < theirs
		}
	}
	return false
}

// A clickerProgress follows the numbers on the display, and leaves out those that were half drawn.
type clickerProgress struct {
	whole, latest clickerRows
	latestAt      time.Duration
	known         bool // whole has been read
	interrupted   bool // the display is no longer the game's

	seconds     int // played, as of secondsAt
	secondsAt   time.Duration
	ownsSeconds bool // they are no longer counted from the save that the play began with
}

func (p *clickerProgress) note(event sim.Event, rows clickerRows) {
	p.settle(event.At)
	switch {
	case p.interrupted:
	case rows != p.latest:
		p.latest, p.latestAt = rows, event.At
	case event.Kind == sim.SavedEvent && event.Text == "seconds":
		p.seconds, p.secondsAt, p.ownsSeconds = event.Value, event.At, true
	case event.Kind == sim.SerialEvent && event.Text != "\x00": // the game prints nothing, so this is Ctrl-C or an error
		p.interrupted, p.latest = true, p.whole
	}
}

func (p *clickerProgress) settle(now time.Duration) {
	if p.latest == p.whole || now-p.latestAt < drawingTime {
		return
	}
	if p.whole, p.known = p.latest, true; p.whole == (clickerRows{}) { // a new game
		p.seconds, p.secondsAt, p.ownsSeconds = 0, p.latestAt, true
	}
}

// save counts no seconds since the last change, if the game's clock has stopped.
func (p clickerProgress) save(saved map[string]int, now time.Duration, stopped bool) map[string]int {
	if p.settle(now); !p.known {
		return saved
	}
	if !p.ownsSeconds {
		p.seconds = saved["seconds"]
	}
	if stopped || p.interrupted {
		now = p.latestAt
	}
	save := map[string]int{"seconds": p.seconds + int(max(now-p.secondsAt, 0)/time.Second)}
	for row, number := range p.whole {
		save[rowName(row)] = number
	}
	return save
}
