package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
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

// checkOutputs finds out before the work whether files can be written, and that each is a file
// of its own. The program's files, and any other input, must not be among them. Nil is no file.
func checkOutputs(p *program.Program, input *string, outputs ...*string) error {
	var paths []string
	for _, path := range outputs {
		switch {
		case path == nil:
		case p.Reads(*path):
			return fmt.Errorf("%s is part of the program itself; give the output another name", *path)
		case input != nil && userfile.Same(*input, *path):
			return fmt.Errorf("%s and %s name the same file; give the output another name", *input, *path)
		default:
			paths = append(paths, *path)
		}
	}
	return outfile.Check(paths...)
}

// checkSpares refuses to replace a command's own input, even with --force.
func checkSpares(input string, replaced []string) error {
	for _, path := range replaced {
		if userfile.Same(input, path) {
			return fmt.Errorf("writing %s would replace %s itself, so nothing was written; choose another folder with -o", path, input)
		}
	}
	return nil
}
