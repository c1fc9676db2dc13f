package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/classroom/drafting"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

type assignmentCommand struct {
	List listAssignmentsCommand `cmd:"" default:"1" help:"List the ready-made assignments."`
	New  newAssignmentCommand   `cmd:"" help:"Write NAME.toml, an assignment to start from."`
	Test testAssignmentCommand  `cmd:"" help:"Try an assignment's checks on your model, and on faulty copies of it."`
}

type listAssignmentsCommand struct{}

func (*listAssignmentsCommand) Run() error {
	for _, name := range lessons.Names() {
		a, err := lessons.Open(name, nil)
		if err != nil {
			return err
		}
		result("%-11s %-20s %2d points  %s", name, a.Title, a.Rubric.OutOf(), a.Summary())
	}
	return nil
}

type newAssignmentCommand struct {
	Name string `arg:"" placeholder:"NAME" help:"One word, which ends the name of each file that is handed in."`
	From string `xor:"start" placeholder:"MODEL.py" help:"Draft the checks by playing your own solution, and then test them."`
	Like string `xor:"start" placeholder:"NAME" help:"Start from a copy of a ready-made assignment, and write its model too."`
}

func (c *newAssignmentCommand) Run() error {
	name := strings.TrimSuffix(c.Name, ".toml")
	text, err := checklist.Starter(name)
	if err != nil {
		return err
	}
	files := []userfile.File{{Name: name + ".toml", Data: []byte(text)}}
	if c.Like != "" {
		file, model, err := lessons.ReadyMade(c.Like)
		if err != nil {
			return err
		}
		files[0].Data = bytes.Replace(file.Data, nameLine.Find(file.Data), fmt.Appendf(nil, "name = %q", name), 1)
		files = append(files, userfile.File{Name: name + "-model.py", Data: model.Data})
	}
	for _, f := range files {
		if exists(f.Name) {
			return fmt.Errorf("%s is already here, and has been left as it is; choose another name", f.Name)
		}
	}
	var model *program.Program
	if c.From != "" {
		if model, files[0].Data, err = draft(name, c.From); err != nil {
			return err
		}
	}
	paths, err := outfile.WriteAll(".", files)
	if err != nil {
		return err
	}
	result("%s", strings.Join(paths, "\n"))
	if model != nil && model.Kind == program.Python {
		if err := testChecks(paths[0], model, say); err != nil {
			return err
		}
	}
	say(fmt.Sprintf("\nEdit %[1]s. Then test its checks, and mark a class:\n    bitcade assignment test %[1]s MODEL.py\n    bitcade grade class.zip --assignment %[1]s", paths[0]))
	return nil
}

var nameLine = regexp.MustCompile(`(?m)^name = .*`)

func draft(name, path string) (*program.Program, []byte, error) {
	model, err := program.Open(path)
	if err != nil {
		return nil, nil, err
	}
	say("Playing " + path + ".")
	drafted, err := drafting.From(context.Background(), &checklist.Checklist{}, model, program.Options{Firmware: firmwareSource()})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	sayAll(drafted.Notes)
	heading, err := checklist.Heading(name)
	return model, []byte(heading + drafted.Text()), err
}

type testAssignmentCommand struct {
	Assignment string `arg:"" name:"file" help:"The assignment: a .toml file, or the name of a ready-made one."`
	Model      string `arg:"" help:"Your own solution, in Python."`
}

func (c *testAssignmentCommand) Run() error {
	model, err := program.Open(c.Model)
	if err != nil {
		return err
	}
	return testChecks(c.Assignment, model, func(line string) { result("%s", line) })
}

func testChecks(name string, model *program.Program, tell func(string)) error {
	list, err := lessons.Checklist(name, userfile.Read)
	if err != nil {
		return err
	}
	var progress *meter
	var starting sync.Once
	test, err := drafting.TestChecks(context.Background(), list, model, program.Options{Firmware: firmwareSource()}, func(of int) {
		starting.Do(func() {
			progress = newMeter(fmt.Sprintf("Trying the checks on %d faulty copies of the model.", of), of, "")
		})
		_, _ = progress.Write([]byte{0})
	})
	if progress != nil {
		progress.erase()
	}
	if err != nil {
		return err
	}
	var losses []string
	for _, r := range test.Model.Results {
		if checker.IsLoss(r) {
			losses = append(losses, fmt.Sprintf("  %s %s: %s", map[assignment.Verdict]string{assignment.Fail: "✗", assignment.Unknown: "?"}[r.Verdict], r.Name, r.Note))
		}
	}
	if losses != nil {
		return failure{errors.New(test.Summary() + "\n" + strings.Join(losses, "\n"))}
	}
	tell(test.Summary())
	for _, fault := range test.Missed {
		tell(fmt.Sprintf("  line %d: %s  →  %s", fault.Line, fault.Was, fault.Now))
	}
	return nil
}
