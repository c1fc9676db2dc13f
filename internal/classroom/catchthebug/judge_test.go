package catchthebug

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/support/testenv"
)

func submission(t testing.TB, name string) *program.Program {
	t.Helper()
	p, err := program.Open("../../../testdata/class/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// shortGame is a sound game of two seconds, with pairs of old and new text replaced.
func shortGame(t testing.TB, oldNew ...string) *program.Program {
	t.Helper()
	source, err := submission(t, "more/two_second_game.py").Python()
	if err != nil {
		t.Fatal(err)
	}
	return python(t, strings.NewReplacer(oldNew...).Replace(string(source)))
}

func onlyV1(t testing.TB) program.Options { return on(t, 0, testenv.MicroPython101(t)) }

func TestOurOwnGame(t *testing.T) {
	if testing.Short() {
		t.Skip("its 10 ms loop is slow to emulate")
	}
	t.Parallel()
	game, err := program.Open("bug")
	if err != nil {
		t.Fatal(err)
	}
	source, err := game.Python()
	if err != nil {
		t.Fatal(err)
	}
	p, options := python(t, string(source)), firmwares["1.0.1"](t)
	report := judge(t.Context(), p, options)
	checkVerdicts(t, report, label{"shake": "pass", "high_score": "pass", "moving_bug": "pass"})

	repeated := map[string]bool{"": true}
	for _, r := range report.Results {
		if r.Name != "variables" && !strings.Contains(r.Script, "expect ") {
			t.Errorf("the script for %s expects nothing:\n%s", r.Name, r.Script)
		}
		if !repeated[r.Script] {
			repeated[r.Script] = true
			repeat(t, p, options, r.Script)
		}
	}
	demo := report.Demo
	var catches int
	if _, err := fmt.Sscanf(demo.Caption, "Bugs caught: %d.", &catches); err != nil || catches < passMark || len(demo.Inputs) < 2*catches {
		t.Errorf("the demonstration says %q and has %d inputs", demo.Caption, len(demo.Inputs))
	}
	if events := repeat(t, p, options, demo.Script); !slices.Equal(events, demo.Events) {
		t.Errorf("the demonstration's script gives %d events that differ from its own %d", len(events), len(demo.Events))
	}
}

func TestReportsRepeat(t *testing.T) {
	t.Parallel()
	p := shortGame(t)
	if a, b := judge(t.Context(), p, onlyV1(t)), judge(t.Context(), p, onlyV1(t)); !reflect.DeepEqual(a, b) {
		t.Errorf("two reports on one program differ:\n%+v\n%+v", a.Results, b.Results)
	}
}

func TestScriptTellsProgramsApart(t *testing.T) {
	t.Parallel()
	options := firmwares["1.0.1"](t)
	swapped := shortGame(t, "player_x - 1", "player_x + 1", "player_x + 1", "player_x - 1")
	left := judge(t.Context(), swapped, options).Result("left")
	if left.Verdict != assignment.Fail || left.Note != "Pressing A moved the cursor right, not left." {
		t.Fatalf("left is %s: %s", left.Verdict, left.Note)
	}
	if _, err := play(t, shortGame(t), options, left.Script); err == nil {
		t.Errorf("the mended program shows the same under\n%s", left.Script)
	}
}

func TestAnErrorComesWithItsHint(t *testing.T) {
	t.Parallel()
	runs := judge(t.Context(), python(t, "x = 1\nmusic.stop()\n"), onlyV1(t)).Result("runs")
	const want = "At the start the program stopped with an error on line 2 (NameError: name 'music' is not defined)."
	if runs.Note != want || !strings.Contains(runs.Hint, "import music") {
		t.Errorf("the note is %q and the hint %q", runs.Note, runs.Hint)
	}
}

func TestAnErrorInAModuleNamesIt(t *testing.T) {
	t.Parallel()
	if note := judge(t.Context(), withModule(t, "x = 1\n1/0\n"), onlyV1(t)).Result("runs").Note; !strings.Contains(note, "line 2 of tools.py (ZeroDivisionError") {
		t.Errorf("the note is %q", note)
	}
}

func TestWithoutV2Firmware(t *testing.T) {
	t.Parallel()
	for name, p := range map[string]*program.Program{
		"a name met in play": submission(t, "more/v2_sound.py"),
		"newer syntax":       python(t, "score: int = 0\n"),
		"syntax in a module": withModule(t, "x = 1\nscore: int = 0\n"),
		"more memory":        python(t, "cells = [0] * 5000\n"),
	} {
		for _, r := range judge(t.Context(), p, onlyV1(t)).Results {
			if r.Name != "variables" && (r.Verdict != assignment.Unknown || !strings.Contains(r.Note, "V2")) {
				t.Errorf("%s: %s is %s: %s", name, r.Name, r.Verdict, r.Note)
			}
		}
	}
}

func TestChoiceOfBoard(t *testing.T) {
	t.Parallel()
	both := on(t, 0, testenv.MicroPython101(t), testenv.MicroPython212(t))
	for _, c := range []struct {
		source      string
		asked, want model.Board
		runs        assignment.Verdict
	}{
		{"print(1)", 0, model.V1, assignment.Pass},
		{"print(scor)", 0, model.V1, assignment.Fail},
		{"if 1\n  pass", 0, model.V1, assignment.Fail},
		{"from microbit import *\nspeaker.off()", 0, model.V2, assignment.Pass},
		{"from microbit import *\nspeaker.off()", model.V1, model.V1, assignment.Fail},
		{"print(a := 1)", 0, model.V2, assignment.Pass},
		{"cells = [0] * 5000", 0, model.V2, assignment.Pass},
	} {
		both.Board = c.asked
		report := judge(t.Context(), python(t, c.source), both)
		if runs := report.Result("runs"); report.Board != c.want || runs.Verdict != c.runs {
			t.Errorf("%q ran on %v, want %v; runs is %s: %s", c.source, report.Board, c.want, runs.Verdict, runs.Note)
		}
	}
}

// A loop that clears the display every 6 ms keeps step with a V1's rows, and hides the dim LED.
func TestCursorThatAV1Hides(t *testing.T) {
	t.Parallel()
	// The error at the end is on both boards, and is no reason to stay on the V1.
	p := shortGame(t, "sleep(100)", "sleep(6)", "= 2000", "= 10000", "Image.SAD", "SAD")
	report := judge(t.Context(), p, onlyV1(t))
	if left := report.Result("left"); left.Verdict != assignment.Unknown || !strings.Contains(left.Note, "cannot always be seen") {
		t.Errorf("without a V2, left is %s: %s", left.Verdict, left.Note)
	}
	t.Run("with a V2", func(t *testing.T) {
		if !*slow {
			t.Skip("played with -slow")
		}
		report := judge(t.Context(), p, on(t, 0, testenv.MicroPython101(t), testenv.MicroPython212(t)))
		if left := report.Result("left"); report.Board != model.V2 || left.Verdict != assignment.Pass {
			t.Errorf("on %v left is %s: %s", report.Board, left.Verdict, left.Note)
		}
	})
}

func TestALateErrorDoesNotHideAnOddField(t *testing.T) {
	t.Parallel()
	equallyBright := shortGame(t, "player_y, 4)", "player_y, 9)", "= 2000", "= 10000", "Image.SAD", "SAD")
	report := judge(t.Context(), equallyBright, onlyV1(t))
	checkVerdicts(t, report, label{
		"fail": []any{"runs", "face"},
		"any":  []any{"left", "right", "down", "wrap", "catch", "relocate", "shake", "moving_bug"},
	})
}

func TestNothingFailsForWantOfPlay(t *testing.T) {
	t.Parallel()
	p := submission(t, "P3_student07_Bug.py")
	check := func(report assignment.Report) {
		t.Helper()
		for _, r := range report.Results {
			if r.Verdict == assignment.Fail && !r.Bonus || r.Note == "" {
				t.Errorf("%s is %s: %s", r.Name, r.Verdict, r.Note)
			}
		}
		if runs := report.Result("runs"); runs.Verdict != assignment.Unknown {
			t.Errorf("runs is %s: %s", runs.Verdict, runs.Note)
		}
	}
	check(judge(t.Context(), p, program.Options{})) // no firmware

	options := firmwares["1.0.1"](t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	check(judge(cancelled, p, options))
	for _, seconds := range []time.Duration{3, 15, 32, 70} {
		e := newExam(t.Context(), p, options)
		e.budget = seconds * time.Second
		check(e.sit().report())
	}
}

func BenchmarkSampleClass(b *testing.B) {
	options := onlyV1(b)
	files, err := os.ReadDir("../../../testdata/class")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for _, file := range files {
			if strings.HasSuffix(file.Name(), ".py") {
				judge(b.Context(), submission(b, file.Name()), options)
			}
		}
	}
}
