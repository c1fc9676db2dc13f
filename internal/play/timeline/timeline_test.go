package timeline

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

func begin(t simtest.TB, p *program.Program, o program.Options) *Timeline {
	start := func() (sim.Machine, error) {
		machine, _, err := p.Start(o)
		return machine, err
	}
	machine, err := start()
	if err != nil {
		t.Fatalf("%v", err)
	}
	options := Options{Start: start, Seed: o.Seed, Saved: o.Saved, Native: p.Kind == program.BuiltIn}
	if game, ok := program.FindGame(p.Name); ok {
		options.Readout = game.NewReadout()
	}
	return New(machine, options)
}

func game(t simtest.TB, name string, saved map[string]int) *Timeline {
	p, err := program.Open(name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return begin(t, p, program.Options{Seed: 7, Saved: saved})
}

func python(t testing.TB, firmwarePath string, source []byte) func(simtest.TB) *Timeline {
	p, err := program.FromFile("main.py", source)
	if err != nil {
		t.Fatal(err)
	}
	microPython := hextest.LoadFirmware(t, firmwarePath)
	return func(t simtest.TB) *Timeline {
		return begin(t, p, program.Options{Seed: 7, Firmware: firmware.Set{microPython}})
	}
}

// describe gives all that can be seen of the present.
func describe(line *Timeline) string {
	s := line.State()
	tilt, _ := line.Sensed(sim.Tilt)
	text := fmt.Sprintln(line.Now(), s.Frame, s.Pressed, s.Texts, s.Tone, s.Serial.Lines(), tilt, line.Saves(), line.Script())
	if readout := line.Readout(); readout != nil {
		text += fmt.Sprint(readout.Rows())
	}
	return text
}

var inputs = []sim.Input{
	{Kind: sim.Hold, Button: sim.A}, {Kind: sim.Release, Button: sim.A},
	{Kind: sim.Hold, Button: sim.B}, {Kind: sim.Release, Button: sim.AB},
	{Kind: sim.Shake}, {Kind: sim.Tilt, X: 500, Z: -800}, {Kind: sim.Tilt, Y: -300, Z: -900},
}

func milliseconds(t *rapid.T, least, most time.Duration) time.Duration {
	return time.Duration(rapid.Int64Range(least.Milliseconds(), most.Milliseconds()).Draw(t, "ms")) * time.Millisecond
}

// wander plays, seeks and plays on at random. Each moment must come back as it
// was, and at the end the script must lead a new machine to the same picture.
func wander(t *rapid.T, line *Timeline, longestWait time.Duration) {
	defer line.Close()
	var times []time.Duration
	seen := map[time.Duration]string{}
	for range rapid.IntRange(1, 25).Draw(t, "turns") {
		if len(times) > 0 && rapid.Bool().Draw(t, "seek") {
			at := rapid.SampledFrom(times).Draw(t, "moment")
			if err := line.Seek(at); err != nil {
				t.Fatal(err)
			}
			if got := describe(line); got != seen[at] {
				t.Fatalf("back at %v:\n%s\nbut it was:\n%s", at, got, seen[at])
			}
			continue
		}
		for len(times) > 0 && times[len(times)-1] >= line.Now() {
			times = times[:len(times)-1]
		}
		line.PlayOn()
		line.Send(rapid.SampledFrom(inputs).Draw(t, "input"))
		if rapid.Bool().Draw(t, "checkpoint") {
			line.checkpoints.spent = checkpointSpacing
		}
		line.RunUntil(line.Now() + milliseconds(t, time.Millisecond, longestWait))
		times, seen[line.Now()] = append(times, line.Now()), describe(line)
		line.RunUntil(line.Now() + time.Millisecond) // so that the next input is not in the same moment
	}
	machine, _ := line.options.Start()
	simtest.Run(t, machine, line.Script()+"expect frame "+line.State().Frame.String()+" within 0s")
}

func TestEveryMomentOfAGameComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"asteroids", "clicker", "bug"}).Draw(t, "game")
		wander(t, game(t, name, map[string]int{"row0": 40, "row1": 2}), 8*time.Second)
	})
}

func TestEveryMomentOfFirmwareComesBack(t *testing.T) {
	const source = `from microbit import *
import random
while True:
    display.set_pixel(random.randrange(5), random.randrange(5), random.randrange(10))
    print(button_a.get_presses(), accelerometer.get_x())
    sleep(30)
`
	for name, path := range map[string]func(testing.TB) string{"V1": testenv.MicroPython101, "V2": testenv.MicroPython212} {
		t.Run(name, func(t *testing.T) {
			start, left := python(t, path(t), []byte(source)), 8
			rapid.Check(t, func(t *rapid.T) {
				if left--; left >= 0 { // firmware is too slow for rapid's hundred
					wander(t, start(t), 300*time.Millisecond)
				}
			})
		})
	}
}

