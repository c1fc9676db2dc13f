// Bitcade plays, tests and builds games for the BBC micro:bit's 5×5 display.
package main

import (
	"cmp"
	"embed"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"bitcade/internal/support/outfile"
)

// version is set for a release with -ldflags "-X main.version=…".
var version = "0.1.0"

//go:embed help
var helpFiles embed.FS

// Each command is a struct of flags with a Run method. Its explanation and examples are in help/.
// One that comes to an orderly end by itself when it is told to stop is marked ownsignals.
type commands struct {
	Version kong.VersionFlag `help:"Show the version."`

	Menu       menuCommand       `cmd:"" ownsignals:"" default:"1" hidden:"" help:"Choose a game from a menu."`
	Play       playCommand       `cmd:"" ownsignals:"" help:"Play a program in the terminal."`
	Run        runCommand        `cmd:"" help:"Run a program headless, as fast as it can, and print what it does."`
	Serve      serveCommand      `cmd:"" ownsignals:"" help:"Play, edit and debug in a browser."`
	New        newCommand        `cmd:"" help:"Start a game of your own, in Go."`
	Check      checkCommand      `cmd:"" help:"Find likely mistakes in a program, without running it."`
	Build      buildCommand      `cmd:"" help:"Make a hex for a real board, or MicroPython source."`
	Flash      flashCommand      `cmd:"" help:"Put a program on a plugged-in micro:bit."`
	Extract    extractCommand    `cmd:"" help:"Get the source code back out of a hex."`
	Firmware   firmwareCommand   `cmd:"" help:"List the MicroPython firmware at hand, or add some."`
	Assignment assignmentCommand `cmd:"" help:"Write and test an assignment, or list the ready-made ones."`
	Grade      gradeCommand      `cmd:"" help:"Mark a class's submissions by playing them."`
	Pack       packCommand       `cmd:"" help:"Check your work on an assignment, and write the files to hand in."`
	Balance    balanceCommand    `cmd:"" help:"Show how a clicker paces for several kinds of player."`
}

func main() {
	if err := execute(os.Args[1:]); err != nil {
		say("bitcade: " + errorMessage(err))
		if isFailure(err) {
			os.Exit(exitFailed)
		}
		os.Exit(exitUnusable)
	}
}

func newParser() *kong.Kong {
	parser := kong.Must(&commands{},
		kong.Name("bitcade"),
		kong.Description(helpText("bitcade")),
		kong.Vars{"version": versionLine()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	)
	parser.Model.HelpFlag.Help = "Show this help."
	addHelp(parser.Model.Node, "")
	return parser
}

func addHelp(parent *kong.Node, prefix string) {
	for _, command := range parent.Children {
		command.Detail = helpText(prefix + command.Name)
		addHelp(command, prefix+command.Name+"-")
	}
}

func helpText(name string) string {
	text, _ := helpFiles.ReadFile("help/" + name + ".txt") // the hidden menu has none
	return strings.TrimSpace(string(text))
}

func execute(args []string) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	chosen, err := newParser().Parse(args)
	if err != nil {
		return usageError(err)
	}
	if !chosen.Selected().Tag.Has("ownsignals") {
		outfile.TidyOnSignals()
	}
	return cmp.Or(chosen.Run(), flushResults())
}

func versionLine() string {
	line := "bitcade " + version
	if build, ok := debug.ReadBuildInfo(); ok {
		line += " (" + build.GoVersion + ")"
	}
	return line
}
