package main

import "bitcade/internal/emulator/model"

// Arguments and flags that several commands embed, so that they agree.

type programArg struct {
	Program string `arg:"" help:"asteroids, clicker-deep, bug, a .py, .hex or .go file, or a folder."`
}

type boardFlag struct {
	Board model.Board `placeholder:"v1|v2" help:"The board to emulate. Without it a built-in game runs natively, and a file on the board it is for."`
}
