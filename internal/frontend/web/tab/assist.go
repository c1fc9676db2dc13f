package tab

import (
	"bitcade/internal/emulator/model"
	"bitcade/internal/program/assist"
)

// Each is more than anyone reads.
const mostFindings, mostCompletions = 50, 100

// A finding is a likely mistake. Its column and length are in UTF-16 units.
type finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Length  int    `json:"length"`
	Message string `json:"message"`
}

type completion struct {
	Name      string `json:"name"`
	Signature string `json:"signature"`
	Help      string `json:"help"`
}

func (s *subject) check(board model.Board) ([]finding, error) {
	if s.unusable != nil {
		return nil, s.unusable
	}
	problems, err := assist.Problems(s.program, board)
	findings := []finding{}
	for _, p := range problems[:min(len(problems), mostFindings)] {
		findings = append(findings, finding(p))
	}
	return append(findings, s.mistakesInAssignment()...), err
}

func (s *subject) complete(file string, caret int, board model.Board) []completion {
	_, names := assist.Completions(s.files, file, caret, board)
	completions := []completion{}
	for _, name := range names[:min(len(names), mostCompletions)] {
		completions = append(completions, completion(name))
	}
	return completions
}
