package balance

import (
	"fmt"

	"bitcade/games/deep"
)

// fastestHand is the presses that a person can keep up in a second, of A and B together.
const fastestHand = 4

// A move is what a player of the deep rules does in one second, in this order.
type move struct {
	lean, clicks int
	buy, shake   bool
}

// make plays the second, which a star cuts short. It reports whether one was bought.
func (m move) make(game *deep.Game) (star bool) {
	game.Lean = m.lean
	for range m.clicks {
		game.Click()
	}
	if m.buy && game.Buy() == deep.Stars {
		return true
	}
	if m.shake {
		game.Shake()
	}
	game.Tick()
	return false
}

// A Rhythm is a habit that takes no notice of the game. One that never clicks starts with ten clicks.
type Rhythm struct {
	Clicks      int `json:"clicks_per_second"`
	BuysEvery   int `json:"buys_every_s"`
	ShakesEvery int `json:"shakes_every_s"` // 0 for never
	Lean        int `json:"lean"`
}

var (
	idle = Rhythm{BuysEvery: 10}
	busy = Rhythm{Clicks: fastestHand, BuysEvery: 1}
)

func (r Rhythm) move(second int) move {
	m := move{lean: r.Lean, clicks: r.Clicks, buy: (second+1)%r.BuysEvery == 0}
	m.shake = r.ShakesEvery > 0 && (second+1)%r.ShakesEvery == 0
	if second == 0 && r.Clicks == 0 {
		m.clicks = 10
	}
	return m
}

// A Milestone is something new, and the second at which a player first met it.
type Milestone struct {
	Name string `json:"name"`
	At   int    `json:"at_s"`
}

// starNames go by the number of stars.
var starNames = [...]string{
	deep.Drum: "star 1: drum", deep.Shake: "star 2: shake", deep.Tilt: "star 3: tilt", deep.Nap: "star 4: nap", deep.Win: "ending",
}

func levelName(level int) string { return fmt.Sprint("first level ", level) }

// A DeepResult is one player's game by the deep rules. Times are in seconds, without the announcements.
type DeepResult struct {
	Name       string      `json:"name"`
	Rhythm     *Rhythm     `json:"rhythm"` // nil for the planner
	Milestones []Milestone `json:"milestones"`
	Ending     *int        `json:"ending_s"`
	LongestGap int         `json:"longest_gap_s"` // with nothing new
}

// playDeep runs a game until it is won, or at most for limit. It asks for each move by its number.
func playDeep(name string, moves func(int) move, limit int) DeepResult {
	var game deep.Game
	result := DeepResult{Name: name}
	levels, newAt := 0, 0
	meet := func(name string) {
		result.Milestones, newAt = append(result.Milestones, Milestone{name, game.Seconds}), game.Seconds
	}
	for i := 0; game.Seconds < limit && game.Rows[deep.Stars] < deep.Win; i++ {
		star := moves(i).make(&game)
		result.LongestGap = max(result.LongestGap, game.Seconds-newAt)
		if star {
			meet(starNames[game.Rows[deep.Stars]])
		} else if levels+1 < deep.Stars && game.Rows[levels+1] > 0 {
			levels++
			meet(levelName(levels))
		}
	}
	reach(&result.Ending, game.Rows[deep.Stars] == deep.Win, game.Seconds)
	return result
}

func (r Rhythm) play(name string, limit int) DeepResult {
	result := playDeep(name, r.move, limit)
	result.Rhythm = &r
	return result
}

// bestRhythm tries every mix of a rate of clicks, a period for B, a period for shakes and a lean.
func bestRhythm() DeepResult {
	const name = "rhythm"
	buys := []int{1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 90, 120}
	shakes := []int{0, 11, 12, 13, 16, 17, 18, 19, 33, 36} // each is ripe at some pace
	best := busy.play(name, Limit)
	for _, lean := range []int{0, -1, 1} {
		for _, clicks := range []int{fastestHand, 1, 0} {
			for _, buy := range buys {
				for _, shake := range shakes {
					if tried := (Rhythm{clicks, buy, shake, lean}).play(name, *best.Ending); tried.Ending != nil {
						best = tried
					}
				}
			}
		}
	}
	return best
}
