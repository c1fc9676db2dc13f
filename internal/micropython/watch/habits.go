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
		Display: leds.Habits{Level: levelOnV2, Proportional: true, ClearsFirst: true, Tick: 6 * time.Millisecond, Scrolls: memory.Scrolls},
		// Until the program begins, Ctrl-C does not interrupt, and on a V1 NUL does.
		Console:        console.Habits{NotAtStart: ctrlC + "\x00", Urgent: ctrlC, Restarting: ctrlD, Rings: memory.Rings},
		MicrophoneLoss: 4.8, // measured on 2.1.2, at the pitch that the board makes
	}
	if w.program.Board == model.V1 {
		h.Display.Level = levelOnV1
	}
	return h
}

// levelOnV1 knows level 9 by its lighting at once: the others wait 1.8 ms.
// That holds even when the light sensor cuts the turn short.
func levelOnV1(lit time.Duration, _ int, early bool) uint8 {
	if early {
		return 9
	}
	// Levels 1 to 8 are lit for 32, 64, 128, 240, 448, 848, 1632 and 3184 µs. These lie between.
	const us = time.Microsecond
	below, _ := slices.BinarySearch([]time.Duration{48 * us, 96 * us, 184 * us, 344 * us, 648 * us, 1240 * us, 2408 * us}, lit)
	return uint8(below + 1)
}

// levelOnV2 undoes the table 1, 2, 4 … 128, 255, to the nearest entry.
func levelOnV2(_ time.Duration, brightness int, _ bool) uint8 {
	return uint8(bits.Len(uint(brightness * 4 / 3)))
}
