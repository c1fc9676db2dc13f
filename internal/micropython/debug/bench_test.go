package debug_test

import (
	"os"
	"testing"
	"time"

	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

// BenchmarkWatch runs programs that never sleep. Its "nothing" is what to compare with an earlier commit.
func BenchmarkWatch(b *testing.B) {
	programs := [][2]string{
		{"busy", string(must(os.ReadFile("../../../testdata/programs/busy.py")))},
		{"calls", "def f(n): return n < 2 or f(n - 1) + f(n - 2)\nwhile True: f(5)"},
		{"restless", restless},
		{"raising", "while True:\n    try: [][0]\n    except IndexError: pass"},
	}
	for _, build := range builds[:2] {
		for _, program := range programs {
			for _, watched := range []string{"nothing", "lines"} {
				b.Run(build.name+"/"+program[0]+"/"+watched, func(b *testing.B) {
					const length = time.Second
					r := python{hextest.LoadFirmware(b, build.path(b))}.start(program[1])
					r.runFor(startUp)
					if watched == "lines" {
						r.each(func(sim.Step) {})
					}
					before := r.Snapshot()
					for b.Loop() {
						r.Restore(before)
						r.runFor(length)
					}
					b.ReportMetric(float64(b.N)*length.Seconds()/b.Elapsed().Seconds(), "×real-time")
				})
			}
		}
	}
}

func BenchmarkStack(b *testing.B) {
	r := python{hextest.LoadFirmware(b, testenv.MicroPython101(b))}.start(restless)
	r.runToLine(b, 17)
	b.ReportAllocs()
	for b.Loop() {
		r.Stack()
	}
}
