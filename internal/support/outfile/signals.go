//go:build !js

package outfile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

const exitInterrupted = 130 // as a shell reports Ctrl-C

// TidyOnSignals makes being told to stop, or losing the terminal, discard every unfinished
// batch and exit. It is for a program that does not handle those signals itself.
func TidyOnSignals() { unfinished.watch = sync.OnceFunc(watchSignals) }

func watchSignals() {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error of the write, and skips no tidying
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		<-signals
		unfinished.Lock() // for good, so that nothing more is made
		for _, b := range unfinished.batches {
			b.undoAll()
		}
		os.Exit(exitInterrupted)
	}()
}
