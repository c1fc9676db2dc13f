package checker

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

// The sentences here say, for a pupil, what was done, wanted and seen.

func (p *play) passed() string {
	note := done(p.script) + ", the program did what was wanted"
	if len(p.allowances) > 0 {
		note += ", given " + plaintext.List(p.allowances, "and")
	}
	return note + "."
}

var unnamedPicture = regexp.MustCompile(`the picture (\d{5}:){4}\d{5}`)

func (p *play) failed() string {
	command := p.script[p.failure.Step]
	words := wordsOf(command)
	wanted, isUnwanted := strings.CutPrefix(p.failure.Wanted, "never ")
	wanted = strings.ReplaceAll(wanted, `" on the display or "`, `" or "`)
	if others := strings.Count(wanted, `" or "`) - 1; others > 0 {
		wanted = strings.Replace(wanted, `" or "`, `", "`, others)
	}
	for _, word := range words[1:min(3, len(words))] {
		if how := map[string]string{"serial": " printed", "text": " scrolled"}[word]; strings.HasSuffix(wanted, `"`) {
			wanted += how
		}
	}
	start, seen := done(p.script[:p.failure.Step]), unnamedPicture.ReplaceAllString(p.failure.Seen, "another picture")
	if seen == "nothing" && slices.ContainsFunc(p.script[:p.failure.Step], isCondition) {
		seen = "nothing new"
	}
	if p.failure.Board > 1 {
		start += ", and looking at the other board"
	}
	switch {
	case isUnwanted:
		seen = p.failure.Seen
		return fmt.Sprintf("%s, the check saw %s, which it did not want then (%s from the start).", start, seen, spoken(p.failure.At))
	case words[0] == "saw":
		return fmt.Sprintf("%s, the check wanted to have seen %s, but it saw %s.", start, wanted, seen)
	}
	patience := time.Second
	if len(words) > 2 && words[len(words)-2] == "within" {
		patience, _ = time.ParseDuration(words[len(words)-1]) // the script has been read
	}
	if patience > 0 {
		wanted += " within " + spoken(patience)
	}
	return fmt.Sprintf("%s, the check wanted %s, but it saw %s.", start, wanted, seen)
}

func (p *play) crashed() string {
	// The script's commands have no times, but each input on the tape has.
	given := 0
	for _, input := range p.end.inputs() {
		if x := p.crash.Exception; input.At < p.crash.At && (x == nil || x.RaisedAt == 0 || input.At <= x.RaisedAt) {
			given++
		}
	}
	reached := 0
	for ; reached < len(p.script) && given > 0; reached++ {
		if command := p.script[reached]; isInput(command) || verbOf(command) == "move" {
			given -= map[bool]int{false: 1, true: 2}[verbOf(command) == "press"]
		}
	}
	where, problem := "", p.crash.Text
	if _, after, ok := strings.Cut(problem, ": "); ok && p.crash.Line > 0 {
		if where, problem = fmt.Sprint(" on line ", p.crash.Line), after; p.crash.File != hexfile.MainPy {
			where += " of " + p.crash.File
		}
	}
	return fmt.Sprintf("%s, the program stopped with an error%s (%s).", done(p.script[:reached]), where, problem)
}

// done starts a sentence with the last few things that were done to the board.
func done(s script) string {
	const mostSaid = 4
	var deeds []string
	var times []int
	board := ""
	for i, command := range s {
		if words := wordsOf(command); words[0] == "on" {
			board = map[string]string{"2": " on the other board", "all": " on both boards"}[words[1]]
		}
		goesOn := i >= 2 && command == "shake" && s[i-2] == command && s[i-1] == Waiting(swing)
		if !isInput(command) || goesOn {
			continue
		}
		if deed := deedOf(command) + board; len(deeds) > 0 && deeds[len(deeds)-1] == deed {
			times[len(times)-1]++
		} else {
			deeds, times = append(deeds, deed), append(times, 1)
		}
	}
	for i, n := range times {
		if n == 2 {
			deeds[i] += " twice"
		} else if n > 2 {
			deeds[i] += fmt.Sprintf(" %d times", n)
		}
	}
	switch {
	case len(deeds) == 0:
		return "After switching on"
	case len(deeds) > mostSaid:
		return "After some play, then " + strings.Join(deeds[len(deeds)-mostSaid+1:], ", then ")
	}
	return "After " + strings.Join(deeds, ", then ")
}

var deeds = map[string]string{
	"shake": "shaking the board", "calibrate": "calibrating the compass",
	"light": "setting the light to %s", "temperature": "setting the temperature to %s °C", "sound": "making a noise of level %s",
	"heading": "turning the board to %s°", "gesture": "making the gesture %s", "type": "typing %s", "radio": "sending %s by radio",
}

func deedOf(command string) string {
	words := wordsOf(command)
	rest := strings.TrimSpace(command[len(words[0]):])
	switch words[0] {
	case "press", "hold", "release":
		button := map[string]string{"a": "A", "b": "B", "ab": "A and B together", "logo": "the logo"}[words[1]]
		verb := map[string]string{"press": "pressing ", "hold": "holding ", "release": "letting go of "}[words[0]]
		if button == "" {
			button, verb = strings.Replace(words[1], "pin", "pin ", 1), strings.Replace(verb, "pressing", "touching", 1)
		}
		if length, _ := time.ParseDuration(words[len(words)-1]); length >= time.Second {
			button += " for " + spoken(length)
		}
		return verb + button
	case "tilt":
		return tilting(words[1], words[2])
	case "pin":
		if words[2] == "free" {
			return "leaving pin " + words[1] + " free"
		}
		return fmt.Sprintf("setting pin %s to %s", words[1], words[2])
	}
	if deed, ok := deeds[words[0]]; ok {
		return strings.Replace(deed, "%s", rest, 1)
	}
	return "doing " + command
}

func tilting(xText, yText string) string {
	const level = 100 // milli-g
	x, _ := strconv.Atoi(xText)
	y, _ := strconv.Atoi(yText)
	switch {
	case max(x, -x, y, -y) < level:
		return "laying the board flat"
	case -x >= max(y, -y):
		return "tilting the board left"
	case x >= max(y, -y):
		return "tilting the board right"
	case y < 0:
		return "tilting the board away from you"
	}
	return "tilting the board towards you"
}

// spoken gives a length of time as a person would say it.
func spoken(d time.Duration) string {
	if d = d.Round(100 * time.Millisecond); d == time.Second {
		return "1 second"
	}
	return fmt.Sprint(max(d.Seconds(), 0.1), " seconds")
}

func quoted(words []string) (all []string) {
	for _, word := range words {
		all = append(all, strconv.Quote(word))
	}
	return all
}
