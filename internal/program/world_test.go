package program

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

// A seat is a program on a board and firmware of its own.
type seat struct {
	*Program
	board    model.Board
	firmware firmware.Set
}

func (s seat) Start(o Options) (sim.Machine, Target, error) {
	o.Board, o.Firmware = s.board, s.firmware
	return s.Program.Start(o)
}

const radioPrelude = "from microbit import *\nimport radio\nradio.on()\n"

// onV1 gives a seat to each source, after radioPrelude.
func onV1(t testing.TB, sources ...string) (seats []seat) {
	set := debianV1(t)
	for _, source := range sources {
		seats = append(seats, seat{python(t, radioPrelude+source), model.V1, set})
	}
	return seats
}

func startWorld(t testing.TB, loss float64, seats ...seat) sim.Machine {
	t.Helper()
	world, _, err := StartWorld(seats, Options{Seed: 1}, loss)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(world.Close)
	return world
}

func pass(m sim.Machine, length time.Duration) []sim.Event {
	m.RunUntil(m.Now() + length)
	return slices.Clone(m.Events())
}

func pressOn(m sim.Machine, board int, button sim.Button) []sim.Event {
	m.Send(sim.Input{Kind: sim.Hold, Button: button, Board: board})
	events := pass(m, 100*time.Millisecond)
	m.Send(sim.Input{Kind: sim.Release, Button: button, Board: board})
	return append(events, pass(m, 150*time.Millisecond)...)
}

func texts(events []sim.Event, kind sim.EventKind, board int) (found []string) {
	for _, e := range events {
		if e.Kind == kind && e.Board == board {
			found = append(found, e.Text)
		}
	}
	return found
}

// printed gives a board's serial output as words.
func printed(events []sim.Event, board int) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(texts(events, sim.SerialEvent, board), ""), "\x00", "")), " ")
}

