package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/usb"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/outfile"
)

type buildCommand struct {
	programArg
	Output string      `short:"o" required:"" placeholder:"F.hex|F.py" help:"The file to write."`
	Board  model.Board `placeholder:"v1|v2" help:"Build for this board only. Without it the hex is universal."`
	trialFlag
}

type trialFlag struct {
	NoTrial bool `help:"Skip the trial on the emulated board."`
}

func (c *buildCommand) Run() error {
	p, err := program.Open(c.Program)
	if err != nil {
		return err
	}
	if p.Reads(c.Output) {
		return fmt.Errorf("%s is part of the program itself; give -o another name", c.Output)
	}
	switch strings.ToLower(filepath.Ext(c.Output)) {
	case ".hex":
		return c.writeHex(p)
	case ".py":
		return c.writePython(p)
	}
	return fmt.Errorf("-o takes a name that ends in .hex or .py, not %q", c.Output)
}

func (c *buildCommand) writeHex(p *program.Program) error {
	build, err := c.buildHex(p, c.Board)
	if err != nil {
		return err
	}
	if err := c.write(build.Bytes()); err != nil {
		return err
	}
	warnOfProblems(p, c.Board)
	say(fmt.Sprintf("Wrote %s for %v.", c.Output, build))
	if build.Note != "" {
		say(build.Note)
	}
	return nil
}

func (c *buildCommand) writePython(p *program.Program) error {
	source, err := p.Python()
	if err != nil {
		return err
	}
	if err := c.write(source); err != nil {
		return err
	}
	warnOfProblems(p, c.Board)
	say(fmt.Sprintf("Wrote %s.", c.Output))
	if !c.NoTrial && (p.Kind == program.BuiltIn || p.Kind == program.Go) {
		c.warnIfTooBig(source)
	}
	return nil
}

// write keeps the old file if the new one cannot be finished. A board's own drive
// is written directly, since it restarts before a draft could be renamed.
func (c *buildCommand) write(data []byte) error {
	if usb.IsBoard(filepath.Dir(c.Output)) {
		return os.WriteFile(c.Output, data, 0o644)
	}
	if err := outfile.Check(c.Output); err != nil {
		return err
	}
	return outfile.Write(c.Output, outfile.Bytes(data))
}

// warnIfTooBig tries a translation as one file, which a V1 may be unable to compile
// though it runs the same game as modules. No firmware is downloaded just for this.
func (c *buildCommand) warnIfTooBig(source []byte) {
	oneFile, err := program.FromFile(c.Output, source)
	if err != nil {
		return
	}
	build, err := oneFile.Hex(program.Options{Board: cmp.Or(c.Board, model.V1), Firmware: firmware.NewStore()})
	if err != nil {
		return
	}
	if verdict := build.Trial(); verdict != nil && verdict.OutOfMemory() {
		say(fmt.Sprintf("As one file it is too big for %v. A hex splits it into modules: use -o F.hex, or flash.", verdict.Board))
	}
}

// buildHex builds a program and refuses it if it would fail on a real board.
func (t trialFlag) buildHex(p *program.Program, board model.Board) (*program.Build, error) {
	build, err := p.Hex(program.Options{Board: board, Firmware: firmwareSource()})
	if err != nil {
		return nil, err
	}
	if t.NoTrial || p.Kind == program.Hex {
		return build, nil
	}
	verdict := build.Trial()
	switch {
	case verdict == nil:
		reportPlay(p, build.Play())
	case verdict.Certain():
		return nil, failure{errors.New(p.Name + " " + verdict.Error() + "\n(--no-trial skips this check.)")}
	default:
		say("Warning: " + p.Name + " " + verdict.Error() + "\nA real board may differ, if the program needs parts that are not emulated.")
	}
	return build, nil
}

// reportPlay only warns, since a program need not expect every press.
func reportPlay(p *program.Program, plays []program.TrialPlay) {
	const mostCommands = 15 // that are worth typing
	var left []string
	for _, play := range plays {
		if warning := play.Warning(); warning != "" {
			say("Warning: " + p.Name + " " + warning)
		}
		switch {
		case play.Failure != nil && len(play.Script) <= mostCommands:
			say(fmt.Sprintf(`To see it, give run these flags:%s --do "%s"`, program.Target{Board: play.Board}.Flags(), strings.Join(play.Script, "; ")))
		case play.Failure == nil && play.HeapLeft >= 0:
			left = append(left, fmt.Sprintf("%.1f KB on %v", float64(play.HeapLeft)/1024, play.Board))
		}
	}
	if left != nil {
		say("Heap left in a minute of random play: " + strings.Join(left, " and ") + ".")
	}
}
