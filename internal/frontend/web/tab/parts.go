package tab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/play/parts"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// A wiredPart is what stays the same of a part. The page gets all of them again when one comes, goes or is changed.
type wiredPart struct {
	Pin     int           `json:"pin"`
	Place   float64       `json:"place"`
	Name    string        `json:"name"`
	Control parts.Control `json:"control"`
	Key     string        `json:"key"`
	Drawing parts.Drawing `json:"drawing"`
}

// A partLook is the rest. They come in the same order.
type partLook struct {
	parts.Look
	Level int `json:"level"`
}

// shownParts is what the page has been told of the parts, and what that was worked out from.
type shownParts struct {
	isSent bool
	bench  parts.Bench
	tone   int
	wired  []parts.Part
}

func partNames() (names []string) {
	for _, kind := range slices.Backward(parts.Kinds) { // which puts the simplest first
		names = append(names, kind.Name)
	}
	return names
}

func (p *playing) showParts() {
	s, state := &p.shown.parts, p.State()
	if s.isSent && s.bench == state.Bench && s.tone == state.Tone {
		return
	}
	now := state.Parts(p.wiring())
	if !s.isSent || !slices.EqualFunc(now, s.wired, parts.Part.IsDrawnLike) {
		wired := []wiredPart{}
		for _, part := range now {
			wired = append(wired, wiredPart{part.Pin, part.Place(), part.Name, part.Control, part.Key, part.Drawing()})
		}
		p.send("wired", wired)
	}
	if len(now) > 0 && !slices.Equal(now, s.wired) {
		var looks []partLook
		for _, part := range now {
			looks = append(looks, partLook{part.Look, part.Level})
		}
		p.send("looks", looks)
	}
	*s = shownParts{true, state.Bench, state.Tone, now}
}

// wire takes the user's choices. A dial that is taken away lets go of its pin.
func (p *playing) wire(chosen parts.Wiring) {
	before, after := p.State().Parts(p.wiring()), p.State().Parts(chosen)
	p.wirings[p.Chosen()], p.shown.parts = chosen, shownParts{}
	for _, old := range before {
		if !slices.ContainsFunc(after, old.IsDrawnLike) && p.State().Bench.IsDriven(old.Pin) {
			p.Send(sim.Input{Kind: sim.FreePin, Pin: old.Pin})
		}
	}
}

// inputOf knows the parts' controls too. A button on pin 8 is called "part8".
func (p *playing) inputOf(r request) (sim.Input, error) {
	number, isButton := strings.CutPrefix(r.Button, "part")
	if isButton {
		r.Pin, _ = strconv.Atoi(number)
	}
	switch {
	case !isButton && r.Type != "turn":
		return inputOf(r)
	case !slices.Contains(hardware.EdgePins, r.Pin):
		return sim.Input{}, fmt.Errorf("there is no pin %d", r.Pin)
	case r.Type == "turn":
		return parts.Turn(r.Pin, r.Value), nil
	case r.Type == "down":
		return p.State().Bench.Press(r.Pin), nil
	}
	return parts.Release(r.Pin), nil
}
