// Package video films a machine: its LEDs, the buttons and shakes it is given,
// its sound, the text it scrolls and the parts on its pins.
//
// A [Recorder] turns a run into scenes, and a [GIF] draws and encodes them as
// they come. Neither touches the operating system, so both work in a browser.
// Package videofile adds files and MP4.
package video

import (
	"time"
	"unique"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

const useInterval = 100 * time.Millisecond

// A Scene is all that one picture shows. With several boards its fields are those of the first.
type Scene struct {
	Frame   sim.Frame
	Pressed sim.Button
	Swing   int // of a shake: -1 to the left, 1 to the right, or 0
	Tone    int // Hz, or 0
	Caption string
	Failed  bool // the caption is the program's error
	Parts   Parts

	next unique.Handle[Scene] // of the next board, if there is one. This keeps scenes comparable
}

// boards gives the scene of each board.
func (s Scene) boards() []Scene {
	all := []Scene{s}
	for s.next != (unique.Handle[Scene]{}) {
		s = s.next.Value()
		all = append(all, s)
	}
	return all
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

	film   Film
	start  time.Duration
	events []sim.Event
	actors []actor
}

// Record starts filming a machine that has just been switched on.
// Drive the recorder in its place, and then call Finish.
func Record(machine sim.Machine, film Film) *Recorder {
	r := &Recorder{Machine: machine, film: film, start: machine.Now()}
	for _, board := range sim.BoardsOf(machine) {
		r.actors = append(r.actors, actor{board: board})
	}
	r.show(r.start)
	return r
}

// Send gives a board an input.
func (r *Recorder) Send(input sim.Input) {
	r.collect()
	r.Machine.Send(input)
	for i := range r.actors {
		if input.IsFor(i+1) && r.actors[i].take(r.Now(), input) {
			r.show(r.Now())
		}
	}
}

// RunUntil looks at how the pins are used at fixed times, so that the film is the same however time is cut into calls.
func (r *Recorder) RunUntil(t time.Duration) {
	for next := r.Now().Truncate(useInterval) + useInterval; next <= t; next += useInterval {
		if r.Machine.RunUntil(next); r.Now() < next {
			return // it has halted
		}
		r.collect()
		for i := range r.actors {
			if r.actors[i].noteUses() {
				r.show(next)
			}
		}
	}
	r.Machine.RunUntil(t)
}

// Wire shows the parts that a person has chosen for each board, in place of those that the pins suggest.
func (r *Recorder) Wire(chosen ...parts.Wiring) {
	for i, wiring := range chosen[:min(len(chosen), len(r.actors))] {
		r.actors[i].wiring = wiring
		r.actors[i].rewire()
	}
	r.show(r.Now())
}

// AsWorld is for [sim.WorldOf].
func (r *Recorder) AsWorld() *sim.World { return sim.WorldOf(r.Machine) }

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
		if r.passTime(event.At); r.actors[max(event.Board, 1)-1].observe(event) {
			r.show(event.At)
		}
	}
	r.passTime(r.Now())
}

// passTime makes the changes that no event announces, in order.
func (r *Recorder) passTime(now time.Duration) {
	for {
		first := &r.actors[0]
		for i := range r.actors {
			if r.actors[i].due() < first.due() {
				first = &r.actors[i]
			}
		}
		at := first.due()
		if at > now {
			return
		}
		first.moveOn()
		r.show(at)
	}
}

func (r *Recorder) show(at time.Duration) {
	for i := len(r.actors) - 1; i > 0; i-- {
		r.actors[i-1].scene.next = unique.Make(r.actors[i].scene)
	}
	r.film.Show(at-r.start, r.actors[0].scene)
}

type noFilm struct{}

func (noFilm) Show(time.Duration, Scene) {}
func (noFilm) End(time.Duration) error   { return nil }
