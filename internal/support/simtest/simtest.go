// Package simtest holds what the tests of games and machines share.
package simtest

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bitcade/sim"
)

// TB is the part of a test that both testing and rapid provide.
type TB interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Run plays a script on a machine, closes it, and returns its events.
// A failed expectation or an error of the program fails the test.
func Run(t TB, m sim.Machine, script string) []sim.Event {
	t.Helper()
	s, err := sim.ParseScript(script)
	if err != nil {
		t.Fatalf("%v", err)
	}
	var events []sim.Event
	err = s.Run(m, 0, func(event sim.Event) { events = append(events, event) })
	m.Close()
	events = append(events, m.Events()...)
	for _, event := range Only(sim.ErrorEvent, events) {
		t.Fatalf("at %v: %s", event.At, event.Text)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return events
}

// Only returns the events of one kind.
func Only(kind sim.EventKind, events []sim.Event) []sim.Event {
	return slices.DeleteFunc(slices.Clone(events), func(event sim.Event) bool { return event.Kind != kind })
}

// Draws returns a source of random numbers that gives these in turn, over and over.
func Draws(numbers ...int) func(low, high int) int {
	next := -1
	return func(low, high int) int {
		next = (next + 1) % len(numbers)
		if numbers[next] < low || numbers[next] > high {
			panic(fmt.Sprintf("draw %d is %d, but the game asks for %d to %d", next, numbers[next], low, high))
		}
		return numbers[next]
	}
}

// WantFilm compares the frames from a time on with a strip of pictures. Above
// each picture stands its time in ms; a dot is a dark LED. A blank line starts
// another strip.
//
//	500    1000
//	..6..  .....
//	.....  ..6..
//	.....  .....
//	.....  .....
//	..9..  ..9..
func WantFilm(t testing.TB, events []sim.Event, film string) {
	t.Helper()
	frames := Only(sim.FrameEvent, events)
	for i, want := range parseFilm(film) {
		for i == 0 && len(frames) > 0 && frames[0].At.Milliseconds() < want.ms {
			frames = frames[1:]
		}
		if i >= len(frames) {
			t.Fatalf("the frames end before %d ms", want.ms)
		}
		if got := frames[i]; got.At.Milliseconds() != want.ms || got.Frame != want.frame {
			t.Fatalf("wanted at %d ms:\n%s\nseen at %d ms:\n%s", want.ms, want.frame.Grid(), got.At.Milliseconds(), got.Frame.Grid())
		}
	}
}

type still struct {
	ms    int64
	frame sim.Frame
}

func parseFilm(film string) []still {
	var stills []still
	for strip := range strings.SplitSeq(strings.TrimSpace(film), "\n\n") {
		lines := strings.Split(strip, "\n")
		for i, ms := range strings.Fields(lines[0]) {
			var s still
			if _, err := fmt.Sscan(ms, &s.ms); err != nil {
				panic(err)
			}
			for y := range s.frame {
				for x, level := range strings.ReplaceAll(strings.Fields(lines[1+y])[i], ".", "0") {
					s.frame[y][x] = uint8(level - '0')
				}
			}
			stills = append(stills, s)
		}
	}
	return stills
}

// RandomPlay generates a script of someone pressing and shaking at random.
func RandomPlay() *rapid.Generator[string] {
	commands := rapid.SampledFrom([]string{
		"press a", "press b", "press ab", "press a 10ms", "press b 700ms", "hold a", "hold b", "release ab", "shake",
		"wait 1ms", "wait 40ms", "wait 450ms", "wait 3s",
	})
	return rapid.Map(rapid.SliceOfN(commands, 50, 400), func(lines []string) string { return strings.Join(lines, "\n") })
}

// Property tests see the same cases in every run, unless -rapid.seed gives others.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
