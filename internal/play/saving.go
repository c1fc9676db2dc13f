package play

import (
	"maps"
	"time"

	"bitcade/internal/program/catalogue"
)

// A Keeper holds a game's save, which other plays of the game may share.
type Keeper interface {
	// Numbers returns what to start the game with.
	Numbers() map[string]int

	// Keep stores the numbers in place of all that is stored, if mayReplace allows that or is nil.
	Keep(numbers map[string]int, mayReplace func(stored map[string]int) bool)
}

// saving is one round's part in the save.
//
// A save is only ever replaced whole, so it is a state that one game really had.
// And it is never replaced by one that is behind it, so neither a rewind nor a
// second copy of the game lowers a best score. Only the game itself can go back.
type saving struct {
	game    catalogue.Game
	had     map[string]int  // the game's numbers, when they were last looked at
	left    map[string]int  // the save, as this round found it or last wrote it
	spent   map[string]bool // numbers that the game has lowered, and so are no best scores
	played  bool            // the person has done something since the last look
	outdone bool            // the save was ahead at the last look

	stale bool // the game may have other numbers by now
	due   time.Time
}

func newSaving(game catalogue.Game, saved map[string]int) *saving {
	return &saving{game: game, had: saved, left: saved, spent: map[string]bool{}}
}

func (s *saving) isBehind(save, other map[string]int) bool {
	if s.game.IsBehind != nil {
		return s.game.IsBehind(save, other)
	}
	for name := range lower(save, other) {
		if !s.spent[name] {
			return true
		}
	}
	return false
}

// lower returns the names of the numbers that are lower in one save than in another. One that is missing is 0.
func lower(save, other map[string]int) map[string]bool {
	names := map[string]bool{}
	for _, numbers := range []map[string]int{save, other} {
		for name := range numbers {
			if save[name] < other[name] {
				names[name] = true
			}
		}
	}
	return names
}

func (s *saving) keep(keeper Keeper, numbers map[string]int) {
	if maps.Equal(numbers, s.had) {
		return
	}
	maps.Copy(s.spent, lower(numbers, s.had))
	startedOver, left, played := s.isBehind(numbers, s.had), s.left, s.played
	s.had, s.played = numbers, false
	if startedOver {
		s.left, s.outdone = numbers, false
		keeper.Keep(numbers, nil)
		return
	}
	keeper.Keep(numbers, func(stored map[string]int) bool {
		// A copy that is only left running does not undo another's start-over.
		s.left, s.outdone = left, s.isBehind(numbers, stored)
		if s.outdone || !played && s.isBehind(stored, left) {
			return false
		}
		s.left = numbers
		return true
	})
}

// OutdoneNotice is for a player that is Outdone.
const OutdoneNotice = "The save is from a game that got further. It stays until this one catches up."

// Outdone reports whether the game's latest numbers were not saved, because the save is ahead of them.
func (p *Player) Outdone() bool { return p.saving.outdone }

// saveIfDue saves as often as it can for a small share of the time.
func (p *Player) saveIfDue() {
	const restPerWork = 20
	if !p.saving.stale {
		return
	}
	if began := p.Options.Clock(); !began.Before(p.saving.due) {
		p.save()
		ended := p.Options.Clock()
		p.saving.due = ended.Add(restPerWork * ended.Sub(began))
	}
}

func (p *Player) save() {
	p.saving.stale = p.Options.SaveAhead && p.readsSaveOffDisplay()
	if p.Options.Saves != nil && !p.Rewound() { // the keeper has had all that is in the recording
		p.saving.keep(p.Options.Saves, p.numbers())
	}
}

// readsSaveOffDisplay stands in for saving on quitting, which a board cannot do.
func (p *Player) readsSaveOffDisplay() bool {
	return p.saving.game.SavesAtQuit && !p.native() && p.saving.game.Readout != nil
}

func (p *Player) savingNotices() []string {
	if p.saving.game.SavesAtQuit && !p.native() && !p.readsSaveOffDisplay() {
		return []string{"A board never runs OnQuit, so only what this game saves while it plays is kept."}
	}
	return nil
}

// numbers returns what the game would leave saved if it were quit now. A native game's
// twin is replayed from power-on and quit, which takes longer the longer the play has lasted.
func (p *Player) numbers() map[string]int {
	state := p.StateOf(1)
	if p.readsSaveOffDisplay() {
		return state.Readout.Save(state.Saved, p.Now())
	}
	if p.saving.game.SavesAtQuit && p.native() && !p.closed && !p.line.Full() {
		if twin, err := p.line.Replay(nil); err == nil {
			twin.RunUntil(twin.End())
			twin.Close()
			return twin.State(1).Saved
		}
	}
	return state.Saved
}
