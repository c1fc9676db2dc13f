package program

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/translator"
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

// inGo names the Go line behind an error.
func inGo(python translator.Python) locator {
	return func(event *sim.Event, serial string) {
		if event.Exception == nil {
			return
		}
		event.Hint = cmp.Or(advice.InGo(*event.Exception), event.Hint)
		position, found := python.Locate(event.File, event.Line)
		if !found {
			position, found = innermostInGo(python, serial)
		}
		if found {
			message := strings.TrimPrefix(event.Text, fmt.Sprintf("%s line %d: ", event.File, event.Line))
			event.File, event.Line = position.Filename, position.Line
			event.Text = fmt.Sprintf("%s line %d: %s", event.File, event.Line, message)
		}
	}
}

var tracebackFrame = regexp.MustCompile(`File "([^"]+)", line (\d+)`)

// innermostInGo searches the last traceback for a call with a line of Go, which the translator's support functions lack.
func innermostInGo(python translator.Python, serial string) (token.Position, bool) {
	traceback := serial[max(strings.LastIndex(serial, "Traceback"), 0):]
	for _, frame := range slices.Backward(tracebackFrame.FindAllStringSubmatch(traceback, -1)) {
		line, _ := strconv.Atoi(frame[2]) // too many digits give a line that is not found
		if position, ok := python.Locate(strings.Replace(frame[1], "__main__", hexfile.MainPy, 1), line); ok {
			return position, true
		}
	}
	return token.Position{}, false
}

var missingModule = regexp.MustCompile(`no module named '(\w+)'`)

// inPython adds the hints that take a look at the source.
func (p *Program) inPython(b model.Board) locator {
	return func(event *sim.Event, _ string) {
		files, _ := p.Source() // a hex may hold none
		if event.Exception != nil {
			event.Hint = cmp.Or(p.moduleLeftBehind(event.Text), advice.Explain(*event.Exception, b, files))
			if event.File == hexfile.MainPy && !isMainPy(p.Name) && p.leftBehind(hexfile.MainPy) {
				event.Hint = strings.TrimSpace(fmt.Sprintf("That is in %s, which is main.py on the board. %s", p.Name, event.Hint))
			}
		}
	}
}

func (p *Program) moduleLeftBehind(message string) (hint string) {
	match := missingModule.FindStringSubmatch(message)
	if match == nil || !p.leftBehind(match[1]+".py") {
		return ""
	}
	return fmt.Sprintf("Only %s went onto the board. To take %s.py too, give the folder that holds it and a main.py.", p.Name, match[1])
}

// leftBehind reports whether a file lies beside a .py that goes onto the board alone.
func (p *Program) leftBehind(name string) bool {
	if p.Kind != Python || p.path == "" || p.isFolder {
		return false
	}
	_, err := os.Stat(filepath.Join(filepath.Dir(p.path), name))
	return err == nil
}
