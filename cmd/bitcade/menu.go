package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"bitcade/internal/tui"
)

type menuCommand struct{}

func (*menuCommand) Run() error {
	if !onTerminal() {
		return execute([]string{"--help"})
	}
	ctx, stop := untilSignalled()
	defer stop()
	warnings, err := tui.Menu(ctx)
	sayAll(warnings)
	return err
}

func onTerminal() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb"
}

// untilSignalled turns being told to stop, or losing the terminal, into an orderly end.
func untilSignalled() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}

func sayAll(lines []string) {
	for _, line := range lines {
		say(line)
	}
}
