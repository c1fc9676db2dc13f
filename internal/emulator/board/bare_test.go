package board_test

import (
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

// compile builds a program in testdata/bare, which has its vector table at 0 and no runtime.
func compile(t *testing.T, version model.Board, name string, flags ...string) board.Config {
	t.Helper()
	gcc := testenv.Program(t, "arm-none-eabi-gcc", "gcc-arm-none-eabi")
	objcopy := testenv.Program(t, "arm-none-eabi-objcopy", "binutils-arm-none-eabi")
	out := filepath.Join(t.TempDir(), "program")
	flags = append(flags, map[model.Board][]string{model.V1: {"-DV1", "-mcpu=cortex-m0"}, model.V2: {"-DV2", "-mcpu=cortex-m4"}}[version]...)
	flags = append(flags, "-mthumb", "-O2", "-ffreestanding", "-nostdlib", "-T", "testdata/bare/bare.ld", "-o", out, "testdata/bare/"+name, "-lgcc")
	for _, command := range []*exec.Cmd{exec.Command(gcc, flags...), exec.Command(objcopy, "-O", "binary", out)} {
		if log, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, log)
		}
	}
	return board.Config{Model: version, Segments: []model.Segment{{Data: []byte(readFile(t, out))}}}
}

func TestAnyMultiplexingGivesOneFrame(t *testing.T) {
	for _, flags := range []string{
		"-DBY_ROW -DTURN=300", "-DBY_ROW -DTURN=2000", "-DBY_ROW -DTURN=4000", "-DBY_ROW -DTURN=7500",
		"-DBACKWARDS -DTURN=3000", "-DBY_COLUMN -DTURN=1700", "-DTURN=700",
	} {
		t.Run(flags, func(t *testing.T) {
			eachModel(t, func(t *testing.T, version model.Board) {
				frames := play(t, compile(t, version, "matrix.c", strings.Fields(flags)...), "wait 2s").frames()
				if len(frames) != 1 {
					t.Fatalf("frames: %q", frames)
				}
				// An LED that gets less than a row's share of the time is dimmer.
				lit := regexp.MustCompile("[1-9]")
				if strings.Contains(flags, "ROW") {
					lit = regexp.MustCompile("[89]")
				}
				if lit.ReplaceAllString(frames[0], "9") != heart {
					t.Errorf("frame: %s", frames[0])
				}
			})
		})
	}
}

func TestPWMDimsTheColumns(t *testing.T) {
	frames := play(t, compile(t, model.V2, "columns.c"), "wait 1s").frames()
	want(t, "frames", frames, "01234:12340:23401:34012:40123")
}

func TestNeoPixelsAreKnownByTheirPace(t *testing.T) {
	for flag, outputs := range map[string][]string{"-DBIT=8": {"13: " + strings.Repeat("ffffff", 4)}, "-DBIT=40": nil} {
		want(t, flag, play(t, compile(t, model.V1, "pulses.c", flag), "wait 50ms").outputs(), outputs...)
	}
}

func TestRTCKeepsTime(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		events := play(t, compile(t, version, "rtc.c"), "wait 1100ms")
		const on, off = "90000:00000:00000:00000:00000", "00000:00000:00000:00000:00000"
		want(t, "frames", events.frames(), on, off, on, off)
		want(t, "ticks at", pick(events, sim.SerialEvent, func(e sim.Event) int64 { return e.At.Milliseconds() }), 250, 500, 750, 1000)
	})
}

func TestBareMetalPeripherals(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		text := strings.Repeat("echo ", 60)
		events := play(t, compile(t, version, "console.c"), `
			type "`+text+`TEE"; expect serial "ready\n`+text+`encrypted\nencrypted\n"
			type "W"; expect serial "watchdog"
			type "O"; wait 1s; type "later"; wait 1s; press a; expect serial "woken\nlater"
			type "Fignored"; wait 1s`)
		wantTones(t, events, 1, 500, 0)
		wantNotices(t, events, "ECB")
		if last := events[len(events)-1]; last.Kind != sim.ErrorEvent || !strings.Contains(last.Text, "60000010") {
			t.Errorf("the last event is %+v, want a fault with its address", last)
		}
	})
}

func TestWildFirmwareFaults(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		random := rand.NewChaCha8([32]byte{})
		faults := 0
		const programs = 40
		for range programs {
			code := make([]byte, 1024)
			_, _ = random.Read(code)                                           // it never fails
			copy(code, []byte{0x00, 0x40, 0x00, 0x20, 0x09, 0x00, 0x00, 0x00}) // a good stack and entry point
			errors := runUntil(start(t, board.Config{Model: version, Segments: []model.Segment{{Data: code}}}), 20*time.Millisecond).only(sim.ErrorEvent)
			if len(errors) > 1 || len(errors) == 1 && !strings.Contains(errors[0].Text, "0x") {
				t.Errorf("errors: %+v", errors)
			}
			faults += len(errors)
		}
		if faults < programs/2 {
			t.Errorf("only %d of %d random programs faulted", faults, programs)
		}
		if events := runUntil(start(t, board.Config{Model: version}), time.Minute); len(events) != 1 || events[0].Kind != sim.ErrorEvent {
			t.Errorf("an empty board gave %+v", events)
		}
	})
}
