package program

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/board"
	"bitcade/internal/hexfile"
	"bitcade/internal/translate"
	"bitcade/sim"
)

// A locator rewrites an error in terms of the user's own source. It is also
// given the end of what the serial port has said, which holds the traceback.
type locator func(event *sim.Event, serial string)

// locating is a board whose errors pass through a locator.
type locating struct {
	*board.Board
	locate locator
	serial []byte
}

func (l *locating) Events() []sim.Event {
	const longestTraceback = 2048
	events := l.Board.Events()
	for i, event := range events {
		switch event.Kind {
		case sim.SerialEvent:
			l.serial = append(l.serial, event.Text...)
			if extra := len(l.serial) - longestTraceback; extra > longestTraceback {
				l.serial = slices.Delete(l.serial, 0, extra)
			}
		case sim.ErrorEvent:
			l.locate(&events[i], string(l.serial))
		default:
		}
	}
	return events
}

var tracebackFrame = regexp.MustCompile(`File "([^"]+)", line (\d+)`)

// inGo names the Go line behind an error: that of the innermost call that has
// one, since the translator's support functions have none.
func inGo(python translate.Python) locator {
	return func(event *sim.Event, serial string) {
		if event.File == "" {
			return
		}
		position, found := python.Locate(event.File, event.Line)
		traceback := serial[max(strings.LastIndex(serial, "Traceback"), 0):]
		for _, frame := range slices.Backward(tracebackFrame.FindAllStringSubmatch(traceback, -1)) {
			if found {
				break
			}
			line, _ := strconv.Atoi(frame[2]) // too many digits give a line that is not found
			position, found = python.Locate(strings.Replace(frame[1], "__main__", hexfile.MainPy, 1), line)
		}
		if found {
			message := strings.TrimPrefix(event.Text, fmt.Sprintf("%s line %d: ", event.File, event.Line))
			event.File, event.Line = position.Filename, position.Line
			event.Text = fmt.Sprintf("%s line %d: %s", event.File, event.Line, message)
		}
	}
}

// lookalikes are what word processors and web pages put in place of Python's characters.
var lookalikes = []struct{ characters, name, plain string }{
	{"“”„", "a curly quote", `"`},
	{"‘’", "a curly quote", "'"},
	{"\u00A0\u202F\u3000", "a no-break or wide space", "an ordinary space"},
	{"–—−", "a dash", "-"},
	{"\u200B\uFEFF", "an invisible character", "the line again"},
}

var missingModule = regexp.MustCompile(`no module named '(\w+)'`)

// explainPython adds the hints that take a look at the source, which a board cannot.
func (p *Program) explainPython(event *sim.Event, _ string) {
	if match := missingModule.FindStringSubmatch(event.Text); match != nil && p.path != "" && !p.isFolder {
		if _, err := os.Stat(filepath.Join(filepath.Dir(p.path), match[1]+".py")); err == nil {
			event.Hint = fmt.Sprintf("Only %s went onto the board. To take %s.py too, give the folder that holds it and a main.py.", p.Name, match[1])
		}
	}
	if !strings.Contains(event.Text, "SyntaxError") && !strings.Contains(event.Text, "IndentationError") && !strings.Contains(event.Text, "NameError") {
		return
	}
	if hint := lookalikeHint(p.linesUpTo(event.File, event.Line)); hint != "" {
		event.Hint = hint
	}
}

var stringOrComment = regexp.MustCompile(`"[^"]*"|'[^']*'|#.*`)

// lookalikeHint searches the last two lines of code, since Python often blames the line after a mistake.
func lookalikeHint(lines []string) string {
	for i, searched := len(lines)-1, 0; i >= 0 && searched < 2; i-- {
		code := stringOrComment.ReplaceAllString(lines[i], "")
		for _, l := range lookalikes {
			if strings.ContainsAny(code, l.characters) {
				return fmt.Sprintf("Line %d has %s, as text copied from a document often does. Type %s instead.", i+1, l.name, l.plain)
			}
		}
		if strings.TrimSpace(code) != "" {
			searched++
		}
	}
	return ""
}

func (p *Program) linesUpTo(name string, number int) []string {
	for _, f := range p.files {
		if f.Name == name {
			lines := strings.Split(string(f.Data), "\n")
			return lines[:min(max(number, 0), len(lines))]
		}
	}
	return nil
}
