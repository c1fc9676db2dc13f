package check

import (
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
)

// A program is some modules, as one release would see them.
type program struct {
	release api.Releases
	board   model.Board
	modules []*module

	setAttributes map[string]bool // names that are given a value after a dot, both alone and with their owners
	extended      map[string]bool // names of classes that have a subclass
	signatures    map[string]*syntax.Node
	depth         int // of the search for a meaning
}

// A module is a file, with what it does with each name.
type module struct {
	*program
	*syntax.File
	name        string
	newerSyntax *syntax.Error // what keeps a V1 from reading the file, which is then read as a V2 would

	variables map[variableKey]*variable
	scopes    map[*syntax.Node]*syntax.Scope
	parents   map[*syntax.Node]*syntax.Node // of a node that is called or has a dot after it
	stars     []*syntax.Node
	reached   []star // through them, once that is known
	loops     []*syntax.Node
	tries     []*syntax.Node
	returns   map[int]bool              // by line
	baseOf    map[*syntax.Scope]meaning // each class, once that has been sought
	mentions  map[string]int            // of each word
	quoted    map[string]bool           // what its strings hold
}

type variableKey struct {
	owner *syntax.Scope
	name  string
}

type variable struct {
	owner         *syntax.Scope
	loads, stores []use
	meaning       *meaning // once it is known, or being sought
}

// A use is a Load or a Store.
type use struct {
	*syntax.Node
	scope *syntax.Scope
	order int          // among the scope's nodes
	by    *syntax.Node // the Assign or the Update of which it is a whole target, if any
}

func load(files []userfile.File, release api.Releases) *program {
	p := &program{release: release, board: model.V1, setAttributes: map[string]bool{}, extended: map[string]bool{}, signatures: map[string]*syntax.Node{}}
	if release == api.V2 {
		p.board = model.V2
	}
	for _, f := range files {
		if name, isPython := strings.CutSuffix(f.Name, ".py"); isPython {
			m := &module{program: p, File: syntax.Parse(plaintext.Decode(f.Data), p.board), name: name}
			if err := m.Err; err != nil && err.NeedsV2 {
				if m.File = syntax.Parse(m.Source, model.V2); m.Err == nil || m.Err.At.Line > err.At.Line {
					m.newerSyntax = err
				}
			}
			m.index()
			p.modules = append(p.modules, m)
		}
	}
	return p
}

func (m *module) index() {
	m.variables, m.scopes, m.parents = map[variableKey]*variable{}, map[*syntax.Node]*syntax.Scope{}, map[*syntax.Node]*syntax.Node{}
	m.mentions, m.quoted, m.returns, m.baseOf = map[string]int{}, map[string]bool{}, map[int]bool{}, map[*syntax.Scope]meaning{}
	for _, line := range m.Lines {
		for _, t := range line.Tokens {
			switch t.Kind {
			case syntax.Name:
				m.mentions[t.Text]++
			case syntax.String:
				_, text := t.Unquoted()
				m.quoted[text] = true
			default:
			}
		}
	}
	for _, s := range m.Scopes {
		m.scopes[s.Node] = s
		m.indexScope(s)
	}
}

func (m *module) indexScope(s *syntax.Scope) {
	targets := map[*syntax.Node]*syntax.Node{}
	for order, n := range s.Nodes {
		switch n.Op {
		case syntax.Load:
			v := m.variable(s, n.Text)
			v.loads = append(v.loads, use{n, s, order, nil})
		case syntax.Store:
			v := m.variable(s, n.Text)
			v.stores = append(v.stores, use{n, s, order, targets[n]})
		case syntax.Assign, syntax.Update:
			for _, target := range n.Kids[1:] {
				targets[target] = n
			}
		case syntax.SetAttribute:
			m.setAttributes[n.Text], m.setAttributes[dotted(n.Last(), n.Text)], m.parents[n.Last()] = true, true, n
		case syntax.Attribute, syntax.Call:
			m.parents[n.Kids[0]] = n
		case syntax.ImportAll:
			m.stars = append(m.stars, n)
		case syntax.While, syntax.For:
			m.loops = append(m.loops, n)
		case syntax.Statement:
			m.returns[n.Line] = m.returns[n.Line] || n.Text == "return"
		case syntax.Try:
			m.tries = append(m.tries, n)
		default:
		}
	}
	if s.Node.Op == syntax.Class {
		for _, base := range bases(s) {
			m.extended[base.Text] = true
		}
	}
}

func bases(class *syntax.Scope) []*syntax.Node { return class.Node.Kids[:len(class.Node.Kids)-1] }

// variable gives what a name stands for in a scope. One that no function owns is the module's, even if nothing defines it.
func (m *module) variable(s *syntax.Scope, name string) *variable {
	key := variableKey{m.ownerOf(s, name), name}
	if m.variables[key] == nil {
		m.variables[key] = &variable{owner: key.owner}
	}
	return m.variables[key]
}

func (m *module) ownerOf(from *syntax.Scope, name string) *syntax.Scope {
	for s := from; s.Parent != nil; s = s.Parent {
		switch v := s.Variable(name); {
		case v == nil:
		case v.Storage == syntax.Declared:
			return m.Scopes[0]
		case v.Storage == syntax.Local, v.Storage == syntax.Cell, s == from && s.Node.Op == syntax.Class && v.IsSet:
			return s
		}
	}
	return m.Scopes[0]
}

// value gives what a store puts in its variable, or nil if that is not a node of its own.
func (u use) value() *syntax.Node {
	if u.by == nil || u.by.Op == syntax.Update || u.by.Text == "for" || u.by.Text == "as" {
		return nil
	}
	return u.by.Kids[0]
}

// isUpdate reports whether a store needs the variable's old value, as x += 1 and x = x + 1 do.
func (u use) isUpdate() bool {
	if value := u.value(); value != nil && value.Op == syntax.Arithmetic {
		for _, operand := range value.Kids {
			if operand.IsName(u.Text) {
				return true
			}
		}
	}
	return u.by != nil && u.by.Op == syntax.Update
}

// isPlain reports whether a store is of the form x = value.
func (u use) isPlain() bool { return u.by != nil && u.by.Text == "=" }
