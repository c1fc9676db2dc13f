package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// obeyEscapes asks a console to act on escape codes, which the classic one
// otherwise shows as text. It reports false for one that is too old.
func obeyEscapes(file *os.File) bool {
	console := windows.Handle(file.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return true // it is a file or a pipe
	}
	return windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
