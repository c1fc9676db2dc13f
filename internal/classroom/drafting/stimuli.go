package drafting

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/classroom/checker"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program"
	"bitcade/internal/support/hardware"
)

// A stimulus is an input to try on a model.
type stimulus struct {
	id, command string
	noun        string // as in "a shake"
}

// repeats reports whether giving the input again is a new input, as setting a level is not.
func (s stimulus) repeats() bool {
	return slices.Contains([]string{"press", "shake", "radio"}, strings.Fields(s.command)[0])
}

// stimuliFor lists the inputs that the model's source has the words for, in Python, Go or MakeCode.
func stimuliFor(p *program.Program, r *checker.Rehearsal) (all []stimulus) {
	add := func(mention string, some ...stimulus) {
		if r.MayMention(regexp.MustCompile("(?is)" + mention)) {
			all = append(all, some...)
		}
	}
	const a, b = `button[_.]?a\b`, `button[_.]?b\b`
	add(a, stimulus{"a", "press a", "button A"})
	add(b, stimulus{"b", "press b", "button B"})
	add(`button\.ab|`+a+`[^\n]*`+b+`|`+b+`[^\n]*`+a, stimulus{"ab", "press ab", "A and B together"})
	add(`shake`, stimulus{"shake", "shake", "a shake"})
	for _, gesture := range hardware.Gestures {
		if gesture != "shake" {
			add(`gesture.*["']`+gesture+`["']`, stimulus{strings.ReplaceAll(gesture, " ", "_"), "gesture " + gesture, "the gesture " + gesture})
		}
	}
	add(`get_x|get_values|accelerometer\.x|dimension\.x`, stimulus{"tilt_left", "tilt -700 0 -700", "a tilt to the left"}, stimulus{"tilt_right", "tilt 700 0 -700", "a tilt to the right"})
	add(`get_y|get_values|accelerometer\.y|dimension\.y`, stimulus{"tilt_away", "tilt 0 -700 -700", "a tilt away"}, stimulus{"tilt_near", "tilt 0 700 -700", "a tilt towards you"})
	add(`light_?level`, stimulus{"dark", "light 5", "darkness"}, stimulus{"bright", "light 250", "bright light"})
	add(`temperature`, stimulus{"cold", "temperature 2", "a temperature of 2 °C"}, stimulus{"hot", "temperature 38", "a temperature of 38 °C"})
	if r.Options().Board == model.V2 {
		add(`logo`, stimulus{"logo", "press logo", "a touch of the logo"})
		add(`microphone|sound_?level|onsound`, stimulus{"loud", "sound 240", "a loud noise"})
	}
	for pin := range 3 {
		name := fmt.Sprint("pin", pin)
		add(fmt.Sprintf(`%s\.(is|was)_?touched|touchpin\.p%d`, name, pin), stimulus{name, "press " + name + " 500ms", fmt.Sprint("a touch of pin ", pin)})
	}
	for _, pin := range hardware.EdgePins {
		name := fmt.Sprint("pin", pin)
		add(fmt.Sprintf(`%s\.read|readpin\(\w+\.p%d\)`, name, pin),
			stimulus{name + "_high", fmt.Sprint("pin ", pin, " high"), fmt.Sprint("a high level on pin ", pin)},
			stimulus{name + "_low", fmt.Sprint("pin ", pin, " low"), fmt.Sprint("a low level on pin ", pin)})
	}
	for i, message := range messagesIn(p) {
		add(`radio.*receive`, stimulus{fmt.Sprint("message", i+1), fmt.Sprintf("radio %q", message), "the radio message " + message})
	}
	return all
}

// messagesIn gives the first few texts that the model compares something with, or else one of our own.
func messagesIn(p *program.Program) (messages []string) {
	const most, longest = 4, 20
	files, _ := p.Source() // a hex may hold none
	for _, f := range files {
		previous := ""
		for token := range syntax.Tokens(string(f.Data)) {
			text := strings.Trim(token.Text, `"'`)
			if token.Kind == syntax.String && previous == "==" && len(text) <= longest && len(messages) < most && !slices.Contains(messages, text) {
				messages = append(messages, text)
			}
			previous = token.Text
		}
	}
	if messages == nil {
		return []string{"hello"}
	}
	return messages
}
