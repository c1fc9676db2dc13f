package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignalled turns being told to stop, or losing the terminal, into an orderly end.
func untilSignalled() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}
