package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"bitcade/internal/support/plaintext"
)

// results is standard output. It keeps its first error, which ends up as the command's.
var results = bufio.NewWriter(os.Stdout)

// result prints a line of a command's result. It may hold the user's own text.
func result(format string, args ...any) {
	rawResult([]byte(plaintext.Printable(fmt.Sprintf(format, args...)) + "\n"))
}

func rawResult(data []byte) {
	_, _ = results.Write(data) // flushResults has the error
	_ = results.Flush()
}

func flushResults() error {
	if err := results.Flush(); err != nil {
		return fmt.Errorf("cannot write the output: %w", cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// say tells the user something that is not a result. It may hold the user's own text.
func say(line string) {
	fmt.Fprintln(os.Stderr, plaintext.Printable(line))
}

func sayAll(lines []string) {
	for _, line := range lines {
		say(line)
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// onTerminal reports whether there is a screen and a keyboard to play with.
func onTerminal() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}
