package play

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/play/live"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

// A pupil debugs a program, on a wall clock that moves only when told to.
type pupil struct {
	*Player
	t    *testing.T
	wall time.Time
}

func debugging(t *testing.T, source string, do func(p *pupil)) {
	for version, path := range firmwares {
		t.Run(version, func(t *testing.T) {
			p := &pupil{Player: python(t, path(t), []byte(source))(t), t: t, wall: time.Unix(1, 0)}
			p.Options.Clock = func() time.Time { return p.wall }
			defer p.Close()
			do(p)
		})
	}
}

// until ticks until the board stops by itself or a time has passed.
func (p *pupil) until(length time.Duration) Stop {
	for end := p.wall.Add(length); ; p.wall = p.wall.Add(10 * time.Millisecond) {
		if stop := p.Tick(); stop != 0 || !p.wall.Before(end) {
			return stop
		}
	}
}

// place gives the lines on the stack, and their variables with a * on what has changed.
func (p *pupil) place() string {
	var calls []string
	for _, call := range p.Calls() {
		text := fmt.Sprint(call.Line)
		for _, v := range call.Vars {
			text += fmt.Sprintf(" %s=%s%s", v.Name, v.Value, map[bool]string{true: "*"}[v.Changed])
		}
		calls = append(calls, text)
	}
	return strings.Join(calls, " < ")
}

func (p *pupil) stopsAt(stop Stop, place string) {
	p.t.Helper()
	if got := p.until(5 * time.Second); got != stop || p.place() != place || !p.Paused() {
		p.t.Fatalf("stop %d at %q, want stop %d at %q", got, p.place(), stop, place)
	}
}

func inMain(lines ...int) (places []Place) {
	for _, line := range lines {
		places = append(places, Place{File: "main.py", Line: line})
	}
	return places
}

const counting = `from microbit import *
def add(a, b):
    c = a + b
    return c
total = 0
for i in (1, 2, 3):
    total = add(total, i)
    sleep(100)
if total > 9:
    total = -1
print(total)
`

func TestSteppingForwardsAndBack(t *testing.T) {
	debugging(t, counting, func(p *pupil) {
		for _, place := range []string{"1", "2", "5", "6 total=0*", "7 i=1* total=0", "3 a=0* b=1* < 7 i=1 total=0"} {
			p.Step(Into)
			p.stopsAt(Arrived, place)
		}
		p.Step(Out)
		p.stopsAt(Arrived, "8 i=1 total=1*")
		for _, place := range []string{"6 i=1 total=1", "7 i=2* total=1", "8 i=2 total=3*"} {
			p.Step(Over)
			p.stopsAt(Arrived, place)
		}
		for _, place := range []string{"4 a=1* b=2* c=3* < 7 i=2 total=1*", "3 a=1 b=2 < 7 i=2 total=1", "7 i=2 total=1", "6 i=1* total=1"} {
			p.StepBack()
			p.stopsAt(Arrived, place)
		}
		p.Resume()
		p.until(3 * time.Second)
		p.place()
		p.StepBack()
		p.stopsAt(Arrived, "11 i=3 total=6")
		p.Step(Over)
		p.stopsAt(Ended, "0 i=3 total=6")
	})
}

func TestBreakpointsInBothDirections(t *testing.T) {
	debugging(t, counting, func(p *pupil) {
		p.SetBreakpoints(inMain(8))
		p.stopsAt(Breakpoint, "8 i=1 total=1")
		p.Resume()
		p.stopsAt(Breakpoint, "8 i=2* total=3*")
		p.BackToBreakpoint()
		p.stopsAt(Breakpoint, "8 i=1* total=1*")
		first := p.Now()
		p.BackToBreakpoint()
		p.stopsAt(NotFound, "8 i=1* total=1*")

		p.SetBreakpoints(inMain(4))
		p.Step(Over)
		p.until(time.Second)
		p.Step(Over)
		p.stopsAt(Arrived, "7 i=2* total=1")
		p.Step(Over)
		p.stopsAt(Breakpoint, "4 a=1* b=2* c=3* < 7 i=2 total=1")
		if err := p.Restart(); err != nil || first%time.Millisecond == 0 {
			t.Fatal(first, err)
		}
		p.stopsAt(Breakpoint, "4 a=0 b=1 c=1 < 7 i=1 total=0")
	})
}

