// Package video films a machine: its LEDs, the buttons and shakes it is given,
// its sound, the text it scrolls and the parts on its pins.
//
// A [Recorder] turns a run into scenes, and a [GIF] draws and encodes them as
// they come. Neither touches the operating system, so both work in a browser.
// Package videofile adds files and MP4.
package video

import (
	"time"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

const (
	captionTime = 3 * time.Second
	swingTime   = 100 * time.Millisecond // of one swing of a shake
	shakeSwings = 6
	useInterval = 100 * time.Millisecond
)

// A Scene is all that one picture shows.
type Scene struct {
	Frame   sim.Frame
	Pressed sim.Button
	Swing   int // of a shake: -1 to the left, 1 to the right, or 0
	Tone    int // Hz, or 0
	Caption string
	Failed  bool // the caption is the program's error
	Parts   Parts
}

// A Film takes the scenes of a run.
type Film interface {
	// Show starts a scene. Times never go back, and the first is zero.
	Show(at time.Duration, scene Scene)

	// End ends the last scene, and returns the first error since the start.
	End(at time.Duration) error
}

// A Recorder is a machine that films what passes through it.
type Recorder struct {
	sim.Machine

	wiring     parts.Wiring
	bench      parts.Bench
	film       Film
	start      time.Duration
	events     []sim.Event
	scene      Scene
	captionEnd time.Duration
	swingEnd   time.Duration
	swingsLeft int
}

// Record starts filming a machine that has just been switched on.
// Drive the recorder in its place, and then call Finish.
func Record(machine sim.Machine, film Film) *Recorder {
	r := &Recorder{Machine: machine, film: film, start: machine.Now()}
	r.show(r.start)
	return r
}

// Send gives the board an input.
func (r *Recorder) Send(input sim.Input) {
	r.collect()
	r.Machine.Send(input)
	switch input.Kind {
	case sim.Hold:
		r.scene.Pressed |= input.Button
	case sim.Release:
		r.scene.Pressed &^= input.Button
	case sim.Shake:
		r.scene.Swing, r.swingsLeft, r.swingEnd = -1, shakeSwings, r.Now()+swingTime
	case sim.DrivePin, sim.FreePin:
		r.bench.NoteInput(input)
		r.rewire()
	default:
		return
	}
	r.show(r.Now())
}

// RunUntil looks at how the pins are used at fixed times, so that the film is the same however time is cut into calls.
func (r *Recorder) RunUntil(t time.Duration) {
	for next := r.Now().Truncate(useInterval) + useInterval; next <= t; next += useInterval {
		if r.Machine.RunUntil(next); r.Now() < next {
			return // it has halted
		}
		r.collect()
		before := r.bench
		if r.bench.NoteUses(r.Machine); r.bench != before {
			r.rewire()
			r.show(next)
		}
	}
	r.Machine.RunUntil(t)
}

// Wire shows the parts that a person has chosen, in place of those that the pins suggest.
func (r *Recorder) Wire(chosen parts.Wiring) {
	r.wiring = chosen
	r.rewire()
	r.show(r.Now())
}

func (r *Recorder) rewire() { r.scene.Parts = partsOf(r.bench.Parts(r.wiring, r.scene.Tone)) }

// Debugger is that of the machine that is filmed.
func (r *Recorder) Debugger() (sim.Debugger, error) { return sim.DebuggerOf(r.Machine) }

// Events takes the events since the last call.
func (r *Recorder) Events() []sim.Event {
	r.collect()
	events := r.events
	r.events = r.events[:0]
	return events
}

// Finish ends the film at the present board time. The machine stays on.
func (r *Recorder) Finish() error {
	r.collect()
	film := r.film
	r.film = noFilm{}
	return film.End(r.Now() - r.start)
}

func (r *Recorder) collect() {
	for _, event := range r.Machine.Events() {
		r.events = append(r.events, event)
		r.passTime(event.At)
		r.observe(event)
	}
	r.passTime(r.Now())
}

func (r *Recorder) observe(event sim.Event) {
	switch event.Kind {
	case sim.FrameEvent:
		r.scene.Frame = event.Frame
	case sim.ToneEvent:
		r.scene.Tone = event.Value
		r.rewire()
	case sim.PinEvent, sim.PixelsEvent:
		r.bench.NoteEvent(event)
		r.rewire()
	case sim.TextEvent:
		if !r.scene.Failed { // MicroPython scrolls a short form of the error
			r.scene.Caption, r.captionEnd = event.Text, event.At+captionTime
		}
	case sim.ErrorEvent:
		r.scene.Caption, r.scene.Failed = event.Text, true
	default:
		return
	}
	r.show(event.At)
}

// passTime makes the changes that no event announces, in order.
func (r *Recorder) passTime(now time.Duration) {
	for {
		swingDue := r.swingsLeft > 0 && r.swingEnd <= now
		captionDue := r.scene.Caption != "" && !r.scene.Failed && r.captionEnd <= now
		switch {
		case captionDue && (!swingDue || r.captionEnd < r.swingEnd):
			r.scene.Caption = ""
			r.show(r.captionEnd)
		case swingDue:
			r.scene.Swing = -r.scene.Swing
			if r.swingsLeft--; r.swingsLeft == 0 {
				r.scene.Swing = 0
			}
			r.show(r.swingEnd)
			r.swingEnd += swingTime
		default:
			return
		}
	}
}

func (r *Recorder) show(at time.Duration) { r.film.Show(at-r.start, r.scene) }

type noFilm struct{}

func (noFilm) Show(time.Duration, Scene) {}
func (noFilm) End(time.Duration) error   { return nil }
