package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bitcade/internal/frontend/terminal"
	"bitcade/internal/play"
	"bitcade/internal/play/saves"
	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

type playCommand struct {
	boardsArgs
	Seed *int64 `placeholder:"N" help:"Pick the random numbers: different each time without it."`
	boardFlag
	Record string `placeholder:"FILE" help:"Write a script that replays the play, from its last restart."`
	Fresh  bool   `help:"Forget the game's saved progress and best score, and start over."`
}

func (c *playCommand) Run() error {
	programs, err := c.open(c.Programs)
	if err != nil {
		return err
	}
	if err := checkRecord(c.Record, programs...); err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	if !onTerminal() {
		return fmt.Errorf("play needs a terminal; without one, use \"bitcade run %s\"", c.typed())
	}
	game, err := terminal.Start(programs, play.Options{Board: c.Board, Loss: c.Loss, Seed: c.Seed, Firmware: firmwareSource(), Clock: time.Now}, c.Fresh)
	if err != nil {
		return err
	}
	ctx, stop := untilSignalled()
	defer stop()
	err = errors.Join(terminal.Play(ctx, game), c.record(game))
	sayAll(game.Warnings())
	if c.Seed == nil {
		say(fmt.Sprint("Played with --seed ", game.Seed))
	}
	raised := game.Error()
	for i := range programs {
		raised = cmp.Or(raised, game.StateOf(i+1).Error)
	}
	if err == nil && raised != nil {
		return failure{explained(*raised)}
	}
	return err
}

func (c *playCommand) record(game *terminal.Game) error {
	if c.Record == "" {
		return nil
	}
	return writeRecord(c.Record, c.typed(), program.Flags(game.Targets()), game.Script())
}

// checkRecord finds out before a play whether it can be recorded, and changes nothing.
func checkRecord(path string, programs ...*program.Program) error {
	if path == "" {
		return nil
	}
	reads := func(p *program.Program) bool { return p.Reads(path) }
	if slices.ContainsFunc(programs, reads) || slices.Contains([]string{".py", ".hex", ".go"}, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("%s is a program's name, and a script would replace it; try play.txt", path)
	}
	if save, _ := saves.Path(programs[0].About().Save); userfile.Same(save, path) {
		return fmt.Errorf("%s is the game's save, and a script would replace it; try play.txt", path)
	}
	return outfile.Check(path)
}

// writeRecord writes a script under the command that replays it.
func writeRecord(path, programs, flags, script string) error {
	replay := "bitcade run " + programs + " --script " + shellWord(path) + flags
	if err := outfile.Write(path, outfile.Bytes([]byte("# "+replay+"\n"+script))); err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	say("Replay with: " + replay)
	return nil
}

// shellWord quotes a path if it needs it, which also keeps it on one line.
func shellWord(path string) string {
	if strings.ContainsFunc(path, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'&;()<>|`, r) }) {
		return fmt.Sprintf("%q", path)
	}
	return path
}
