package sim

import (
	"cmp"
	"errors"
	"fmt"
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

	// Boards is the highest board that it names, and at least 1.
	Boards int

	// text is parsed again as it runs, so that a long script needs no more memory than itself.
	text string
	asks agenda
}

// A ScriptError is a command that could not be read, or an expectation that failed.
type ScriptError struct {
	Line    int
	Command string
	Problem string
	Step    int // if the script was running, the command's place in [Script.Commands], from 0

	// The rest is set only if a condition failed. Wanted and Seen are a line each, in plain words.
	Wanted, Seen string
	After        string        // the last command that gave the board an input, if any
	Board        int           // in a world, the one on which it failed
	At           time.Duration // board time
	Frame        Frame         // what the display showed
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
	s := &Script{Seed: 1, Saved: map[string]int{}, Boards: 1, asks: agenda{}, text: plaintext.Decode([]byte(text))}
	var previous verb
	var size extent
	board := 1
	for at := s.start(); at.advance(); {
		step, err := parseStep(at.text)
		if !utf8.ValidString(at.text) { // in a comment it changes nothing
			err = plaintext.ErrNotUTF8
		}
		if step.verb == address {
			board = int(step.number)
		}
		if s.Boards = max(s.Boards, board); err == nil {
			err = cmp.Or(s.note(step, previous), s.asks.note(step, board, len(size.loops) > 0))
		}
		if err != nil {
			return nil, at.fail(err.Error())
		}
		if err := size.add(step, at); err != nil {
			return nil, err
		}
		previous = step.verb
	}
	if len(size.loops) > 0 {
		return nil, size.loops[len(size.loops)-1].fail(`this repeat has no "end"`)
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
	s.NeedsLines = s.NeedsLines || step.needsLines()
	return nil
}

// A command is the text of one step, and where it stands.
type command struct {
	line int
	text string
}

func (c command) fail(problem string) *ScriptError {
	return &ScriptError{Line: c.line, Command: c.text, Problem: problem}
}

// A cursor goes through a script's commands. A copy of it keeps the place.
type cursor struct {
	command
	restOfLine, laterLines string
}

func (s *Script) start() cursor { return cursor{laterLines: s.text} }

// advance moves to the next command, and reports whether there is one.
func (c *cursor) advance() bool {
	for c.text = ""; c.text == ""; c.text = strings.TrimSpace(c.text) {
		if c.left() == 0 {
			return false
		}
		if c.restOfLine == "" {
			c.restOfLine, c.laterLines, _ = strings.Cut(c.laterLines, "\n")
			c.line++
		}
		c.text, c.restOfLine = cutCommand(c.restOfLine)
	}
	return true
}

// left is the number of bytes that are still to be read.
func (c *cursor) left() int { return len(c.restOfLine) + len(c.laterLines) }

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
