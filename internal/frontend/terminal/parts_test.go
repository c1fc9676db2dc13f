package terminal

import (
	"strings"
	"testing"
	"time"
)

func TestPartsAppearAndAreWorkedByKeys(t *testing.T) {
	p, _ := playingPython(t, `from microbit import *
while True:
    pin0.write_analog(pin1.read_analog())
    if pin8.read_digital():
        print("pressed")
    if pin2.is_touched():
        print("touched")
    sleep(50)
`)
	p.wait(time.Second)
	p.sees(`P0 · red LED off +P1 ◔ dial 0 +\[- \+\] +P8 · button up +\[3\]`, "0 1 2 rings")
	p.seesNo("pressed")
	p.types("++++++++32>")
	p.wait(time.Second)
	p.sees(`P0 ● red LED 50% +P1 ◔ dial 512 .* button up`, "pressed", "touched", "Heading 15°")

	p.clickOn("P8")
	p.wait(2 * time.Second)
	p.sees("button down")
	p.types("[")
	p.wait(time.Second)
	p.sees("PAUSED", "button down")
	p.hit('p')
	p.wait(time.Second)
	p.sees("button up")
	if script := p.game.Script(); strings.Count(script, "pin 8 high\n") != 2 || strings.Count(script, "pin 8 free\n") != 2 {
		t.Errorf("the recording:\n%s", script)
	}

	p.types("[[[[[[")
	p.wait(time.Second)
	p.seesNo("dial")
}
