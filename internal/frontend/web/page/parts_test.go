package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// waitForParts takes the name and the words of each, from left to right.
func (v visitor) waitForParts(want string) {
	v.Helper()
	v.waitFor(`[...document.querySelectorAll(".part")].map((part) => part.ariaLabel + " " + part.querySelector(".words").textContent).join("; ") === %q`, want)
}

// pauseHere pauses, and returns a moment that is just before anything that is done next.
func (v visitor) pauseHere() string {
	v.Helper()
	v.click("#pause")
	v.waitForText("#badge", "Paused")
	return fmt.Sprint(evaluate[int](v, `$("#timeline").value - 1`))
}

func TestPartsAppearWorkRewindAndAreKept(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)), chromedp.EmulateViewport(1366, 768))
	v.waitFor(`!$(".part") && !$("#show-pins").checkVisibility()`)
	v.drop("dimmer.py", []byte(`from microbit import *
while True:
    pin0.write_digital(pin1.read_analog() > 500)
    if pin8.read_digital():
        print("pressed")
    if pin2.is_touched():
        print("touched")
    sleep(20)
`))
	const atRest = "red LED on pin 0 off; dial on pin 1 0; button on pin 8 up"
	v.waitForParts(atRest)
	v.waitInView(".part svg, .part select, #run")
	v.waitFor(`document.querySelectorAll(".wires g").length === 3`)
	resting := v.pauseHere()
	v.press("p")

	v.click(".part .knob") // in its middle, which is somewhere on its way round
	v.run(`$(".part input").focus()`)
	v.press("End")
	v.waitForParts("red LED on pin 0 on; dial on pin 1 1023; button on pin 8 up")
	v.click(".part button")
	v.waitForText("#serial", "pressed")
	v.click(`.ring[data-button="pin2"]`)
	v.waitForText("#serial", "touched")
	v.key(input.DispatchKeyEventTypeKeyDown, "3")
	v.waitForParts("red LED on pin 0 on; dial on pin 1 1023; button on pin 8 down")
	v.key(input.DispatchKeyEventTypeKeyUp, "3")
	v.press("d")
	v.waitForToast("red LED on pin 0: on.")
	script := string(v.download("script", "dimmer-play.txt"))
	for _, command := range []string{"pin 1 high", "pin 8 high", "pin 8 free", "hold pin2"} {
		if !strings.Contains(script, command+"\n") {
			t.Errorf("no %q in:\n%s", command, script)
		}
	}

	v.choose("#timeline", resting)
	v.waitForParts(atRest)
	v.waitFor(`$(".part input").value === "0"`)

	v.choose(`.part[data-pin="0"] select`, "servo")
	v.choose(`.part[data-pin="8"] select`, "nothing")
	v.click("#show-pins")
	v.choose("#part-pin", "16")
	v.click("#add-part")
	const chosen = "servo on pin 0 idle; dial on pin 1 0; red LED on pin 16 off"
	v.waitForParts(chosen)
	address := v.address()
	v.drop("dimmer.py", []byte("from microbit import *\npin0.write_digital(1)\n"))
	v.waitForParts("red LED on pin 0 on")
	v = v.alsoVisit(address)
	v.waitForParts(chosen)
	v.click("#show-pins")
	v.click("#forget-parts")
	v.waitForParts(atRest)

	v.do(touchScreen(390, 664))
	v.run(`scrollTo(0, 0)`)
	v.waitInView(".part svg, .part select, .pad")
	v.waitFor(`document.documentElement.scrollWidth <= 390`)
}

