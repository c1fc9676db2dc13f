package board_test

import (
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/sim"
)

func benchmarkEach(b *testing.B, name string, run func(*testing.B, board.Config)) {
	for _, target := range []target{python101, python212} {
		b.Run(target.name, func(b *testing.B) { run(b, target.program(b, sharedProgram(b, name))) })
	}
}

// runUntilItPrints reports the speed of a program that prints when it is done.
func runUntilItPrints(b *testing.B, config board.Config, step time.Duration) {
	var boardTime time.Duration
	var instructions uint64
	for b.Loop() {
		m := start(b, config)
		for printed := false; !printed; {
			m.RunUntil(m.Now() + step)
			printed = len(trace(m.Events()).only(sim.SerialEvent)) > 0
		}
		boardTime, instructions = boardTime+m.Now(), instructions+m.Instructions()
	}
	b.ReportMetric(boardTime.Seconds()/b.Elapsed().Seconds(), "×real-time")
	b.ReportMetric(float64(instructions)/1e6/b.Elapsed().Seconds(), "M-instructions/s")
}

func BenchmarkIdle(b *testing.B) {
	benchmarkEach(b, "idle.py", func(b *testing.B, config board.Config) { runUntilItPrints(b, config, 100*time.Millisecond) })
}

func BenchmarkIdleInMillisecondSteps(b *testing.B) {
	benchmarkEach(b, "idle.py", func(b *testing.B, config board.Config) { runUntilItPrints(b, config, time.Millisecond) })
}

func BenchmarkBusy(b *testing.B) {
	benchmarkEach(b, "busy.py", func(b *testing.B, config board.Config) { runUntilItPrints(b, config, 100*time.Millisecond) })
}

// BenchmarkStartUp runs from flashing to the first output of a program that returns at once.
func BenchmarkStartUp(b *testing.B) {
	benchmarkEach(b, "levels.py", func(b *testing.B, config board.Config) { runUntilItPrints(b, config, time.Millisecond) })
}

func BenchmarkSnapshotAndRestore(b *testing.B) {
	benchmarkEach(b, "idle.py", func(b *testing.B, config board.Config) {
		m := start(b, config)
		m.RunUntil(time.Second)
		b.ReportAllocs()
		for b.Loop() {
			m.Restore(m.Snapshot())
		}
	})
}

// BenchmarkNeoPixels shows 60 pixels 50 times a second.
func BenchmarkNeoPixels(b *testing.B) {
	benchmarkEach(b, "pixels.py", func(b *testing.B, config board.Config) { runUntilItPrints(b, config, 100*time.Millisecond) })
}

// BenchmarkSpeech says a sentence to someone who listens.
func BenchmarkSpeech(b *testing.B) {
	benchmarkEach(b, "talk.py", func(b *testing.B, config board.Config) {
		var boardTime time.Duration
		for b.Loop() {
			m := start(b, config)
			m.Listen(func(time.Duration, []int16) {})
			playOn(b, m, `expect serial "done" within 10s`)
			boardTime += m.Now()
		}
		b.ReportMetric(boardTime.Seconds()/b.Elapsed().Seconds(), "×real-time")
	})
}
