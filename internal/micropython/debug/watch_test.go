package debug_test

import (
	"encoding/binary"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

var restless = string(must(os.ReadFile("testdata/restless.py")))

const startUp = 400 * time.Millisecond

func (p python) timeFor(cycles time.Duration) time.Duration {
	if p.Board == model.V1 {
		return cycles * time.Microsecond / 16
	}
	return cycles * time.Microsecond / 64
}

func TestWatchingChangesNothing(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		length := p.timeFor(250_000)
		r := p.start(restless)
		r.runFor(startUp)
		before := r.Snapshot()
		r.RunUntil(startUp + length)
		events, instructions, ram := slices.Clone(r.Events()), r.Instructions(), slices.Clone(r.ram)

		var steps []sim.Step
		plain := start(p.image(restless), true)
		plain.Restore(before)
		plain.each(func(step sim.Step) { steps = append(steps, step) })
		plain.RunUntil(startUp + length)

		rapid.Check(t, func(t *rapid.T) {
			r.Restore(before)
			for r.Now() < startUp+length {
				from := r.Now()
				until := min(from+time.Duration(rapid.Int64Range(1, int64(length)).Draw(t, "slice")), startUp+length)
				var seen []sim.Step
				count := rapid.IntRange(0, 200).Draw(t, "steps to watch")
				if r.Watch(nil); count > 0 {
					r.Watch(func(step sim.Step) bool {
						seen = append(seen, step)
						return len(seen) == count
					})
				}
				r.RunUntil(until)
				r.Stack()
				due := slices.DeleteFunc(slices.Clone(steps), func(s sim.Step) bool { return s.At <= from || s.At > r.Now() })
				if count > 0 && !slices.Equal(seen, due) {
					t.Fatalf("steps:\n got %v\nwant %v", seen, due)
				}
			}
			if !reflect.DeepEqual(r.Events(), events) || r.Instructions() != instructions || !slices.Equal(r.ram, ram) {
				t.Fatalf("the board is not as it is when nobody watches")
			}
		})
	})
}

func TestAStopCanBeReachedAgain(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		r := p.start(restless)
		r.runFor(startUp)
		for range 150 {
			var step sim.Step
			var stack []sim.Call
			before := r.Snapshot()
			r.Watch(func(s sim.Step) bool {
				step, stack = s, r.Stack()
				return true
			})
			r.RunUntil(time.Hour)
			r.RunUntil(time.Hour)
			want(t, "the time of the halt", r.Now(), step.At)

			r.Restore(before)
			r.Watch(nil)
			r.RunUntil(step.At)
			want(t, "stack", describe(r.Stack()), describe(stack))
		}
	})
}

// Between two lines, a variable must be as it was at the first or will be at the second.
func TestReadingAtAnyInstantIsNeverWrong(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		r := p.start(restless)
		r.runToLine(t, 23)
		possible := map[string]bool{}
		variables := func() (all []string) {
			for _, call := range r.Stack() {
				for _, v := range call.Vars {
					all = append(all, call.Function+" "+v.Name+"="+v.Value)
				}
			}
			return all
		}
		before := r.Snapshot()
		note := func(sim.Step) {
			for _, v := range variables() {
				possible[v] = true
			}
		}
		note(sim.Step{})
		r.each(note)
		r.runFor(p.timeFor(1_000_000))
		r.Restore(before)
		r.Watch(nil)
		read, unknown := 0, 0
		for range 5000 {
			r.runFor(p.timeFor(167))
			for _, v := range variables() {
				if read++; strings.Contains(v, sim.NotKnown) {
					unknown++
				} else if !possible[v] {
					t.Fatalf("at %v: %s", r.Now(), v)
				}
			}
		}
		if t.Logf("%d of %d were not known", unknown, read); read < 10_000 || unknown > read/20 {
			t.Fail()
		}
	})
}

// FuzzDamagedMemory overwrites words that are in use. Each takes four bytes to say where, and four to say with what.
func FuzzDamagedMemory(f *testing.F) {
	const source = `from microbit import *
from array import array
class Ship:
    def __init__(self): self.parts = [self, 2.5, 7**30, 'text' * 3, {1: {2}}, Image(), bytearray(2), array('h', [1]), KeyError(1)]
def f(ship):
    def g(): return [sleep(9999) for i in (ship,)]
    g()
f(Ship())`
	type victim struct {
		*rig
		sound []byte
		words []int
	}
	var victims []victim
	for _, firmware := range testenv.Firmwares {
		if _, err := os.Stat(firmware.Path); err == nil {
			v := victim{rig: python{hextest.LoadFirmware(f, firmware.Path)}.start(source)}
			v.runFor(startUp)
			v.sound = slices.Clone(v.ram)
			for at := 0; at < len(v.ram); at += 4 {
				if binary.LittleEndian.Uint32(v.ram[at:]) != 0 {
					v.words = append(v.words, at)
				}
			}
			victims = append(victims, v)
		}
	}
	if len(victims) == 0 {
		testenv.MicroPython101(f)
	}
	for seed := range 300 {
		var damage []byte
		for w := generate(seed); len(damage) < 8*(1+seed); {
			damage = binary.LittleEndian.AppendUint64(damage, w.Uint64())
		}
		f.Add(damage)
	}
	f.Fuzz(func(t *testing.T, damage []byte) {
		for _, v := range victims {
			copy(v.ram, v.sound)
			for piece := range slices.Chunk(damage[:len(damage)&^7], 8) {
				where, value := binary.LittleEndian.Uint32(piece), binary.LittleEndian.Uint32(piece[4:])
				if where&1 != 0 { // another word that is in use, which is more likely to be believed
					value = binary.LittleEndian.Uint32(v.sound[v.words[value%uint32(len(v.words))]:])
				}
				binary.LittleEndian.PutUint32(v.ram[v.words[where/2%uint32(len(v.words))]:], value)
			}
			v.Display()
			for _, call := range v.Stack() {
				for _, variable := range call.Vars {
					if len(variable.Value) > 2000 {
						t.Fatalf("%s takes %d bytes", variable.Name, len(variable.Value))
					}
				}
			}
		}
	})
}
