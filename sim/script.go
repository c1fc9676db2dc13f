package sim

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"bitcade/internal/support/plaintext"
)

// Limits, far above any real play.
const (
	MaxScriptSize = 32 << 20 // bytes
	MaxRunTime    = 1000 * time.Hour
)

// A Script is a list of inputs, waits and expectations, such as
// `press a; wait 1s; expect text "Score"`. docs/scripts.md has the commands.
type Script struct {
	// Seed and Saved are for starting the machine. Seed is 1 unless the script sets it.
	Seed  int64
	Saved map[string]int

	// NeedsLines says that the script steps, inspects, or expects a line or a variable,
	// which takes a machine with a [Debugger].
	NeedsLines bool

	// text is parsed again as it runs, so that a long script needs no more memory than itself.
	text   string
	wanted [channels][]string
}

// A ScriptError is a command that could not be read, or an expectation that failed.
type ScriptError struct {
	Line    int
	Command string
	Problem string
}

func (e *ScriptError) Error() string {
	const longestShown = 100
	command := e.Command
	if len(command) > longestShown {
		command = command[:longestShown] + "…"
	}
	return plaintext.Printable(fmt.Sprintf("line %d: %s: %s", e.Line, command, e.Problem))
}

// ParseScript reads a script, in UTF-8 or marked UTF-16 and with any line ends.
func ParseScript(text string) (*Script, error) {
	if len(text) > MaxScriptSize {
		return nil, fmt.Errorf("a script may have up to %d MB", MaxScriptSize>>20)
	}
	s := &Script{Seed: 1, Saved: map[string]int{}, text: plaintext.Decode([]byte(text))}
	var length time.Duration
	var previous verb
	for command := range s.commands() {
		step, err := parseStep(command.text)
		if !utf8.ValidString(command.text) { // in a comment it changes nothing
			err = plaintext.ErrNotUTF8
		}
		if err == nil {
			err = s.note(step, previous)
		}
		if length += step.length; err == nil && length > MaxRunTime {
			err = fmt.Errorf("a script may last up to %.0f hours", MaxRunTime.Hours())
		}
		if err != nil {
			return nil, command.fail(err.Error())
		}
		previous = step.verb
	}
	return s, nil
}

// note keeps what must be known before the script runs.
func (s *Script) note(step step, previous verb) error {
	switch step.verb {
	case setSeed:
		if previous != nothing {
			return errors.New("seed must be the first command")
		}
		s.Seed = step.number
	case setSaved:
		if previous != nothing && previous != setSeed && previous != setSaved {
			return errors.New("saved must come before the play starts, after seed")
		}
		s.Saved[step.text] = int(step.number)
	default:
	}
	if c, ok := step.wanted.(outputCondition); ok {
		s.wanted[c.channel] = append(s.wanted[c.channel], c.text)
	}
	s.NeedsLines = s.NeedsLines || step.needsLines()
	return nil
}

// A command is the text of one step, and where it stands.
type command struct {
	line int
	text string
}

func (c command) fail(problem string) error {
	return &ScriptError{Line: c.line, Command: c.text, Problem: problem}
}

func (s *Script) commands() iter.Seq[command] {
	return func(yield func(command) bool) {
		number := 0
		for line := range strings.Lines(s.text) {
			number++
			for line != "" {
				var text string
				text, line = cutCommand(line)
				if text = strings.TrimSpace(text); text != "" && !yield(command{number, text}) {
					return
				}
			}
		}
	}
}

// cutCommand splits a line at the first semicolon outside quotes, and drops a comment.
func cutCommand(line string) (first, rest string) {
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case ';':
			return line[:i], line[i+1:]
		case '#':
			return line[:i], ""
		case '"', '`':
			quoted, err := strconv.QuotedPrefix(line[i:])
			if err != nil {
				return line, "" // parseStep says what is wrong with it
			}
			i += len(quoted) - 1
		}
	}
	return line, ""
}
