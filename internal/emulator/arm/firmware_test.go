package arm_test

import (
	"os"
	"reflect"
	"testing"
	"time"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/watch"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

// A workload is a program with real firmware under it.
type workload struct {
	name  string
	model model.Board
	image func(testing.TB) *hexfile.Image
}

const programs = "../../../testdata/programs/"

var workloads = []workload{
	{"V1/1.0.1/mixed", model.V1, python(testenv.MicroPython101, "testdata/mixed.py")},
	{"V1/busy", model.V1, python(testenv.MicroPython111, programs+"busy.py")},
	{"V1/idle", model.V1, python(testenv.MicroPython111, programs+"idle.py")},
	{"V1/MakeCode", model.V1, makeCode(model.V1)},
	{"V2/mixed", model.V2, python(testenv.MicroPython212, "testdata/mixed.py")},
	{"V2/busy", model.V2, python(testenv.MicroPython212, programs+"busy.py")},
	{"V2/idle", model.V2, python(testenv.MicroPython212, programs+"idle.py")},
	{"V2/MakeCode", model.V2, makeCode(model.V2)},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func python(firmware func(testing.TB) string, script string) func(testing.TB) *hexfile.Image {
	return func(t testing.TB) *hexfile.Image {
		return must(hextest.LoadFirmware(t, firmware(t)).With(userfile.File{Name: "main.py", Data: must(os.ReadFile(script))}))
	}
}

func makeCode(model model.Board) func(testing.TB) *hexfile.Image {
	return func(t testing.TB) *hexfile.Image {
		return hextest.Load(t, testenv.MakeCode(t, string(must(os.ReadFile(programs+"hello.ts"))))).Image(model)
	}
}

func (w workload) config(t testing.TB) board.Config {
	return board.Config{Model: w.model, Segments: w.image(t).Segments, Seed: 1, Watch: watch.Program{Board: w.model}.Watch}
}

func TestFastPathMatchesPlainOnFirmware(t *testing.T) {
	const length = 600 * time.Millisecond
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			config := w.config(t)
			config.Plain = true
			plain := must(board.New(config))
			plain.RunUntil(length)
			events := plain.Events()
			var cpu *arm.CPU
			config.Plain, config.Watch = false, func(probe board.Probe) board.Watcher {
				cpu = probe.CPU()
				return watch.Program{Board: w.model}.Watch(probe)
			}
			arm.OnEachHost(t, func(t *testing.T, share int) {
				if share > 1 && w.name == "V2/busy" {
					return // the longest by far, and V2/mixed has more in it
				}
				fast := must(board.New(config))
				for i := 1; fast.Now() < length; i++ {
					if fast.RunUntil(min(length, fast.Now()+7654321*time.Nanosecond)); i%25 == 0 {
						arm.CompileAll(cpu)
					}
				}
				if got := fast.Events(); !reflect.DeepEqual(got, events) {
					t.Errorf("events:\n%v\nwant:\n%v", got, events)
				}
				if got, want := fast.Instructions(), plain.Instructions(); got != want || got < 100_000 {
					t.Errorf("%d instructions, want %d and a full start-up", got, want)
				}
			})
		})
	}
}

// BenchmarkFirmware runs each workload from power-on, on both paths.
func BenchmarkFirmware(b *testing.B) {
	const length = 10 * time.Second
	for _, w := range workloads {
		for _, path := range []string{"fast", "plain"} {
			b.Run(w.name+"/"+path, func(b *testing.B) {
				config := w.config(b)
				config.Plain = path == "plain"
				var instructions uint64
				for b.Loop() {
					machine := must(board.New(config))
					machine.RunUntil(length)
					instructions += machine.Instructions()
				}
				b.ReportMetric(float64(instructions)/1e6/b.Elapsed().Seconds(), "MIPS")
				b.ReportMetric(float64(b.N)*length.Seconds()/b.Elapsed().Seconds(), "×real-time")
			})
		}
	}
}
