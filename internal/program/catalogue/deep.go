package catalogue

import (
	"fmt"
	"time"

	"bitcade/games/deep"
	"bitcade/sim"
)

// deepPowers explain the stars, in the order in which they are won.
var deepPowers = [deep.Win]string{
	"Drum: keep tapping A, and your generators work twice as fast.",
	fmt.Sprintf("Shake: when the next star glows brightest, shake for %d seconds of work.", deep.Harvest),
	"Tilt: left (J) doubles points, right (L) doubles generators, and the other stops. O lies flat.",
	fmt.Sprintf("Nap: leave A and B alone for %d seconds for triple speed.", deep.NapAfter),
	"You won with all five stars! A+B starts a new game.",
}

// deepReadout reads Star Clicker off the LEDs, so it works on any machine.
type deepReadout struct {
	game          deep.Game
	ripe, napping bool
	announcing    bool // the display shows a picture or a text, and not numbers
	progress      clickerProgress
}

func (r deepReadout) After(event sim.Event) Readout {
	r.progress.settle(event.At)
	switch {
	case event.Kind == sim.TextEvent:
		r.announcing = false
	case event.Kind != sim.FrameEvent || r.announcing:
	case event.Frame.String() == deep.StarPicture:
		r.announcing, r.game.Rows = true, r.progress.whole // a board may show a part of the picture first
		r.ripe, r.napping = false, false
	case !r.won() || event.Frame == sim.Frame{}: // the cup stays until a new game
		r.read(event.Frame)
	}
	r.progress.note(event, r.game.Rows)
	return r
}

func (r deepReadout) won() bool { return r.game.Rows[deep.Stars] == deep.Win }

// read tells the stars from the glow of the next one by their odd brightness.
func (r *deepReadout) read(frame sim.Frame) {
	r.game.Rows = rowsOf(frame)
	sky, stars := frame[deep.Stars], 0
	for stars < deep.Win && sky[stars]%2 == 1 {
		stars++
	}
	r.game.Rows[deep.Stars] = stars
	r.ripe = stars < deep.Win && sky[stars] == deep.Ripe
	r.napping = stars > 0 && sky[0] < 9
}

func (r deepReadout) Rows() []Reading {
	points := Reading{Label: "Points", Value: r.game.Rows[deep.Points], Brief: "A earns"}
	if r.napping {
		points.Brief, points.Advice = "napping", "napping: three times as fast"
	}
	star := r.reading("Stars", deep.Stars, deep.Points)
	rows := []Reading{points}
	for level := 1; level < deep.Stars; level++ {
		rows = append(rows, r.reading(levelName(level), level, level-1))
	}
	if r.won() {
		star = Reading{Label: star.Label, Value: star.Value, Brief: "You won"}
	} else if r.ripe && !star.CanBuy {
		star.Brief, star.CanBuy = "Shake now", true
	}
	return append(rows, star)
}

// reading has B buy no generator while it would buy a star.
func (r deepReadout) reading(label string, row, paidFrom int) Reading {
	game, price := &r.game, r.game.Price(row)
	needs := price * min(paidFrom+1, 2) // at most half of a row of generators is spent at once
	canBuy := game.Rows[paidFrom] >= needs && (row == deep.Stars || game.Rows[deep.Points] < game.Price(deep.Stars))
	return Reading{Label: label, Value: game.Rows[row], Price: price, Needs: needs, CanBuy: canBuy}.inWords(paidFrom)
}

func (r deepReadout) Found() []string { return deepPowers[:r.game.Rows[deep.Stars]] }

func (r deepReadout) Save(saved map[string]int, now time.Duration) map[string]int {
	return r.progress.save(saved, now, r.announcing || r.won())
}
