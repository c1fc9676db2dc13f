package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
)

// A Refusal is something that cannot be lowered. It matters only if that code turns out to be reached.
type Refusal struct {
	at              token.Pos // in the game's own files
	problem, advice string
}

func (l *lowerer) refuse(n ast.Node, problem, advice string) {
	l.refusals = append(l.refusals, Refusal{l.src.WrittenAt(n.Pos()), problem, advice})
}

// Report gives the refusals that are in the code that is reached, and reports whether that is still good Go.
// If it is not, and nothing else explains why, the game has something that lowering got wrong.
func Report(src *tree.Package, game *reach.Game, refusals []Refusal, mistakes []types.Error, report *tree.Report) bool {
	reached := collect.Set[token.Pos]{}
	for _, d := range game.Declarations {
		for pos := d.Pos(); pos < d.End() && refusals != nil; pos++ {
			reached[src.WrittenAt(pos)] = true
		}
	}
	for _, r := range refusals {
		if reached[r.at] {
			report.Add(src.Position(r.at), r.problem, r.advice)
		}
	}
	mistakes = collect.Filter(mistakes, func(mistake types.Error) bool {
		src.Spend(len(game.Declarations))
		return slices.ContainsFunc(game.Declarations, func(d ast.Node) bool { return d.Pos() <= mistake.Pos && mistake.Pos < d.End() })
	})
	if report.Errors() == nil {
		for _, mistake := range mistakes {
			report.Add(src.Written(mistake.Pos), "this cannot be translated as it is written: "+mistake.Msg, "Break it up, with a variable for each value.")
		}
	}
	return len(mistakes) == 0
}
