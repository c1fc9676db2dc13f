package play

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

var firmwares = map[string]func(testing.TB) string{
	"1.0.1": testenv.MicroPython101, "1.1.1": testenv.MicroPython111, "2.1.2": testenv.MicroPython212,
}

// held is a keeper in memory.
type held struct{ numbers map[string]int }

func (h *held) Numbers() map[string]int { return h.numbers }

func (h *held) Keep(numbers map[string]int, mayReplace func(map[string]int) bool) {
	if mayReplace == nil || mayReplace(h.numbers) {
		h.numbers = numbers
	}
}

func begin(t simtest.TB, source Program, o Options) *Player {
	o.Seed, o.Clock, o.SaveAhead = new(int64(7)), time.Now, true
	p, err := Start(source, o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return p
}

// wait lets board time pass, whatever the wall clock says.
func (p *Player) wait(length time.Duration) { p.hands.RunUntil(p.Now() + length) }

// give is Send without the wall clock.
func (p *Player) give(input sim.Input) {
	p.paused = true
	p.Send(input)
}

func (p *Player) goTo(t simtest.TB, at time.Duration) {
	if err := p.Seek(at); err != nil {
		t.Fatalf("%v", err)
	}
	for p.Tick() != Arrived {
	}
}

func game(t simtest.TB, name string, saved map[string]int) *Player {
	p, err := program.Open(name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return begin(t, p, Options{Saves: &held{saved}})
}

func python(t testing.TB, firmwarePath string, source []byte) func(simtest.TB) *Player {
	p, err := program.FromFile("main.py", source)
	if err != nil {
		t.Fatal(err)
	}
	microPython := hextest.LoadFirmware(t, firmwarePath)
	return func(t simtest.TB) *Player {
		return begin(t, p, Options{Firmware: firmware.Set{microPython}})
	}
}

// describe gives all that can be seen of the present.
func describe(p *Player) string {
	s := p.State()
	text := fmt.Sprintln(p.Now(), s.Frame, s.Pressed, s.Texts, s.Tone, s.Serial.Lines(), s.Senses, p.numbers(), p.Script())
	if s.Readout != nil {
		text += fmt.Sprint(s.Readout.Rows())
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
func wander(t *rapid.T, p *Player, longestWait time.Duration) {
	defer p.Close()
	saved := p.State().Saved
	var times []time.Duration
	seen := map[time.Duration]string{}
	for range rapid.IntRange(1, 25).Draw(t, "turns") {
		if len(times) > 0 && rapid.Bool().Draw(t, "seek") {
			at := rapid.SampledFrom(times).Draw(t, "moment")
			p.goTo(t, at)
			if got := describe(p); got != seen[at] {
				t.Fatalf("back at %v:\n%s\nbut it was:\n%s", at, got, seen[at])
			}
			continue
		}
		for len(times) > 0 && times[len(times)-1] >= p.Now() {
			times = times[:len(times)-1]
		}
		p.playOn()
		p.give(rapid.SampledFrom(inputs).Draw(t, "input"))
		p.wait(milliseconds(t, time.Millisecond, longestWait))
		times, seen[p.Now()] = append(times, p.Now()), describe(p)
		p.wait(time.Millisecond) // so that the next input is not in the same moment
	}
	machine, _, _ := p.program.Start(program.Options{Seed: 7, Saved: saved, Firmware: p.Options.Firmware})
	simtest.Run(t, machine, p.Script()+"expect frame "+p.State().Frame.String()+" within 0s")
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
	for name, path := range firmwares {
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
	p := game(t, "clicker", nil)
	defer p.Close()
	points := func() int { return p.State().Readout.Rows()[0].Value }
	for range 5 {
		p.give(sim.Input{Kind: sim.Hold, Button: sim.A})
		p.wait(500 * time.Millisecond)
		p.give(sim.Input{Kind: sim.Release, Button: sim.A})
		p.wait(500 * time.Millisecond)
	}
	p.goTo(t, 1200*time.Millisecond)
	p.give(sim.Input{Kind: sim.Release, Button: sim.B})
	p.hands.RunUntil(2200 * time.Millisecond)
	if points() != 3 || p.End() != 5*time.Second || p.State().Pressed != sim.A {
		t.Fatalf("following the recording gave %d points, with its end at %v", points(), p.End())
	}
	p.give(sim.Input{Kind: sim.Shake})
	p.hands.RunUntil(4500 * time.Millisecond)
	if points() != 3 || p.End() != 4500*time.Millisecond || p.State().Pressed != 0 {
		t.Fatalf("playing on gave %d points, buttons %v and an end at %v", points(), p.State().Pressed, p.End())
	}
}

type counted struct {
	Program
	starts int
}

func (c *counted) Start(o program.Options) (sim.Machine, program.Target, error) {
	c.starts++
	return c.Program.Start(o)
}

// A replay from power-on holds up a long play, most of all in WebAssembly.
func TestOnlyAGameThatSavesAtQuitIsReplayedForItsSaves(t *testing.T) {
	for name, want := range map[string]int{"asteroids": 0, "bug": 0, "clicker": 1, "clicker-original": 1} {
		source := &counted{Program: game(t, name, nil).program}
		p := begin(t, source, Options{})
		p.give(sim.Input{Kind: sim.Hold, Button: sim.A})
		p.hands.RunUntil(time.Second)
		if saves := p.numbers(); source.starts-1 != want || saves["row0"] != want {
			t.Errorf("%s was replayed %d times, and saved %v", name, source.starts-1, saves)
		}
		p.Close()
	}
}

func TestAFullRecordingCanStillBeWoundBack(t *testing.T) {
	p := game(t, "bug", nil)
	defer p.Close()
	page := strings.Repeat("\x00", sim.MaxScriptSize/18)
	for range 6 {
		p.wait(time.Second)
		p.give(sim.Input{Kind: sim.Type, Text: page})
	}
	if script := p.Script(); len(script) > sim.MaxScriptSize || !strings.HasSuffix(script, "can be no longer.\n") {
		t.Errorf("the script has %d bytes, and ends %q", len(script), script[len(script)-80:])
	}
	if p.goTo(t, time.Hour); p.Now() != 4*time.Second {
		t.Fatalf("it was recorded up to %v", p.Now())
	}
}

// BenchmarkRewind seeks to moments all over a ten-minute play. The target is 300 ms at worst.
func BenchmarkRewind(b *testing.B) {
	seek := func(b *testing.B, p *Player) {
		worstOver(b, func(time.Duration) {}, func(at time.Duration) { p.goTo(b, at) })
	}
	b.Run("clicker", func(b *testing.B) { seek(b, playLong(b, game(b, "clicker", nil))) })
	eachLongPlay(b, seek)
}

const longPlay = 10 * time.Minute

func eachLongPlay(b *testing.B, measure func(*testing.B, *Player)) {
	for i, path := range []func(testing.TB) string{testenv.MicroPython101, testenv.MicroPython212} {
		for _, name := range []string{"idle.py", "busy.py"} {
			b.Run(fmt.Sprintf("V%d/%s", i+1, name), func(b *testing.B) {
				source, err := os.ReadFile("../../testdata/programs/" + name)
				if err != nil {
					b.Fatal(err)
				}
				measure(b, playLong(b, python(b, path(b), source)(b)))
			})
		}
	}
}

func playLong(b *testing.B, p *Player) *Player {
	const tick, ticksPerInput = 8 * time.Millisecond, 32
	b.Cleanup(p.Close)
	for turn := 0; p.Now() < longPlay; turn++ {
		if turn%ticksPerInput == 0 {
			p.give(inputs[turn/ticksPerInput%4])
		}
		p.wait(tick)
	}
	return p
}

// worstOver times an action at moments all over a long play.
func worstOver(b *testing.B, prepare, timed func(at time.Duration)) {
	var at, worst time.Duration
	for b.Loop() {
		at = (at + 370819*time.Millisecond) % longPlay // the golden section, which spreads them evenly
		b.StopTimer()
		prepare(at)
		b.StartTimer()
		began := time.Now()
		timed(at)
		worst = max(worst, time.Since(began))
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	b.ReportMetric(heapMB(), "heap-MB")
}

func heapMB() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / (1 << 20)
}

// BenchmarkHistory shows the heap levelling off while a program keeps changing its flash, its RAM and its console.
func BenchmarkHistory(b *testing.B) {
	source, err := os.ReadFile("testdata/rewrites-a-file.py")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		p := python(b, testenv.MicroPython212(b), source)(b)
		for _, minutes := range []time.Duration{1, 5, 10, 20, 30} {
			for p.Now() < minutes*time.Minute {
				p.wait(8 * time.Millisecond)
			}
			b.ReportMetric(heapMB(), fmt.Sprintf("MB@%02dmin", minutes))
		}
		p.Close()
	}
}
