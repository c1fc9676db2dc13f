package board_test

import (
	"fmt"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

func TestTypingLosesNothing(t *testing.T) {
	long := strings.Repeat("0123456789", 40)
	eachPython(t, func(t *testing.T, target target) {
		t.Run("before boot, to a program that sleeps", func(t *testing.T) {
			config := target.program(t, "sleep(700)\nprint('got', len(input()), len(input()))")
			play(t, config, fmt.Sprintf(`type "%s\r%s\r"; expect serial "%s" within 2s; expect serial "got 400 7"`, long, "seven!!", long))
		})
		t.Run("to a slow reader", func(t *testing.T) {
			config := target.program(t, `
total = 0
while total < 400:
    sleep(50)
    total += len(uart.read(40) or "")
print("got", total, uart.any())`)
			play(t, config, fmt.Sprintf(`type "%s"; expect serial "got 400 False" within 3s`, long))
		})
		t.Run("at the prompt, across a soft reboot", func(t *testing.T) {
			lines := strings.Repeat(`x += 1\r`, 30)
			play(t, target.files(t), fmt.Sprintf(`type "x = 0\r%s\x04x = 100\r%sx\r"; expect serial "\n130\r" within 3s`, lines, lines))
		})
		t.Run("with Ctrl-C behind a full buffer", func(t *testing.T) {
			config := target.program(t, "while True: sleep(100)")
			play(t, config, fmt.Sprintf(`type "len('%s')\r\x03"; expect serial "KeyboardInterrupt"; expect serial "\n400\r"`, long))
		})
	})
}

func TestTypingToMakeCodeLosesNothing(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		config := makeCode(t, version, `
let all = ""
while (all.length < 300) {
    all += serial.readString()
    basic.pause(100)
}
serial.writeLine(all)`)
		text := strings.Repeat("abcdefghijklmno", 20)
		play(t, config, fmt.Sprintf(`type %q; expect serial %q within 3s`, text, text))
	})
}

func TestOutputComesInLinesAndWholeCharacters(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		events := play(t, target.program(t, `
print("one\ntwo")
print("name? ", end="")
sleep(100)
uart.write(b"\xe2\x82")
sleep(100)
uart.write(b"\xac\x00\n")
sleep(10000)`), "wait 1s")
		want(t, "serial", events.texts(sim.SerialEvent), "one\r\n", "two\r\n", "name? ", "€\x00\n")
	})
}
