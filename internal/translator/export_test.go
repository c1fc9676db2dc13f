package translator

import (
	"bitcade/internal/translator/emit"
	"bitcade/internal/translator/pack"
)

// Split gives the form in modules even of a game that is small enough for one file.
// Functions that need more stack than depth become generators.
func Split(files []File, depth int) Python {
	facts, _ := analyse(files, "Play")
	return pack.As(facts, emit.Style{Split: true, Generators: pack.GeneratorsOver(facts, depth)})
}
