//go:build !windows

package main

import "os"

// obeyEscapes has nothing to do: only Windows has to be asked.
func obeyEscapes(*os.File) bool { return true }