func TestGoingBackToTheLineThatChangedAVariable(t *testing.T) {
	const source = `from microbit import *
def slowly(n):
    global calls
    sleep(50)
    calls += 1
    return n
def note(n):
    seen.append(n)
calls, seen = 0, []
x = slowly(5)
note(x)
y = 1
y = 2
y = 1
while True:
    sleep(10)
`
	debugging(t, source, func(p *pupil) {
		p.until(2 * time.Second)
		p.Pause()
		end := p.Now()
		for name, want := range map[string][]int{"x": {10}, "calls": {5, 9}, "seen": {8, 9}, "y": {14, 13, 12}} {
			p.goTo(t, end)
			for _, line := range want {
				p.BackToChange(len(p.Calls())-1, name)
				if stop := p.until(time.Second); stop != Arrived || p.Calls()[0].Line != line {
					p.t.Errorf("%s: stop %d at %s, want line %d", name, stop, p.place(), line)
				}
			}
		}
		p.goTo(t, end)
		p.SetBreakpoints(inMain(6))
		p.BackToBreakpoint()
		p.until(time.Second)
		p.BackToChange(0, "n")
		if p.until(time.Second); p.Calls()[0].Line != 10 {
			p.t.Errorf("the argument came from %s", p.place())
		}
		if p.BackToChange(0, "nothing"); p.Tick() != NotFound {
			p.t.Error("a variable that is not there was found")
		}
	})
}

func TestAnErrorStopsWhereItWasRaised(t *testing.T) {
	const source = "def at(i):\n    return 'ab'[i]\nfor n in (1, 2):\n    at(n)\n"
	debugging(t, source, func(p *pupil) {
		p.Options.StopAtErrors = true
		p.stopsAt(Raised, "2 i=2 < 4 n=2")
		if e := p.Error(); e == nil || e.Exception.Values() != "i was 2" || p.Now() != e.Exception.RaisedAt {
			p.t.Fatalf("at %v the error is %+v", p.Now(), e)
		}
		p.BackToChange(1, "n")
		p.stopsAt(Arrived, "3 n=1*")
		if p.Error() != nil {
			p.t.Error("the error has not happened yet")
		}
		p.Resume()
		p.stopsAt(Raised, "2 i=2* < 4 n=2*")
		p.Resume()
		p.give(sim.Input{Kind: sim.Type, Text: "\x03nothing\r"})
		p.Resume()
		if stop := p.until(3 * time.Second); stop != 0 || !slices.ContainsFunc(p.State().Serial.Lines(), func(l string) bool { return strings.HasPrefix(l, "NameError") }) {
			p.t.Errorf("at the prompt: stop %d, %q", stop, p.State().Serial.Lines())
		}
		p.SetBreakpoints(inMain(2))
		p.Send(sim.Input{Kind: sim.Type, Text: "at(0)\r"})
		if p.until(time.Second); !strings.HasPrefix(p.place(), "2 i=0") {
			p.t.Errorf("a call from the prompt is at %s", p.place())
		}
	})
}

func TestSlowMotionTakesALineAtATime(t *testing.T) {
	debugging(t, counting, func(p *pupil) {
		p.SetBreakpoints(inMain(4))
		p.Walk(300 * time.Millisecond)
		var lines []int
		began := p.wall
		for p.Walking() {
			p.until(time.Second)
			lines = append(lines, p.Calls()[0].Line)
		}
		if !slices.Equal(lines, []int{1, 2, 5, 6, 7, 3, 4}) || p.wall.Sub(began) != 6*300*time.Millisecond {
			p.t.Errorf("it went through %v in %v", lines, p.wall.Sub(began))
		}
	})
}

func TestTheLEDsFollowEachStep(t *testing.T) {
	const source = "from microbit import *\ndisplay.set_pixel(0, 0, 9)\ndisplay.set_pixel(1, 0, 4)\nsleep(500)\ndisplay.clear()\n"
	debugging(t, source, func(p *pupil) {
		for _, move := range []struct {
			do   func()
			want sim.Frame
		}{
			{func() { p.SetBreakpoints(inMain(3)) }, sim.Frame{{9}}},
			{func() { p.Step(Over) }, sim.Frame{{9, 4}}},
			{p.StepBack, sim.Frame{{9}}},
			{func() { p.Step(Over) }, sim.Frame{{9, 4}}},
			{func() { p.Step(Over) }, sim.Frame{{9, 4}}},
			{p.NextPicture, sim.Frame{}},
		} {
			move.do()
			if p.until(time.Second); p.Frame() != move.want {
				p.t.Fatalf("at %s the display shows %v, want %v", p.place(), p.Frame(), move.want)
			}
		}
	})
}

func TestLinesThatNeverRan(t *testing.T) {
	const source = `from microbit import *
while True:
    if button_a.is_pressed():
        display.clear()
    if button_b.is_pressed():
        display.clear()
    sleep(20)
`
	debugging(t, source, func(p *pupil) {
		want := func(when string, lines ...int) {
			p.t.Helper()
			for p.Tick(); p.Behind(); p.Tick() {
			}
			if got, known := p.NeverRan(); !known || !slices.Equal(got, inMain(lines...)) {
				p.t.Errorf("%s: %v, want %v", when, got, lines)
			}
		}
		p.idle(time.Second)
		p.click(sim.A, 1)
		p.goTo(t, 900*time.Millisecond)
		p.Cover(true)
		want("before the press", 4, 6)
		p.goTo(t, p.End())
		want("after it", 6)
		p.goTo(t, 900*time.Millisecond)
		p.click(sim.B, 2)
		want("in another future", 4)
		p.goTo(t, 0)
		want("at power-on", 1, 3, 4, 5, 6, 7)
	})
}

