package sim

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bitcade/internal/support/radio"
)

// MaxBoards is the most that a world holds.
const MaxBoards = 64

// AllBoards, as an input's Board, gives it to each.
const AllBoards = -1

const (
	// beat is how often packets are handed over. Between two beats no board can
	// affect another, so they may run in any order, or at once.
	beat = time.Millisecond

	// stagger is from one board's power-on to the next's. Without it, boards
	// with one program would always send together, and never be heard.
	stagger = 2300 * time.Microsecond

	boardsPerCore = 5 // fewer do not pay for waking it at each beat, or for compiling their code again
)

// WorldOptions set up a world.
type WorldOptions struct {
	Seed int64   // picks the packets that are lost
	Loss float64 // the percentage of packets that each board misses for no reason
}

// BoardSeed is the seed for one of the boards of a world. Board 1 has the world's own.
func BoardSeed(seed int64, board int) int64 { return seed + int64(board-1)<<40 }

// A World is several boards on one clock, in radio range of one another. They are
// numbered from 1, as the Board of inputs and events. It is as repeatable as any Machine.
type World struct {
	boards []Machine
	lanes  [][]int // the boards that each core runs
	worldState

	watched []int // the boards whose lines are followed, the latest first
	taken   []Event
}

// worldState is all that changes outside the boards.
type worldState struct {
	now       time.Duration
	closed    bool
	air       radio.Air
	explained []uint8 // for each board, the set of outcomes that it has had a notice of
	events    []Event
}

// NewWorld takes over from 1 to [MaxBoards] machines that have just been started. A lone one is returned as it is.
// Otherwise [WorldOf] the result is the world, and it has snapshots if every board has.
func NewWorld(options WorldOptions, boards ...Machine) Machine {
	if len(boards) == 1 {
		return boards[0]
	}
	w := &World{boards: boards}
	w.air = radio.Air{Seed: options.Seed, Loss: options.Loss / 100, Places: make([]radio.Place, len(boards))}
	w.explained = make([]uint8, len(boards))
	for _, board := range boards {
		if _, ok := board.(rewindable); !ok { // native games may share variables, so they also keep to one core
			w.makeLanes(1)
			return w
		}
	}
	w.makeLanes(min(runtime.GOMAXPROCS(0), max(1, len(boards)/boardsPerCore)))
	return rewindableWorld{w}
}

// WorldOf returns the world that a machine is, or nil for a lone board.
// A machine that wraps another has a method AsWorld, which returns WorldOf the inner one.
func WorldOf(m Machine) *World {
	if w, ok := m.(interface{ AsWorld() *World }); ok {
		return w.AsWorld()
	}
	return nil
}

// AsWorld is for [WorldOf].
func (w *World) AsWorld() *World { return w }

// BoardsOf returns a machine's boards, for looking at: a world's in order, or else the machine itself.
func BoardsOf(m Machine) []Machine {
	if w := WorldOf(m); w != nil {
		return slices.Clone(w.boards)
	}
	return []Machine{m}
}

// PowerOn is the time in a world at which a board's own clock starts.
func PowerOn(board int) time.Duration { return time.Duration(board-1) * stagger }

// Now is the time since board 1's power-on.
func (w *World) Now() time.Duration { return w.now }

// IsFor reports whether the input goes to a board of a world. A Board of 0 is board 1.
func (in Input) IsFor(board int) bool { return in.Board == AllBoards || max(in.Board, 1) == board }

// Send gives an input to its Board. One for a board that is not there does nothing.
func (w *World) Send(in Input) {
	for i, board := range w.boards {
		switch {
		case !in.IsFor(i + 1):
		case in.Kind == Move:
			w.air.Places[i] = radio.Place{X: in.X, Y: in.Y}
		default:
			alone := in
			alone.Board = 0
			board.Send(alone)
		}
	}
	w.collect()
}

