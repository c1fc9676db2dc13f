package check

import (
	"cmp"
	"slices"
	"strings"

	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
)

// deepestSearch bounds a chain of names that each stand for the next.
const deepestSearch = 100

// A meaning is what an expression is sure to stand for. The zero value says nothing.
type meaning struct {
	entry *api.Entry // it is this name of MicroPython's
	kind  *api.Type  // it has the members of this, and no others

	home  *module       // it is this module of the program's, or else something that is defined there:
	def   *syntax.Scope // this function or class
	bound bool          // an instance of the class, or the function as an instance's method
}

func meaningOfEntry(e *api.Entry) meaning {
	if e.Signature != "" && !e.IsClass() {
		return meaning{entry: e}
	}
	return meaning{entry: e, kind: e.Type}
}

func (m meaning) isClass() bool { return m.def != nil && m.def.Node.Op == syntax.Class }

func (m meaning) isModule() bool { return m.kind != nil && api.Modules().Member(m.kind.Name) != nil }

func (m meaning) isFunction() bool {
	return m.def != nil && m.def.Node.Op == syntax.Function || m.entry != nil && m.entry.Signature != "" && m.kind == nil
}

// A finding is the outcome of looking for a name.
type finding struct {
	meaning
	found bool // or it may be there, for all that can be told
	// elsewhere has the releases that do have a name that is not found.
	elsewhere api.Releases
}

var mayBeThere = finding{found: true}

func (p *program) findIn(t *api.Type, name string) finding {
	switch e := t.Member(name); {
	case e == nil:
		return finding{}
	case e.In&p.release == 0:
		return finding{elsewhere: e.In}
	default:
		return finding{meaning: meaningOfEntry(e), found: true}
	}
}

// findModule looks among MicroPython's own first, as an import does.
func (p *program) findModule(name string) finding {
	if strings.Contains(name, ".") || name == "__main__" {
		return mayBeThere
	}
	builtIn := p.findIn(api.Modules(), name)
	if i := slices.IndexFunc(p.modules, func(m *module) bool { return m.name == name }); i >= 0 && !builtIn.found {
		return finding{meaning: meaning{home: p.modules[i]}, found: true}
	}
	return builtIn
}

// findGlobal looks for a name that the module defines or imports.
func (m *module) findGlobal(name string) finding {
	starred, at := m.findStarred(name)
	v := m.defined(name)
	switch {
	case v == nil:
		return starred
	case starred.found && (at > v.stores[0].Offset || v.stores[0].isPlain()):
		return mayBeThere // it is each of two things in turn
	}
	return finding{meaning: m.meaningOfVariable(v), found: true}
}

// defined gives a global that the module itself gives a value, or nil.
func (m *module) defined(name string) *variable {
	if v := m.variables[variableKey{m.Scopes[0], name}]; v != nil && len(v.stores) > 0 {
		return v
	}
	return nil
}

// A star is a module whose names come by `import *`, perhaps through others.
type star struct {
	meaning
	offset int // of the import that brings them
}

// starred gives them with the last import first, as its names prevail.
func (m *module) starred() []star {
	if m.reached != nil {
		return m.reached
	}
	seen := map[meaning]bool{{home: m}: true}
	var follow func(from *module, offset int)
	follow = func(from *module, offset int) {
		for _, n := range slices.Backward(from.stars) {
			if next := (star{m.findModule(n.Last().Text).meaning, cmp.Or(offset, n.Offset)}); !seen[next.meaning] {
				if seen[next.meaning], m.reached = true, append(m.reached, next); next.home != nil {
					follow(next.home, next.offset)
				}
			}
		}
	}
	follow(m, 0)
	return m.reached
}

// findStarred looks for a name that comes by `import *`, and gives the offset of that too.
func (m *module) findStarred(name string) (f finding, offset int) {
	if m.mayHave(name) {
		f = mayBeThere
	}
	for _, from := range m.starred() {
		inner := mayBeThere
		switch {
		case from.kind != nil:
			inner = m.findIn(from.kind, name)
		case from.home == nil:
		case from.home.defined(name) != nil:
			inner.meaning = from.home.meaningOfVariable(from.home.defined(name))
		default:
			inner.found = from.home.mayHave(name)
		}
		if inner.found && name[0] != '_' {
			return inner, from.offset
		}
		f.elsewhere |= inner.elsewhere
	}
	return f, 0
}

// mayHave reports whether the module could get a name in a way that cannot be followed.
func (m *module) mayHave(name string) bool {
	return m.Err != nil || m.mentions["exec"]+m.mentions["globals"]+m.mentions["locals"] > 0 || m.setAttributes[m.name+"."+name]
}

func (m *module) findName(s *syntax.Scope, name string) finding {
	if owner := m.ownerOf(s, name); owner.Parent != nil {
		return finding{meaning: m.meaningOfLocal(owner, name), found: true}
	}
	f := m.findGlobal(name)
	if !f.found && f.elsewhere == 0 {
		return m.findIn(api.Named("builtins"), name)
	}
	return f
}

