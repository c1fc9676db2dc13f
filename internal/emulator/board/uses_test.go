package board_test

import (
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/hardware"
)

func TestABoardSaysHowItsPinsAreUsed(t *testing.T) {
	const everyUse = `
import music
pin0.is_touched()
pin1.read_analog()
pin2.read_digital()
pin8.read_digital()
pin8.set_pull(pin8.PULL_UP)
pin13.write_digital(0)
music.pitch(440, 50, pin=pin16)
while True:
    display.read_light_level()
    button_a.is_pressed()`
	eachPython(t, func(t *testing.T, target target) {
		cases := map[string]hardware.Uses{
			everyUse: {0: hardware.ReadFloating, 1: hardware.ReadAnalog, 2: hardware.ReadPulledDown, 8: hardware.ReadPulledUp, 13: hardware.Written, 16: hardware.Sounded},
			"display.off()\npin3.read_analog()\npin7.read_digital()\npin7.set_pull(pin7.PULL_DOWN)": {3: hardware.ReadAnalog, 7: hardware.ReadPulledDown},
		}
		if target.model == model.V2 {
			cases["pin1.set_touch_mode(pin1.CAPACITIVE)\npin1.is_touched()\naudio.play(Sound.HAPPY)"] = hardware.Uses{1: hardware.ReadFloating}
		}
		for source, wanted := range cases {
			b := start(t, target.program(t, source))
			if b.RunUntil(500 * time.Millisecond); b.PinUses() != wanted {
				t.Errorf("%s\n got %v\nwant %v", source, b.PinUses(), wanted)
			}
		}
	})
}
