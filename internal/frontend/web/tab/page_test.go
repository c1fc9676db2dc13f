package tab

import (
	"encoding/json"
	"testing"
	"time"

	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

// A page stands in for the browser, with a clock that moves only when told.
type page struct {
	t       *testing.T
	tab     *Tab
	now     time.Time
	cost    time.Duration // of each look at the clock, to play a slow computer
	replies map[string][]json.RawMessage
}

type fields = map[string]any

func newPage(t *testing.T, o Options) *page {
	p := &page{t: t, now: time.Unix(1, 0), replies: map[string][]json.RawMessage{}}
	o.Now = func() time.Time {
		p.now = p.now.Add(p.cost)
		return p.now
	}
	o.Send = func(message []byte) {
		var r struct {
			Type string
			Body json.RawMessage
		}
		if err := json.Unmarshal(message, &r); err != nil {
			t.Fatal(err)
		}
		p.replies[r.Type] = append(p.replies[r.Type], r.Body)
	}
	p.tab = New(o)
	t.Cleanup(p.tab.Close)
	return p
}

func playingGame(t *testing.T, game string, saved map[string]int) *page {
	p := newPage(t, Options{})
	p.send("open", fields{"game": game, "seed": 1, "saved": saved})
	return p
}

func debianFirmware(t *testing.T) firmware.Set {
	return firmware.Set{hextest.LoadFirmware(t, testenv.MicroPython101(t))}
}

func oneFile(name, text string) fields { return fields{"files": []file{{name, []byte(text)}}} }

// send gives the tab a message, and lets it do the work that follows.
func (p *page) send(kind string, f fields) {
	request := fields{"type": kind}
	for name, value := range f {
		request[name] = value
	}
	message, err := json.Marshal(request)
	if err != nil {
		p.t.Fatal(err)
	}
	p.tab.Handle(message)
	for p.tab.Tick() == 0 && p.cost == 0 {
	}
}

func (p *page) wait(length time.Duration) {
	for end := p.now.Add(length); p.now.Before(end); {
		p.now = p.now.Add(min(10*time.Millisecond, end.Sub(p.now)))
		p.tab.Tick()
	}
}

func (p *page) press(button string, times int) {
	for range times {
		p.send("down", fields{"button": button})
		p.wait(100 * time.Millisecond)
		p.send("up", fields{"button": button})
		p.wait(100 * time.Millisecond)
	}
}

// latest returns the body of the last reply of a type.
func latest[T any](p *page, kind string) (body T) {
	p.t.Helper()
	replies := p.replies[kind]
	if len(replies) == 0 {
		p.t.Fatalf("no %q message; refused: %s", kind, p.replies["refused"])
	}
	if err := json.Unmarshal(replies[len(replies)-1], &body); err != nil {
		p.t.Fatal(err)
	}
	return body
}

func (p *page) view() view   { p.t.Helper(); return latest[view](p, "view") }
func (p *page) clock() clock { p.t.Helper(); return latest[clock](p, "clock") }
