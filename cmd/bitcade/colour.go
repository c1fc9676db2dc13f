package main

import (
	"io"
	"os"

	"github.com/charmbracelet/colorprofile"
)

func colouredMessages() io.Writer { return coloured(os.Stderr, os.Stderr, obeyEscapes(os.Stderr)) }

func colouredResults() io.Writer { return coloured(results, os.Stdout, obeyEscapes(os.Stdout)) }

// coloured drops the colours that a terminal lacks, and all of them anywhere else.
func coloured(w io.Writer, destination *os.File, obeysEscapes bool) io.Writer {
	profile := colorprofile.NoTTY
	if obeysEscapes {
		profile = colorprofile.Detect(destination, os.Environ())
	}
	return &colorprofile.Writer{Forward: w, Profile: profile}
}
