package translator_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/support/simtest"
	"bitcade/internal/translator"
	"bitcade/internal/translator/testdata/games/wired"
	"bitcade/microbit"
	"bitcade/sim"
)

const wiredInputs = `temperature 30; calibrate
	expect serial "high?"; never serial "dial?" for 100ms; pin 8 high
	expect serial "dial?"; never serial "touch?" for 100ms; pin 1 750
	expect serial "touch?"; never serial "dark?" for 100ms; hold pin2
	expect serial "dark?"; never serial "left?" for 100ms; light 5
	expect serial "left?"; tilt -900 0 -400
	expect serial "up?"; never serial "face down?" for 100ms; gesture up
	expect serial "face down?"; gesture face down
	expect serial "freefall?"; gesture freefall
	expect serial "30 degrees" within 2s; gesture face up; heading 90
	expect serial "listening" within 20s
	radio "one"; wait 5ms; radio "zwölf"; wait 5ms; radio bytes 01; wait 5ms; radio packet 010001787878 group 8; wait 5ms
	repeat 4; radio "a long one that fills a slot"; wait 5ms; end
	expect radio "on!"; expect serial "done"`

func TestTheWholeBoardIsTheSameOnFirmware(t *testing.T) {
	games := []struct {
		entry  string
		native sim.Game
		script string
	}{
		{"Outputs", wired.Outputs, `expect servo 1 0 within 9s; expect servo 1 90; expect servo 1 180; expect serial "done"; saw image heart`},
		{"Inputs", wired.Inputs, wiredInputs},
		{"V2", wired.V2, `expect serial "logo?"; never serial "loud?" for 1s; hold logo; expect serial "loud?"; sound 200; expect serial "done" within 2s`},
	}
	onEachRuntime(t, func(t *testing.T, r runtime) {
		for _, game := range games {
			if game.entry == "V2" && r.model != model.V2 {
				continue
			}
			t.Run(game.entry, func(t *testing.T) {
				files := readFolder(t, "testdata/games/wired")
				python := translated(t, files, game.entry).Modules
				if r.name == "1.1.1" { // for the imports of the packed form
					files[0].Data = bytes.Replace(files[0].Data, []byte("func "+game.entry), []byte("func Play"), 1)
					python = translator.Split(files, 3)
				}
				native := simtest.Run(t, sim.NewNative(game.native, sim.Options{}), game.script)
				onBoard := simtest.Run(t, r.start(t, 1, python.Files...), game.script)
				for _, kind := range []sim.EventKind{sim.PinEvent, sim.PixelsEvent, sim.ToneEvent, sim.TextEvent, sim.RadioEvent} {
					if kind != sim.TextEvent || game.entry != "Inputs" { // where the firmware asks for a calibration
						wantAlike(t, simtest.Only(kind, native), simtest.Only(kind, onBoard))
					}
				}
			})
		}
	})
}

// wantAlike allows for a board's rounding of levels and pitches, and for its gaps between notes being too short to hear.
func wantAlike(t *testing.T, native, onBoard []sim.Event) {
	t.Helper()
	inOrder := func(events []sim.Event) []sim.Event {
		events = slices.DeleteFunc(events, func(e sim.Event) bool { return e.Kind == sim.ToneEvent && e.Value == 0 })
		slices.SortStableFunc(events, func(a, b sim.Event) int { return a.Pin - b.Pin })
		return events
	}
	if !slices.EqualFunc(inOrder(native), inOrder(onBoard), func(a, b sim.Event) bool {
		return a.Pin == b.Pin && a.Text == b.Text && math.Abs(float64(a.Value-b.Value)) <= 2+float64(a.Value)/50 &&
			(a.Period-b.Period).Abs() < time.Millisecond/5 && (a.Kind == sim.RadioEvent || (b.At-a.At).Abs() < 600*time.Millisecond)
	}) {
		t.Errorf("natively:\n%s\non the board:\n%s", asJSON(native), asJSON(onBoard))
	}
}

func asJSON(events []sim.Event) (text []byte) {
	for _, event := range events {
		line, _ := event.MarshalJSON()
		text = append(text, line...)
	}
	return text
}

func TestMistakesWithTheBoardAreExplainedOnBoth(t *testing.T) {
	for _, c := range []struct {
		source, want string
		native       sim.Game // nil for what only a V1 lacks
	}{
		{"b.Pin0.SetLevel(1024)", "levels go from 0 to 1023", func(b *microbit.Board) { b.Pin0.SetLevel(1024) }},
		{"b.Pin0.SetAngle(-1)", "angles go from 0 to 180", func(b *microbit.Board) { b.Pin0.SetAngle(-1) }},
		{"b.Pin8.Level()", "pins 0, 1 and 2 can", func(b *microbit.Board) { b.Pin8.Level() }},
		{"b.Pin8.IsTouched()", "pins 0, 1 and 2 can", func(b *microbit.Board) { b.Pin8.IsTouched() }},
		{"b.Pin0.ShowPixels([]int{-1})", "colours go from 0 to 0xffffff", func(b *microbit.Board) { b.Pin0.ShowPixels([]int{-1}) }},
		{"b.Pin0.ShowPixels(nil)", "at least one pixel", func(b *microbit.Board) { b.Pin0.ShowPixels(nil) }},
		{"b.Radio.Join(256)", "groups go from 0 to 255", func(b *microbit.Board) { b.Radio.Join(256) }},
		{`b.Radio.Join(1); b.Radio.Send("é")`, "29 characters of ASCII", func(b *microbit.Board) { b.Radio.Join(1); b.Radio.Send("é") }},
		{"b.Logo.IsTouched()", "Only a micro:bit V2 has a logo", nil},
		{"b.SoundLevel()", "Only a micro:bit V2 has a microphone", nil},
	} {
		if c.native != nil {
			if err := sim.Check(c.native, "wait 1s"); err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasPrefix(err.Error(), "board_test.go line") {
				t.Errorf("natively %s gave %v", c.source, err)
			}
		}
		m := runtimes[0].start(t, 1, translated(t, sample{source: completed(c.source)}.files(), "").Modules.Files...)
		m.RunUntil(300 * time.Millisecond)
		failures := simtest.Only(sim.ErrorEvent, m.Events())
		if len(failures) != 1 || !strings.Contains(failures[0].Text+advice.InGo(*failures[0].Exception), c.want) {
			t.Errorf("on a V1 %s gave %s", c.source, asJSON(failures))
		}
	}
}

func TestAGameKeepsTheNamesThatItsBoardDoesNotNeed(t *testing.T) {
	source := "var radio, pin0, temperature int\nfunc Play(b *microbit.Board) { b.Sleep(radio + pin0 + temperature) }"
	python := listing(translated(t, sample{source: completed(source)}.files(), "").OneFile)
	if !strings.Contains(python, "sleep(radio + pin0 + temperature)") || strings.Count(python, "import") != 1 {
		t.Error(python)
	}
}
