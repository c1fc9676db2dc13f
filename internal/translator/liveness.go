package translator

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// A site is a simple statement or a condition, with the sites that may run next.
type site struct {
	node     ast.Node // nil at the start of a block
	next     []*site
	previous []*site
	repeats  *ast.RangeStmt // the loop that takes its next value here
}

// findSites builds the control-flow graph of each function.
func (g *game) findSites() {
	g.siteAt = map[ast.Node]*site{}
	for _, declaration := range g.declarations {
		if is[*ast.ValueSpec](declaration) {
			g.addSite(declaration, nil)
		}
	}
	for _, f := range g.functions {
		graph := cfg.New(f.body, func(*ast.CallExpr) bool { return true })
		starts := mapped(graph.Blocks, func(*cfg.Block) *site { return g.addSite(nil, nil) })
		for i, block := range graph.Blocks {
			last := starts[i]
			if block.Kind == cfg.KindRangeLoop {
				last.repeats = block.Stmt.(*ast.RangeStmt)
			}
			for _, n := range block.Nodes {
				last = g.addSite(n, last)
			}
			for _, next := range block.Succs {
				link(last, starts[next.Index])
			}
		}
	}
}

func (g *game) addSite(n ast.Node, previous *site) *site {
	s := &site{node: n}
	if n != nil {
		g.siteAt[n] = s
	}
	if previous != nil {
		link(previous, s)
	}
	g.sites = append(g.sites, s)
	return s
}

func link(from, to *site) {
	from.next = append(from.next, to)
	to.previous = append(to.previous, from)
}

func (g *game) siteOf(n ast.Node) *site {
	for g.siteAt[n] == nil {
		n = g.parent[n]
	}
	return g.siteAt[n]
}

// isLocal reports whether only the function that declares v can get at it.
func (g *game) isLocal(v *types.Var) bool { return g.owner[v] != nil && !g.captured[v] }

// readsOf lists the uses of a variable, other than as the target of a plain assignment.
func (g *game) readsOf(v *types.Var) []*ast.Ident {
	return slices.DeleteFunc(slices.Clone(g.uses[v]), func(use *ast.Ident) bool {
		return slices.Contains(g.targetsOf(g.parent[use]), ast.Expr(use))
	})
}

// liveAfter is the sites after which the value of a local variable may still be read.
func (g *game) liveAfter(v *types.Var) set[*site] {
	if g.liveness[v] == nil {
		var beforeReads []*site
		for _, use := range g.readsOf(v) {
			beforeReads = append(beforeReads, g.siteOf(use).previous...)
		}
		g.liveness[v] = reachable(beforeReads, func(s *site) []*site {
			if g.overwrites(s, v) {
				return nil
			}
			return s.previous
		})
	}
	return g.liveness[v]
}

func (g *game) overwrites(s *site, v *types.Var) bool {
	targets, _ := sides(s.node)
	if s.repeats != nil && g.owner[v] != nil && g.declares(s.repeats.Value) {
		targets = []ast.Expr{s.repeats.Value}
	}
	return slices.ContainsFunc(targets, func(target ast.Expr) bool { return g.variableOf(target) == v })
}

// whileHeld is all that may happen while any of the cells holds on to a value.
func (g *game) whileHeld(holders set[cell]) *effects {
	sites := set[*site]{}
	for holder := range holders {
		switch {
		case holder.variable != nil && g.isLocal(holder.variable):
			g.addLiveSites(sites, holder.variable)
		case holder.variable != nil && len(g.uses[holder.variable]) == 0:
		case holder.result != nil:
			g.addCallSites(sites, holder.result)
		case is[*ast.RangeStmt](holder.holder):
			g.addLoopSites(sites, holder.holder.(*ast.RangeStmt))
		case holder.holder != nil:
			sites[g.siteOf(holder.holder)] = true
		default:
			return g.everything()
		}
	}
	return g.effectsAt(sites)
}

func (g *game) addLiveSites(sites set[*site], v *types.Var) {
	for s := range g.liveAfter(v) {
		if !g.overwrites(s, v) {
			sites[s] = true
		}
	}
	for _, use := range g.readsOf(v) {
		sites[g.siteOf(use)] = true
	}
}

// addCallSites adds the statements that may do more with a result in hand than store it.
func (g *game) addCallSites(sites set[*site], f *function) {
	for _, call := range f.calls {
		if _, values := sides(g.parent[call]); len(values) != 1 {
			sites[g.siteOf(call)] = true
		}
	}
}

// addLoopSites adds the part of a loop's body after which the loop may go on.
func (g *game) addLoopSites(sites set[*site], loop *ast.RangeStmt) {
	head := g.sites[slices.IndexFunc(g.sites, func(s *site) bool { return s.repeats == loop })]
	for s := range reachable([]*site{head}, func(s *site) []*site {
		if s.node == loop.X {
			return nil
		}
		return s.previous
	}) {
		if g.isInside(s.node, loop.Body) {
			sites[s] = true
		}
	}
}

func (g *game) effectsAt(sites set[*site]) *effects {
	found := newEffects()
	for s := range sites {
		if s.node != nil {
			found.add(g.effectsOf(s.node))
		}
	}
	return found
}

func (g *game) everything() *effects {
	if g.allEffects == nil {
		g.allEffects = g.effectsAt(setOf(g.sites...))
	}
	return g.allEffects
}
