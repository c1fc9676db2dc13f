package page_test

import (
	"bytes"
	"image/gif"
	"image/png"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"bitcade/games/clicker"
	"bitcade/sim"
)

// step waits for the next picture of a paused game.
func (v visitor) step() {
	v.Helper()
	before := evaluate[string](v, `frame`)
	v.press(".")
	v.waitFor(`frame !== %q`, before)
}

// fromPowerOn stops a game at its start, however slow the test has been.
func (v visitor) fromPowerOn() {
	v.Helper()
	v.waitFor(`$("#timeline").max > 0`)
	v.choose("#timeline", "0")
	v.waitFor(`text("#badge") === "Rewound" && text("#time") === "0:00.0"`)
}

func (v visitor) earn(from, to int) {
	v.Helper()
	v.waitForPoints(from)
	v.press(slices.Repeat([]string{"a"}, to-from)...)
	v.waitForPoints(to)
}

func TestEachGameByKeyboard(t *testing.T) {
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil)+"?seed=1")
		v.waitForText("#rules", "Your ship")
		v.fromPowerOn()
		for range 5 { // the countdown
			v.step()
		}
		v.waitForFrame(`:00900$`)
		v.waitFor(`$("#board").ariaLabel.endsWith("; row 5 column 3 level 9.")`)
		v.press("ArrowLeft")
		v.step()
		v.waitForFrame(`:09000$`)
		v.press("b")
		v.step()
		v.waitForFrame(`:00900$`)
		v.choose("#speed", "20")
		v.press("p")
		v.waitForText("#caption", "Best: ")

		v.choose("#speed", "0.25") // a round then lasts 80 seconds
		v.click(`[data-program="game:bug"]`)
		v.waitForText("#title", "Catch the Bug")
		for _, move := range [][2]string{{"a", `^.{13}3`}, {" ", `^.{19}3`}, {"ArrowRight", `^.{20}3`}, {"s", `^.{14}3`}} {
			v.press(move[0])
			v.waitForFrame(move[1])
		}

		v.choose("#speed", "1")
		v.click(`[data-program="game:clicker"]`)
		v.earn(0, 10)
		v.waitForFrame(`^01000:00000`)
		v.waitForText("#readout .ready", "Level 1")
		v.press("b")
		v.waitForFrame(`:10000:00000:00000:00000$`)
	})
}

func TestRewindPlayOnExportAndReload(t *testing.T) {
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil)+"?game=clicker")
		v.earn(0, 2)
		v.press("p")
		v.waitForText("#badge", "Paused")
		twoPoints := evaluate[string](v, `$("#timeline").value`)
		v.press("p")
		v.earn(2, 6)

		v.choose("#timeline", twoPoints)
		v.waitForPoints(2)
		v.run(`$("#timeline").focus()`)
		v.press("End")
		v.waitForPoints(6)
		v.choose("#timeline", twoPoints)
		v.waitForPoints(2)
		v.click("#pause")
		v.earn(2, 3)

		script := v.download("script", "clicker-play.txt")
		if err := sim.Check(clicker.Play, string(script)+"expect frame 30000:00000:00000:00000:00000 within 0s"); err != nil {
			t.Errorf("%v\n%s", err, script)
		}
		if film, err := gif.DecodeAll(bytes.NewReader(v.download("gif", "clicker.gif"))); err != nil || len(film.Image) < 3 {
			t.Errorf("the GIF: %v", err)
		}

		v.reload()
		v.earn(6, 7) // the rewind has cost nothing
		v.waitForSaved("row0", 7)
	})
}

func TestTenLevelsLookDifferent(t *testing.T) {
	const save = `localStorage["bitcade:save:game:clicker"] = '{"version":1,"value":{"row0":43210,"row2":98765}}'`
	v := visit(t, server(t, nil)+"?game=clicker", beforeLoad(save))
	v.fromPowerOn()
	v.waitForFrame(`^01234:00000:56789`)
	shot, err := chromedp.Run(v.ctx, chromedp.CaptureScreenshot())
	v.check(err)
	picture, err := png.Decode(bytes.NewReader(shot))
	v.check(err)
	previous := -100.0
	for level := range 10 {
		x, y := v.centre(`#leds [data-level="` + strconv.Itoa(level) + `"] .lens`)
		r, g, b, _ := picture.At(int(x), int(y)).RGBA()
		luma := (0.299*float64(r) + 0.587*float64(g) + 0.114*float64(b)) / 257
		if luma < previous+10 {
			t.Errorf("in grey, level %d is %.0f and the one below %.0f", level, luma, previous)
		}
		previous = luma
	}
}

func TestSoundAndMute(t *testing.T) {
	const listen = `window.pitches = []; const set = AudioParam.prototype.setValueAtTime;
		AudioParam.prototype.setValueAtTime = function (hz, at) { pitches.push(hz); return set.call(this, hz, at) };
		localStorage["bitcade:save:game:clicker"] ??= '{"version":1,"value":{"row0":9}}'`
	v := visit(t, server(t, nil)+"?game=clicker", beforeLoad(listen))
	v.earn(9, 10)
	v.press("b")
	v.waitFor(`pitches.includes(440)`)
	v.click("#mute")
	v.run(`pitches = []`)
	v.press(slices.Repeat([]string{"a"}, 11)...)
	v.press("b")
	v.waitFor(`text("#readout div:nth-child(2) .value") >= 2 && pitches.length === 0`)
	v.reload()
	v.waitFor(`$("#mute").ariaPressed === "true"`)
}

func TestALinkOpensOneGameAlone(t *testing.T) {
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil)+"?game=clicker&embed", chromedp.EmulateViewport(400, 560))
		v.earn(0, 1)
		v.waitFor(`[".top", ".editor", ".bench"].every((part) => !$(part).checkVisibility()) && document.documentElement.scrollHeight <= 560`)
		v.waitFor(`$("#how-to").checkVisibility() && $("#board").getBoundingClientRect().width > 250`)
	})
}
