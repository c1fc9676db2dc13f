package translator_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var mutations = flag.Int("mutations", 600, "seeded changes to the samples to translate")

func wantTranslatedOrRefused(t *testing.T, source string) {
	wantBounded(t, sample{source: source}.files())
}

func FuzzTranslate(f *testing.F) {
	for _, s := range append(samples(f, "prints"), samples(f, "refused")...) {
		f.Add(s.source)
	}
	f.Fuzz(wantTranslatedOrRefused)
}

// TestChangedSamplesNeverPanic swaps words, which gets past the parser far more often than a fuzzer's bytes do.
func TestChangedSamplesNeverPanic(t *testing.T) {
	all := slices.Concat(samples(t, "prints"), samples(t, "prints"), samples(t, "refused"))
	word := regexp.MustCompile(`"[^"]*"|\w+`)
	oddities := strings.Fields(`_ nil b b.Display b.ButtonA *b &b iota any error float64 1.5 1i 'x' "é" 1<<70 struct{} struct{}{} func(){} func() []int(nil)
		[]int{} [0]int{} map[int]int{} new(int) len Play fmt.Sprint() microbit.Heart microbit.Image microbit.Board strings.Builder uintptr any(1).(int) <-make(chan(int))`)
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for range *mutations {
		source := all[g.IntN(len(all))].source
		places := word.FindAllStringIndex(source, -1)[4:]
		at, other := places[g.IntN(len(places))], places[g.IntN(len(places))]
		wantTranslatedOrRefused(t, source[:at[0]]+g.oneOf(source[other[0]:other[1]], g.oneOf(oddities...))+source[at[1]:])
	}
}
