package program

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/check"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/translator"
)

// Check finds likely mistakes without running the program: those of Python on the board, or on
// either if none is given, or the translator's refusals of Go. It is an error if there is no such source.
func (p *Program) Check(board model.Board) ([]check.Problem, error) {
	if p.translated != nil {
		_, err := p.translated()
		return p.refusals(err)
	}
	if p.Kind == Hex {
		if p.hex.Runtime() != hexfile.MicroPythonRuntime {
			return nil, p.named(fmt.Errorf("this is %s, and only MicroPython and Go can be checked", p.hex.Describe()))
		}
		if len(p.hex.Images) == 1 {
			board = cmp.Or(board, p.hex.Images[0].Board)
		}
	}
	files, err := p.Source()
	if err != nil {
		return nil, err
	}
	releases := []api.Releases{api.V2, api.V1}
	if board != 0 {
		releases = []api.Releases{api.For(board)}
	}
	problems := check.Distinct(files, releases...)
	for i, problem := range problems {
		if problem.Raises == "ImportError" && problem.Fact != "" {
			problems[i].Advice = cmp.Or(p.moduleLeftBehind(problem.At.Text), problem.Advice)
		}
	}
	return problems, nil
}

func (p *Program) refusals(err error) (problems []check.Problem, _ error) {
	refusals, ok := errors.AsType[translator.Errors](err)
	if !ok {
		return nil, err
	}
	for _, r := range refusals {
		problems = append(problems, check.Problem{
			File: cmp.Or(r.Pos.Filename, p.files[0].Name),
			At:   syntax.Token{Line: max(r.Pos.Line, 1), Offset: r.Pos.Offset},
			Fact: strings.TrimSuffix(r.Problem, ".") + ".", Advice: r.Advice,
		})
	}
	return problems, nil
}
