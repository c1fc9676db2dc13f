package play

import (
	"maps"
	"time"
)

// A Keeper holds a game's saved numbers from one play to the next.
type Keeper interface {
	// Numbers returns what to start the game with.
	Numbers() map[string]int

	// Keep takes the game's numbers, with those that it had before in this line of play.
	Keep(before, now map[string]int)
}

type saving struct {
	reported map[string]int
	stale    bool // the game may have other numbers by now
	due      time.Time
}

// saveIfDue saves as often as it can for a small share of the time.
func (p *Player) saveIfDue() {
	const restPerWork = 20
	if !p.saving.stale {
		return
	}
	if began := p.Options.Clock(); !began.Before(p.saving.due) {
		p.save(p.saves())
		ended := p.Options.Clock()
		p.saving.due = ended.Add(restPerWork * ended.Sub(began))
	}
}

func (p *Player) save(numbers map[string]int) {
	p.saving.stale = false
	// The keeper has had all that is in the recording.
	if p.Options.Saves != nil && !p.Rewound() && !maps.Equal(numbers, p.saving.reported) {
		p.Options.Saves.Keep(p.saving.reported, numbers)
		p.saving.reported = numbers
	}
}

// saves returns the game's numbers. To learn what it would save on quitting, a
// twin is replayed from power-on and quit, which takes longer the longer the play has lasted.
func (p *Player) saves() map[string]int {
	if p.Options.SaveAhead && p.About.SavesAtQuit && p.native() {
		if twin, err := p.line.Replay(nil); err == nil {
			twin.RunUntil(twin.End())
			if twin.Close(); twin.Now() == p.Now() { // unless the recording is full
				return twin.State().Saved
			}
		}
	}
	return p.State().Saved
}
