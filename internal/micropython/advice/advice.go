// Package advice explains an exception. Where the source shows a mistake that leads to that
// very exception, it names the mistake, and otherwise it says only what the exception means.
package advice

import (
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/check"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// Explain says what an exception means and what to change, or "" if it cannot tell.
// The files are the program's, where they are known.
func Explain(x sim.Exception, board model.Board, files []userfile.File) string {
	s := sceneOf(x, board, files)
	if s.wasRaisedOnPurpose() {
		return ""
	}
	if cause := s.cause(); cause.Advice != "" {
		return cause.Advice
	}
	return s.general()
}

// InGo explains the exception of a translated game in Go's terms, or gives "" if Python's will do.
func InGo(x sim.Exception) string {
	switch {
	case strings.Contains(x.Message, "NoneType"):
		return "Something that is nil was used: a pointer or a func that is not set yet, or a map that needs make."
	case x.Type == "ValueError" && x.Message == "": // only random.randint gives no reason
		return "In Random(low, high), low may not be more than high."
	case strings.Contains(x.Message, "invalid pitch"):
		return "A tone goes from 1 to 3906 Hz, or is 0 for silence."
	case strings.HasSuffix(x.Message, "'pin_logo'"):
		return "Only a micro:bit V2 has a logo that feels a touch, so a V1 stops here."
	case strings.HasSuffix(x.Message, "'microphone'"):
		return "Only a micro:bit V2 has a microphone, so a V1 stops here."
	case strings.HasSuffix(x.Message, "'read_analog'"), strings.HasSuffix(x.Message, "'is_touched'"):
		return "Only pins 0, 1 and 2 can measure a level or feel a touch."
	case strings.Contains(x.Message, "between 0 and 1023"):
		return "A pin's levels go from 0 to 1023."
	case strings.Contains(x.Message, "radio is not enabled"):
		return "Call Radio.Join before Send or Receive."
	}
	return ""
}

// NeedsV2 reports whether an exception on a V1 comes of something that only a V2 has, or has room for.
func NeedsV2(x sim.Exception, files []userfile.File) bool {
	if x.Type == "MemoryError" || strings.Contains(x.Message, "maximum recursion") {
		return true
	}
	// The message is enough, even where the source does not show what the name belongs to.
	for _, owner := range ownersOf(x.Type) {
		for _, e := range owner.Members {
			if e.In&api.OldV1 == 0 && (strings.Contains(x.Message, " '"+e.Name+"'") || strings.HasSuffix(x.Message, "name "+e.Name)) {
				return true
			}
		}
	}
	return sceneOf(x, model.V1, files).cause().NeedsV2
}

func ownersOf(exception string) []*api.Type {
	switch exception {
	case "NameError", "ImportError":
		return []*api.Type{api.Named("microbit"), api.Named("builtins"), api.Modules()}
	case "AttributeError":
		return []*api.Type{api.Named("Image"), api.Named("Accelerometer"), api.Named("TouchPin"), api.Named("str"), api.Named("bytes")}
	}
	return nil
}

// MayNeedV2 reports whether an exception on a V1 is of a kind that a V2's newer Python might not raise.
func MayNeedV2(x sim.Exception) bool {
	return slices.Contains([]string{"SyntaxError", "ImportError", "AttributeError", "NotImplementedError"}, x.Type) ||
		strings.Contains(x.Message, "keyword arg") || strings.Contains(x.Message, "expecting a pin")
}

// A scene is an exception with the source that it came from.
type scene struct {
	sim.Exception
	board model.Board
	files []userfile.File
	file  *syntax.File // of the innermost call; empty if that is not in the program's Python
	line  syntax.Line
}

func sceneOf(x sim.Exception, board model.Board, files []userfile.File) scene {
	s := scene{Exception: x, board: board, files: files, file: &syntax.File{}}
	for _, f := range files {
		if len(x.Stack) > 0 && f.Name == x.Stack[0].File {
			s.file = syntax.Parse(plaintext.Decode(f.Data), board)
			s.line = s.file.LineAt(x.Stack[0].Line)
		}
	}
	return s
}

func (s scene) wasRaisedOnPurpose() bool {
	return s.file.Err == nil && s.line.Has("raise") && s.line.Has(s.Type) && !s.line.Has("except")
}

// cause gives the problem in the source that leads to the exception, if there is one.
func (s scene) cause() (cause check.Problem) {
	if len(s.line.Tokens) == 0 {
		return cause
	}
	release := api.V2
	if s.board == model.V1 {
		release = api.OldV1 // what that lacks and a newer one has is no cause of an exception on the newer
	}
	for _, p := range check.All(s.files, release) {
		if p.File == s.Stack[0].File && s.comesOf(p) {
			return p
		}
	}
	return cause
}

func (s scene) comesOf(p check.Problem) bool {
	switch s.Type {
	case "SyntaxError", "IndentationError":
		return p.Raises == "SyntaxError" || p.Raises == check.AnyError
	case "NameError", "AttributeError":
		if p.Raises == check.AnyError {
			return true
		}
	}
	if p.Raises != s.Type || !strings.Contains(s.Message, p.Clue) {
		return false
	}
	// MicroPython gives the test of a while the line on which its body ends, and that of an elif the line before.
	line := s.file.LineAt(p.At.Line)
	return line.Tokens[0] == s.line.Tokens[0] || (line.Has("while") || line.Has("elif")) && p.Raises != "TypeError" && !s.line.Has(p.At.Text)
}
