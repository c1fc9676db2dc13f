package board_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

// busyProgram keeps every reader of events in the middle of something.
const busyProgram = `
import music, neopixel, random
strip = neopixel.NeoPixel(pin8, 20)
music.play(music.NYAN, wait=False)
display.scroll("Hi 0", 24, wait=False)
for i in range(30):
    print(random.random(), accelerometer.get_x(), button_a.was_pressed(), uart.read(9), display.read_light_level())
    strip[i % 20] = (i, pin2.read_analog() // 4, 0)
    strip.show()
    pin1.write_analog(i // 8 * 99)
    pin16.write_digital(i // 3 % 2)
    if i == 10:
        with open("f", "w") as f:
            f.write("x" * 200)
    sleep(15)
display.show(Image("12345:" * 5))
nope`

const tourLength = 1600 * time.Millisecond

var tourInputs = []struct {
	at time.Duration
	sim.Input
}{
	{0, sim.Input{Kind: sim.Type, Text: string(make([]byte, 150))}},
	{300*time.Millisecond + 7, sim.Input{Kind: sim.Hold, Button: sim.A}},
	{400 * time.Millisecond, sim.Input{Kind: sim.Shake}},
	{450 * time.Millisecond, sim.Input{Kind: sim.Release, Button: sim.A}},
	{500 * time.Millisecond, sim.Input{Kind: sim.DrivePin, Pin: 2, Value: 400}},
	{700 * time.Millisecond, sim.Input{Kind: sim.Light, Value: 9}},
}

// tour plays tourInputs from the board's present time to end, in steps of the lengths that step gives.
func tour(t *testing.T, b *board.Board, end time.Duration, step func() time.Duration) (events trace) {
	t.Helper()
	for b.Now() < end {
		next := min(b.Now()+step(), end)
		for _, input := range tourInputs {
			if input.at == b.Now() {
				b.Send(input.Input)
			} else if input.at > b.Now() {
				next = min(next, input.at)
			}
		}
		events = append(events, runUntil(b, next)...)
		if len(events) > 0 && events[len(events)-1].At > b.Now() {
			t.Fatalf("at %v came %+v", b.Now(), events[len(events)-1])
		}
	}
	if !slices.IsSortedFunc(events, func(a, b sim.Event) int { return int(a.At - b.At) }) {
		t.Fatalf("events are out of order: %+v", events)
	}
	return events
}

func atOnce() time.Duration { return time.Hour }

func eachBusyBoard(t *testing.T, test func(*testing.T, board.Config, trace)) {
	run := func(t *testing.T, config board.Config) {
		events := tour(t, start(t, config), tourLength, atOnce)
		if len(events.frames()) < 2 {
			t.Fatalf("too little happens: %+v", events)
		}
		test(t, config, events)
	}
	eachPython(t, func(t *testing.T, target target) { run(t, target.program(t, busyProgram)) })
	eachModel(t, func(t *testing.T, version model.Board) {
		run(t, makeCode(t, version, readFile(t, "testdata/sensors.ts")))
	})
}

func TestEventsDoNotDependOnHowTimeIsCut(t *testing.T) {
	eachBusyBoard(t, func(t *testing.T, config board.Config, whole trace) {
		random := rand.New(rand.NewPCG(1, 2))
		ragged := func() time.Duration { return 1 + time.Duration(random.Int64N(1<<random.IntN(22))) }
		want(t, "in ragged steps", tour(t, start(t, config), tourLength, ragged), whole...)
	})
}

func TestFastPathsChangeNoEvent(t *testing.T) {
	eachBusyBoard(t, func(t *testing.T, config board.Config, fast trace) {
		config.Plain = true
		want(t, "on the plain path", tour(t, start(t, config), tourLength, atOnce), fast...)
	})
}

func TestRestoredRunRepeatsItsEvents(t *testing.T) {
	eachBusyBoard(t, func(t *testing.T, config board.Config, whole trace) {
		b := start(t, config)
		var snapshots []any
		var before []int // the number of events before each
		taken := 0
		for _, at := range []time.Duration{0, 333 * time.Millisecond, 777 * time.Millisecond} {
			taken += len(tour(t, b, at, atOnce))
			snapshots, before = append(snapshots, b.Snapshot()), append(before, taken)
		}
		b.Send(sim.Input{Kind: sim.Type, Text: "a detour\x03"})
		b.RunUntil(time.Second)
		for _, i := range []int{1, 2, 0} {
			b.Restore(snapshots[i])
			want(t, "after restoring", tour(t, b, tourLength, atOnce), whole[before[i]:]...)
		}
		other := start(t, config)
		other.Restore(snapshots[1])
		want(t, "on another board", tour(t, other, tourLength, atOnce), whole[before[1]:]...)
	})
}

func TestRunningAllocatesNothing(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		config := target.program(t, "while True:\n    display.show([Image.YES, Image.HEART / 2], 100)")
		config.Plain = true // the fast path allocates for code that it meets for the first time
		b := start(t, config)
		frames := 0
		run := func() {
			b.RunUntil(b.Now() + 700*time.Millisecond)
			frames = len(b.Events())
		}
		run()
		run()
		if allocations := testing.AllocsPerRun(1, run); allocations > 0 || frames < 4 {
			t.Errorf("%v allocations for %d frames", allocations, frames)
		}
	})
}

func TestProgramForTheWrongBoardIsRefused(t *testing.T) {
	_, err := board.New(board.Config{Model: model.V1, Segments: []model.Segment{{Addr: 0x70000, Data: []byte{1}}}})
	if err == nil {
		t.Error("a V1 took a program that needs 512 KB")
	}
}

func TestSnapshotsKnowTheirSize(t *testing.T) {
	inUse := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	eachPython(t, func(t *testing.T, target target) {
		config := target.program(t, "import random\nwhile True:\n    with open('f', 'w') as f: f.write(str(random.random()) * 40)\n    sleep(20)")
		config.Plain = true // the fast path's own memory would be counted
		b := start(t, config)
		kept, said, before := []any{nil}, 0, inUse()
		for i := range 120 {
			runUntil(b, b.Now()+10*time.Millisecond)
			if snapshot := b.Snapshot(); i%2 == 1 {
				said += snapshot.(interface{ Size(earlier any) int }).Size(kept[len(kept)-1])
				kept = append(kept, snapshot)
			}
		}
		if took := inUse() - before; said < took*85/100 || said > took*115/100 {
			t.Errorf("%d snapshots say %d bytes and take %d", len(kept)-1, said, took)
		}
		runtime.KeepAlive(b)
		runtime.KeepAlive(kept)
	})
}
