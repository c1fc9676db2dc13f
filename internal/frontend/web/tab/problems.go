package tab

import (
	"errors"
	"fmt"

	"bitcade/internal/program/firmware"
	"bitcade/internal/translator"
)

// problemsOf puts an error in the page's terms. It returns at least one.
func problemsOf(err error) []problem {
	if missing := (*firmware.MissingError)(nil); errors.As(err, &missing) {
		what := "MicroPython"
		if missing.Board != 0 {
			what += " for the " + missing.Board.String()
		}
		return []problem{{Text: "This needs " + what + ", which is not here yet.", NeedsFirmware: true}}
	}
	var mistakes translator.Errors
	if !errors.As(err, &mistakes) || len(mistakes) == 0 {
		return []problem{{Text: err.Error()}}
	}
	problems := make([]problem, len(mistakes))
	for i, m := range mistakes {
		problems[i] = problem{Text: m.Problem, Hint: m.Advice, File: m.Pos.Filename, Line: m.Pos.Line}
		if m.Pos.IsValid() {
			problems[i].Text = fmt.Sprintf("%s line %d: %s", m.Pos.Filename, m.Pos.Line, m.Problem)
		}
	}
	return problems
}
