package main

import (
	"embed"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"bitcade/internal/program"
)

// The starter game is an ordinary package, so that it is compiled and linted with the rest.
//
//go:embed starter/game.go starter/test.txt
var starter embed.FS

type newCommand struct {
	Name string `arg:"" placeholder:"NAME" help:"The name of the game, and of its new folder."`
}

func (*newCommand) Help() string {
	return `Writes NAME/NAME.go, a small working game, and NAME/test.txt, a script that tests it.

Examples:

	bitcade new pong
	bitcade play pong`
}

func (c *newCommand) Run() error {
	if err := checkGameName(c.Name); err != nil {
		return err
	}
	if err := makeEmptyFolder(c.Name); err != nil {
		return err
	}
	game, script := filepath.Join(c.Name, c.Name+".go"), filepath.Join(c.Name, "test.txt")
	if err := errors.Join(writeStarter("game.go", game, packageName(c.Name)), writeStarter("test.txt", script, c.Name)); err != nil {
		return err
	}
	result("%s\n%s", game, script)
	say(fmt.Sprintf(`
Play it, and edit %[2]s while it runs:
    bitcade play %[1]s
Test it:
    bitcade run %[1]s --script %[3]s
Put it on a micro:bit:
    bitcade flash %[1]s`, c.Name, game, script))
	return nil
}

var (
	gameName = regexp.MustCompile(`^\pL[\pL\p{Nd}_-]*$`)

	// Go takes x_test.go for a test, and Windows takes the others for devices.
	specialName = regexp.MustCompile(`(?i)_test$|^(con|prn|aux|nul|com\d|lpt\d)$`)
)

func checkGameName(name string) error {
	const longest = 40
	_, isBuiltIn := program.FindGame(strings.ToLower(name))
	switch {
	case !gameName.MatchString(name) || utf8.RuneCountInString(name) > longest:
		return fmt.Errorf("%q cannot name a game: use up to %d letters, digits, - and _, starting with a letter", name, longest)
	case isBuiltIn:
		return fmt.Errorf("%s is a built-in game; try my-%s", name, name)
	case specialName.MatchString(name):
		return fmt.Errorf("%s has a special meaning as a file's name; try %s-game", name, name)
	}
	return nil
}

func makeEmptyFolder(path string) error {
	err := os.Mkdir(path, 0o777)
	if !errors.Is(err, os.ErrExist) {
		return err
	}
	if entries, err := os.ReadDir(path); err != nil || len(entries) > 0 {
		return fmt.Errorf("%s is already here, and has been left as it is; choose another name", path)
	}
	return nil
}

func packageName(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, "-", ""))
	if !token.IsIdentifier(name) || name == "main" || name == "init" {
		return "game"
	}
	return name
}

// writeStarter writes a file that must not exist yet, with name in place of the word "starter".
func writeStarter(from, to, name string) error {
	text, err := starter.ReadFile("starter/" + from)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(strings.ReplaceAll(string(text), "starter", name))
	return errors.Join(err, file.Close())
}
