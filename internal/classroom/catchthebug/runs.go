package catchthebug

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"bitcade/internal/play/record"
	"bitcade/internal/program/hexfile"
	"bitcade/sim"
)

func (e *exam) runs() finding {
	switch {
	case len(e.crashes) > 0:
		h := &e.crashes[0]
		f := fail(whole(h), "%s stopped with %s.", h.circumstances(), described(h.crash))
		f.hint = h.crash.Hint
		return f
	case e.interrupted != nil && !e.rematch.played:
		return e.cutShort()
	case e.vain != nil:
		return pass(whole(e.vain), "The program starts without an error, though no game was seen.")
	}
	return pass(e.bestPlay(), "The program starts, and no error came up in play.")
}

// circumstances says what led to an error.
func (h *history) circumstances() string {
	last := bestOf(h.Inputs, func(in record.Input) int { return int(in.At / ms) })
	switch {
	case !h.knowsCursor() && h.now < 2*time.Second:
		return "At the start the program"
	case !h.knowsCursor() || len(h.Inputs) == 0 || h.now-last.At > 2*time.Second:
		return "After " + spoken(h.now) + " the program"
	}
	return fmt.Sprintf("%s on %v, the program", cmp.Or(pressing[last.Button], "Playing"), h.cursor)
}

// described gives an error as in "an error on line 3 (NameError: name 'x' is not defined)".
func described(crash *sim.Event) string {
	_, problem, ok := strings.Cut(crash.Text, ": ")
	switch {
	case !ok || crash.Line <= 0 || crash.File == "":
		return "an error (" + crash.Text + ")"
	case crash.File != hexfile.MainPy:
		return fmt.Sprintf("an error on line %d of %s (%s)", crash.Line, crash.File, problem)
	}
	return fmt.Sprintf("an error on line %d (%s)", crash.Line, problem)
}

func (e *exam) cutShort() finding {
	reason, _, _ := strings.Cut(fmt.Sprint(e.interrupted), "\n")
	return unknown(nil, "This could not be tried: %s.", reason)
}

// withoutPlay judges a criterion for a program in which no round was found.
func (e *exam) withoutPlay(name string) finding {
	h := e.vain
	if h == nil {
		return e.cutShort()
	}
	end := &ending{moment: moment{history: *h}, over: true, overAt: 2 * ms, show: h.read(0, h.now)}
	_, hasScore := end.shown()
	endsAtOnce := h.playingTime() < tooShort && (end.isComplete() || h.finishedAt != 0)
	switch {
	case h.crash != nil:
		return unknown(whole(h), "An error stopped the program before a game could be played.")
	case !endsAtOnce:
		return unknown(whole(h), "No game was seen: it should show a dim cursor and a bright bug, and nothing else.")
	case !hasScore && len(end.faces) == 0:
		return fail(whole(h), "The program ends without a game: it needs a loop that draws a dim cursor and a bright bug.")
	case name == "timer":
		return fail(end, "The ending comes before there is time to play: check the loop's condition, and that GAME_LENGTH is in milliseconds (20000 for 20 seconds).").on(e.source.gameLength())
	case name == "score_shown":
		return end.scoreShown()
	case name == "high_score" && h.finishedAt != 0:
		return fail(end, "No second round starts, so there is no best score to keep.")
	}
	return unknown(end, "The ending comes before there is time to play, so this could not be tried.")
}

// playingTime is how long the display showed anything but scrolls, letters, faces and its last picture.
func (h *history) playingTime() (total time.Duration) {
	pictures := h.pictures(0, h.latest().at)
	for i, p := range pictures {
		if !scrolling(pictures, i) && !isSymbol(p.frame) && moodOf(p.frame) == noFace && (lit(p.frame) != 0 || p.length > study) {
			total += p.length
		}
	}
	return total
}
