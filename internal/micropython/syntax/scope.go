package syntax

// A Scope is a module, a function, a lambda, a comprehension or the body of a class.
type Scope struct {
	Name           string // as a traceback has it: "<module>", "<lambda>", "<listcomp>", "<genexpr>" and so on
	Line, LastLine int
	Node           *Node
	Parent         *Scope
	Variables      []*Variable // every name in it, in the order in which the compiler meets them
	Nodes          []*Node     // likewise, each before its kids, and without code such as that under `if False`

	byName map[string]*Variable
}

// A Storage says where a variable is kept.
type Storage uint8

// The kinds of storage.
const (
	ByName   Storage = iota // in the module, the class or the built-ins
	Declared                // in the module, by `global`
	Local                   // in a slot
	Cell                    // in a cell, since an inner scope uses it
	Free                    // in an outer scope's cell
)

// A Variable is a name in a scope.
type Variable struct {
	Name        string // empty for what a comprehension runs over
	Storage     Storage
	IsParameter bool
	IsSet       bool // the scope gives it a value, or it is a parameter
}

// ScopesAt gives the scopes of that name that take in a line, each before those inside it.
// There are several only for the likes of two lambdas on one line.
func (f *File) ScopesAt(name string, line int) (found []*Scope) {
	for _, s := range f.Scopes {
		if s.Name == name && s.Line <= line && line <= s.LastLine {
			found = append(found, s)
		}
	}
	return found
}

// Slots gives the variable in each of a call's slots, as scope_compute_things in py/compile.c
// numbers them: the free ones, the parameters, the other locals, and the other cells.
func (s *Scope) Slots() (slots []*Variable) {
	if s.Parent == nil {
		return nil
	}
	for _, outer := range s.Parent.Variables {
		if v := s.byName[outer.Name]; v != nil && v.Storage == Free && outer.Storage >= Cell {
			slots = append(slots, v)
		}
	}
	for _, v := range s.Variables {
		if v.IsParameter || v.Storage == Local && s.Node.Op != Class {
			slots = append(slots, v)
		}
	}
	for _, v := range s.Variables {
		if v.Storage == Cell && !v.IsParameter {
			slots = append(slots, v)
		}
	}
	return slots
}

// Variable gives the variable of that name, or nil if the scope does not mention it.
func (s *Scope) Variable(name string) *Variable { return s.byName[name] }

func (s *Scope) isFunction() bool { return s.Node.Op == Function || s.Node.Op == Comprehension }

func (s *Scope) variable(name string) (v *Variable, isNew bool) {
	if v = s.byName[name]; v != nil {
		return v, false
	}
	v = &Variable{Name: name}
	s.byName[name], s.Variables = v, append(s.Variables, v)
	return v, true
}

// closeOver makes a variable free, if the nearest scope around it that has the name keeps it in a slot.
func (s *Scope) closeOver(v *Variable) {
	owner := s.Parent
	for owner != nil && owner.byName[v.Name] == nil {
		owner = owner.Parent
	}
	if owner == nil || owner.byName[v.Name].Storage < Local {
		return
	}
	for between := s; between != owner; between = between.Parent {
		passed, _ := between.variable(v.Name)
		passed.Storage = Free
	}
	if outer := owner.byName[v.Name]; outer.Storage == Local {
		outer.Storage = Cell
	}
}
