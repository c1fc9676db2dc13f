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
	t.Parallel()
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

		v.click(`[data-program="game:bug"]`)
		v.waitForText("#title", "Catch the Bug")
		v.choose("#speed", "0.25") // a round then lasts 80 seconds
		for _, move := range [][2]string{{"a", `^.{13}3`}, {" ", `^.{19}3`}, {"ArrowRight", `^.{20}3`}, {"s", `^.{14}3`}} {
			v.press(move[0])
			v.waitForFrame(move[1])
		}

		v.click(`[data-program="game:clicker-deep"]`)
		v.earn(0, 10)
		v.waitForFrame(`^01000:00000`)
		v.waitForText("#readout .ready", "Level 1")
		v.press("b")
		v.waitForFrame(`:10000:00000:00000:00000$`)
	})
}

func TestRewindPlayOnExportAndReload(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil)+"?game=clicker&embed", chromedp.EmulateViewport(400, 560))
		v.earn(0, 1)
		v.waitFor(`[".top", ".editor", ".bench"].every((part) => !$(part).checkVisibility()) && document.documentElement.scrollHeight <= 560`)
		v.waitFor(`$("#how-to").checkVisibility() && $("#board").getBoundingClientRect().width > 250`)
	})
}

func TestALinkMayNameAGameByItsTitleAndAFrameNeverShowsAnother(t *testing.T) {
	t.Parallel()
	url := server(t, nil)
	v := visit(t, url+"?game=catch-the-bug&embed")
	v.waitForText("#title", "Catch the Bug")
	v.do(chromedp.Navigate(url + "?game=klicker&embed"))
	v.waitForText(".instead", "did you mean clicker?")
	v.waitFor(`!$("#board").checkVisibility()`)
}

func TestATimedGameWaitsForTheFirstTouch(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t))+"?game=bug&seed=1", phone)
	waits := func(frame string) {
		t.Helper()
		v.waitForFrame(frame)
		v.waitInView("#start")
		v.waitFor(`$("#pause").ariaLabel === "Play" && text("#time").startsWith("0:00.")`)
	}
	waits(`^.{14}3`)
	v.touch(".pad[data-button=a]")
	v.touch()
	v.waitForFrame(`^.{13}3`)
	v.waitFor(`!$("#start").checkVisibility() && $("#pause").ariaLabel === "Pause"`)

	v.choose("#board-choice", "v1")
	v.waitForText("#runtime", "V1")
	v.click(`[data-program="game:asteroids"]`)
	waits(`^99999:90000`)
	v.glimpse(`frame.startsWith("00990:09090")`, func() { v.click("#leds") })

	v.do(chromedp.EmulateViewport(800, 600), chromedp.Navigate(server(t, nil)+"?game=bug&seed=1&embed"))
	waits(`^.{14}3`)
}

func TestAScoreIsMarkedAsEarlierAndTheBestIsKept(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=asteroids&seed=3", beforeLoad(`window.confirm = () => true`))
	v.waitInView("#best")
	v.choose("#speed", "20")
	v.waitForText("#caption", "Best: ")
	v.waitFor(`text("#caption").includes("Score: 2") && text("#best-score") === "Your best: 2"`)
	v.choose("#speed", "1")
	v.glimpse(`/^99999:90000/.test(frame) && text("#caption").startsWith("Earlier:")`, func() { v.press("a") })

	v.choose("#speed", "20")
	v.click("#retry")
	v.waitFor(`$("#speed").value === "20"`)
	v.click(`[data-program="game:bug"]`)
	v.waitFor(`text("#title") === "Catch the Bug" && $("#speed").value === "1" && text("#best-score") === "Your best: 0"`)
	v.catchOneBug()
	v.choose("#speed", "20")
	v.waitForText("#best", "Your best: 1")
	v.reload() // this game saves nothing itself
	v.waitForText("#best", "Your best: 1")
	v.click("#show-settings")
	v.click("#forget-save")
	v.waitForText("#best", "Your best: 0")

	v.click(`[data-program="game:clicker-deep"]`)
	v.waitFor(`!$("#best").checkVisibility()`)
}

func (v visitor) catchOneBug() {
	v.Helper()
	v.choose("#speed", "0.5")
	v.waitForFrame(`^.{14}3`)
	bug := evaluate[int](v, `frame.indexOf("9")`)
	move := func(key string, to int) { v.press(key); v.waitFor(`frame[%d] === "3" || frame[%d] !== "9"`, to, bug) }
	x, y := 2, 2
	for x != bug%6 {
		x = (x + 1) % 5
		move("b", 6*y+x)
	}
	for y != bug/6 {
		y = (y + 1) % 5
		move(" ", 6*y+x)
	}
}
