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

// onInterrupt tidies up and exits if the user stops the command before stop is called.
// It also makes a closed pipe an error of the write, in place of a signal that would skip the tidying.
func onInterrupt(tidy func()) (stop func()) {
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if _, ok := <-signals; ok {
			tidy()
			os.Exit(exitInterrupted)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
