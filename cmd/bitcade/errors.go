package main

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"bitcade/sim"
)

// Exit statuses.
const (
	exitFailed   = 1 // an expectation failed, or the program raised or panicked
	exitUnusable = 2 // bad usage or an unusable input
)

// A failure is an error of the user's program, as opposed to one in how bitcade was called.
type failure struct{ error }

func isFailure(err error) bool { return errors.As(err, &failure{}) }

// explained gives a program's error with the values on its line, and its hint, below it.
func explained(event sim.Event) error {
	parts := []string{onBoard(event, event.Text), event.Exception.Values(), event.Hint}
	return errors.New(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
}

// plainCauses are in order. On Windows a missing folder is ENOTDIR as well as ErrNotExist.
var plainCauses = []struct {
	cause error
	words string
}{
	{fs.ErrNotExist, "no such file or folder"},
	{syscall.EISDIR, "this is a folder, not a file"},
	{syscall.ENOTDIR, "this is not a folder"},
}

// A systemError is a syscall.Errno, of whichever system.
type systemError interface {
	error
	Is(error) bool
	Temporary() bool
}

// errorMessage words trouble with a file alike for every command, and leaves out the system call.
func errorMessage(err error) string {
	message := err.Error()
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		message = strings.Replace(message, e.Op+" "+e.Path+":", e.Path+":", 1)
	}
	errno, isErrno := errors.AsType[systemError](err)
	for _, plain := range plainCauses {
		if isErrno && errors.Is(errno, plain.cause) {
			return strings.Replace(message, errno.Error(), plain.words, 1)
		}
	}
	return message
}
