package catchthebug

import (
	"strings"
	"testing"

	"bitcade/internal/classroom/assignment"
)

func TestVariables(t *testing.T) {
	// Each case supplies score. The other six are in order.
	const others = "player_x = player_y = bug_x = bug_y = start_time = GAME_LENGTH = 0\n" +
		"print(player_x, player_y, bug_x, bug_y, start_time, GAME_LENGTH)\n"
	const fine, missing, unused = "All seven", "never gives a value to score", "to score, but never uses it"
	for _, c := range []struct{ source, want string }{
		{"score = 0\nprint(score)", fine},
		{"(a,\n score) = 0, 0\nshow(score)", fine},
		{"if a: score = 1; show(score)", fine},
		{"score: int = 0\nif score >= 5: pass", fine},
		{"self.score = 0\nshow(game.score)", fine},
		{"def play(score=0):\n  return score", fine},
		{"score = 0\nscore += 1", fine},
		{"score = 0\nseen[score] = 1", fine},
		{"score = 0\nshow(f'{score}')", fine},
		{"score = 0\nshow('#', score)", fine},
		{"score = \\\n  0\nshow('it\\'s', score)", fine},
		{"for score in range(5):\n  show(score)", fine},

		{"# score = 0\nshow(score)", missing},
		{"'''\nscore = 0\n'''\nshow(score)", missing},
		{"show(score == 0, score=1)", missing},
		{"high_score = 0\nshow(high_score)", missing},
		{"state = {'score': 0}\nshow(state['score'])", missing},
		{"Score = 0\nshow(Score)", "rename Score to score"},

		{strings.Repeat("score = 0\n", 30000), "too long"},

		{"score = 0", unused},
		{"score = 0\nshow('score') # score", unused},
		{"score = 0\nshow('{score}')", unused},
		{"score = 0\ndef f():\n  global score\n  score = 1", unused},
		{"score = 0\nshow(score=1)", unused},
	} {
		got := sourceOf(python(t, others+c.source)).variables()
		if !strings.Contains(got.note, c.want) || (got.verdict == assignment.Pass) != (c.want == fine) {
			t.Errorf("%.60q: got %s, %q; want %q", c.source, got.verdict, got.note, c.want)
		}
	}
}
