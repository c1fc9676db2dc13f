package micropython_test

import (
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/support/userfile"
)

const start = "from microbit import *\n"

func TestAdviceIsTheSameOnEveryFirmware(t *testing.T) {
	cases := map[string]string{
		"score = 3\nif score ≥ 5:\n    pass":                   "Line 2 has the sign ≥, which Python cannot take. Type >= instead.",
		"score = 3\nif score≥5:\n    pass":                     "Line 2 has the sign ≥, which Python cannot take. Type >= instead.",
		"for i in range(2):\n    print(1)\n\tprint(2)":         "Line 3 is indented with a tab",
		"dot: game.LedSprite = None\ngame.create_sprite(1, 1)": "This is MakeCode's Python",
		"input.on_gesture(1, print)":                           "This is MakeCode's Python",
		"x = 1\nwhile x < limt:\n    limit = 2\n    x += 1":    "Line 3 defines limit.",
		"n = 0\ndef f():\n    n += 1\nf()":                     "put `global n` at the top",
		"def f(): g()\nf()\ndef g(): pass":                     "Python does not know this name.",
		"bug_x = 0\nprint(bug_x, bug_y)":                       "Python does not know this name.",
		start + "print(score)":                                 "Python does not know this name.",
		"for note in notes: pass":                              "Python does not know this name.",
		"print(time)":                                          "Python does not know this name.",
		"from random import randInt":                           "Did you mean randint?",
		start + "display.set_pixel(1, 2)":                      "set_pixel() is given no value for brightness.",
		start + "accelerometer.get_x > 2":                      "accelerometer.get_x is not called",
		start + "running_time - 2":                             "running_time is not called",
		start + "display.scrol if 0 else None.x":               "A value here is None",
		start + "display.set_pixel(1.5, 2, 9)":                 "A whole number is needed",
		start + "display.set_pixel(5, 2, 9)":                   "That pixel is off the display",
		start + "sleep('1')":                                   "A number is needed here",
		"'a' + 1.5":                                            "Text and a number are mixed",
		"len(1)":                                               "A value is not of a kind",
		start + "pin3.read_digital()":                          "The display is using that pin.",
		start + "pin19.read_digital()":                         "Pins 19 and 20 are kept for I2C.",
		"open('a', 'q')":                                       "A value is of the right kind",
		"open('a')":                                            "The board has no file",
		"[].pop()":                                             "The list may be empty.",
		"eval('1 +')":                                          "Python cannot read this line.",
		"raise ValueError('index out of bounds')":              "",
		"import audio\naudio.AudioFrame()[40]":                 "",
	}
	eachPython(t, func(t *testing.T, p python) {
		for source, want := range cases {
			if _, end := p.run(t, source); end.Exception == nil || !strings.Contains(end.Hint, want) || want == "" && end.Hint != "" {
				t.Errorf("%q gives %q with the hint %q, want %q", source, end.Text, end.Hint, want)
			}
		}
	})
}

func TestNeedsV2(t *testing.T) {
	cases := map[string]bool{
		start + "speaker.on()":          true,
		start + "speakers.on()":         false,
		"from microbit import pin_logo": true,
		"import log":                    true,
		"def f(s): s.encode()\nf('')":   true,
		"def f(): f()\nf()":             true,
		"if (n := 1): pass":             true,
		"x = 1\nn = 30_000":             true,
		"n: int = 0":                    true,
		"if n1_2 ':=' # 1_0":            false,
		"if n\nn: int = 0":              false,
		"{}['log']":                     false,
	}
	eachPython(t, func(t *testing.T, p python) {
		if p.board != model.V1 {
			return
		}
		for source, want := range cases {
			_, end := p.run(t, source)
			if end.Exception == nil || advice.NeedsV2(*end.Exception, []userfile.File{{Name: "main.py", Data: []byte(source)}}) != want {
				t.Errorf("%q gives %q, want %v", source, end.Text, want)
			}
		}
	})
}
