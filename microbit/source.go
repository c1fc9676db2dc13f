package microbit

import (
	"embed"

	"bitcade/internal/support/hal"
)

//go:embed board.go display.go image.go images.go input.go pin.go radio.go saved.go senses.go sound.go
var source embed.FS

func init() { hal.MicrobitSource = source }
