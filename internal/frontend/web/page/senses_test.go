package page_test

import (
	"fmt"
	"testing"
)

func TestTheSlidersShowWhatTheProgramReads(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.drop("room.py", []byte(`from microbit import *
sleep(100)
while True:
    print(display.read_light_level(), temperature(), accelerometer.get_x())
    sleep(100)
`))
	// The light sensor is a coarse one.
	agree := func(light, celsius, x int) {
		t.Helper()
		v.waitFor(`["light", "temperature", "x"].map((name) => $("[name=" + name + "]").value).join() === "%d,%d,%d" &&
			text("#serial").split("\n").at(-2)?.split(" ").every((read, i) => Math.abs(read - [%[1]d, %[2]d, %[3]d][i]) <= [2, 0, 16][i])`, light, celsius, x)
	}
	v.click("#show-sensors")
	agree(128, 21, 0)
	v.press("p")
	v.waitForText("#badge", "Paused")
	resting := evaluate[int](v, `$("#timeline").value - 1`)

	v.choose("[name=light]", "0")
	v.choose("[name=temperature]", "30")
	v.press("l", "p")
	agree(0, 30, 256)
	v.choose("#timeline", fmt.Sprint(resting))
	agree(128, 21, 0)

	v.press("p")
	v.choose("[name=light]", "0")
	v.click("#run")
	v.waitFor(`!text("#serial").includes("128")`)
	agree(0, 21, 0)
	v.fromPowerOn()
	v.waitFor(`$("[name=light]").value === "0"`)

	v.click(`[data-program="game:bug"]`) // as Go, which has no light sensor
	v.waitForText("#runtime", "Go")
	v.press("t")
	v.choose("#board-choice", "v1")
	v.waitFor(`text("#runtime").includes("V1") && $("[name=light]").value === "0" && !$(".down")`)
}

const screenReader = `window.heard = []; new MutationObserver((changes) => {
	for (const c of changes) if (c.target.id === "spoken") heard.push(...[...c.addedNodes].map((said) => ({ text: said.textContent, at: performance.now() })))
}).observe(document, {subtree: true, childList: true});
localStorage["bitcade:setting:narrate"] = '{"version":1,"value":true}'`

func TestAScreenReaderHearsNamesCalmlyAndOfTheRightProgram(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t))+"?game=asteroids", beforeLoad(screenReader))
	v.fromPowerOn()
	v.waitFor(`$("#board").ariaLabel === "5"`)

	v.drop("faces.py", []byte(`from microbit import *
display.show(Image.HAPPY)
while not button_a.was_pressed():
    sleep(10)
for n in range(12):
    display.show(n % 10)
    sleep(200)
display.show(Image("90009:00000:99999"))
while True:
    sleep(10)
`))
	v.waitFor(`heard.at(-1).text === "Happy face"`)
	v.run(`heard = []`)
	v.press("a")
	v.waitFor(`heard.at(-1)?.text === "7 lights. Row 1: 1 and 5. Row 3: all."`)
	if hurried := evaluate[[]string](v, `heard.filter(({ at }, i) => at - heard[i - 1]?.at < 800).map(({ text }) => text)`); len(hurried) > 0 {
		t.Errorf("%q came too soon", hurried)
	}

	v.drop("broken.go", []byte("package broken\nfunc Play( {"))
	v.waitForText("#badge", "Error")
	v.waitFor(`$("#board").ariaLabel === "The display is dark." && !text("#spoken").includes("lights") && !text("#how-to")`)
}
