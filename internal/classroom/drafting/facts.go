package drafting

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/support/hardware"
	"bitcade/internal/support/picture"
	"bitcade/sim"
)

// A fact is something that a board did, as a condition of a script.
type fact struct {
	at        time.Duration
	condition string
	words     string // as in "shows a heart"
}

// lasting is longer than a step of a scroll.
const lasting = 180 * time.Millisecond

// factsOf lists what a person would notice in a play after a time, in order.
func factsOf(play assignment.Demo, after time.Duration) []fact {
	facts := slices.Concat(wordsShown(play), picturesShown(play))
	for _, e := range play.Events {
		if f := outputOf(e); f.condition != "" {
			facts = append(facts, f)
		}
	}
	slices.SortStableFunc(facts, func(a, b fact) int { return cmp.Compare(a.at, b.at) })
	return slices.DeleteFunc(facts, func(f fact) bool { return f.at <= after })
}

func wordsShown(play assignment.Demo) (facts []fact) {
	const longest = 200 // that shown takes
	var unread string
	reader := picture.Reader{Write: func(at time.Duration, text string) {
		unread += text
		if isCharacter := len(text) == 1 && text[0] >= ' '; isCharacter || text == "" {
			return
		}
		for _, word := range picture.Words(unread) {
			if word = strings.TrimSpace(word); word != "" && len(word) <= longest {
				facts = append(facts, fact{at, fmt.Sprintf("shown %q", word), "shows " + word})
			}
		}
		unread = ""
	}}
	inputs := play.Inputs
	for _, e := range play.Events {
		for ; len(inputs) > 0 && inputs[0].At < e.At; inputs = inputs[1:] {
			if reader.Pass(inputs[0].At); inputs[0].Kind != sim.Release {
				reader.Interrupt()
			}
		}
		switch reader.Pass(e.At); e.Kind {
		case sim.FrameEvent:
			reader.See(e.At, e.Frame)
		case sim.TextEvent:
			reader.Scrolled(e.At, e.Text)
		default:
		}
	}
	reader.Pass(play.Length)
	return facts
}

// picturesShown leaves out characters, which are read as words, and the blank that follows a word.
func picturesShown(play assignment.Demo) (facts []fact) {
	frames := slices.DeleteFunc(slices.Clone(play.Events), func(e sim.Event) bool { return e.Kind != sim.FrameEvent })
	frames = append(frames, sim.Event{At: play.Length})
	wasPicture := false
	for i, e := range frames[:len(frames)-1] {
		isBlank := e.Frame == sim.Frame{}
		if frames[i+1].At-e.At < lasting {
			wasPicture = wasPicture && frames[i+1].At-e.At < lasting/2 // a mixture of two, and no scroll
			continue
		}
		isPicture := !isBlank && !isCharacter(e.Frame)
		if isPicture || isBlank && wasPicture {
			facts = append(facts, imageOf(e))
		}
		wasPicture = isPicture
	}
	return facts
}

func isCharacter(frame sim.Frame) (is bool) {
	reader := picture.Reader{Write: func(time.Duration, string) { is = true }}
	reader.See(0, frame)
	reader.Pass(lasting)
	return is && builtIn(frame) == nil
}

func builtIn(frame sim.Frame) *picture.BuiltIn {
	lit := func(levels string) string {
		return strings.Map(func(r rune) rune { return min(r, '1') }, strings.ReplaceAll(levels, ":", ""))
	}
	for i, b := range picture.BuiltIns {
		if lit(string(b.Image)) == lit(frame.String()) {
			return &picture.BuiltIns[i]
		}
	}
	return nil
}

func imageOf(e sim.Event) fact {
	if e.Frame == (sim.Frame{}) {
		return fact{e.At, "image blank", "clears the display"}
	}
	if b := builtIn(e.Frame); b != nil {
		return fact{e.At, "image " + strings.ToLower(b.Name), "shows the " + strings.ToLower(b.Words)}
	}
	return fact{e.At, "image " + e.Frame.String(), "shows the right picture"}
}

func outputOf(e sim.Event) fact {
	said := func(condition, words string, args ...any) fact {
		return fact{e.At, fmt.Sprintf(condition, args...), fmt.Sprintf(words, args...)}
	}
	angle := math.Round(hardware.ServoAngle(e.Pulse))
	switch text := strings.TrimSpace(e.Text); {
	case e.Kind == sim.ToneEvent && e.Value > 0:
		return said("tone %d", "plays %d Hz", e.Value)
	case e.Kind == sim.PinEvent && e.Period.Round(time.Millisecond) == 20*time.Millisecond && angle >= 0 && angle <= 180:
		return said("servo %d %.0f", "turns the servo on pin %d to %.0f°", e.Pin, angle)
	case e.Kind == sim.PinEvent && e.Value == 0:
		return said("pin %d low", "switches pin %d off", e.Pin)
	case e.Kind == sim.PinEvent && e.Value == hardware.FullLevel:
		return said("pin %d high", "switches pin %d on", e.Pin)
	case e.Kind == sim.PinEvent:
		return said("pin %d %d", "sets pin %d to %d", e.Pin, e.Value)
	case e.Kind == sim.PixelsEvent:
		const digits = 6
		first := (len(text) - len(strings.TrimLeft(text, "0"))) / digits % (len(text) / digits) // that is lit, or else 0
		return said("pixel %d %d %s", "gives NeoPixel %[2]d on pin %[1]d the colour %[3]s", e.Pin, first, text[first*digits:][:digits])
	case e.Kind == sim.RadioEvent && text != "":
		return said("radio %q", "sends %s by radio", e.Text)
	case e.Kind == sim.SerialEvent && text != "" && !isPrompt(text):
		return said("serial %q", "prints %s", text)
	}
	return fact{}
}

// isPrompt is true of what MicroPython prints when a program has ended.
func isPrompt(text string) bool {
	return strings.HasPrefix(text, "MicroPython v") || strings.HasPrefix(text, `Type "help()"`) || strings.HasPrefix(text, ">>>")
}
