package catchthebug

import (
	"strings"
	"testing"

	"bitcade/internal/support/font"
	"bitcade/microbit"
	"bitcade/sim"
)

func frameOf(image microbit.Image) (f sim.Frame) {
	for i, level := range strings.ReplaceAll(string(image), ":", "") {
		f[i/side][i%side] = uint8(level - '0')
	}
	return f
}

func TestMoods(t *testing.T) {
	for want, images := range map[mood][]microbit.Image{
		happy: {
			microbit.Happy, microbit.Smile, "09090:00000:90009:09990:00000", "99099:99099:00000:90009:09990",
			"00000:09090:00000:09090:00900", "09090:00000:00900:90009:09990", "09090:00000:00000:99999:09990",
		},
		sad: {microbit.Sad, "09090:00000:09990:90009:00000", "00000:00000:00000:09990:90009", "09090:00000:00000:00900:09090"},
		noFace: {
			microbit.Heart, microbit.HeartSmall, microbit.Diamond, microbit.DiamondSmall, microbit.Surprised, microbit.Asleep,
			microbit.Angry, microbit.Confused, microbit.Meh, microbit.No, microbit.Yes, microbit.Target, microbit.ArrowS,
			microbit.Stickfigure, microbit.Skull, microbit.Chessboard, microbit.House, "00000:00000:00000:00000:00000",
		},
	} {
		for _, image := range images {
			if got := moodOf(frameOf(image)); got != want {
				t.Errorf("%s is %q, want %q", image, got, want)
			}
		}
	}
	for char := byte(' '); char <= '~'; char++ {
		var glyph sim.Frame
		for x, column := range font.Glyph(char) {
			for y := range side {
				if column.Lit(y) {
					glyph[y][x] = 9
				}
			}
		}
		if got := moodOf(glyph); got != noFace {
			t.Errorf("%q is a %s face", char, got)
		}
	}
}

func TestWhichNumberIsTheScore(t *testing.T) {
	const none = -99
	for _, c := range []struct {
		scrolls       []string
		catches, want int
	}{
		{[]string{"SC0RE:", "10"}, 5, 10},
		{[]string{"SCORE: O"}, 0, 0},
		{[]string{"SC0RE1O"}, 10, 10},
		{[]string{"GAME 0VER", "Y0U G0T 4"}, 4, 4},
		{[]string{"T00 BAD", "3"}, 4, 3},
		{[]string{"SCORE:-3"}, 3, -3},
		{[]string{"SCORE-3"}, 3, 3},
		{[]string{"4.0"}, 4, 4},
		{[]string{"HI 7", "SCORE 2"}, 1, 2},
		{[]string{"NEW HIGH SCORE!", "7"}, 7, 7},
		{[]string{"Round 1", "8/5"}, 5, 8},
		{[]string{"SCORE:", "Press A for round 2"}, 2, none},
		{[]string{"SC0RE: score"}, 0, none},
	} {
		var scrolls []sim.Event
		for _, text := range c.scrolls {
			scrolls = append(scrolls, sim.Event{Text: text})
		}
		s := show{numbers: scrolledNumbers(scrolls)}
		got, ok := s.score(c.catches)
		if !ok {
			got.value = none
		}
		if got.value != c.want {
			t.Errorf("%q after %d catches: the score is %d, want %d", c.scrolls, c.catches, got.value, c.want)
		}
	}
}
