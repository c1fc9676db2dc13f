package microbit_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"bitcade/internal/support/simtest"
	"bitcade/microbit"
	"bitcade/sim"
)

func play(t *testing.T, script string, game sim.Game) []sim.Event {
	t.Helper()
	return simtest.Run(t, sim.NewNative(game, sim.Options{}), script)
}

func TestScrollMatchesTheFirmware(t *testing.T) {
	measured, err := os.ReadFile("testdata/scroll.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var script strings.Builder
	for line := range strings.Lines(string(measured)) {
		if _, frame, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			fmt.Fprintf(&script, "expect frame %s within 0s; wait 149ms; expect frame %[1]s within 0s; wait 1ms\n", frame)
		}
	}
	events := play(t, script.String()+"wait 2s", func(b *microbit.Board) {
		b.Display.Show(microbit.Heart)
		b.Display.Scroll("Score: 3")
	})
	texts := simtest.Only(sim.TextEvent, events)
	if len(texts) != 1 || texts[0].Text != "Score: 3" || texts[0].At.Milliseconds() != 6000 {
		t.Errorf("got %+v, want the text at 6000 ms", texts)
	}
}

func TestScrollTimes(t *testing.T) {
	for text, ms := range map[string]int{"": 750, "A": 1350, "Hi": 1800, "é": 2400} {
		play(t, fmt.Sprintf(`expect serial "%d\r\n" within 5s`, ms), func(b *microbit.Board) {
			b.Display.Scroll(text)
			b.Print(fmt.Sprint(b.RunningTime()))
		})
	}
}

func TestShow(t *testing.T) {
	events := play(t, "wait 2s", func(b *microbit.Board) {
		b.Display.ShowText("5")
		b.Sleep(10)
		b.Display.ShowText("Hi")
		b.Display.Show("1 3:\n00007654:0:0:9")
		b.Sleep(10)
		b.Display.Clear()
		b.Display.SetPixel(4, 0, b.Display.Pixel(4, 2)+2)
	})
	simtest.WantFilm(t, events, `
		0      10     410    810    820
		99999  9..9.  .9...  1.3..  ....2
		9....  9..9.  .....  .....  .....
		9999.  9999.  .9...  ....7  .....
		....9  9..9.  .9...  .....  .....
		9999.  9..9.  .9...  .....  .....`)
}

func TestInputs(t *testing.T) {
	script := `
		press a; press a; hold b; shake; tilt -300 5000 0
		expect serial "true false 2 0 false true\r\n"
		expect serial "true false -300 2047 0\r\n"`
	play(t, script, func(b *microbit.Board) {
		b.Sleep(500)
		a, motion := b.ButtonA, b.Accelerometer
		b.Print(strings.TrimSpace(fmt.Sprintln(a.WasPressed(), a.WasPressed(), a.Presses(), a.Presses(), a.IsPressed(), b.ButtonB.IsPressed())))
		b.Print(fmt.Sprint(motion.WasShaken(), motion.WasShaken(), motion.X(), motion.Y(), motion.Z()))
	})
}

func TestTones(t *testing.T) {
	events := play(t, "wait 2s", func(b *microbit.Board) {
		b.Tone(440, 100)
		b.StartTone(880, 500)
		b.Sleep(50)
		b.StartTone(220, -1)
		b.Sleep(1000)
		b.StartTone(330, 200) // outlasts the game
	})
	var got []string
	for _, tone := range simtest.Only(sim.ToneEvent, events) {
		got = append(got, fmt.Sprintf("%d@%d", tone.Value, tone.At.Milliseconds()))
	}
	if want := "440@0 0@100 880@100 220@150 330@1150 0@1350"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestMistakesAreErrorsOnTheGamesLine(t *testing.T) {
	for want, game := range map[string]sim.Game{
		"pixel (5, 0) is off the grid":  func(b *microbit.Board) { b.Display.SetPixel(5, 0, 9) },
		"pixel (0, -1) is off the grid": func(b *microbit.Board) { b.Display.Pixel(0, -1) },
		"there is no level 10":          func(b *microbit.Board) { b.Display.SetPixel(0, 0, 10) },
		"not 'x'":                       func(b *microbit.Board) { b.Display.Show("0x0") },
		"no number lies from 3 up to 2": func(b *microbit.Board) { b.Random(3, 2) },
		"4000 Hz cannot be played":      func(b *microbit.Board) { b.Tone(4000, 1) },
		"cannot name a saved number":    func(b *microbit.Board) { b.Save("../best", 1) },
		"integer divide by zero":        func(b *microbit.Board) { b.Sleep(1 / b.RunningTime()) },
	} {
		err := sim.Check(game, "wait 1s")
		if err == nil || !strings.HasPrefix(err.Error(), "microbit_test.go line ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want this file's line and %q", err, want)
		}
	}
}
