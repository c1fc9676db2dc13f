package tab

import (
	"maps"
	"slices"
)

// pageSaves are a play's saved numbers, which the page keeps. Each change comes
// with the value before it, by which the page can tell a play that goes on from
// its stored numbers from one that was rewound or is in another tab.
type pageSaves struct {
	id      int
	numbers map[string]int
	send    func(kind string, body any)
}

func (s pageSaves) Numbers() map[string]int { return s.numbers }

func (s pageSaves) Keep(before, now map[string]int) {
	var changes []change
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if before[name] != now[name] {
			changes = append(changes, change{name, before[name], now[name]})
		}
	}
	if changes != nil {
		s.send("saved", saved{s.id, changes})
	}
}
