package board_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

const allLevels = "01234:56789:98765:43210:09090"

func TestLevelsReadBackExactlyAsOneFrame(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, sharedProgram(t, "levels.py")), "wait 2s")
		want(t, "frames", events.frames(), allLevels)
		want(t, "finished", events.texts(sim.FinishedEvent), "")
		if !strings.HasPrefix(events.serial(), "MicroPython v") {
			t.Errorf("serial starts %q", events.serial())
		}
	})
}

func TestLevelsHoldWhileTheBoardIsBusy(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, sharedProgram(t, "levels.py")+`
import music
sleep(100)
music.pitch(880, wait=False)
for i in range(20):
    print(display.read_light_level(), accelerometer.get_x())
    sleep(23)
for i in range(3):
    with open("notes", "w") as f:
        f.write("x" * 200)
`), `expect serial ">>>" within 5s`)
		want(t, "frames", events.frames(), allLevels)
	})
}

func TestAnimationHasNoFramesInBetween(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
for i in range(20):
    display.show(Image("55555:" * 5) if i % 2 else Image("99999:" * 5))
    sleep(50 + i)
display.off()`), "wait 2s")
		pair := []string{"99999:99999:99999:99999:99999", "55555:55555:55555:55555:55555"}
		want(t, "frames", events.frames(), append(slices.Repeat(pair, 10), "00000:00000:00000:00000:00000")...)
	})
}

func TestInputsReachTheProgram(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		play(t, target.program(t, `
while True:
    print(button_a.get_presses(), button_b.is_pressed(), accelerometer.get_values(),
          temperature(), display.read_light_level(), accelerometer.was_gesture("shake"), pin0.is_touched())
    sleep(100)`), `
			expect serial "0 False (0, 0, -1024) 21 128 False False"
			press a; expect serial "1 False"
			hold b; tilt 496 -992 32; temperature -5; light 0; expect serial "0 True (496, -992, 32) -5 0 False"
			light 255; expect serial " 255 False"
			light 1; expect serial " 1 False"
			shake; expect serial "1 True False"
			tilt 9000 0 0; expect serial "(20"`)
	})
}

func TestOneShakeIsOneGesture(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
while True:
    if "shake" in accelerometer.get_gestures():
        print("shaken")
    sleep(20)`), "wait 300ms; shake; wait 1500ms; tilt 900 0 -500; wait 200ms; shake; wait 1s")
		want(t, "lines", events.texts(sim.SerialEvent), "shaken\r\n", "shaken\r\n")
	})
}

func TestShakeThatIsNotCountedGivesANotice(t *testing.T) {
	const counter = "while True:\n    if accelerometer.was_gesture('shake'): print('step')\n    sleep(%d)"
	eachPython(t, func(t *testing.T, target target) {
		check := func(pause, gap, steps int, notices ...string) {
			t.Helper()
			events := play(t, target.program(t, fmt.Sprintf(counter, pause)), "wait 300ms;"+strings.Repeat(fmt.Sprintf("shake; wait %dms;", gap), 4))
			if got := strings.Count(events.serial(), "step"); got != steps {
				t.Errorf("shakes %d ms apart count %d, want %d", gap, got, steps)
			}
			wantNotices(t, events, notices...)
		}
		check(5, 500, 2, "too soon")
		check(5, 700, 4)
		if target.model == model.V1 { // it takes a sample only when it is asked
			check(100, 2000, 2, "too soon")
		}
	})
}

func TestPullsReachAnAnalogueReading(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		play(t, target.program(t, `
for pull in (pin1.PULL_UP, pin1.PULL_DOWN, pin1.NO_PULL):
    pin1.read_digital()
    pin1.set_pull(pull)
    print(pin1.read_analog(), end=" ")`), `expect serial "1023 0 0 "`)
	})
}

func TestCompassFeelsTheEarthsField(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		play(t, target.program(t, `
while True:
    print([round(v / 1000) for v in (compass.get_x(), compass.get_y(), compass.get_z())])
    sleep(100)`), `expect serial "[0, 20, 44]"; tilt 1024 0 0; expect serial "[-44, 20, 0]"`)
	})
}

func TestV2LogoMicrophoneAndLog(t *testing.T) {
	play(t, python212.program(t, `
import log
log.set_mirroring(True)
log.add(score=3)
while True:
    print(pin_logo.is_touched(), (microphone.sound_level() + 5) // 10)
    sleep(100)`), `
		expect serial "score" within 2s; expect serial "False 0\r"
		hold logo; sound 100; expect serial "True 10\r"
		release logo; sound 200; expect serial "False 20\r"`)
}