func (m *module) meaningOfLocal(owner *syntax.Scope, name string) meaning {
	v := m.variable(owner, name)
	switch class := owner.Parent; {
	case owner.Node.Op == syntax.Class:
		return meaning{} // it may also be a global that the class has yet to hide
	case !owner.Variable(name).IsParameter:
		return m.meaningOfVariable(v)
	case name == "self" && owner.Node.Kids[0].Text == name && len(v.stores) == 0 && class.Node.Op == syntax.Class && !m.extended[class.Name]:
		return meaning{home: m, def: class, bound: true}
	}
	return meaning{}
}

// meaningOfVariable gives what all of a variable's values have in common.
func (m *module) meaningOfVariable(v *variable) meaning {
	if v.meaning != nil {
		return *v.meaning
	}
	v.meaning = &meaning{}
	var common *meaning
	for _, store := range v.stores {
		if store.by != nil && store.by.Op == syntax.Update {
			continue
		}
		one := m.meaningOf(store.scope, store.value())
		switch {
		case common == nil:
			common = &one
		case one.kind != nil && one.kind == common.kind && one != *common:
			*common = meaning{kind: one.kind}
		case one != *common:
			return meaning{}
		}
	}
	if common != nil {
		v.meaning = common
	}
	return *v.meaning
}

func (m *module) meaningOf(s *syntax.Scope, n *syntax.Node) meaning {
	m.depth++
	defer func() { m.depth-- }()
	if n == nil || m.depth > deepestSearch {
		return meaning{}
	}
	switch n.Op {
	case syntax.Load:
		return m.findName(s, n.Text).meaning
	case syntax.Attribute:
		return m.findMember(m.meaningOf(s, n.Last()), n.Text).meaning
	case syntax.Module:
		return m.findModule(n.Text).meaning
	case syntax.Function, syntax.Class:
		if def := m.scopes[n]; def != nil {
			return meaning{home: m, def: def}
		}
	case syntax.Call:
		if callee := m.meaningOf(s, n.Kids[0]); callee.isClass() && !callee.bound {
			return meaning{home: callee.home, def: callee.def, bound: true}
		} else if callee.entry != nil && callee.entry.Signature != "" {
			return meaning{kind: callee.entry.Type}
		}
	default:
		if name := kindOfLiteral(n); name != "" {
			return meaning{kind: api.Named(name)}
		}
	}
	return meaning{}
}

func kindOfLiteral(n *syntax.Node) string {
	switch {
	case n.Op == syntax.Tuple:
		return "tuple"
	case n.Op == syntax.Literal && n.Kind == syntax.String:
		if prefix, _ := n.Unquoted(); strings.Contains(prefix, "b") {
			return "bytes"
		}
		return "str"
	case n.Op != syntax.Collection && n.Op != syntax.Comprehension, n.Text == "(":
		return ""
	case n.Text == "[":
		return "list"
	case len(n.Kids) == 0 || n.Last().Op == syntax.Pair:
		return "dict"
	}
	return "set"
}

func (p *program) findMember(owner meaning, name string) finding {
	switch {
	case strings.HasPrefix(name, "__"):
		return mayBeThere
	case owner.kind != nil:
		return p.findIn(owner.kind, name)
	case owner.home == nil || p.setAttributes[name] || p.anyMentions("setattr"):
		return mayBeThere
	case owner.def == nil:
		return owner.home.findGlobal(name)
	case owner.isClass():
		return findInClass(owner, name)
	}
	return mayBeThere
}

func (p *program) anyMentions(word string) bool {
	return slices.ContainsFunc(p.modules, func(m *module) bool { return m.mentions[word] > 0 })
}

func (m *module) base(class *syntax.Scope) meaning {
	if _, sought := m.baseOf[class]; !sought {
		m.baseOf[class] = meaning{}
		m.baseOf[class] = m.meaningOf(class.Parent, bases(class)[0])
	}
	return m.baseOf[class]
}

// findInClass follows one base at a time. What a class with several has, it leaves open.
func findInClass(class meaning, name string) finding {
	for range deepestSearch {
		if v := class.home.variables[variableKey{class.def, name}]; v != nil {
			member := class.home.meaningOfVariable(v)
			if member.def != nil && member.isFunction() {
				member.bound = class.bound
			}
			return finding{meaning: member, found: true}
		}
		above := bases(class.def)
		if len(above) > 1 || class.def.Variable("__getattr__") != nil || class.def.Variable("__new__") != nil {
			break
		}
		if len(above) == 0 || above[0].IsName("object") {
			return finding{}
		}
		base := class.home.base(class.def)
		if !base.isClass() {
			break
		}
		class.home, class.def = base.home, base.def
	}
	return mayBeThere
}
