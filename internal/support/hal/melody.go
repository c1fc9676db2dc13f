package hal

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Note is a pitch, or 0 for a rest, and how long it is until the next.
type Note struct {
	Hz     int
	Length time.Duration
}

// notePattern is the part of MicroPython's notation that both boards play: they have no E or B sharp, nor C or F flat.
var notePattern = regexp.MustCompile(`^([a-gr]|[acdfg]#|[abdeg]b)([1-7])?(?::([1-9][0-9]?))?$`)

// ParseMelody reads notes with spaces between them, at MicroPython's usual tempo.
func ParseMelody(text string) (notes []Note, err error) {
	const tick, semitones = 125 * time.Millisecond, "c d ef g a b"
	octave, ticks := 4, 4
	for word := range strings.FieldsSeq(text) {
		parts := notePattern.FindStringSubmatch(strings.ToLower(word[:1]) + word[1:])
		if parts == nil {
			return nil, fmt.Errorf("%q is not a note", word)
		}
		if parts[2] != "" {
			octave, _ = strconv.Atoi(parts[2])
		}
		if parts[3] != "" {
			ticks, _ = strconv.Atoi(parts[3])
		}
		note := Note{Length: time.Duration(ticks) * tick}
		if name := parts[1]; name != "r" {
			aboveA4 := 12*(octave-4) + strings.IndexByte(semitones, name[0]) - 9 + map[string]int{"#": 1, "b": -1}[name[1:]]
			note.Hz = int(math.Round(440 * math.Exp2(float64(aboveA4)/12)))
		}
		notes = append(notes, note)
	}
	return notes, nil
}

// NoteAdvice says how to write a melody.
const NoteAdvice = `Write notes as in "c4:2 e g# bb r:4": a to g or r for a rest, # or b, an octave from 1 to 7, and a colon with the length.`
