package tab

import (
	"maps"
	"slices"
	"time"
)

// saves is what the page knows of a play's saved numbers. The page keeps them.
// Each change comes with the value before it, by which the page can tell a play
// that goes on from its stored numbers from one that was rewound or is in another tab.
type saves struct {
	reported map[string]int
	stale    bool // the board has changed since
	due      time.Time
}

// reportSavesIfDue reports as often as it can for a small share of the time.
func (p *play) reportSavesIfDue() {
	const restPerWork = 20
	began := p.now()
	if !p.saves.stale || began.Before(p.saves.due) {
		return
	}
	p.reportSaves()
	ended := p.now()
	p.saves.due = ended.Add(restPerWork * ended.Sub(began))
}

func (p *play) reportSaves() {
	p.saves.stale = false
	if p.Rewound() { // the page has had all that is in the recording
		return
	}
	numbers := p.Saves()
	var changes []change
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		if before := p.saves.reported[name]; before != numbers[name] {
			changes = append(changes, change{name, before, numbers[name]})
		}
	}
	p.saves.reported = numbers
	if changes != nil {
		p.send("saved", saved{p.id, changes})
	}
}
