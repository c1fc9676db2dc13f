package radio

import (
	"fmt"
	"strings"
)

// An Outcome is the kind of a fate.
type Outcome uint8

// The outcomes.
const (
	Heard    Outcome = iota
	Foreign          // it arrives, in a dialect that the board's runtime passes over
	Mistuned         // the radio is off, or tuned otherwise
	TooFar
	Deaf
	Collided
	Dropped // by the air's Loss
)

// A Fate is what became of a packet at one board.
type Fate struct {
	Board   int
	Signal  int // dBm
	Outcome Outcome
	why     string
}

// Fate is that of a packet which reaches a board's receiver undisturbed.
func (r Receiver) Fate(board int, p Packet) Fate {
	fate := Fate{Board: board, Signal: p.Strength, why: r.Misses(p)}
	if fate.why != "" {
		fate.Outcome = Mistuned
	} else if m, ok := p.Read(); ok && m.Dialect == MicroPython && r.Dialect == MakeCode {
		fate.Outcome, fate.why = Foreign, "runs MakeCode, which does not read MicroPython's texts"
	}
	return fate
}

// Arrives reports whether the board's radio gets the packet.
func (f Fate) Arrives() bool { return f.Outcome <= Foreign }

// String is a sentence without its stop, such as "board 2 is on group 8".
func (f Fate) String() string {
	if f.Outcome == Heard {
		return fmt.Sprintf("board %d heard it at %d dBm", f.Board, f.Signal)
	}
	return fmt.Sprint("board ", f.Board, " ", f.why)
}

// Fates are those of one packet, at every board but its sender.
type Fates []Fate

// Count returns how many have an outcome.
func (fates Fates) Count(outcome Outcome) (n int) {
	for _, f := range fates {
		if f.Outcome == outcome {
			n++
		}
	}
	return n
}

// AllMissed reports whether there is something to explain: no board got the packet, and not just by chance.
func (fates Fates) AllMissed() bool {
	return len(fates) > 0 && fates.Count(Heard)+fates.Count(Dropped) == 0
}

// String is one short line for any number of boards. Those that share a fate are counted.
func (fates Fates) String() string {
	const mostNamed = 3
	var whys []string
	alike := map[string]Fates{}
	for _, f := range fates {
		if alike[f.why] = append(alike[f.why], f); len(alike[f.why]) == 1 {
			whys = append(whys, f.why)
		}
	}
	var parts []string
	for _, why := range whys[:min(len(whys), mostNamed)] {
		switch same := alike[why]; {
		case len(same) == 1:
			parts = append(parts, same[0].String())
		case why == "":
			parts = append(parts, fmt.Sprint(len(same), " boards heard it"))
		default:
			parts = append(parts, fmt.Sprintf("%v (+%d more)", same[0], len(same)-1))
		}
	}
	if len(whys) > mostNamed {
		parts = append(parts, "…")
	}
	return strings.Join(parts, "; ")
}
