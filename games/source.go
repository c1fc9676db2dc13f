// Package games holds the source of the built-in games, from which bitcade
// translates them for a board. The games themselves are the packages below it.
package games

import "embed"

// Source has a folder of Go files for each game.
//
//go:embed */*.go
var Source embed.FS
