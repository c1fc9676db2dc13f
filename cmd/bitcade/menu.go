package main

import "bitcade/internal/frontend/terminal"

type menuCommand struct{}

func (*menuCommand) Run() error {
	if !onTerminal() {
		return execute([]string{"--help"})
	}
	ctx, stop := untilSignalled()
	defer stop()
	warnings, err := terminal.Menu(ctx)
	sayAll(warnings)
	return err
}
