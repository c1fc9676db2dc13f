// Package bitcade has no API. It is here because only the module's root can embed
// the source that `bitcade new` copies beside a game.
package bitcade

import (
	"embed"

	"bitcade/internal/program/kit"
)

//go:embed LICENSE gametest/*.go microbit/*.go sim/*.go
//go:embed internal/support/font internal/support/hal internal/support/hardware internal/support/picture
//go:embed internal/support/plaintext internal/support/radio internal/support/suggest
var source embed.FS

func init() { kit.Source = source }
