package program

import (
	"strconv"

	"bitcade/games/clicker"
	"bitcade/sim"
)

// A Readout gives the clicker's numbers in digits. It reads them off the LEDs,
// so it works on any machine. A copy is independent of the original.
type Readout struct {
	game     clicker.Game
	scrolled bool // the ending's text has gone by
}

// A Reading is one row of the clicker's display.
type Reading struct {
	Label  string `json:"label"`
	Value  int    `json:"value"`
	Price  int    `json:"price"`  // of the next generator, paid from the row above; 0 for points
	Needs  int    `json:"needs"`  // what the row above must hold: the last generator is never spent
	CanBuy bool   `json:"canBuy"` // B would buy one now
}

// NewReadout returns nil for a game that shows no numbers.
func (g Game) NewReadout() *Readout {
	if g.clickerRules == nil {
		return nil
	}
	return &Readout{game: clicker.Game{Rules: g.clickerRules()}}
}

// Observe takes each of the machine's events.
func (r *Readout) Observe(event sim.Event) {
	if r.game.Won() {
		// The ending's pictures are not numbers. A new game starts on an empty display.
		r.scrolled = r.scrolled || event.Kind == sim.TextEvent
		if !r.scrolled || event.Frame != (sim.Frame{}) {
			return
		}
	}
	if event.Kind != sim.FrameEvent {
		return
	}
	r.scrolled = false
	for y, digits := range event.Frame {
		r.game.Rows[y] = 0
		for x := len(digits) - 1; x >= 0; x-- {
			r.game.Rows[y] = r.game.Rows[y]*10 + int(digits[x])
		}
	}
}

// Rows returns the readings from top to bottom.
func (r *Readout) Rows() []Reading {
	rows := []Reading{{Label: "Points", Value: r.game.Rows[0]}}
	for level := 1; level <= clicker.Levels; level++ {
		price := r.game.Price(level)
		rows = append(rows, Reading{
			Label:  "Level " + strconv.Itoa(level),
			Value:  r.game.Rows[level],
			Price:  price,
			Needs:  price + min(level-1, 1),
			CanBuy: r.game.CanBuy(level) && !r.game.Won(),
		})
	}
	return rows
}
