package check

import (
	"slices"

	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
)

// namesIn lists the members that a meaning is known to have.
func (p *program) namesIn(owner meaning) (names []string) {
	switch {
	case owner.kind != nil:
		for _, e := range owner.kind.Members {
			if e.In&p.release != 0 {
				names = append(names, e.Name)
			}
		}
	case owner.home != nil && owner.def == nil:
		names = owner.home.globalNames()
	case owner.isClass():
		names = owner.home.definedIn(owner.def)
		for _, s := range owner.home.Scopes {
			for _, n := range s.Nodes {
				if s.Parent == owner.def && n.Op == syntax.SetAttribute && n.Last().IsName("self") {
					names = append(names, n.Text)
				}
			}
		}
	}
	return names
}

func (m *module) definedIn(s *syntax.Scope) (names []string) {
	for _, v := range s.Variables {
		if v.IsSet && v.Name != "" {
			names = append(names, v.Name)
		}
	}
	return names
}

func (m *module) globalNames() (names []string) {
	names = m.definedIn(m.Scopes[0])
	for _, s := range m.Scopes[1:] {
		for _, v := range s.Variables {
			if v.IsSet && v.Storage == syntax.Declared {
				names = append(names, v.Name)
			}
		}
	}
	for _, from := range m.starred() {
		if from.home != nil {
			names = append(names, from.home.definedIn(from.home.Scopes[0])...)
		} else {
			names = append(names, m.namesIn(from.meaning)...)
		}
	}
	return names
}

// visibleNames lists what can be read in a scope, the nearest first. A name may come twice.
func (m *module) visibleNames(from *syntax.Scope) (names []string) {
	for s := from; s.Parent != nil; s = s.Parent {
		if s == from || s.Node.Op != syntax.Class {
			names = append(names, m.definedIn(s)...)
		}
	}
	return slices.Concat(names, m.globalNames(), m.namesIn(meaning{kind: api.Named("builtins")}))
}