func TestMotionIsChartedAndTheBoardsFilesAreDownloaded(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.drop("walk.py", []byte(`from microbit import *
with open("<b>.txt", "w") as f:
    f.write("kept")
while not accelerometer.was_gesture("left"):
    sleep(20)
while not accelerometer.was_gesture("face up"):
    sleep(20)
while True:
    print((compass.heading(), 7))
    sleep(200)
`))
	v.waitForText("#runtime", "MicroPython")
	v.waitFor(`$("#timeline").value > 300`)
	before := v.pauseHere()
	v.press("p")
	v.click("#show-motion")
	for _, posture := range []struct{ name, x string }{{"left", "-1024"}, {"face up", "0"}} {
		v.click(fmt.Sprintf(`[data-gesture=%q]`, posture.name))
		v.waitFor(`$("[name=x]").value === %q`, posture.x)
		v.waitFor(`$("#timeline").value > %d`, evaluate[int](v, `Number($("#timeline").value)`)+600)
	}
	v.choose("#heading", "90")
	v.choose("#speed", "20")
	v.click("#problems .chip") // Calibrate, beside the notice
	v.waitFor(`!$("#problems .notice")`)
	v.waitForText("#serial", "7)") // which moves the tabs
	v.click("#show-data")
	v.waitFor(`text("#data-table tbody tr") === "907" && document.querySelectorAll(".chart [data-series]").length === 2`)
	v.choose("#speed", "1")
	if csv := string(v.downloadBy("walk-printed.csv", "#download-data")); !strings.HasPrefix(csv, "\uFEFFNumber 1,Number 2\r\n") || !strings.HasSuffix(csv, "90,7\r\n") {
		t.Errorf("the CSV is %q", csv)
	}

	v.choose("#timeline", before)
	v.waitFor(`$("#heading").value === "0" && !$(".chart") && text("#no-data").includes("prints")`)
	v.choose("#data-choice", "files")
	v.waitForText("#board-files", "<b>.txt4 bytes")
	if kept := v.downloadBy("_b_.txt", `#board-files [title="Download <b>.txt"]`); string(kept) != "kept" {
		t.Errorf("the file holds %q", kept)
	}
}

// listener keeps each piece of sound that the page schedules, in samples, and counts the oscillator's notes.
const listener = `window.pieces = []; window.notes = 0;
const { start, stop } = AudioBufferSourceNode.prototype, { setValueAtTime } = AudioParam.prototype;
AudioBufferSourceNode.prototype.start = function (when) {
	const at = Math.round(when * this.context.sampleRate);
	pieces.push((this.piece = { at, end: at + this.buffer.length, loud: this.buffer.getChannelData(0).some((s) => Math.abs(s) > 0.05) }));
	start.call(this, when);
};
AudioBufferSourceNode.prototype.stop = function () { this.piece.stopped = true; stop.call(this) };
AudioParam.prototype.setValueAtTime = function (...args) { notes++; return setValueAtTime.apply(this, args) }`

func TestSpeechIsHeardOnTheStaticSiteAndOnlyNotesAtAnotherSpeed(t *testing.T) {
	t.Parallel()
	v := visit(t, staticHost(t, v1Firmware(t)), beforeLoad(listener))
	v.click("#stage .runtime")
	v.drop("talk.py", []byte(`from microbit import *
import speech, music
while not button_a.was_pressed():
    speech.say("hello")
while True:
    music.play("c:1")
`))
	v.waitForParts("buzzer on pin 0 no note")
	v.waitFor(`pieces.filter((piece, i) => piece.loud && piece.at === pieces[i - 1]?.end).length > 20`)
	if evaluate[bool](v, `pieces.some((piece, i) => i > 0 && piece.at < pieces[i - 1].end && !pieces[i - 1].stopped)`) {
		t.Error("pieces of the sound overlap")
	}

	v.press("a")
	v.choose("#speed", "0.5")
	v.run(`notes = 0`)
	v.waitFor(`notes > 0`)
	v.run(`(pieces = [], notes = 0)`)
	v.waitFor(`notes > 1`)
	if n := evaluate[int](v, `pieces.length`); n > 0 {
		t.Errorf("%d pieces were played at half speed", n)
	}
	v.choose("#speed", "1")
	v.waitFor(`pieces.some((piece) => piece.loud)`)
}