func wantText(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// Both send their own kind of text at A, and print what they hear. At B, Python writes MakeCode's packet.
const (
	pythonTalker = `
while True:
    if button_a.was_pressed():
        radio.send("plain")
    if button_b.was_pressed():
        radio.send_bytes(b"\x01\x00\x01\x02" + bytes(8) + b"\x02hi")
    got = radio.receive_full()
    if got:
        data = got[0][3:]
        print(str(data[10:10 + data[9]] if data[0] == 2 else data, "utf8"), got[1])
    sleep(10)`
	makeCodeTalker = `
radio.onReceivedString(text => serial.writeLine(text + " " + radio.receivedPacket(RadioPacketProperty.SignalStrength)))
radio.onReceivedNumber(number => serial.writeLine("number " + number))
radio.onReceivedValue((name, number) => serial.writeLine(name + " is " + number))
input.onButtonPressed(Button.A, () => radio.sendString("hi"))
input.onButtonPressed(Button.B, () => {
    radio.sendNumber(-7)
    radio.sendNumber(1.5)
    radio.sendValue("x", 3)
    radio.sendValue("y", 0.25)
})`
)

func makeCodeSeats(t testing.TB) []seat {
	hex := must(Open(testenv.MakeCode(t, makeCodeTalker)))(t)
	return []seat{{Program: hex, board: model.V1}, {Program: hex, board: model.V2}}
}

func TestEachPairOfRuntimesAndBoardsPassesAMessage(t *testing.T) {
	t.Parallel()
	const makeCodes = 4
	var seats []seat // two of each kind
	for _, s := range makeCodeSeats(t) {
		seats = append(seats, s, s)
	}
	talker := python(t, radioPrelude+pythonTalker)
	testenv.MicroPython101(t)
	for _, f := range testenv.Firmwares {
		if _, err := os.Stat(f.Path); err == nil {
			s := seat{Program: talker, firmware: realFirmware(t, f.Path)}
			_ = s.board.UnmarshalText([]byte(f.Board))
			seats = append(seats, s, s)
		}
	}
	world := startWorld(t, 0, seats...)
	pass(world, 500*time.Millisecond)
	check := func(from int, button sim.Button, inMakeCode, inPython string) []sim.Event {
		events := pressOn(world, from, button)
		for to := 1; to <= len(seats); to++ {
			want := map[bool]string{true: inMakeCode, false: inPython}[to <= makeCodes]
			if to == from {
				want = ""
			}
			wantText(t, fmt.Sprint("from board ", from, " to ", to), printed(events, to), want)
		}
		return events
	}
	for from := 1; from <= len(seats); from += 2 {
		if from <= makeCodes {
			wantText(t, "sent", fmt.Sprint(texts(check(from, sim.A, "hi -42", "hi -42"), sim.RadioEvent, from)), "[hi]")
		} else {
			check(from, sim.B, "hi -42", "hi -42")
			wantText(t, "sent", fmt.Sprint(texts(check(from, sim.A, "", "plain -42"), sim.RadioEvent, from)), "[plain]")
		}
	}

	hi := *slices.DeleteFunc(pressOn(world, 1, sim.A), func(e sim.Event) bool { return e.Kind != sim.RadioEvent })[0].Packet
	hi.Strength = -60
	otherGroup, otherChannel, otherRate := hi, hi, hi
	otherGroup.Group, otherChannel.Channel, otherRate.Rate = 8, 9, 2000
	for packet, want := range map[*sim.Packet]string{&hi: "hi -60", &otherGroup: "", &otherChannel: "", &otherRate: ""} {
		world.Send(sim.Input{Kind: sim.RadioPacket, Packet: packet, Board: sim.AllBoards})
		events := pass(world, 100*time.Millisecond)
		for to := 1; to <= len(seats); to++ {
			wantText(t, fmt.Sprint("tuned to ", packet.Tuning, " at board ", to), printed(events, to), want)
		}
	}
}

func TestMakeCodesNumbersAreReadAndWritten(t *testing.T) {
	t.Parallel()
	const heard = "number -7 number 1.5 x is 3 y is 0.25"
	world := startWorld(t, 0, makeCodeSeats(t)...)
	pass(world, 500*time.Millisecond)
	events := pressOn(world, 2, sim.B)
	sent := texts(events, sim.RadioEvent, 2)
	wantText(t, "sent", fmt.Sprint(sent), "[-7 1.5 x:3 y:0.25]")
	wantText(t, "heard", printed(events, 1), heard)

	for _, number := range sent {
		world.Send(sim.Input{Kind: sim.RadioNumber, Text: number, Board: sim.AllBoards})
	}
	events = pass(world, 200*time.Millisecond)
	world.Send(sim.Input{Kind: sim.RadioText, Text: "one that is too long to fit", Board: sim.AllBoards})
	events = append(events, pass(world, 200*time.Millisecond)...)
	for board := 1; board <= 2; board++ {
		wantText(t, "from inputs", printed(events, board), heard+" one that is too lon -42")
	}
}

const listener = `
while True:
    got = radio.receive_full()
    if got:
        print(str(got[0][3:], "utf8"), got[1])
    sleep(5)`

func TestOtherTuningsHearNothingAndAreExplained(t *testing.T) {
	t.Parallel()
	for setUp, why := range map[string]string{
		"radio.config(group=8)":                    "is on group 8",
		"radio.config(channel=9)":                  "is on channel 9",
		"radio.config(data_rate=radio.RATE_2MBIT)": "has a data rate of 2000 kbit/s",
		"radio.config(address=0x1234)":             "has the address 0x00001234",
		"radio.off()\nsleep(9999)":                 "has its radio off",
	} {
		const sender = "for i in range(3):\n    sleep(50)\n    radio.send('a')\n"
		events := pass(startWorld(t, 0, onV1(t, sender, setUp+listener)...), 300*time.Millisecond)
		wantText(t, setUp, printed(events, 2), "")
		wantText(t, setUp, strings.Join(texts(events, sim.NoticeEvent, 1), "\n"), `no board got "a", sent on group 0: board 2 `+why)
		if !strings.Contains(setUp, "off") {
			events = pass(startWorld(t, 0, onV1(t, setUp+"\n"+sender, setUp+listener)...), 300*time.Millisecond)
			wantText(t, "both with "+setUp, printed(events, 2), "a -42 a -42 a -42")
		}
	}
}

func TestSignalLengthAndQueueAreAsTheDriverExpects(t *testing.T) {
	t.Parallel()
	const sender = `
radio.config(length=64, power=3)
sleep(50)
for i in range(6):
    radio.send(str(i) * 40)`
	world := startWorld(t, 0, onV1(t, sender, "sleep(200)"+listener, "radio.config(length=64, queue=6)\nsleep(200)"+listener, listener)...)
	world.Send(sim.Input{Kind: sim.Move, Board: 3, X: 60, Y: 80})
	world.Send(sim.Input{Kind: sim.Move, Board: 4, X: 1000})
	events := pass(world, 400*time.Millisecond)
	heard := func(count, length, signal int) (all string) {
		for i := range count {
			all += fmt.Sprint(strings.Repeat(fmt.Sprint(i), length), " ", signal, " ")
		}
		return strings.TrimSpace(all)
	}
	wantText(t, "as it starts", printed(events, 2), heard(3, 29, -54))
	wantText(t, "with more room, a metre away", printed(events, 3), heard(6, 40, -74))
	wantText(t, "ten metres away", printed(events, 4), "")
}

func TestBoardsHaveTheirOwnSeedsAndIDsAndErrors(t *testing.T) {
	t.Parallel()
	const source = "import machine, random\nprint(machine.unique_id(), random.getrandbits(30))\nsleep(100)\nprint('on')\nsleep(999)"
	seats := onV1(t, source, source, "1/0")
	alone := pass(startWorld(t, 0, seats[0]), 300*time.Millisecond)
	events := pass(startWorld(t, 0, seats...), 300*time.Millisecond)
	first := slices.DeleteFunc(slices.Clone(events), func(e sim.Event) bool { return e.Board != 1 })
	for i := range first {
		first[i].Board = 0
	}
	if !reflect.DeepEqual(first, alone) {
		t.Errorf("board 1 gives %v, and a lone board %v", first, alone)
	}
	one, two := strings.Fields(printed(events, 1)), strings.Fields(printed(events, 2))
	if len(one) != 3 || len(two) != 3 || one[0] == two[0] || one[1] == two[1] || len(texts(events, sim.ErrorEvent, 3)) != 1 {
		t.Errorf("board 1 printed %q and board 2 %q, and board 3's errors are %q", one, two, texts(events, sim.ErrorEvent, 3))
	}
}

func TestDebiansFirefliesSpreadAmongTenBoards(t *testing.T) {
	t.Parallel()
	const example = "/usr/share/doc/firmware-microbit-micropython/examples/radio.py"
	if _, err := os.Stat(example); err != nil {
		testenv.Missing(t, "the examples in Debian's firmware-microbit-micropython")
	}
	world := startWorld(t, 0, slices.Repeat([]seat{{must(Open(example))(t), model.V1, debianV1(t)}}, 10)...)
	pass(world, 300*time.Millisecond)
	events := append(pressOn(world, 1, sim.A), pass(world, 1500*time.Millisecond)...)
	for board := 1; board <= 10; board++ { // board 1 flashes only if another passes the message on
		if len(texts(events, sim.FrameEvent, board)) == 0 {
			t.Errorf("board %d never flashed", board)
		}
	}
}

// chatter sends so often that packets collide, and shows and prints what it hears.
const chatter = `
import random
while True:
    if random.randrange(3) == 0 or button_a.was_pressed():
        radio.send(str(running_time()) * random.randint(1, 7))
    got = radio.receive_full()
    if got:
        display.set_pixel(len(got[0]) % 5, -got[1] % 5, random.randrange(10))
        print(len(got[0]), got[1])
    sleep(random.randrange(8))`

func TestAWorldGivesTheSameEventsHoweverItIsRun(t *testing.T) {
	const boards, turns, turn = 10, 10, 60 * time.Millisecond // fewer boards would keep to one core
	seats := slices.Repeat(onV1(t, chatter), boards)
	dice := rand.New(rand.NewPCG(17, 0))
	var inputs []sim.Input
	for range turns {
		kinds := []sim.InputKind{sim.Hold, sim.Release, sim.Move, sim.RadioText}
		inputs = append(inputs, sim.Input{Kind: kinds[dice.IntN(len(kinds))], Board: 1 + dice.IntN(boards), Button: sim.A, X: dice.IntN(3000), Text: "in"})
	}
	onCores := func(cores int) sim.Machine {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return startWorld(t, 20, seats...)
	}
	play := func(m sim.Machine, from, to int, longest time.Duration) (events []sim.Event) {
		for i := from; i < to; i++ {
			for end := turn * time.Duration(i+1); m.Now() < end; {
				events = append(events, pass(m, min(1+time.Duration(dice.Int64N(int64(longest))), end-m.Now()))...)
			}
			m.Send(inputs[i])
		}
		return append(events, m.Events()...)
	}
	want := play(onCores(1), 0, turns, time.Hour)
	outcomes := map[any]bool{}
	for _, e := range want {
		if e.Kind == sim.HeardEvent {
			for _, fate := range *e.Fates {
				outcomes[fate.Outcome] = true
			}
		}
	}
	if inOrder := slices.IsSortedFunc(want, func(a, b sim.Event) int { return cmp.Compare(a.At, b.At) }); !inOrder || len(outcomes) < 5 {
		t.Fatalf("events in order: %v; the packets met only the outcomes %v", inOrder, outcomes)
	}
	same := func(how string, got []sim.Event) {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s there are other events: %d for %d", how, len(got), len(want))
		}
	}
	same("on two cores", play(onCores(2), 0, turns, time.Hour))
	same("in short runs", play(onCores(1), 0, turns, 3*time.Millisecond))

	watched := onCores(2).(interface {
		sim.Machine
		Snapshot() any
		Restore(any)
	})
	before := play(watched, 0, turns/2, turn)
	snapshot := watched.Snapshot()
	pressOn(watched, sim.AllBoards, sim.A)
	watched.Restore(snapshot)
	debugger := must(sim.DebuggerOn(watched, 4))(t)
	var last sim.Step
	debugger.Watch(func(step sim.Step) bool { last = step; return true })
	before = append(before, pass(watched, turn)...)
	if others := sim.BoardsOf(watched); watched.Now() != last.At || others[0].Now() != last.At || others[5].Now() != last.At-sim.PowerOn(6) {
		t.Errorf("board 4 halted at %v, the world at %v and board 1 at %v", last.At, watched.Now(), others[0].Now())
	}
	debugger.Watch(nil)
	same("after a rewind and a breakpoint", append(before, play(watched, turns/2, turns, turn)...))
}

// BenchmarkWorld has V2 boards that each send twice a second, and show what they hear.
func BenchmarkWorld(b *testing.B) {
	const source = `
heard = 0
while True:
    radio.send("ping")
    for i in range(10):
        while radio.receive():
            heard += 1
        display.set_pixel(2, 2, heard % 10)
        sleep(50)`
	one := seat{python(b, radioPrelude+source), model.V2, realFirmware(b, testenv.MicroPython212(b))}
	for _, boards := range []int{3, 10, 30} {
		b.Run(fmt.Sprint(boards), func(b *testing.B) {
			world := startWorld(b, 0, slices.Repeat([]seat{one}, boards)...)
			pass(world, time.Second)
			last := sim.BoardsOf(world)[boards-1].(interface{ Instructions() uint64 })
			before := last.Instructions()
			for b.Loop() {
				pass(world, time.Second)
			}
			b.ReportMetric(float64(last.Instructions()-before)/1e6/float64(b.N), "Minstructions/board-second")
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "×real-time")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*boards), "ms/board-second")
			b.ReportMetric(float64(memory.Sys)/1e6, "MB")
		})
	}
}
