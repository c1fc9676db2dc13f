package sim_test

import (
	"strings"
	"testing"

	"bitcade/sim"
)

func TestRadioCommandsAreWrittenAsTheyAreRead(t *testing.T) {
	for _, command := range []string{
		`radio "a; #\n"`, `radio ""`, `radio "7"`, "radio 7", "radio -1.5", `radio "a:b" 7`, "radio bytes 01ff", "radio bytes none", "move -5 300",
		"radio packet none", "radio packet 00 group 255 channel 0 rate 250 address 0xffffffff signal -127",
	} {
		if got := inputsOf(t, command, 0); !strings.HasPrefix(got, "0s "+command) {
			t.Errorf("%s sends %s", command, got)
		}
	}
}

func TestRadioMistakes(t *testing.T) {
	wantOutcomes(t, func(script string) error { return runOn(nil, script) }, map[string]string{
		"radio hello":              `as in radio "hello"`,
		"radio":                    `as in radio "hello"`,
		"radio bytes 1ff":          "two hex digits each",
		"radio packet 00 rate 500": "the rate is 250, 1000 or 2000",
		"radio packet 00 grup 1":   `did you mean "group"?`,
		"on 65":                    "goes from 1 to 64",
		"on 2":                     "there is no board 2",
		"on all; on board 1":       "",

		`radio "` + strings.Repeat("x", 253) + `"`: "up to 252 bytes",
	})
}

func TestRadioConditionsTakeWholePackets(t *testing.T) {
	var sent []sim.Event
	for _, data := range []string{"\x01\x00\x0142", "\x01\x00\x01a\"b", "\x01\xff"} {
		sent = append(sent, sim.Sent(sim.Packet{Data: data}))
	}
	wantOutcomes(t, func(script string) error { return runOn(sent, script) }, map[string]string{
		`expect radio 42; expect radio "a\"b"; expect radio bytes 01FF; never radio for 1s`: "",
		"repeat 3; expect radio; end; saw radio bytes 0100013432":                           "",

		"repeat 4; expect radio within 1ms; end": "(turn 4 of 4)",
		"expect radio 4":                         "wanted  \"4\" by radio\n  seen    \"42\", \"a\\\"b\", bytes 01ff",
		`expect radio "b" or radio bytes 01`:     "not seen",
		`expect radio 42; expect radio "42"`:     `seen    "a\"b", bytes 01ff`,
	})
}