func TestTheFutureStaysUntilAnInputReplacesIt(t *testing.T) {
	line := game(t, "clicker", nil)
	defer line.Close()
	points := func() int { return line.Readout().Rows()[0].Value }
	for range 5 {
		line.Send(sim.Input{Kind: sim.Hold, Button: sim.A})
		line.RunUntil(line.Now() + 500*time.Millisecond)
		line.Send(sim.Input{Kind: sim.Release, Button: sim.A})
		line.RunUntil(line.Now() + 500*time.Millisecond)
	}
	if err := line.Seek(1200 * time.Millisecond); err != nil {
		t.Fatal(err)
	}
	line.Send(sim.Input{Kind: sim.Release, Button: sim.B})
	line.RunUntil(2200 * time.Millisecond)
	if points() != 3 || line.End() != 5*time.Second || line.State().Pressed != sim.A {
		t.Fatalf("following the recording gave %d points, with its end at %v", points(), line.End())
	}
	line.Send(sim.Input{Kind: sim.Shake})
	line.RunUntil(4500 * time.Millisecond)
	if points() != 3 || line.End() != 4500*time.Millisecond || line.State().Pressed != 0 {
		t.Fatalf("playing on gave %d points, buttons %v and an end at %v", points(), line.State().Pressed, line.End())
	}
}

// A replay from power-on holds up a long play, most of all in WebAssembly.
func TestOnlyAGameThatSavesAtQuitIsReplayedForItsSaves(t *testing.T) {
	for name, want := range map[string]int{"asteroids": 0, "bug": 0, "clicker": 1, "clicker-original": 1} {
		line, replays := game(t, name, nil), 0
		start := line.options.Start
		line.options.Start = func() (sim.Machine, error) { replays++; return start() }
		line.Send(sim.Input{Kind: sim.Hold, Button: sim.A})
		line.RunUntil(time.Second)
		if saves := line.Saves(); replays != want || saves["row0"] != want {
			t.Errorf("%s was replayed %d times, and saved %v", name, replays, saves)
		}
		line.Close()
	}
}

func TestCheckpointsThinOutEvenly(t *testing.T) {
	var c checkpoints
	const rounds = 5
	for range rounds * mostCheckpoints {
		c.spend(checkpointSpacing)
		c.add(checkpoint{})
	}
	if len(c.list) != mostCheckpoints {
		t.Fatalf("%d checkpoints", len(c.list))
	}
	for i, point := range c.list {
		if point.cost > 2*rounds*checkpointSpacing {
			t.Fatalf("checkpoint %d is %v from the one before", i, point.cost)
		}
	}
}

func TestAFullRecordingCanStillBeWoundBack(t *testing.T) {
	line := game(t, "bug", nil)
	defer line.Close()
	page := strings.Repeat("x", largestRecording/4)
	for range 6 {
		line.RunUntil(line.Now() + time.Second)
		line.Send(sim.Input{Kind: sim.Type, Text: page})
	}
	if err := line.Seek(time.Hour); err != nil || len(line.recording.inputs) != 4 || line.Now() != 4*time.Second {
		t.Fatalf("%d inputs were kept, up to %v (%v)", len(line.recording.inputs), line.Now(), err)
	}
}

// BenchmarkRewind seeks to moments all over a ten-minute play. The target is 300 ms at worst.
func BenchmarkRewind(b *testing.B) {
	b.Run("clicker", func(b *testing.B) { rewind(b, game(b, "clicker", nil)) })
	for i, path := range []func(testing.TB) string{testenv.MicroPython101, testenv.MicroPython212} {
		for _, name := range []string{"idle.py", "busy.py"} {
			b.Run(fmt.Sprintf("V%d/%s", i+1, name), func(b *testing.B) {
				source, err := os.ReadFile("../../../testdata/programs/" + name)
				if err != nil {
					b.Fatal(err)
				}
				rewind(b, python(b, path(b), source)(b))
			})
		}
	}
}

func rewind(b *testing.B, line *Timeline) {
	const length, tick, ticksPerInput = 10 * time.Minute, 8 * time.Millisecond, 32
	defer line.Close()
	for turn := 0; line.Now() < length; turn++ {
		if turn%ticksPerInput == 0 {
			line.Send(inputs[turn/ticksPerInput%4])
		}
		line.RunUntil(line.Now() + tick)
	}
	var at, worst time.Duration
	for b.Loop() {
		at = (at + 370819*time.Millisecond) % length // the golden section, which spreads them evenly
		began := time.Now()
		if err := line.Seek(at); err != nil {
			b.Fatal(err)
		}
		worst = max(worst, time.Since(began))
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
}
