package board_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/hardware"
	"bitcade/sim"
)

// outputs gives each event of the edge connector in short, with pulses to a tenth of a millisecond.
func (events trace) outputs() (lines []string) {
	const rounding = 100 * time.Microsecond
	for _, e := range events {
		switch {
		case e.Kind == sim.PixelsEvent:
			lines = append(lines, fmt.Sprint(e.Pin, ": ", e.Text))
		case e.Kind == sim.PinEvent && e.Period == 0:
			lines = append(lines, fmt.Sprint(e.Pin, ": ", e.Value))
		case e.Kind == sim.PinEvent:
			lines = append(lines, fmt.Sprint(e.Pin, ": ", e.Pulse.Round(rounding), "/", e.Period.Round(rounding)))
		}
	}
	return lines
}

const untilItEnds = `expect serial ">>>" within 5s; wait 50ms`

func TestEveryFreePinIsAnOutputAndAnInput(t *testing.T) {
	free := slices.DeleteFunc(slices.Clone(hardware.EdgePins), func(pin int) bool { return pin == 5 || pin == 11 || pin > 16 })
	var names, outputs []string
	script := ""
	for _, pin := range free {
		names, outputs = append(names, fmt.Sprint("pin", pin)), append(outputs, fmt.Sprint(pin, ": 1023"), fmt.Sprint(pin, ": 0"))
		script += fmt.Sprintf(`pin %d high; expect serial "[%[1]d]"; pin %[1]d free; expect serial "[]";`, pin)
	}
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, fmt.Sprintf(`
display.off()
pins = list(zip(%s, [%s]))
for n, pin in pins:
    pin.write_digital(1)
    sleep(30)
    pin.write_digital(0)
    sleep(6)
while True:
    print([n for n, pin in pins if pin.read_digital()])
    sleep(10)`, strings.ReplaceAll(fmt.Sprint(free), " ", ","), strings.Join(names, ","))), `expect serial "[]" within 2s;`+script)
		want(t, "outputs", events.outputs(), outputs...)
	})
}

func TestAnalogueLevelsReadBackExactly(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		play(t, target.program(t, "display.off()\nprint([p.read_analog() for p in (pin0, pin1, pin2, pin3, pin4, pin10)])"),
			`pin 0 1; pin 1 512; pin 2 high; pin 3 300; pin 4 1022; pin 10 low; expect serial "[1, 512, 1023, 300, 1022, 0]"`)
	})
}

func TestRingsAreTouchedAndPulsesTimed(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		play(t, target.program(t, `
import machine
pin8.read_digital()
print("go")
print(round(machine.time_pulse_us(pin8, 1, 500000) / 20))
if hasattr(pin2, "CAPACITIVE"):
    pin2.set_touch_mode(pin2.CAPACITIVE)
while True:
    print([int(b) for b in (pin0.is_touched(), pin1.is_touched(), pin2.is_touched(), button_a.is_pressed())])
    sleep(20)`), `
			expect serial "go"; wait 20ms; pin 8 high; wait 580us; pin 8 low; expect serial "29\r"; expect serial "[0, 0, 0, 0]"
			hold pin0; expect serial "[1, 0, 0, 0]"; release pin0; hold pin1; expect serial "[0, 1, 0, 0]"
			hold pin2; pin 5 low; expect serial "[0, 1, 1, 1]"; release pin2; pin 5 free; expect serial "[0, 1, 0, 0]"`)
	})
}

