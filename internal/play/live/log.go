package live

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"bitcade/sim"
)

// A log is the play so far, as a script.
type log struct {
	text []byte
	last time.Duration // of the latest line
	full bool
}

func (l *log) begin(seed int64, saved map[string]int) {
	l.text = fmt.Appendf(l.text, "seed %d\n", seed)
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		l.text = fmt.Appendf(l.text, "saved %s %d\n", name, saved[name])
	}
}

func (l *log) add(at time.Duration, input sim.Input) {
	const roomToEnd = 1 << 10
	lines := l.waitUntil(at) + input.String() + "\n"
	l.full = l.full || len(l.text)+len(lines) > sim.MaxScriptSize-roomToEnd
	if !l.full {
		l.text, l.last = append(l.text, lines...), at
	}
}

func (l *log) script(end time.Duration) string {
	if l.full {
		return string(l.text) + "# The play went on, but a script can be no longer.\n"
	}
	return string(l.text) + l.waitUntil(end)
}

func (l *log) waitUntil(t time.Duration) string {
	if t == l.last {
		return ""
	}
	return fmt.Sprintf("wait %v\n", t-l.last)
}
