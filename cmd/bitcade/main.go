// Bitcade plays, tests and builds games for the BBC micro:bit's 5×5 display.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/alecthomas/kong"

	"bitcade/internal/plaintext"
)

// version is set for a release with -ldflags "-X main.version=…".
var version = "0.1.0"

const description = `Three games for the BBC micro:bit's 5×5 display, and a workbench for your own.

PROGRAM is asteroids, clicker, bug, a .py, .hex or .go file, or a folder with a main.py or a Go game.

Examples:

	bitcade                     choose a game from the menu
	bitcade play asteroids
	bitcade run bug --do 'press a; wait 1s'`

// Exit statuses.
const (
	exitFailed   = 1 // an expectation failed, or the program raised or panicked
	exitUnusable = 2 // bad usage or an unusable input
)

// A failure is an error of the user's program, as opposed to one in how bitcade was called.
type failure struct{ error }

// A command is a struct of flags with a Run method, and a Help method for its examples.
type command struct {
	order      int // in the help
	name, help string
	flags      any
	tags       []string
}

var commands []command

func register(order int, name, help string, flags any, tags ...string) {
	commands = append(commands, command{order, name, help, flags, tags})
}

func main() {
	if err := execute(os.Args[1:]); err != nil {
		say("bitcade: " + err.Error())
		if errors.As(err, &failure{}) {
			os.Exit(exitFailed)
		}
		os.Exit(exitUnusable)
	}
}

func execute(args []string) error {
	var root struct {
		Version kong.VersionFlag `help:"Show the version."`
	}
	options := []kong.Option{
		kong.Name("bitcade"),
		kong.Description(description),
		kong.Vars{"version": versionLine()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	}
	slices.SortFunc(commands, func(a, b command) int { return cmp.Compare(a.order, b.order) })
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags, c.tags...))
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	chosen, err := kong.Must(&root, options...).Parse(args)
	if err != nil {
		return usageError(err)
	}
	return chosen.Run()
}

func versionLine() string {
	line := "bitcade " + version
	if build, ok := debug.ReadBuildInfo(); ok {
		line += " (" + build.GoVersion + ")"
	}
	return line
}

// say tells the user something that is not a result. It may hold the user's own text.
func say(line string) {
	fmt.Fprintln(os.Stderr, plaintext.Printable(line))
}
