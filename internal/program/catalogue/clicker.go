package catalogue

import (
	"fmt"

	"bitcade/games/clicker"
	"bitcade/sim"
)

// clickerReadout reads the numbers off the LEDs, so it works on any machine.
type clickerReadout struct {
	game     clicker.Game
	scrolled bool // the ending's text has gone by
	progress clickerProgress
}

func (r clickerReadout) After(event sim.Event) Readout {
	r.read(event)
	r.progress.note(event, r.game.Rows)
	return r
}

func (r *clickerReadout) read(event sim.Event) {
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

func (r clickerReadout) Rows() []Reading {
	rows := []Reading{{Label: "Points", Value: r.game.Rows[0], Brief: "A earns"}}
	for level, paidIn := 1, "points"; level <= clicker.Levels; level++ {
		price := r.game.Price(level)
		needs := price + min(level-1, 1) // the last generator is never spent
		canBuy, brief := r.game.CanBuy(level) && !r.game.Won(), fmt.Sprint("needs ", needs)
		if canBuy {
			brief = "B buys"
		}
		rows = append(rows, Reading{
			Label: fmt.Sprint("Level ", level), Value: r.game.Rows[level],
			Price: price, Needs: needs, Advice: fmt.Sprintf("needs %d %s", needs, paidIn),
			Brief: brief, CanBuy: canBuy,
		})
		paidIn = fmt.Sprint("of level ", level)
	}
	return rows
}