func TestDebuggingChangesNoEventAndTheScriptStillReplays(t *testing.T) {
	const source = `from microbit import *
import random, utime
def show(n):
    display.set_pixel(n % 5, 0, random.randrange(10))
while True:
    show(button_a.get_presses())
    print(utime.ticks_us(), button_b.is_pressed(), accelerometer.get_x())
    sleep(7)
`
	debugging(t, source, func(p *pupil) {
		random := rand.New(rand.NewPCG(1, 2))
		p.SetBreakpoints(inMain(4))
		p.Cover(true)
		moves := []func(){
			func() { p.Step(Into) }, func() { p.Step(Over) }, func() { p.Step(Out) }, p.Resume, p.Resume, p.Resume,
			p.StepBack, p.BackToBreakpoint, p.NextPicture, func() { p.BackToChange(0, "n") },
		}
		p.until(5 * time.Second)
		for range 80 {
			if random.IntN(2) == 0 {
				p.Send(inputs[random.IntN(len(inputs))])
			}
			moves[random.IntN(len(moves))]()
			p.until(time.Second)
		}
		p.SetBreakpoints(nil)
		p.Resume()
		p.until(300 * time.Millisecond)

		machine, _, _ := p.program.Start(program.Options{Seed: p.Seed, Firmware: p.Options.Firmware})
		var replayed live.State
		for _, event := range simtest.Run(p.t, machine, p.Script()) {
			replayed.NoteEvent(event)
		}
		if got, want := replayed.Serial.Lines(), p.State().Serial.Lines(); len(want) < 20 || !slices.Equal(got, want) || replayed.Frame != p.State().Frame {
			p.t.Errorf("played   %q\nreplayed %q\nfrom %s", want, got, p.Script())
		}
	})
}

func TestPauseGivesUpASearch(t *testing.T) {
	debugging(t, "x = 1\nwhile True:\n    y = 2\n", func(p *pupil) {
		p.until(time.Second)
		p.Pause()
		origin := p.Now()
		p.Options.Clock = func() time.Time { p.wall = p.wall.Add(TickWork); return p.wall }
		p.BackToChange(0, "x")
		if p.Tick(); !p.Seeking() {
			p.t.Fatal("the search took one tick")
		}
		if p.Pause(); p.Now() != origin || p.Behind() {
			p.t.Errorf("it was left at %v, not %v", p.Now(), origin)
		}
	})
}

func TestABuiltInGameIsDebuggedInGo(t *testing.T) {
	for version, path := range firmwares {
		t.Run(version, func(t *testing.T) {
			source, _ := program.Open("asteroids")
			p := &pupil{Player: begin(t, source, Options{Lines: true, Firmware: firmware.Set{hextest.LoadFirmware(t, path(t))}}), t: t}
			p.Options.Clock = func() time.Time { return p.wall }
			p.Cover(true)
			var seen []Place
			for range 30 {
				p.Step(Into)
				p.until(time.Minute)
				seen = append(seen, p.Calls()[0].Place)
			}
			never, _ := p.NeverRan()
			for _, want := range slices.Backward(seen[:len(seen)-1]) {
				p.StepBack()
				if p.until(time.Minute); p.Calls()[0].Place != want || want.File != "asteroids.go" || slices.Contains(never, want) {
					t.Fatalf("back at %v, want %v of %v; never run are %v", p.Calls()[0].Place, want, seen, never)
				}
			}

			if version != "1.0.1" {
				return // the rest is slow, and the same
			}
			// A round with both buttons, a point and a crash runs every line.
			p.goTo(t, p.End())
			for p.State().Saved["best"] == 0 && p.Now() < 2*time.Minute {
				p.click(sim.A, 1)
				p.click(sim.B, 1)
				p.idle(time.Second)
			}
			p.idle(20 * time.Second)
			if left, known := p.NeverRan(); !known || len(never) < 30 || len(left) > 0 {
				t.Errorf("of %d lines that had not run, a round left %v", len(never), left)
			}
		})
	}
}

func TestANativeGameSaysWhyItHasNoLines(t *testing.T) {
	p := game(t, "bug", nil)
	defer p.Close()
	p.Step(Into)
	p.StepBack()
	p.Cover(true)
	if _, known := p.NeverRan(); !errors.Is(p.NoLines(), ErrNeedsBoard) || p.Paused() || p.Calls() != nil || known {
		t.Errorf("the reason is %v", p.NoLines())
	}
}

// BenchmarkStepBack steps back from moments all over a ten-minute play. The target is 300 ms at worst.
func BenchmarkStepBack(b *testing.B) {
	eachLongPlay(b, func(b *testing.B, p *Player) {
		worstOver(b, func(at time.Duration) { p.goTo(b, at) }, func(time.Duration) {
			for p.StepBack(); p.Behind(); {
				if p.Tick() == NotFound {
					b.Fatal("no line before ", p.Now())
				}
			}
		})
	})
}
