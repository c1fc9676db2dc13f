package board_test

import (
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

const (
	heart = "09090:99999:99999:09990:00900"
	yes   = "00000:00009:00090:90900:09000"
	no    = "90009:09090:00900:09090:90009"
)

func TestMakeCodeHello(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		events := play(t, makeCode(t, version, sharedProgram(t, "hello.ts")), `expect serial "hello from MakeCode"; expect serial "count:1" within 2s`)
		want(t, "frames", events.frames(), heart)
	})
}

func TestMakeCodeButtons(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		config := makeCode(t, version, readFile(t, "testdata/buttons.ts"))
		want(t, "A, B, A+B", play(t, config, "wait 300ms; press a; press b; press ab; wait 100ms").frames(), yes, no, heart)
		// The limit is a second, or one and a half once A+B has a handler.
		want(t, "after a long hold", play(t, config, "wait 300ms; press a 1600ms; wait 200ms").frames())
	})
}

func TestMakeCodeHandlersAsOnTheDevice(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		config := makeCode(t, version, readFile(t, "testdata/hog.ts"))
		clicks := func(script string) int { return strings.Count(play(t, config, script).serial(), "click") }
		want(t, "clicks after holds of 0.8 s and 1.2 s, and in a loop that never pauses", []int{
			clicks("wait 300ms; press a 800ms; wait 100ms"),
			clicks("wait 300ms; press a 1200ms; wait 100ms"),
			clicks("wait 300ms; press b; press a; wait 100ms"),
		}, 1, 0, 0)
	})
}

func TestMakeCodeLevelsAndMelody(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		events := play(t, makeCode(t, version, sharedProgram(t, "staircase.ts")),
			"wait 300ms;"+strings.Repeat("press a;", 5)+"press b; wait 1s; press ab; wait 200ms")
		var frames []string
		for _, top := range []string{"00000", "10000", "13000", "13500", "13570", "13579", "00000"} {
			frames = append(frames, top+":00000:00000:00000:00500")
		}
		want(t, "frames", events.frames(), frames...)
		// On a V2, MakeCode rounds periods to whole samples, and plays about 4% flat.
		wantTones(t, events, map[model.Board]int{model.V1: 1, model.V2: 5}[version], 523, 330, 392, 0)
	})
}

func TestMakeCodeBrightnessAndSensors(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		events := play(t, makeCode(t, version, readFile(t, "testdata/sensors.ts")), `
			light 77; tilt 304 -496 800; temperature 30
			expect serial "77 30 304 -496 800" within 4s
			shake; expect serial "shake"`)
		var frames []string
		for _, level := range "9753" {
			frames = append(frames, strings.ReplaceAll(yes, "9", string(level)))
		}
		want(t, "frames", events.frames(), frames...)
		wantNotices(t, events)
	})
}

func TestMakeCodeLogoAndMicrophone(t *testing.T) {
	const source = `
input.onLogoEvent(TouchButtonEvent.Pressed, () => serial.writeLine("logo"))
input.onSound(DetectedSound.Loud, () => serial.writeLine("loud " + input.soundLevel()))`
	events := play(t, makeCode(t, model.V2, source), `wait 500ms; press logo; expect serial "logo"; sound 200; expect serial "loud 200"`)
	if lines := events.texts(sim.SerialEvent); len(lines) != 2 {
		t.Errorf("printed %q", lines)
	}
	events = play(t, makeCode(t, model.V1, source), "wait 4s")
	want(t, "errors on a V1", events.texts(sim.ErrorEvent), "panic 927: this board cannot do that")
}

func TestMakeCodePanic(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		events := play(t, makeCode(t, version, `throw "up"`), "wait 5500ms")
		want(t, "errors", events.texts(sim.ErrorEvent), "panic 999: an exception was not caught")
	})
}

func TestBluetoothGivesANoticeAndTheRestRuns(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		hex := testenv.MakeCode(t, "bluetooth.startUartService()\nbasic.showIcon(IconNames.Heart)", "core", "bluetooth", "microphone")
		events := play(t, hexFile(t, version, hex), "expect frame "+heart)
		wantNotices(t, events, "Bluetooth")
	})
}