func TestTonesAreSteady(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
import music
display.show(Image("12345:" * 5))
music.play(["a4:2", "a4", "r", "c3", "r", "c6"])`), "wait 2s")
		wantTones(t, events, 2, 440, 0, 440, 0, 131, 0, 1047, 0)
	})
}

func TestRandomNumbersFollowTheSeed(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		config := target.program(t, "import random\nprint(random.getrandbits(30))")
		draw := func(seed int64) string {
			config.Seed = seed
			return play(t, config, `expect serial "\n"`).texts(sim.SerialEvent)[0]
		}
		if a, again, b := draw(0), draw(0), draw(2); a != again || a == b {
			t.Errorf("seed 0 gives %q and %q, and seed 2 %q", a, again, b)
		}
	})
}

func TestFilesSurviveAReset(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		play(t, target.program(t, `
import os
if "kept" in os.listdir():
    print(open("kept").read())
else:
    with open("kept", "w") as f:
        f.write("still here")
    reset()`), `expect serial "still here"`)
	})
}

func TestWhatOverflowsAV1RunsOnAV2(t *testing.T) {
	const source = "rows = [bytearray(1000) for i in range(30)]\nprint(len(rows))"
	t.Run("V1", func(t *testing.T) {
		errors := play(t, python101.program(t, source), "wait 1s").only(sim.ErrorEvent)
		if len(errors) != 1 || !strings.HasPrefix(errors[0].Text, "main.py line 2: MemoryError") ||
			!strings.Contains(errors[0].Text, "out of memory") || !strings.Contains(errors[0].Hint, "V2") {
			t.Errorf("errors: %+v", errors)
		}
	})
	t.Run("V2", func(t *testing.T) { play(t, python212.program(t, source), `expect serial "30\r"`) })
}

// debianExamples returns their folder.
func debianExamples(t *testing.T) string {
	const folder = "/usr/share/doc/firmware-microbit-micropython/examples/"
	testenv.MicroPython101(t)
	if _, err := os.Stat(folder); err != nil {
		testenv.Missing(t, "the examples in Debian's firmware-microbit-micropython, which slim images leave out with /usr/share/doc")
	}
	return folder
}

func TestDebianExamplesUsePinsPixelsAndSound(t *testing.T) {
	folder := debianExamples(t)
	example := func(name, more string) board.Config {
		return python101.files(t, userfile.File{Name: hexfile.MainPy, Data: []byte(readFile(t, folder+name) + more)})
	}
	play(t, example("four_buttons.py", ""), "never frame .9...:.....:.....:.....:..... for 500ms; pin 1 high; expect frame .9...:.9...:.9...:.9...:.9...")
	if len(play(t, example("neopixel_random.py", ""), "wait 500ms").outputs()) < 3 {
		t.Error("the NeoPixels do not change")
	}
	const saving = "\nwith open('s', 'wb') as f:\n    for i in range(200): f.write(bytes([28] * 8 + [228] * 8))\n"
	for name, more := range map[string]string{
		"speech.py": "", "waveforms.py": "", "reverb.py": saving + "play_file('s')", "play_file.py": saving + "play_file('s')",
	} {
		b := start(t, example(name, more))
		heard := listenTo(t, b)
		playOn(t, b, "wait 1500ms")
		if loud := slices.DeleteFunc(*heard, func(sample int16) bool { return max(sample, -sample) < 500 }); len(loud) < sim.SampleRate/5 {
			t.Errorf("%s gives only %d loud samples", name, len(loud))
		}
	}
}

func TestDebianExamplesStart(t *testing.T) {
	paths, _ := filepath.Glob(debianExamples(t) + "*.py")
	for _, path := range paths {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			config := python101.files(t, userfile.File{Name: hexfile.MainPy, Data: []byte(readFile(t, path))})
			events := play(t, config, "wait 1s; press a; press b; shake; wait 500ms")
			want(t, "errors and notices", append(events.texts(sim.ErrorEvent), events.texts(sim.NoticeEvent)...))
		})
	}
}

func TestEditorsFilesRun(t *testing.T) {
	for _, test := range []struct {
		file   string
		models []model.Board
		prints string
	}{
		{"0.9.hex", []model.Board{model.V1}, "PASS2"},
		{"1.0.1.hex", []model.Board{model.V1}, "PASS1"},
		{"python-serial-writer.hex", []model.Board{model.V1, model.V2}, "Python"},
		{"makecode-serial-writer.hex", []model.Board{model.V1, model.V2}, "MakeCode"},
	} {
		t.Run(test.file, func(t *testing.T) {
			for _, version := range test.models {
				events := play(t, hexFile(t, version, testenv.OptionalHex(t, test.file)), fmt.Sprintf("expect serial %q", test.prints))
				want(t, "errors", events.texts(sim.ErrorEvent))
			}
		})
	}
	t.Run("makecode.hex", func(t *testing.T) {
		events := runUntil(start(t, hexFile(t, model.V1, testenv.OptionalHex(t, "makecode.hex"))), time.Second)
		if len(events) != 1 || !strings.Contains(events[0].Text, "Bluetooth") {
			t.Errorf("an empty program with a Bluetooth extension gave %+v", events)
		}
	})
}
