// Package tab is the board behind one browser tab. It takes the page's JSON
// messages and answers in kind, and knows nothing of how they travel: the
// server puts it behind a WebSocket, and the static site in a worker.
package tab

import (
	"context"
	"encoding/json"
	"time"

	"bitcade/internal/play"
	"bitcade/internal/play/live"
	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/program/examples"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/hardware"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// Options connect a tab to its host.
type Options struct {
	// Send delivers a message to the page.
	Send func(message []byte)

	// Served are the programs that the server was given, one for each board. Reload returns the latest version of one.
	Served []*program.Program
	Reload func(*program.Program) (*program.Program, error)

	// Loss is the percentage of its neighbours' packets that each board misses.
	Loss float64

	// Guest is nil for a host that has no rooms.
	Guest Guest

	// Reserve, if set, is asked before the tab has another number of boards.
	Reserve func(boards int) error

	// Firmware is the host's own, or nil. What the page gives comes first.
	Firmware firmware.Source

	// Context ends when the page has gone, and with it any translation; nil for never.
	Context context.Context

	// Now is the wall clock; nil for the real one.
	Now func() time.Time
}

// A Tab has no goroutine. Its host calls Handle with each message, and Tick
// after that and whenever the time that Tick returned has passed.
type Tab struct {
	options  Options
	firmware givenFirmware

	boards  []*subject // the program of each
	opened  *subject   // that of the chosen board; nil until there is one
	play    *playing   // nil if the program could not be started
	filming *filming   // nil unless a GIF is being made
	speed   float64
	wanted  wants
	stay    stay

	around map[int]surroundings // by board

	realConsole live.Console // of a board on USB
}

// New greets the page.
func New(o Options) *Tab {
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Context == nil {
		o.Context = context.Background()
	}
	t := &Tab{options: o, firmware: givenFirmware{Given: firmware.Given{Fallback: o.Firmware}}, speed: 1, around: map[int]surroundings{}}
	greeting := hello{MaxBytes: userfile.MaxSize, Parts: partNames(), Pins: hardware.EdgePins, Gestures: hardware.Gestures}
	greeting.MaxBoards, greeting.Served = sim.MaxBoards, []choice{}
	for _, p := range o.Served {
		greeting.Served = append(greeting.Served, describeServed(p))
	}
	for _, e := range examples.All() {
		greeting.Examples = append(greeting.Examples, example{e.Title, e.Summary, e.Text, "main" + e.Ending, e.Boards, e.IsLesson})
	}
	for _, g := range catalogue.Menu() {
		greeting.Games = append(greeting.Games, describe(g))
	}
	t.send("hello", greeting)
	return t
}

// Handle obeys a message from the page, or says why not.
func (t *Tab) Handle(message []byte) {
	t.listen() // what came during a pause must not be heard after it
	var r request
	err := json.Unmarshal(message, &r)
	if r.isFromFirstRelease() {
		err = t.adviseReloading(err)
	}
	if err == nil {
		err = t.obey(r)
	}
	if err != nil {
		t.refuse(r, err)
	}
}

func (t *Tab) obey(r request) error {
	if r.Asked != 0 {
		t.answer(r)
		return nil
	}
	switch r.Type {
	case "open":
		return t.open(r.openRequest)
	case "choose":
		return t.choose(r)
	case "join":
		return t.join(r.Text)
	case "firmware":
		return t.addFirmware(r.Data)
	case "export":
		return t.export(r)
	case "cancel":
		t.stopFilming()
		return nil
	case "heard":
		t.hear(r.Data)
		return nil
	case "want":
		t.wanted = r.Wants
		return nil
	case "speed":
		return t.setSpeed(r.Speed)
	}
	if t.play == nil {
		return nil // keys pressed at a dark board
	}
	return t.play.obey(r)
}

func (t *Tab) setSpeed(speed float64) error {
	if err := play.CheckSpeed(speed); err != nil {
		return err
	}
	t.speed = speed
	if t.play != nil {
		t.play.SetSpeed(speed)
	}
	return nil
}

// Tick does a few milliseconds of work, tells the page what has changed, and
// returns how long the host may wait for the next.
func (t *Tab) Tick() time.Duration {
	wait := restingTick
	if t.listen(); t.play != nil {
		wait = t.play.tick()
	}
	t.showRoom()
	if t.filming != nil {
		t.film()
		wait = 0
	}
	return wait
}

// ServedChanged tells the page that a served program has been saved.
func (t *Tab) ServedChanged() { t.send("changed", nil) }

// Close switches the board off.
func (t *Tab) Close() {
	t.stopFilming()
	t.stopPlay()
}

func (t *Tab) stopPlay() {
	if t.play != nil {
		for board := 1; board <= t.play.count; board++ {
			t.around[board] = t.around[board].after(t.play, board)
		}
		t.play.Close()
		t.play = nil
	}
}

func (t *Tab) send(kind string, body any) {
	message, err := json.Marshal(reply{kind, body})
	if err != nil {
		panic(err) // every body is one of this package's plain types
	}
	t.options.Send(message)
}

func (t *Tab) refuse(r request, err error) {
	t.send("refused", refused{r.Type, r.ID, problemsOf(err)[0]})
}
