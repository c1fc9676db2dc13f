// Package judge marks a Catch the Bug program by playing it on real firmware.
package judge

import (
	"context"

	"bitcade/internal/program"
)

// Judge plays a program and marks it. With no board in the options it plays on
// a V1, and on a V2 if the program needs one. Its work is bounded in board
// time, so that a report is repeatable; if ctx ends first, what is still open
// is Unknown. It may be called from several goroutines at once.
func Judge(_ context.Context, _ *program.Program, _ program.Options) Report {
	return Unplayed(Unknown, "This build cannot play programs.")
}
