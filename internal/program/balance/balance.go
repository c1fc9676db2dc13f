// Package balance plays the clickers' own rule code with several kinds of
// player, to show how a set of rules paces the game.
package balance

import (
	"fmt"
	"slices"

	"bitcade/games/clicker"
)

// Limit is the longest play that is tried, in seconds.
const Limit = 3 * 60 * 60

// A Player is a habit of pressing the buttons.
type Player struct {
	Name            string `json:"name"`
	ClicksPerMinute int    `json:"clicks_per_minute"`
	BuysEvery       int    `json:"buys_every_s"`
}

// Players are the habits that the paced rules are designed for.
var Players = []Player{
	{Name: "fast", ClicksPerMinute: 360, BuysEvery: 1},
	{Name: "casual", ClicksPerMinute: 60, BuysEvery: 10},
	{Name: "saver", ClicksPerMinute: 120, BuysEvery: 60},
}

// Rows is the display's five numbers.
type Rows = [clicker.Levels + 1]int

// A Result is one player's game. Times are in seconds, and nil means never.
type Result struct {
	Player
	FirstOfLevel [clicker.Levels]*int `json:"first_of_level_s"`
	RowFull      *int                 `json:"row_full_s"` // a row first reached 99,999
	Ending       *int                 `json:"ending_s"`
	LongestWait  int                  `json:"longest_wait_s"` // with nothing to buy
	Played       int                  `json:"played_s"`

	history []Rows // each second, before buying
}

// Check refuses rules that the game's arithmetic is not made for.
func Check(rules clicker.Rules) error {
	const steepest = 10000 // keeps a price within a board's small integers
	for _, limit := range []struct {
		name            string
		values          []int
		lowest, highest int
	}{
		{"cost", rules.Cost[:], 1, clicker.Most},
		{"growth", rules.Growth[:], 0, steepest},
		{"period", rules.Period[:], 1, Limit},
		{"goal", []int{rules.Goal}, 0, clicker.Most},
	} {
		if slices.Min(limit.values) < limit.lowest || slices.Max(limit.values) > limit.highest {
			return fmt.Errorf("--%s goes from %d to %d", limit.name, limit.lowest, limit.highest)
		}
	}
	return nil
}

// Play runs a game until it is won, or at most for [Limit]. A game with no
// ending runs until the two top rows are full.
func Play(rules clicker.Rules, player Player) Result {
	game := clicker.Game{Rules: rules}
	result := Result{Player: player}
	couldBuyAt := 0
	for game.Seconds < Limit && !isOver(&game) {
		game.Click(player.clicksBy(game.Seconds+1) - player.clicksBy(game.Seconds))
		game.Tick()
		result.history = append(result.history, game.Rows)
		result.LongestWait = max(result.LongestWait, game.Seconds-couldBuyAt)
		reach(&result.RowFull, slices.Contains(game.Rows[:], clicker.Most), game.Seconds)
		if canBuyAny(&game) {
			couldBuyAt = game.Seconds
		}
		if game.Seconds%player.BuysEvery == 0 {
			game.Buy()
		}
		for i := range result.FirstOfLevel {
			reach(&result.FirstOfLevel[i], game.Rows[i+1] > 0, game.Seconds)
		}
	}
	reach(&result.Ending, game.Won(), game.Seconds)
	result.Played = game.Seconds
	return result
}

func (p Player) clicksBy(seconds int) int { return seconds * p.ClicksPerMinute / 60 }

func isOver(game *clicker.Game) bool {
	return game.Won() || game.Rules.Goal == 0 && min(game.Rows[0], game.Rows[1]) == clicker.Most
}

func canBuyAny(game *clicker.Game) bool {
	for level := 1; level <= clicker.Levels; level++ {
		if game.CanBuy(level) {
			return true
		}
	}
	return false
}

// reach notes the first time that a milestone holds.
func reach(milestone **int, holds bool, seconds int) {
	if holds && *milestone == nil {
		*milestone = new(seconds)
	}
}
