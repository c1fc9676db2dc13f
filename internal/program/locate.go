package program

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/board"
	"bitcade/internal/hexfile"
	"bitcade/internal/program/mistake"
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
		event.Hint = cmp.Or(mistake.InGo(event.Text), event.Hint)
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

var missingModule = regexp.MustCompile(`no module named '(\w+)'`)

// inPython adds the hints that take a look at the source.
func (p *Program) inPython(b hexfile.Board) locator {
	return func(event *sim.Event, _ string) {
		exception := mistake.Exception{Message: event.Text, Line: event.Line, OnV1: b == hexfile.V1}
		files, _ := p.Source() // a hex may hold none
		if i := slices.IndexFunc(files, func(f File) bool { return f.Name == event.File }); i >= 0 {
			exception.Source = string(files[i].Data)
			event.Hint = cmp.Or(p.moduleLeftBehind(event.Text), mistake.InPython(exception), event.Hint)
		}
	}
}

func (p *Program) moduleLeftBehind(message string) (hint string) {
	match := missingModule.FindStringSubmatch(message)
	if match == nil || p.Kind != Python || p.path == "" || p.isFolder {
		return ""
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(p.path), match[1]+".py")); err != nil {
		return ""
	}
	return fmt.Sprintf("Only %s went onto the board. To take %s.py too, give the folder that holds it and a main.py.", p.Name, match[1])
}
