package catalogue

import (
	"fmt"
	"slices"
	"time"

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
	r.scrolled, r.game.Rows = false, rowsOf(event.Frame)
}

// rowsOf reads each row as a number, with its units on the left.
func rowsOf(frame sim.Frame) (rows clickerRows) {
	for y, digits := range frame {
		for _, digit := range slices.Backward(digits[:]) {
			rows[y] = rows[y]*10 + int(digit)
		}
	}
	return rows
}

func (r clickerReadout) Rows() []Reading {
	rows := []Reading{{Label: "Points", Value: r.game.Rows[0], Brief: "A earns"}}
	for level := 1; level <= clicker.Levels; level++ {
		price := r.game.Price(level)
		rows = append(rows, Reading{
			Label: levelName(level), Value: r.game.Rows[level], Price: price,
			Needs:  price + min(level-1, 1), // the last generator is never spent
			CanBuy: r.game.CanBuy(level) && !r.game.Won(),
		}.inWords(level-1))
	}
	return rows
}

func levelName(level int) string { return fmt.Sprint("Level ", level) }

// inWords adds the advice, for something that is paid for from a row.
func (r Reading) inWords(paidFrom int) Reading {
	r.Brief = fmt.Sprint("needs ", r.Needs)
	if r.Advice = r.Brief + " points"; paidFrom > 0 {
		r.Advice = fmt.Sprint(r.Brief, " of level ", paidFrom)
	}
	if r.CanBuy {
		r.Brief = "B buys"
	}
	return r
}

func (clickerReadout) Found() []string { return nil }

func (r clickerReadout) Save(saved map[string]int, now time.Duration) map[string]int {
	return r.progress.save(saved, now, r.game.Won())
}
