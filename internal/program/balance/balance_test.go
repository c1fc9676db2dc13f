package balance

import (
	"testing"

	"bitcade/games/clicker"
)

const minute = 60

func TestPacedRulesSuitEveryPlayer(t *testing.T) {
	players := Players
	for _, clicks := range []int{30, 60, 180, 600} {
		for _, every := range []int{1, 7, 30, 60, 120} {
			players = append(players, Player{ClicksPerMinute: clicks * max(1, min(every/30, 2)), BuysEvery: every})
		}
	}
	for _, player := range players {
		r := Play(clicker.Paced(), player)
		within := func(what string, seconds *int, earliest, latest int) {
			if seconds == nil || *seconds < earliest || *seconds > latest {
				t.Errorf("%+v: %s at %s, want %s to %s", player, what, clock(seconds), clock(&earliest), clock(&latest))
			}
		}
		within("level 2", r.FirstOfLevel[1], 0, 2*minute)
		within("level 4", r.FirstOfLevel[3], 10*minute, 25*minute)
		within("the ending", r.Ending, 20*minute, 60*minute)
		within("the longest wait", &r.LongestWait, 0, minute)
	}
}

func TestOriginalRulesOverflowInMinutes(t *testing.T) {
	r := Play(clicker.Original(), Player{ClicksPerMinute: 240, BuysEvery: 2})
	if r.RowFull == nil || *r.RowFull < 2*minute || *r.RowFull > 3*minute || r.Ending != nil {
		t.Errorf("a row was full at %s, and the ending came at %s", clock(r.RowFull), clock(r.Ending))
	}
}

func TestAWaitWithNothingToBuyIsMeasured(t *testing.T) {
	rules := clicker.Paced()
	rules.Cost[0] = 500
	if r := Play(rules, Player{ClicksPerMinute: 60, BuysEvery: 1}); r.LongestWait != 500 {
		t.Errorf("waited %d s for 500 points at one a second", r.LongestWait)
	}
}
