package translator

import (
	"context"

	"bitcade/internal/translator/emit"
	"bitcade/internal/translator/pack"
	"bitcade/internal/translator/tree"
)

// Split gives the form in modules even of a game that is small enough for one file.
// Functions that need more stack than depth become generators.
func Split(files []File, depth int) Python {
	src, report := tree.New(context.Background())
	facts, _ := analyse(files, "Play", src, report)
	return pack.As(facts, emit.Style{Split: true, Generators: pack.GeneratorsOver(facts, depth)})
}
