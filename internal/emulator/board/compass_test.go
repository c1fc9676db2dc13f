package board_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// after sends an input, and returns the words that are printed in a time.
func after(b *board.Board, input sim.Input, length time.Duration) []string {
	b.Send(input)
	return strings.Fields(runUntil(b, b.Now()+length).serial())
}

// wantHeadings is for a program that prints its heading ten times a second.
func wantHeadings(t *testing.T, config board.Config, calibrateAt time.Duration) {
	b := start(t, config)
	b.RunUntil(calibrateAt)
	b.Send(sim.Input{Kind: sim.Calibrate})
	events := playOn(t, b, `expect serial "\n" within 12s`)
	wantNotices(t, events)
	for _, test := range []struct {
		tilt     [3]int
		slack    int
		bearings []int
	}{
		{[3]int{0, 0, -1024}, 0, []int{0, 1, 45, 90, 133, 180, 222, 270, 359}},
		{[3]int{400, -300, -900}, 2, []int{30, 200}},
		{[3]int{-200, 900, -400}, 2, []int{100, 300}},
		{hardware.Postures["left"], 1, []int{60, 200}},
		{hardware.Postures["up"], 1, []int{60, 200}},
		{hardware.Postures["down"], 1, []int{60, 200}},
	} {
		b.Send(sim.Input{Kind: sim.Tilt, X: test.tilt[0], Y: test.tilt[1], Z: test.tilt[2]})
		for _, bearing := range test.bearings {
			printed := after(b, sim.Input{Kind: sim.Heading, Value: bearing}, 300*time.Millisecond)
			if got, _ := strconv.Atoi(printed[len(printed)-1]); max(got-bearing, bearing-got) > test.slack {
				t.Errorf("tilted %v and turned to %d, it printed %v", test.tilt, bearing, printed)
			}
		}
	}
}

const makeCodeCompass = `basic.forever(() => { serial.writeLine("" + input.compassHeading()); basic.pause(80) })`

func TestCalibratedCompassGivesTheHeading(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		wantHeadings(t, target.program(t, "sleep(1000)\nwhile True:\n    print(compass.heading())\n    sleep(100)"), 0)
	})
	eachModel(t, func(t *testing.T, version model.Board) {
		wantHeadings(t, makeCode(t, version, makeCodeCompass), 777*time.Millisecond)
	})
}

func TestCalibratingBetweenThePromptsWordsLeavesNoText(t *testing.T) {
	events := play(t, python212.program(t, "compass.heading()"), "wait 6910ms; calibrate; wait 3s")
	want(t, "texts", events.texts(sim.TextEvent))
}

func TestAMagnetAddsToTheField(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		play(t, target.program(t, "while True:\n    print([compass.get_z() // 10000, compass.get_field_strength() // 10000])\n    sleep(100)"),
			`expect serial "[4, 4]"; magnet 300; expect serial "[34, 34]"; magnet 1000; expect serial "[104, 104]"; magnet 0; expect serial "[4, 4]"`)
	})
}

func TestWaitingForCalibrationGivesANotice(t *testing.T) {
	wantNotices(t, play(t, python101.program(t, "compass.heading()"), "wait 4s"), "calibrate")
}

// wantGestures is for a program that prints each gesture, with no spaces.
func wantGestures(t *testing.T, config board.Config, names []string) {
	b := start(t, config)
	runUntil(b, time.Second)
	for _, name := range append([]string{"face up"}, names...) {
		wanted := map[string]string{"6g": "3g 6g", "8g": "3g 6g 8g", "shake": "shake faceup", "freefall": "freefall facedown"}[name]
		if wanted == "" {
			wanted = strings.ReplaceAll(name, " ", "")
		}
		seen := after(b, sim.Input{Kind: sim.Gesture, Text: name}, time.Second)
		seen = slices.DeleteFunc(seen, func(name string) bool { return name == "2g" }) // which MicroPython 2 adds
		want(t, name, seen, strings.Fields(wanted)...)
	}
}

func TestEveryGestureIsOneInput(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		names, setRange := hardware.Gestures, "accelerometer.set_range(8)"
		if target.name == python101.name {
			names, setRange = names[:len(names)-2], ""
		}
		wantGestures(t, target.program(t, setRange+`
while True:
    for name in accelerometer.get_gestures():
        print(name.replace(" ", ""))
    sleep(10)`), names)
	})
	source := "let seen = \"\"\nbasic.forever(() => { if (seen) { const line = seen; seen = \"\"; serial.writeLine(line) } })\n"
	for i, name := range strings.Fields("Shake LogoUp LogoDown TiltLeft TiltRight ScreenUp ScreenDown FreeFall ThreeG SixG EightG") {
		source += fmt.Sprintf("input.onGesture(Gesture.%s, () => { seen += \"%s \" })\n", name, strings.ReplaceAll(hardware.Gestures[i], " ", ""))
	}
	eachModel(t, func(t *testing.T, version model.Board) {
		wantGestures(t, makeCode(t, version, source), hardware.Gestures)
	})
}

func TestKnockBeyondTheRangeGivesANotice(t *testing.T) {
	b := start(t, python101.program(t, "while True:\n    accelerometer.get_x()"))
	b.Send(sim.Input{Kind: sim.Gesture, Text: "6g"})
	wantNotices(t, runUntil(b, 300*time.Millisecond), "set_range(8)")
}
