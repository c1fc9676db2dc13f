// Package translator turns a game written in Go into MicroPython.
//
// The Python does what the Go does, or the game is refused with the place and a
// way forward. docs/go-subset.md has the subset and the limits that remain.
//
// Each pass is a package, which takes the results of those before it and gives its own:
//
//	check/parse      the Go as a typed tree (package tree), and what the Go compiler would report
//	check/lower      generics, interfaces, defer, iterators, pointers and the library as plainer Go, which is parsed again
//	check/reach      what Play needs, and who calls whom
//	check/subset     refusals of the constructs and types that have no Python
//	analyse/cell     the places where values are kept
//	analyse/effects  what code reads and changes, and where its order could show
//	analyse/live     for how long a value is held
//	analyse/sharing  who holds each slice and pointer, and which slices a list cannot stand for
//	analyse/bounds   bounds on each number, which spare the Python needless checks
//	analyse/text     where bytes against characters, or an image's text, could show
//	emit             a tree of Python (package py), under the names that emit/names chooses
//	pack             that as one file, or packed into a V1's heap and stack
//	symbols          the Go behind each line and name of the Python, for errors and the debugger
//
// A struct becomes an object and an array a list, copied where Go copies them
// unless no one could tell. A pointer is the object itself.
package translator

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strconv"

	"bitcade/internal/support/userfile"
	"bitcade/internal/translator/analyse/bounds"
	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/analyse/effects"
	"bitcade/internal/translator/analyse/live"
	"bitcade/internal/translator/analyse/sharing"
	"bitcade/internal/translator/analyse/text"
	"bitcade/internal/translator/check/lower"
	"bitcade/internal/translator/check/parse"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/check/subset"
	"bitcade/internal/translator/emit"
	"bitcade/internal/translator/pack"
	"bitcade/internal/translator/tree"
)

type (
	// A File is a file of Go or of Python.
	File = userfile.File

	// Python is the files of a program, and the Go behind each line.
	Python = pack.Python

	// Errors is all that is wrong with a game, in the order of its source.
	Errors = tree.Errors
)

// A Translation is a game in MicroPython, in two forms that do the same.
type Translation struct {
	// OneFile is a main.py to read, or to paste into an editor.
	OneFile Python

	// Modules is main.py and what it imports, each small enough for a V1 to compile.
	Modules Python
}

// Translate turns the Go files of one package into a program that calls the
// function named entry, or Play if that is "". It ignores tests, and the files that Go leaves out.
// Mistakes in the source come back as [Errors], and so does a game that is past the translator's limits.
// If ctx is cancelled, it returns ctx's error at once.
func Translate(ctx context.Context, files []File, entry string) (*Translation, error) {
	src, report := tree.New(ctx)
	var translation *Translation
	var fault error
	ended := make(chan struct{})
	go func() { // which a limit may end at any point
		defer close(ended)
		// A fault of ours must not take down the terminal or the page that someone is editing in.
		defer func() {
			if cause := recover(); cause != nil {
				fault = fmt.Errorf("bitcade's translator has a fault, which this game shows up: %v\n%s", cause, debug.Stack())
			}
		}()
		if facts, ok := analyse(files, cmp.Or(entry, "Play"), src, report); ok {
			oneFile := pack.As(facts, emit.Style{})
			translation = &Translation{OneFile: oneFile, Modules: pack.ForV1(facts, oneFile)}
		}
	}()
	select {
	case <-ctx.Done():
	case <-ended:
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case fault != nil:
		return nil, fault
	case translation == nil:
		return nil, report.Errors()
	}
	return translation, nil
}

// analyse runs every pass before the writing of the Python, as far as the source allows.
func analyse(files []File, entry string, src *tree.Package, report *tree.Report) (facts emit.Facts, ok bool) {
	if facts, ok = analyseOnce(files, entry, src, report); len(src.Outlived) == 0 {
		return facts, ok
	}
	src.Forget()
	return analyseOnce(files, entry, src, report)
}

func analyseOnce(files []File, entry string, src *tree.Package, report *tree.Report) (facts emit.Facts, ok bool) {
	isGo := false
	var refusals []lower.Refusal
	leftOver, ok := parse.Files(files, src, report, func(reload func([]*tree.Text)) {
		isGo, refusals = true, lower.Game(entry, src, reload)
	})
	if !ok {
		return facts, false
	}
	refused := len(report.Errors())
	game := reach.From(entry, src, report)
	isGo = isGo && len(report.Errors()) == refused
	faulty := subset.Check(src, game, report)
	if !isGo || !lower.Report(src, game, refusals, leftOver, report) {
		return facts, false
	}
	game = game.Without(faulty)
	cells := cell.NewMap(src, game)
	var changes *effects.Analysis
	var holders *sharing.Analysis
	for windows := -1; windows < cells.WindowCount(); { // an append to a window may change more than one to a list
		windows, changes = cells.WindowCount(), effects.Analyse(src, game, cells)
		holders = sharing.Analyse(src, game, cells, changes, live.NewGraph(src, game, changes), report)
	}
	numbers := bounds.Analyse(src, game, cells, changes)
	changes.CheckOrder(report)
	subset.CheckStructFlows(src, game, cells, report)
	subset.CheckPointerKeys(src, game, report)
	strings := text.Analyse(src, game, numbers, report)
	facts = emit.Facts{Src: src, Game: game, Cells: cells, Effects: changes, Sharing: holders, Bounds: numbers, Text: strings}
	return facts, report.Errors() == nil
}

// IsLeftOut reports whether the go command passes over a file, as it does _old.go and one marked //go:build ignore.
func IsLeftOut(file File) bool { return parse.IsLeftOut(file) }

// SavedFile is the file in which a board keeps a saved number, as emit/support.py names it.
// The suffix keeps it from being taken for a module.
func SavedFile(name string, value int) File {
	return File{Name: name + ".txt", Data: []byte(strconv.Itoa(value))}
}
