package checker

import (
	"context"
	"strings"
	"testing"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

// Package lessons tests fairness, on whole assignments. These are the verdicts that no lesson reaches.

func judged(ctx context.Context, t *testing.T, set firmware.Set, keys, source string) assignment.Report {
	list, err := checklist.Read("a.toml", func(string) ([]byte, error) { return []byte("version = 1\nname = 'A'\n" + keys), nil })
	if err != nil {
		t.Fatal(err)
	}
	p, err := program.FromFile("main.py", []byte("from microbit import *\n"+source))
	if err != nil {
		t.Fatal(err)
	}
	return Assignment(list).Judge(ctx, p, program.Options{Firmware: set})
}

const wantsHeart = "[[check]]\nid = 'a'\nscript = 'expect image heart'\n"

func TestVerdictsAndTheirWords(t *testing.T) {
	v1 := firmware.Set{hextest.LoadFirmware(t, testenv.MicroPython101(t))}
	for _, test := range []struct {
		firmware           firmware.Set
		keys, source, want string
	}{
		{v1, wantsHeart, "display.show(Image.DUCK)", `fail: After switching on, the check wanted the picture "Heart" within 1 second, but it saw the picture "Duck".`},
		{v1, wantsHeart, "display.set_pixel(0, 0, 9)", "but it saw another picture."},
		{v1, wantsHeart, "display.show(Image.HEART)\n1 / 0", "fail: After switching on, the program stopped with an error on line 3"},
		{v1, wantsHeart, "sleep(4000)\ndisplay.show(Image.HEART)", "with nothing to see, which may be a pause or a mistake"},
		{v1, wantsHeart, "speaker.on()", "unknown: The program needs a micro:bit V2"},
		{nil, wantsHeart, "", "unknown: This could not be tried"},
		{v1, "partner = '''\nx = 0\n1 / x\n'''\n" + wantsHeart, "sleep(500)\ndisplay.show(Image.HEART)", "unknown: The teacher's program on the other board stopped"},
		{v1, "[[check]]\nid = 'a'\nscript = 'wait 1s; expect var n 2'", "n = 1 + 1\nsleep(5000)", "pass: "},
		{nil, "[[check]]\nid = 'a'\nuses = ['total', 'display.show']", "Total = 'total'  # total\ndisplay . show(1)", `fail: Outside its comments and strings, the code has no "total"; it has "Total"`},
	} {
		r := judged(t.Context(), t, test.firmware, test.keys, test.source).Results[0]
		if got := string(r.Verdict) + ": " + r.Note; !strings.Contains(got, test.want) {
			t.Errorf("%q gave %s\nwant %s", test.source, got, test.want)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if r := judged(ended, t, v1, wantsHeart, "").Results[0]; r.Verdict != assignment.Unknown {
		t.Errorf("with no time it gave %s: %s", r.Verdict, r.Note)
	}
}

func TestAGestureThatOnlyAV2ForgetsIsTriedThere(t *testing.T) {
	both := firmware.Set{hextest.LoadFirmware(t, testenv.MicroPython101(t)), hextest.LoadFirmware(t, testenv.MicroPython212(t))}
	report := judged(t.Context(), t, both, "[[check]]\nid = 'a'\nscript = 'wait 1s; shake; expect image heart within 2s'", `while True:
    if accelerometer.current_gesture() == "shake":
        display.clear()
        sleep(1000)
        display.show(Image.HEART)
`)
	if r := report.Results[0]; r.Verdict != assignment.Pass || report.Board.String() != "V2" {
		t.Errorf("%s on a %v: %s", r.Verdict, report.Board, r.Note)
	}
}
