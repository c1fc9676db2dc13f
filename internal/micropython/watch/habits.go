package watch

import (
	"math/bits"
	"slices"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/board/console"
	"bitcade/internal/emulator/board/leds"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/memory"
)

const ctrlC, ctrlD = "\x03", "\x04"

// Habits are MicroPython's on the watcher's board.
func (w *Watcher) Habits() *board.Habits {
	h := &board.Habits{
		Display: leds.Habits{
			Level: levelOnV2, Proportional: true, ClearsFirst: true, MarksUnknown: true,
			Tick: 6 * time.Millisecond, Scrolls: memory.Scrolls,
		},
		// Until the program begins, Ctrl-C does not interrupt, and on a V1 NUL does.
		Console:        console.Habits{NotAtStart: ctrlC + "\x00", Urgent: ctrlC, Restarting: ctrlD, Rings: memory.Rings},
		MicrophoneLoss: 4.8, // measured on 2.1.2, at the pitch that the board makes
	}
	cpu := w.probe.CPU()
	if build := memory.FindBuild(cpu.Flash()); build != nil {
		heap := memory.Heap{View: memory.View{RAM: cpu.RAM(), Flash: cpu.Flash()}, Build: build}
		h.HasWhiteStrip = heap.HasWhiteStrip
	}
	if w.program.Board == model.V1 {
		h.Display.Level = levelOnV1
		if !memory.SensesLight(cpu.Flash()) {
			h.Display.Level = levelOnEarlyV1
		}
	}
	return h
}

const us = time.Microsecond

// levelOnV1 knows level 9 by its lighting at once: the others wait 1.8 ms.
// That holds even when the light sensor cuts the turn short.
func levelOnV1(lit time.Duration, _ int, early bool) uint8 {
	if early {
		return 9
	}
	// Levels 1 to 8 are lit for 32, 64, 128, 240, 448, 848, 1632 and 3184 µs. These lie between.
	below, _ := slices.BinarySearch([]time.Duration{48 * us, 96 * us, 184 * us, 344 * us, 648 * us, 1240 * us, 2408 * us}, lit)
	return uint8(below + 1)
}

// levelOnEarlyV1 is for versions with no light sensor to cut a turn short. Until February 2016 they
// lit every level at once, and flashed some wrong LEDs for a microsecond as they changed rows.
func levelOnEarlyV1(lit time.Duration, brightness int, early bool) uint8 {
	if !early && lit > 16*us {
		return levelOnV1(lit, brightness, early)
	}
	// Levels 1 to 9 were measured at 105, 206, 307, 484, 742, 1200, 2025, 3580 and 5950 µs. An interrupt may add 60.
	below, _ := slices.BinarySearch([]time.Duration{50 * us, 185 * us, 285 * us, 440 * us, 680 * us, 1050 * us, 1650 * us, 2800 * us, 4700 * us}, lit)
	return uint8(below)
}

// levelOnV2 undoes the table 1, 2, 4 … 128, 255, to the nearest entry.
func levelOnV2(_ time.Duration, brightness int, _ bool) uint8 {
	return uint8(bits.Len(uint(brightness * 4 / 3)))
}
