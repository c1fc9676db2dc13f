package micropython_test

import (
	"fmt"
	"testing"
	"time"

	"bitcade/internal/program"
	"bitcade/internal/support/simtest"
	"bitcade/sim"
)

// Each round keeps a little more, in a global and in a local, and makes much garbage.
const hoarder = `from microbit import *
import gc
kept = []
def round(n):
    local = bytearray(300 * n)
    kept.append([str(i) * 9 for i in range(n * 4)])
    for i in range(20):
        "garbage" * (i + 9)
    print("garbage is waiting")
    sleep(50)
    before = gc.mem_alloc()
    gc.collect()
    print(before, gc.mem_alloc(), gc.mem_alloc() + gc.mem_free(), "counted")
for n in range(5):
    round(n)
`

func TestTheLiveHeapIsWhatACollectionLeaves(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		main, err := program.FromFile("main.py", []byte(hoarder))
		if err != nil {
			t.Fatal(err)
		}
		machine, _, err := main.Start(program.Options{Board: p.board, Firmware: p.firmware})
		if err != nil {
			t.Fatal(err)
		}
		defer machine.Close()
		debugger, err := sim.DebuggerOf(machine)
		if err != nil {
			t.Fatal(err)
		}
		if _, size := debugger.Heap(); size != 0 {
			t.Errorf("before the firmware has started, the heap has %d bytes", size)
		}
		nextLine := func() (line string) {
			for end := machine.Now() + 5*time.Second; machine.Now() < end && (line == "" || line[len(line)-1] != '\n'); {
				machine.RunUntil(machine.Now() + time.Millisecond)
				for _, event := range simtest.Only(sim.SerialEvent, machine.Events()) {
					line += event.Text
				}
			}
			return line
		}
		mostGarbage := 0
		for range 5 {
			nextLine()
			machine.RunUntil(machine.Now() + 20*time.Millisecond)
			live, size := debugger.Heap()
			var before, after, whole int
			if _, err := fmt.Sscan(nextLine(), &before, &after, &whole); err != nil {
				t.Fatal(err)
			}
			const stale = 200 // what a word left on the stack may keep, at one moment and not the other
			if size != whole || live < after-stale || live > after+stale {
				t.Errorf("%d of %d bytes, but the firmware has %d of %d after a collection", live, size, after, whole)
			}
			mostGarbage = max(mostGarbage, before-after)
		}
		if mostGarbage < 1000 {
			t.Errorf("only %d bytes were ever garbage", mostGarbage)
		}
	})
}
