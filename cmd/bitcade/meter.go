package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

// A meter shows on standard error how many of the expected bytes have been
// written to it. Anywhere but a terminal it shows only its label.
type meter struct {
	mu          sync.Mutex
	done, total int
	whenFull    string // a line to show in place of the full bar
	live        bool
}

func newMeter(label string, total int, whenFull string) *meter {
	say(label)
	return &meter{total: total, whenFull: whenFull, live: isTerminal(os.Stderr)}
}

const meterWidth = 30

func (m *meter) Write(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	wasFull := m.done == m.total
	m.done = min(m.done+len(p), m.total)
	switch {
	case m.done == m.total && !wasFull && m.whenFull != "":
		m.erase()
		say(m.whenFull)
	case m.live && !wasFull:
		filled := meterWidth * m.done / m.total
		fmt.Fprintf(os.Stderr, "\r%s%s %3d%%", strings.Repeat("█", filled), strings.Repeat("░", meterWidth-filled), 100*m.done/m.total)
	}
	return len(p), nil
}

// erase takes the bar off the screen. Spaces work on every terminal, as escape codes do not.
func (m *meter) erase() {
	if m.live {
		fmt.Fprintf(os.Stderr, "\r%*s\r", meterWidth+len(" 100%"), "")
	}
}
