package timeline

import (
	"maps"

	"bitcade/sim"
)

// Saves returns the game's saved numbers, with what it would save if it were quit now.
func (t *Timeline) Saves() map[string]int {
	saves := maps.Clone(t.saved)
	if t.savesAtQuit && !t.recording.full() {
		maps.Copy(saves, t.quitTwin())
	}
	return saves
}

// quitTwin returns what a copy of the play saves when it is quit: a page that
// closes cannot wait for an answer, so it is told ahead of time. The copy is
// replayed from power-on, which takes longer the longer the play has lasted.
func (t *Timeline) quitTwin() map[string]int {
	twin, err := t.options.Start()
	if err != nil {
		return nil
	}
	t.Replay(twin).Advance(t.Now())
	twin.Close()
	saves := map[string]int{}
	for _, event := range twin.Events() {
		if event.Kind == sim.SavedEvent {
			saves[event.Text] = event.Value
		}
	}
	return saves
}
