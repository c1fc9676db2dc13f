package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bitcade/internal/support/picture"
)

// questions are what a script will ask about a board. They are known before it runs,
// so that a witness need not remember all that happens.
type questions struct {
	plans [channels]plan
	ever  anyOf // the conditions of saw commands
}

func (q *questions) note(s step, isRepeated bool) error {
	for _, c := range s.wanted {
		output, isOutput := c.(outputCondition)
		switch p := &q.plans[output.channel]; {
		case s.verb == saw || s.verb == sawNo:
			if !slices.Contains(q.ever, c) {
				q.ever = append(q.ever, c)
			}
		case !isOutput:
		case p.isOpen || isRepeated || s.verb != expect || len(s.wanted) > 1:
			p.isOpen = true
		default:
			p.foreseen = append(p.foreseen, output)
		}
	}
	if len(q.ever) > maxConditions {
		return fmt.Errorf("the saw commands of a script may have up to %d different conditions", maxConditions)
	}
	return nil
}

// An agenda is the questions for each board that a script names, and under AllBoards for any other.
type agenda map[int]*questions

func (a agenda) of(board int) questions { return *cmp.Or(a[board], a[AllBoards], &questions{}) }

// note asks a repeated step of every board, since a later turn may address another.
func (a agenda) note(s step, board int, isRepeated bool) (err error) {
	if len(s.wanted) == 0 {
		return nil
	}
	if isRepeated {
		board = AllBoards
	}
	if a[board] == nil {
		q := a.of(board)
		q.ever = slices.Clip(q.ever)
		for c := range q.plans {
			q.plans[c].foreseen = slices.Clip(q.plans[c].foreseen)
		}
		a[board] = &q
	}
	for each, q := range a {
		if each == board || board == AllBoards {
			err = cmp.Or(err, q.note(s, isRepeated))
		}
	}
	return err
}

// A witness watches one board, and remembers what a script's conditions need.
type witness struct {
	board   int // as its events have it
	frame   Frame
	pitch   int
	pins    map[int]pinOutput
	streams [channels]stream
	reader  picture.Reader
	lines   follower
	noLines error // why there is no debugger, if one is needed

	typedNewline bool // the last text typed ended its line with \n alone

	awaited anyOf
	met     *sighting // the one of them that has held
	alone   bool      // no other witness is waiting, so it may halt the clock

	lookouts  []*lookout // for the conditions of saw commands that have not held yet
	sightings map[condition]*sighting
}

type pinOutput struct {
	level  int
	pulse  time.Duration // 0 unless it is pulsing
	pixels string
}

// A sighting is a moment at which a condition held.
type sighting struct {
	at    time.Duration
	what  string
	frame Frame
}

// A lookout waits for a condition to hold once. It reads text from a stream of
// its own, since it takes no notice of what other commands have matched.
type lookout struct {
	condition
	stream stream
}

func newWitness(m Machine, board int, q questions, needsLines bool) *witness {
	w := &witness{pins: map[int]pinOutput{}, sightings: map[condition]*sighting{}}
	if WorldOf(m) != nil {
		w.board = board
	}
	for c, p := range q.plans {
		w.streams[c].plan = p
	}
	if needsLines {
		w.lines.Debugger, w.noLines = DebuggerOn(m, board)
	}
	for _, c := range q.ever {
		l := &lookout{condition: c}
		if output, ok := c.(outputCondition); ok {
			l.stream.foreseen = []outputCondition{output}
		}
		if w.noLines == nil || !(anyOf{c}).needsLines() {
			w.lookouts = append(w.lookouts, l)
		}
	}
	w.reader.Write = func(at time.Duration, text string) { w.hear(at, shown, text) }
	w.hear(m.Now(), shown, "\n") // so that the first word has an edge too
	w.followLines()
	return w
}

// leave ends the watching of lines.
func (w *witness) leave() {
	w.lookouts = nil
	w.followLines()
}

// followLines watches each step for as long as a condition needs it.
func (w *witness) followLines() {
	switch {
	case w.lines.Debugger == nil:
	case w.awaited.needsLines() || slices.ContainsFunc(w.lookouts, func(l *lookout) bool { return anyOf{l.condition}.needsLines() }):
		w.lines.watch(func(step Step) bool {
			w.try(step.At)
			return w.met != nil && w.alone
		})
	default:
		w.lines.watch(nil)
	}
}

// await has met set when one of the conditions holds, until release is called.
func (w *witness) await(wanted anyOf, alone bool) (release func()) {
	w.alone = alone
	set := func(awaited anyOf) {
		if w.awaited, w.met = awaited, nil; wanted.needsLines() {
			w.followLines()
		}
	}
	set(wanted)
	return func() { set(nil) }
}

// try looks at every condition that is waited for. It is called at each change, however brief.
func (w *witness) try(now time.Duration) {
	w.lookouts = slices.DeleteFunc(w.lookouts, func(l *lookout) bool {
		if !l.holds(w) {
			return false
		}
		w.sightings[l.condition] = w.sight(now, l.condition)
		return true
	})
	if w.met == nil {
		if c := w.awaited.take(w); c != nil {
			w.met = w.sight(now, c)
		}
	}
}

func (w *witness) sight(now time.Duration, c condition) *sighting {
	if _, ok := c.(outputCondition); ok {
		return &sighting{now, c.wanted(), w.frame}
	}
	return &sighting{now, c.seen(w), w.frame}
}

func (l *lookout) holds(w *witness) bool {
	if output, ok := l.condition.(outputCondition); ok {
		return l.stream.has(output)
	}
	return l.condition.holds(w)
}

// seenEver is like a condition's seen, for a saw command.
func (w *witness) seenEver(c condition) string {
	if output, ok := c.(outputCondition); ok {
		i := slices.IndexFunc(w.lookouts, func(l *lookout) bool { return l.condition == c })
		return w.lookouts[i].stream.recent(output.channel)
	}
	return c.seen(w)
}

func (w *witness) hear(now time.Duration, c channel, text string) {
	w.streams[c].add(text)
	for _, l := range w.lookouts {
		if output, ok := l.condition.(outputCondition); ok && output.channel == c {
			l.stream.add(text)
		}
	}
	w.try(now)
}

func (w *witness) sent(input Input) {
	if input.Kind == Type {
		w.typedNewline = strings.HasSuffix(input.Text, "\n") && !strings.Contains(input.Text, "\r")
		w.lines.ended, w.lines.raised = false, nil // the prompt can run more
	}
	if input.Kind != Release {
		w.reader.Interrupt()
	}
}

// pass is told the time once all the events up to it have been observed.
func (w *witness) pass(now time.Duration) {
	w.reader.Pass(now)
	w.try(now)
}

func (w *witness) observe(event Event) {
	w.reader.Pass(event.At)
	switch event.Kind {
	case FrameEvent:
		w.frame = event.Frame
		w.reader.See(event.At, event.Frame)
	case TextEvent:
		w.hear(event.At, scrolled, event.Text+"\n")
		w.reader.Scrolled(event.At, event.Text)
	case SerialEvent:
		w.hear(event.At, printed, event.Text)
	case RadioEvent:
		w.hear(event.At, broadcast, inStream(*event.Packet))
	case ToneEvent:
		w.pitch = event.Value
	case PinEvent:
		w.pins[event.Pin] = pinOutput{event.Value, event.Pulse, w.pins[event.Pin].pixels}
	case PixelsEvent:
		w.pins[event.Pin] = pinOutput{pixels: event.Text}
	case FinishedEvent, ErrorEvent:
		w.lines.ended, w.lines.raised = true, event.Exception
	default:
		return
	}
	w.try(event.At)
}
