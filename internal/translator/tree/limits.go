package tree

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"

	"bitcade/internal/translator/collect"
)

// Limits on a translation, which a small file could otherwise keep busy for ever. Work is counted
// and not timed, so that a game gets the same answer on every computer. docs/translator.md states them.
const (
	maxSteps  = 8_000_000 // 60 KB of ordinary games, without their comments, take about 6,500,000
	maxErrors = 200
	MaxSource = 64 << 10 // bytes

	stepsBetweenChecks = 1 << 12 // for cancellation
)

// New gives a package to fill in, and its report.
// They end the goroutine that uses them when it goes past a limit, or ctx is cancelled.
func New(ctx context.Context) (*Package, *Report) {
	p := &Package{Fset: token.NewFileSet(), Texts: map[*token.File]*Text{}, Outlived: collect.Set[Key]{}}
	p.meter = meter{ctx: ctx, report: &Report{src: p}}
	p.Forget()
	return p, p.report
}

// Forget empties a package and its report, to be read again. The work that was done still counts.
func (p *Package) Forget() {
	p.Files, p.Library, p.Comments, p.report.errors = nil, nil, nil, nil
	p.Lines, p.StandsFor, p.parts = map[string][]string{}, map[string]string{}, map[types.Type]collect.Set[types.Type]{}
}

// A meter counts the work of all the passes. Each look at the tree is a step,
// and a pass adds those of its own loops that do not look.
type meter struct {
	ctx          context.Context
	report       *Report
	steps, check int
	at           ast.Node // that was looked at last
}

// Spend counts steps of work.
func (m *meter) Spend(steps int) {
	if m.steps += steps; m.steps < m.check {
		return
	}
	if m.check = m.steps + stepsBetweenChecks; m.ctx.Err() != nil {
		runtime.Goexit()
	}
	if m.steps > maxSteps {
		m.Stop(m.at, "the game is too intricate to translate: the work ran out here",
			"Make this function shorter and less deeply nested, and its structs and literals smaller.")
	}
}

// Scan counts a walk over all that lies under a node.
func (m *meter) Scan(n ast.Node) {
	m.Look(n)
	m.Spend(int(n.End()-n.Pos()) / 2)
}

// Look counts one step, and makes n the place where work is being done.
func (m *meter) Look(n ast.Node) {
	if n != nil {
		m.at = n
	}
	m.Spend(1)
}

// Stop refuses a game that is past a limit, and ends the translation.
func (m *meter) Stop(at ast.Node, problem, advice string) {
	m.report.Stop(m.report.src.Written(at.Pos()), problem, advice)
}
