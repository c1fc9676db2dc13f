package main

import "bitcade/internal/tui"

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