func TestSteadyPWMIsOneEventAndAServoNoTone(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
display.show(Image("12345:" * 5))
for period, values in (20, (77, 128, 512)), (10, (153,)):
    pin0.set_analog_period(period)
    for value in values:
        pin0.write_analog(value)
        sleep(400)
    pin0.write_analog(0)
    sleep(100)`), untilItEnds)
		want(t, "outputs", events.outputs(), "0: 1.5ms/20ms", "0: 2.5ms/20ms", "0: 10ms/20ms", "0: 0", "0: 1.5ms/10ms", "0: 0")
		want(t, "first value", pick(events, sim.PinEvent, func(e sim.Event) int { return e.Value })[:1], 77)
		wantTones(t, events, 0)
	})
}

func TestSoundAndTheDisplayGiveNoPinEvents(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
import music, speech
music.play(["g2:2", "r:1"])
music.pitch(440, 100, pin=pin1)
for i in range(20):
    display.read_light_level()
display.off()
sleep(100)
display.on()
for i in range(8):
    speech.pronounce("AH")`), untilItEnds)
		want(t, "outputs", events.outputs())
		want(t, "first tones", pick(events, sim.ToneEvent, func(e sim.Event) int { return e.Value / 10 })[:4], 9, 0, 44, 0)
	})
}

func TestFastestTogglingIsOneEvent(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, "while True:\n    pin1.write_digital(1)\n    pin1.write_digital(0)"), "wait 1s").only(sim.PinEvent)
		if len(events) != 1 || events[0].Value < 450 || events[0].Value > 570 {
			t.Errorf("events: %+v", events)
		}
	})
}

func TestNeoPixelsGiveTheirColours(t *testing.T) {
	var colours string
	for i := range 60 {
		colours += fmt.Sprintf("%02x%02x%02x", i, 255-i, 4*i)
	}
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
import neopixel
strip = neopixel.NeoPixel(pin0, 60)
for i in range(60):
    strip[i] = (i, 255 - i, 4 * i)
for i in range(20):
    strip.show()
    sleep(18)
strip.clear()`), untilItEnds)
		want(t, "outputs", events.outputs(), "0: "+colours, "0: "+strings.Repeat("0", len(colours)))
		wantTones(t, events, 0)
		wantNotices(t, events)
	})
}

func TestStripsInTurnKeepTheirPixelsAndWhiteIsMixedIn(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		if target.name == python101.name {
			t.Skip("it has no bpp")
		}
		events := play(t, target.program(t, `
from neopixel import NeoPixel
strips = NeoPixel(pin0, 30), NeoPixel(pin1, 6, bpp=4), NeoPixel(pin2, 4), NeoPixel(pin8, 1, bpp=4)
for strip in strips:
    for i in range(len(strip)):
        strip[i] = (250, 2, 3, 16)[:len(strip[i])]
for strip in strips:
    strip.show()
    if len(strip) < 30: sleep(2) # a V2 would cut these short`), untilItEnds)
		plain, white := "fa0203", "ff1213"
		want(t, "outputs", events.outputs(), "0: "+strings.Repeat(plain, 30), "1: "+strings.Repeat(white, 6), "2: "+strings.Repeat(plain, 4), "8: "+white)
	})
}

func TestClosingReportsAWriteThatWasStillWaiting(t *testing.T) {
	b := start(t, python101.program(t, "pin2.write_analog(512)\nsleep(100)\npin1.write_digital(1)"))
	want(t, "outputs", playOn(t, b, `expect serial "MicroPython"`).outputs(), "2: 10ms/20ms")
	b.Close()
	want(t, "outputs on closing", trace(b.Events()).outputs(), "1: 1023")
}

func TestBusesOnTheEdgeGiveANoticeEach(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		wantNotices(t, play(t, target.program(t, `
accelerometer.get_x(), compass.get_x()
spi.init()
spi.write(b"ab")
i2c.scan()
uart.init(9600, tx=pin1, rx=pin2)
uart.init(115200)`), untilItEnds), "SPI", "I2C", "serial port")
	})
}

func TestMakeCodePins(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		events := play(t, makeCode(t, version, readFile(t, "testdata/pins.ts")), `
			pin 4 700; expect serial "dial:700" within 2s; expect serial "ready"
			wait 50ms; pin 12 high; wait 3ms; pin 12 low; expect serial "ms:3"
			wait 200ms; press pin1; expect serial "touched"`)
		want(t, "outputs", events.outputs(), "1: 1023", "1: 0", "0: 2.5ms/20ms", "0: 0", "2: 10ms/20ms", "2: 0", "3: 1023", "8: ff0000020103", "13: 131313101010101010")
		wantTones(t, events, 0)
	})
}
