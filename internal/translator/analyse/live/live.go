// Package live finds for how long a value is held, and what may happen meanwhile.
package live

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/analyse/effects"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
)

// A Site is a simple statement or a condition, with the sites that may run next.
type Site struct {
	Node     ast.Node // nil at the start of a block
	next     []*Site
	previous []*Site
	repeats  *ast.RangeStmt // the loop that takes its next value here
}

// A Graph is the flow of control in each function.
type Graph struct {
	src     *tree.Package
	game    *reach.Game
	effects *effects.Analysis

	sites      []*Site
	siteAt     map[ast.Node]*Site
	liveness   map[*types.Var]collect.Set[*Site]
	allEffects *effects.Set
}

func NewGraph(src *tree.Package, game *reach.Game, changes *effects.Analysis) *Graph {
	g := &Graph{src: src, game: game, effects: changes, siteAt: map[ast.Node]*Site{}, liveness: map[*types.Var]collect.Set[*Site]{}}
	for _, declaration := range g.game.Declarations {
		if tree.Is[*ast.ValueSpec](declaration) {
			g.addSite(declaration, nil)
		}
	}
	for _, f := range g.game.Functions {
		graph := cfg.New(f.Body, func(*ast.CallExpr) bool { return true })
		starts := collect.Map(graph.Blocks, func(*cfg.Block) *Site { return g.addSite(nil, nil) })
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
	return g
}

func (g *Graph) addSite(n ast.Node, previous *Site) *Site {
	s := &Site{Node: n}
	if n != nil {
		g.siteAt[n] = s
	}
	if previous != nil {
		link(previous, s)
	}
	g.sites = append(g.sites, s)
	return s
}

func link(from, to *Site) {
	from.next = append(from.next, to)
	to.previous = append(to.previous, from)
}

func (g *Graph) SiteOf(n ast.Node) *Site {
	for g.siteAt[n] == nil {
		g.src.Spend(1)
		n = g.src.Parent[n]
	}
	return g.siteAt[n]
}

// readsOf lists the sites that use a variable, other than as the target of a plain assignment.
func (g *Graph) readsOf(v *types.Var) []*Site {
	isRead := func(use *ast.Ident) bool { return !slices.Contains(g.src.TargetsOf(g.src.Parent[use]), ast.Expr(use)) }
	return collect.Map(collect.Filter(g.game.Uses[v], isRead), func(use *ast.Ident) *Site { return g.SiteOf(use) })
}

// After is the sites after which the value of a local variable may still be read.
func (g *Graph) After(v *types.Var) collect.Set[*Site] {
	if g.liveness[v] == nil {
		var beforeReads []*Site
		for _, read := range g.readsOf(v) {
			beforeReads = append(beforeReads, read.previous...)
		}
		g.liveness[v] = collect.Reachable(beforeReads, func(s *Site) []*Site {
			if g.Overwrites(s, v) {
				return nil
			}
			return s.previous
		})
	}
	return g.liveness[v]
}

func (g *Graph) Overwrites(s *Site, v *types.Var) bool {
	g.src.Spend(4)
	targets, _ := tree.Sides(s.Node)
	if s.repeats != nil && g.game.Owner[v] != nil && g.src.Declares(s.repeats.Value) {
		targets = []ast.Expr{s.repeats.Value}
	}
	return slices.ContainsFunc(targets, func(target ast.Expr) bool { return g.src.VariableOf(target) == v })
}

// WhileHeld is all that may happen while any of the cells holds on to a value.
func (g *Graph) WhileHeld(holders collect.Set[cell.Cell]) *effects.Set {
	sites := collect.Set[*Site]{}
	for holder := range holders {
		switch {
		case holder.Variable != nil && g.game.IsLocal(holder.Variable):
			for s := range g.After(holder.Variable) {
				if !g.Overwrites(s, holder.Variable) {
					sites[s] = true
				}
			}
			sites.AddAll(collect.SetOf(g.readsOf(holder.Variable)...))
		case holder.Variable != nil && len(g.game.Uses[holder.Variable]) == 0:
		case holder.Result != nil:
			for _, call := range holder.Result.Calls {
				if _, values := tree.Sides(g.src.Parent[call]); len(values) != 1 { // it may do more with the result than store it
					sites[g.SiteOf(call)] = true
				}
			}
		case tree.Is[*ast.RangeStmt](holder.Holder):
			g.addLoopSites(sites, holder.Holder.(*ast.RangeStmt))
		case holder.Holder != nil:
			sites[g.SiteOf(holder.Holder)] = true
		default:
			return g.Everything()
		}
	}
	return g.effectsAt(sites)
}

// addLoopSites adds the part of a loop's body after which the loop may go on.
func (g *Graph) addLoopSites(sites collect.Set[*Site], loop *ast.RangeStmt) {
	g.src.Spend(len(g.sites) / 4)
	head := g.sites[slices.IndexFunc(g.sites, func(s *Site) bool { return s.repeats == loop })]
	for s := range collect.Reachable([]*Site{head}, func(s *Site) []*Site {
		if g.src.Spend(2); s.Node == loop.X {
			return nil
		}
		return s.previous
	}) {
		if g.src.IsInside(s.Node, loop.Body) {
			sites[s] = true
		}
	}
}

func (g *Graph) effectsAt(sites collect.Set[*Site]) *effects.Set {
	var each []*effects.Set
	for s := range sites {
		if g.src.Spend(4); s.Node != nil {
			each = append(each, g.effects.Of(s.Node))
		}
	}
	return g.effects.Union(each)
}

func (g *Graph) Everything() *effects.Set {
	if g.allEffects == nil {
		g.allEffects = g.effectsAt(collect.SetOf(g.sites...))
	}
	return g.allEffects
}

// IsNeededAt reports whether the value of a local variable may still be read, from the site that has a place in it on.
func (g *Graph) IsNeededAt(v *types.Var, pos token.Pos) bool {
	isThere := func(s *Site) bool { return s.Node != nil && s.Node.Pos() <= pos && pos < s.Node.End() }
	g.src.Spend(len(g.After(v)))
	return slices.ContainsFunc(g.readsOf(v), isThere) || g.After(v).Any(func(s *Site) bool { return isThere(s) && !g.Overwrites(s, v) })
}