// RunUntil lets time pass on every board, unless a debugger halts one, and so all.
func (w *World) RunUntil(t time.Duration) {
	for more := t >= w.now && !w.closed; more; {
		from, next := w.now, min(w.now.Truncate(beat)+beat, t)
		w.now = w.runBoards(next)
		if w.collect(); w.now > from && w.now%beat == 0 {
			w.air.Land(w.now, w.receiver, w.landed)
		}
		more = w.now == next && next < t
	}
}

// runBoards returns the time that they have reached. The board that may halt goes first, so that none gets ahead of it.
func (w *World) runBoards(t time.Duration) time.Duration {
	for _, n := range w.watched { // on this goroutine, since they call their watchers
		board, start := w.boards[n-1], PowerOn(n)
		board.RunUntil(t - start)
		t = min(t, board.Now()+start)
	}
	if len(w.lanes) == 1 {
		w.runLane(0, t)
		return t
	}
	var taken atomic.Int32
	work := func() {
		for lane := int(taken.Add(1)); lane <= len(w.lanes); lane = int(taken.Add(1)) {
			w.runLane(lane-1, t)
		}
	}
	var helpers sync.WaitGroup
	for range w.lanes[1:] {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return t
}

func (w *World) runLane(lane int, t time.Duration) {
	for _, n := range w.lanes[lane] {
		w.boards[n-1].RunUntil(t - PowerOn(n))
	}
}

// makeLanes deals the boards out among some cores. Those on one core share their translated code where they can.
func (w *World) makeLanes(cores int) {
	w.lanes = make([][]int, cores)
	for i, board := range w.boards {
		lane := &w.lanes[i%cores]
		if sharer, ok := board.(interface{ ShareCode(Machine) bool }); ok {
			_ = slices.ContainsFunc(*lane, func(n int) bool { return sharer.ShareCode(w.boards[n-1]) }) // with the first that will do
		}
		*lane = append(*lane, i+1)
	}
}

// collect takes the boards' events, and puts their packets on the air.
func (w *World) collect() {
	known := len(w.events)
	for i, board := range w.boards {
		for _, event := range board.Events() {
			w.events = append(w.events, inWorld(event, i+1, w.now))
		}
	}
	news := w.events[known:]
	slices.SortStableFunc(news, func(a, b Event) int { return cmp.Compare(a.At, b.At) })
	for _, event := range news {
		if event.Kind == RadioEvent {
			w.air.Send(event.Board, event.At, event.Packet)
		}
	}
}

// inWorld gives a board's event its number, and the world's times.
func inWorld(event Event, board int, now time.Duration) Event {
	event.Board, event.At = board, min(event.At+PowerOn(board), now) // an input may come before its power-on
	if x := event.Exception; x != nil && x.RaisedAt != 0 {
		event.Exception = new(*x)
		event.Exception.RaisedAt += PowerOn(board)
	}
	return event
}

func (w *World) receiver(board int) radio.Receiver { return ReceiverOf(w.boards[board-1]) }

func (w *World) landed(from int, packet *Packet, fates radio.Fates) {
	for _, fate := range fates {
		if fate.Arrives() {
			arrived := *packet
			arrived.Strength = fate.Signal
			w.boards[fate.Board-1].Send(Input{Kind: RadioPacket, Packet: &arrived})
		}
	}
	w.events = append(w.events, Event{At: w.now, Kind: HeardEvent, Board: from, Packet: packet, Fates: &fates})
	if !fates.AllMissed() {
		return
	}
	var outcomes uint8
	for _, fate := range fates {
		outcomes |= 1 << fate.Outcome
	}
	if outcomes&^w.explained[from-1] != 0 {
		w.explained[from-1] |= outcomes
		text := fmt.Sprintf("no board got %s, sent on group %d: %v", packet.Says(), packet.Group, fates)
		w.events = append(w.events, Event{At: w.now, Kind: NoticeEvent, Board: from, Text: text})
	}
}

// Events takes the events of all the boards.
func (w *World) Events() []Event {
	w.taken, w.events = w.events, w.taken[:0]
	return w.taken
}

// Close switches every board off.
func (w *World) Close() {
	w.closed = true
	for _, board := range w.boards {
		board.Close()
	}
	w.collect()
}
