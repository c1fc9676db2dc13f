package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"bitcade/internal/frontend/transcript"
	"bitcade/internal/program"
	"bitcade/sim"
)

type runCommand struct {
	boardsArgs
	For    *time.Duration `placeholder:"30s" help:"Run until the board's clock reaches this: 10s with no script, 0 with one."`
	Script *string        `placeholder:"FILE" xor:"script" help:"Play the script in this file, or on standard input with -."`
	Do     *string        `placeholder:"SCRIPT" xor:"script" help:"Play this script."`
	Seed   *int64         `placeholder:"N" help:"Pick the random numbers: 1 unless the script has a seed."`
	boardFlag
	JSON bool `name:"json" help:"Print an event a line, as JSON."`
	runFiles
}

func (c *runCommand) Run() error {
	programs, err := c.open(c.Programs)
	if err != nil {
		return err
	}
	script, length, err := c.plan()
	if err != nil {
		return err
	}
	if script.Boards > len(programs) {
		return fmt.Errorf("the script is for %d boards, and there is no board %[1]d; name a program for each, or add --copies", script.Boards)
	}
	for _, p := range slices.Compact(slices.Clone(programs)) {
		if err := checkOutputs(p, c.Script, c.paths()...); err != nil {
			return err
		}
	}
	seed := *cmp.Or(c.Seed, &script.Seed)
	options := program.Options{Board: c.Board, Lines: script.NeedsLines, Seed: seed, Saved: script.Saved, Firmware: firmwareSource()}
	machine, targets, err := program.StartWorld(programs, options, c.Loss)
	if err != nil {
		return err
	}
	defer machine.Close()
	if _, err := sim.DebuggerOf(machine); err != nil && script.NeedsLines {
		return fmt.Errorf("the script uses step, inspect, line or var, but %w", err)
	}
	if err := c.check(targets[0], length); err != nil {
		return err
	}
	sayAll(program.Notes(targets))
	return c.recording(machine, func(m sim.Machine, observe func(sim.Event)) error { return c.play(script, m, length, observe) })
}

// plan returns the script, and how long to run at least.
func (c *runCommand) plan() (*sim.Script, time.Duration, error) {
	text, length := "", time.Duration(0)
	switch {
	case c.Script != nil:
		data, err := readScript(*c.Script)
		if err != nil {
			return nil, 0, err
		}
		text = string(data)
	case c.Do != nil:
		text = *c.Do
	default:
		length = 10 * time.Second
	}
	if length = *cmp.Or(c.For, &length); length < 0 || length > sim.MaxRunTime {
		return nil, 0, fmt.Errorf("--for goes from 0s to %.0fh", sim.MaxRunTime.Hours())
	}
	script, err := sim.ParseScript(text)
	return script, length, c.inScript(err)
}

func readScript(path string) ([]byte, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	return io.ReadAll(io.LimitReader(file, sim.MaxScriptSize+1))
}

// inScript says which script an error is about.
func (c *runCommand) inScript(err error) error {
	name := "--do"
	if c.Script != nil {
		name = *c.Script
	}
	if name == "-" {
		name = "standard input"
	}
	switch _, hasLine := errors.AsType[*sim.ScriptError](err); {
	case err == nil:
		return nil
	case hasLine:
		return fmt.Errorf("%s %w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (c *runCommand) play(script *sim.Script, machine sim.Machine, length time.Duration, observe func(sim.Event)) error {
	printer := transcript.ForPeople(results)
	if c.JSON {
		printer = transcript.AsJSON(results)
	}
	var raised error
	report := func(event sim.Event) {
		switch observe(event); event.Kind {
		case sim.NoticeEvent:
			printer.Flush()
			_ = results.Flush() // so that the notice is in its place; flushResults has any error
			say(onBoard(event, event.Text))
		case sim.SavedEvent: // a run keeps no saves
		case sim.ErrorEvent:
			raised = cmp.Or(raised, explained(event))
			fallthrough
		default:
			printer.Print(event)
		}
	}
	missed := script.Run(transcript.Flushing(machine, results), length, report)
	machine.Close() // which gives up a half-printed line, and a panic whose digits have yet to show
	for _, event := range machine.Events() {
		report(event)
	}
	printer.Flush()
	if err := flushResults(); err != nil {
		return err
	}
	if err := errors.Join(raised, c.inScript(missed)); err != nil {
		return failure{err}
	}
	return nil
}
