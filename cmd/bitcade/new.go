package main

import (
	_ "embed"
	"fmt"
	"go/token"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	_ "bitcade" // for kit.Source
	"bitcade/internal/program/catalogue"
	"bitcade/internal/program/kit"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

// The starter game is an ordinary package, so that it is compiled and linted with the rest.
//
//go:embed starter/game.go
var starterGame string

//go:embed starter/game_test.go
var starterTest string

//go:embed starter/test.txt
var starterScript string

type newCommand struct {
	Name string `arg:"" placeholder:"NAME" help:"The name of the game, and of its new folder."`
}

func (c *newCommand) Run() error {
	if err := checkGameName(c.Name); err != nil {
		return err
	}
	if entries, err := os.ReadDir(c.Name); len(entries) > 0 || err != nil && exists(c.Name) {
		return fmt.Errorf("%s is already here, and has been left as it is; choose another name", c.Name)
	}
	files := []userfile.File{
		{Name: c.Name + ".go", Data: []byte(strings.ReplaceAll(starterGame, "starter", packageName(c.Name)))},
		{Name: "test.txt", Data: []byte(strings.ReplaceAll(starterScript, "starter", c.Name))},
		{Name: c.Name + "_test.go", Data: []byte(strings.ReplaceAll(starterTest, "starter", packageName(c.Name)))},
	}
	if kit.IsNeededIn(c.Name) {
		module, err := kit.Files(packageName(c.Name))
		if err != nil {
			return err
		}
		files = append(files, module...)
	}
	paths, err := outfile.WriteAll(c.Name, files)
	if err != nil {
		return err
	}
	game, script := paths[0], paths[1]
	result("%s\n%s", game, script)
	say(fmt.Sprintf(`
Play it, and edit %[2]s while it runs:
    bitcade play %[1]s
Test it, on an emulated board or with Go:
    bitcade run %[1]s --script %[3]s
    go test -C %[1]s
Put it on a micro:bit:
    bitcade flash %[1]s`, c.Name, game, script))
	return nil
}

var gameName = regexp.MustCompile(`^\pL[\pL\p{Nd}_-]*$`)

func checkGameName(name string) error {
	const longest = 40
	_, isBuiltIn := catalogue.Find(strings.ToLower(name))
	switch {
	case !gameName.MatchString(name) || utf8.RuneCountInString(name) > longest:
		return fmt.Errorf("%q cannot name a game: use up to %d letters, digits, - and _, starting with a letter", name, longest)
	case isBuiltIn:
		return fmt.Errorf("%s is a built-in game; try my-%s", name, name)
	case strings.HasSuffix(strings.ToLower(name), "_test"), userfile.SafeName(name) != name: // a test to Go, or a device to Windows
		return fmt.Errorf("%s has a special meaning as a file's name; try %s-game", name, name)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func packageName(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, "-", ""))
	if !token.IsIdentifier(name) || name == "main" || name == "init" {
		return "game"
	}
	return name
}
