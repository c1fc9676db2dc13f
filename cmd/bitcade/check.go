package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/assist"
)

type checkCommand struct {
	programArg
	Board model.Board `placeholder:"v1|v2" help:"Check for this board only. Without it the program has to suit both."`
	JSON  bool        `name:"json" help:"Print the problems as JSON."`
}

type problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (p problem) String() string { return fmt.Sprintf("%s line %d: %s", p.File, p.Line, p.Message) }

func (c *checkCommand) Run() error {
	p, err := program.Open(c.Program)
	if err != nil {
		return err
	}
	problems, err := problemsOf(p, c.Board)
	if err != nil {
		return err
	}
	if c.JSON {
		encoder := json.NewEncoder(results)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(problems) // flushResults has the error
	} else {
		for _, found := range problems {
			result("%v", found)
		}
	}
	if err := flushResults(); err != nil {
		return err
	}
	switch len(problems) {
	case 0:
		say("Found no likely mistakes in " + p.Name + ".")
		return nil
	case 1:
		return failure{fmt.Errorf("%s has 1 likely mistake", p.Name)}
	}
	return failure{fmt.Errorf("%s has %d likely mistakes", p.Name, len(problems))}
}

// problemsOf calls a lone .py by its own name, and not by the one that it has on a board.
func problemsOf(p *program.Program, board model.Board) ([]problem, error) {
	found, err := assist.Problems(p, board)
	problems := make([]problem, len(found))
	for i, f := range found {
		if p.Kind == program.Python && strings.EqualFold(filepath.Ext(p.Name), ".py") {
			f.File = p.Name
		}
		problems[i] = problem{f.File, f.Line, f.Message}
	}
	return problems, err
}

// warnOfProblems shows what check would. A program that it cannot read, such as MakeCode's, has none.
func warnOfProblems(p *program.Program, board model.Board) {
	const most = 10
	problems, _ := problemsOf(p, board)
	for _, found := range problems[:min(len(problems), most)] {
		say("Warning: " + found.String())
	}
	if len(problems) > most {
		say(fmt.Sprintf("Warning: bitcade check lists %d more.", len(problems)-most))
	}
}
