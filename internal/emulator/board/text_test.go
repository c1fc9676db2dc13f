package board_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/support/font"
	"bitcade/sim"
)

func printable() string {
	var all []byte
	for char := byte(font.First + 1); char <= font.Last; char++ {
		all = append(all, char)
	}
	return string(all[:40]) + " " + string(all[40:])
}

// The delays cover scrolls that step with every row, with every scan, and slowly.
// A V2 costs ten times as much to run, and is not always right below 16 ms.
var delays = map[model.Board][]int{
	model.V1: {1, 6, 8, 12, 18, 25, 30, 40, 50, 60, 70, 100, 400},
	model.V2: {16, 30, 64},
}

var texts = []string{"Score: 10", "Hi", "Hi", "a  b   c.", "GO 4 O0"}

func TestMicroPythonTextIsReadAtAnyDelay(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		b := start(t, target.program(t, fmt.Sprintf(`
while True:
    delay = int(input())
    display.show(Image.HEART)
    sleep(100)
    for text in %s:
        display.scroll(text, delay)
    display.show(Image.YES)
    sleep(700)
    print("done")`, list(texts))))
		for _, delay := range delays[target.model] {
			want(t, fmt.Sprint("delay ", delay), ask(t, b, delay).texts(sim.TextEvent), texts...)
		}
	})
}

func TestMakeCodeTextIsReadAtAnyDelay(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		b := start(t, makeCode(t, version, readFile(t, "testdata/scroll.ts")))
		for _, delay := range delays[version] {
			want(t, fmt.Sprint("delay ", delay), ask(t, b, delay, texts...).texts(sim.TextEvent), texts...)
		}
	})
}

func TestTextIsReadWhileLightIsSensed(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		config := makeCode(t, version, `
input.lightLevel()
basic.pause(100)
for (const delay of [20, 45, 80]) basic.showString("Hi " + delay, delay)`)
		want(t, "texts", play(t, config, `expect text "80" within 10s`).texts(sim.TextEvent), "Hi 20", "Hi 45", "Hi 80")
	})
}

func TestEveryCharacterIsRead(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		source := "text = " + strconv.Quote(printable()) + `
display.scroll(text, 6)
display.scroll(text, 18, monospace=True)
display.scroll(7)
display.scroll("a caf\xe9", 80, monospace=True)
sleep(1000)
print("done")`
		events := play(t, target.program(t, source), `expect serial "done" within 90s`)
		want(t, "texts", events.texts(sim.TextEvent), printable(), printable(), "7", "a caf??")
	})
	eachModel(t, func(t *testing.T, version model.Board) {
		b := start(t, makeCode(t, version, readFile(t, "testdata/scroll.ts")))
		want(t, "texts", ask(t, b, 16, printable()).texts(sim.TextEvent), printable())
	})
	t.Run("slowly", func(t *testing.T) {
		events := play(t, python101.program(t, "display.scroll("+strconv.Quote(printable())+")"), "wait 90s")
		want(t, "MicroPython", events.texts(sim.TextEvent), printable())
		b := start(t, makeCode(t, model.V1, readFile(t, "testdata/scroll.ts")))
		want(t, "MakeCode", ask(t, b, 150, printable()).texts(sim.TextEvent), printable())
	})
}

func TestWhatTheFontLacksDoesNotSplitAText(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		b := start(t, makeCode(t, version, readFile(t, "testdata/scroll.ts")))
		for _, delay := range []int{30, 80} {
			want(t, fmt.Sprint("delay ", delay), ask(t, b, delay, "Tür", "äöü", "5 € a", "Menü", "Öl").texts(sim.TextEvent), "T  r", "5     a", "Men", "l")
		}
		events := play(t, makeCode(t, version, `for (const text of ["äöü", "Tür", "Viele Grüße"]) basic.showString(text, 70)`), "wait 10s")
		want(t, "from literals", events.texts(sim.TextEvent), "T r", "Viele Gr  e")
	})
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `display.scroll("a  \nb  \xfc", 70)`), `expect serial ">>>" within 5s; wait 200ms`)
		want(t, "texts", events.texts(sim.TextEvent), "a  ?b  ??")
	})
}

func TestTextComesWhenItsScrollEnds(t *testing.T) {
	// Both of these leave in RAM what looks like more of a short text.
	const decoys = "lines = [str(i) + ' to go' for i in range(4)]\ndisplay.scroll('3 2 1', 6)\nsleep(100)\n"
	eachPython(t, func(t *testing.T, target target) {
		for value, wanted := range map[string]string{`"Ha"`: "Ha", "0": "0", `"3"`: "3", `"O"`: "O"} {
			events := play(t, target.program(t, decoys+"display.scroll("+value+")"), `expect serial ">>>" within 3s; wait 100ms`)
			text, finished := events.only(sim.TextEvent), events.only(sim.FinishedEvent)
			want(t, "texts", text.texts(sim.TextEvent), "3 2 1", wanted)
			if len(text) == 2 && (text[1].At-finished[0].At).Abs().Milliseconds() > 50 {
				t.Errorf("text %v, want it within 50 ms of %v", text[1], finished)
			}
		}
	})
}

func TestOtherMovementIsNotText(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
import random
display.show("AB1", 100)
display.show(Image.ALL_CLOCKS, 20)
for i in range(10):
    display.show(Image.HEART.shift_left(i - 5))
    sleep(100)
for i in range(200):
    display.clear()
    display.set_pixel(random.randrange(5), random.randrange(5), 9)
    sleep(random.randrange(30))
display.scroll("cut short", wait=False)
sleep(1500)
display.show(Image.NO)`), `expect serial ">>>" within 20s; wait 1s`)
		want(t, "texts", events.texts(sim.TextEvent))
	})
}

func list(texts []string) string { return `["` + strings.Join(texts, `", "`) + `"]` }

// ask types a delay, and any texts, as one line, and runs until the program prints "done".
func ask(t *testing.T, b *board.Board, delay int, texts ...string) trace {
	t.Helper()
	line := strings.Join(append([]string{strconv.Itoa(delay)}, texts...), "\t")
	return playOn(t, b, fmt.Sprintf(`type %q; expect serial "done" within 200s`, line+"\r"))
}
