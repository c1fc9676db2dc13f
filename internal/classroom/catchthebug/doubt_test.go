package catchthebug

import (
	"slices"
	"strings"
	"testing"

	"bitcade/internal/classroom/assignment"
)

func TestTheLineToBlame(t *testing.T) {
	t.Parallel()
	samples := append(labelled(t, sampleClass), labelled(t, sampleClass+"/more")...)
	for _, c := range []struct{ program, criterion, line string }{
		{"P1_student11_Bug", "down", "player_x = (player_x - 1) % 5"},
		{"P3_student15_Bug", "face", "display.show(Image.SAD)"},
		{"P3_student24_Bug", "relocate", "bug_x = random.randint(0, 4)"},
		{"P4_student19_Bug", "wrap", "display.set_pixel(player_x, player_y, 3)  # me"},
		{"P5_student02_Bug", "timer", "start_time = running_time()"},
		{"P6_student29_Bug", "catch", "score += 1"},
		{"respawn_by_cell", "relocate", "bug_x = cell % 5"},
		{"left_edge_to_3", "wrap", "player_x = 3"},
		{"seconds_not_ms", "timer", "GAME_LENGTH = 20"},
		{"face_wiped", "variables", "playerX = 2"},
	} {
		t.Run(c.program, func(t *testing.T) {
			t.Parallel()
			s := samples[slices.IndexFunc(samples, func(s sample) bool { return s.name == c.program })]
			r := s.report(t).Result(c.criterion)
			if got := strings.TrimSpace(sourceOf(s.open(t)).at(place{r.File, r.Line})); got != c.line {
				t.Errorf("%s marks line %d of %q, %q; want %q", c.criterion, r.Line, r.File, got, c.line)
			}
		})
	}
}

// These are the cases in which the variables or the lines could mislead, or are not there to help.
func TestDoubts(t *testing.T) {
	t.Parallel()
	const guard = "while bug_x == player_x and bug_y == player_y:\n            "
	const draws = "bug_x = random.randint(0, 4)\n            bug_y = random.randint(0, 4)"
	const drawsOnce = "bug_x, bug_y = random.randint(0, 4), random.randint(0, 4)"
	otherNames := []string{"player_x", "px", "player_y", "py", "bug_x", "bx", "bug_y", "by", "score", "points"}
	type verdicts map[string]assignment.Verdict
	const pass, fail, unknown = assignment.Pass, assignment.Fail, assignment.Unknown
	for _, c := range []struct {
		name    string
		edits   []string
		unnamed bool
		isSlow  bool
		want    verdicts
	}{
		{"the display outranks the variable", []string{"str(score)", "str(2 * score)"}, false, false, verdicts{"catch": fail, "relocate": pass}},
		{"twins without names", []string{"player_y, 4)", "player_y, 9)"}, true, false, verdicts{"left": unknown, "catch": unknown, "timer": pass}},
		{"a bright cursor without names", []string{"player_y, 4)", "player_y, 9)", "bug_y, 9)", "bug_y, 4)"}, true, true, verdicts{"left": pass, "catch": pass, "relocate": pass}},
		{"a bug that cannot land on the cursor", []string{guard + draws, "bug_x = (bug_x + random.randint(1, 4)) % 5"}, false, true, verdicts{"catch": pass, "relocate": pass}},
		{"a check against the middle", []string{guard + draws, drawsOnce + "\n        while bug_x == 2 and bug_y == 2:\n            " + drawsOnce}, false, true, verdicts{"catch": pass, "relocate": fail}},
		{"no check, and no names", []string{guard + draws, drawsOnce}, true, true, verdicts{"catch": pass, "relocate": unknown}},
		{"a bug that stays, and no names", []string{guard + draws, "pass"}, true, true, verdicts{"timer": pass, "relocate": fail}},
		{"a point more for every third", []string{"score += 1", "score += 1 + (score % 4 == 2)"}, false, true, verdicts{"catch": fail, "relocate": pass}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if c.isSlow && !*slow {
				t.Skip("played with -slow")
			}
			text, _ := shortGame(t, append(c.edits, "= 2000", "= 12000")...).Python()
			source := string(text)
			if c.unnamed {
				source = strings.NewReplacer(otherNames...).Replace(source)
			}
			report := judge(t.Context(), python(t, source), sample{}.options(t))
			for name, want := range c.want {
				if r := report.Result(name); r.Verdict != want {
					t.Errorf("%s is %s, want %s: %s", name, r.Verdict, want, r.Note)
				}
			}
		})
	}
}
