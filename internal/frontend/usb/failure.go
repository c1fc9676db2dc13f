package usb

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Failure is a board's own report, from FAIL.TXT, that it did not take the program.
type Failure struct{ report string }

// explanations are keyed by words from DAPLink's messages (its error.c), old and new. The first match wins.
var explanations = []struct {
	words []string
	plain string
}{
	{[]string{"maintenance"}, "The board cannot take a program in this mode. Plug it in again without holding its reset button."},
	{[]string{"not compatible"}, "The program is for the other version of the micro:bit. Use a universal hex, or build it again for this board."},
	{[]string{"timed out", "timeout"}, "The copy stalled, or the board found nothing in the file for itself. Try again, with another cable or USB port if it recurs."},
	{[]string{"out of order", "consecutive"}, "The computer sent the file's pieces in the wrong order. Unplug the board, plug it in and try again."},
	{[]string{"checksum", "file size", "during the transfer"}, "The file was damaged on its way to the board. Try again, with another cable or USB port if it recurs."},
	{[]string{"unlock"}, "The board could not unlock its processor for programming. Plug it in again and retry."},
	{[]string{"lock target", "security"}, "The program would have locked the board's processor, so it was stopped."},
	{[]string{"format is unknown", "load address", "starting address", "too large"}, "The file is not a program that this board can hold."},
	{[]string{"target mcu", "flash algorithm", "flash data", "flash program", "swd"}, "The board could not program its processor. Take off whatever is attached to it, plug it in again and retry."},
}

func (f *Failure) Error() string {
	const longestQuoted = 200
	firstLine, _, _ := strings.Cut(strings.TrimSpace(f.report), "\n") // all that old versions write
	message := cmp.Or(fields(f.report)["error"], firstLine)
	plain := "Unplug the board, plug it in and try again."
	for _, e := range explanations {
		if slices.ContainsFunc(e.words, func(word string) bool { return strings.Contains(strings.ToLower(message), word) }) {
			plain = e.plain
			break
		}
	}
	return fmt.Sprintf("the board did not take the program: its FAIL.TXT says %.*q\n%s", longestQuoted, message, plain)
}
