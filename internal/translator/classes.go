package translator

import (
	"go/ast"
	"go/types"
	"slices"

	"bitcade/internal/translator/py"
)

// The methods that a class is given if the game needs them.
const (
	copyMethod  = "copy"
	setMethod   = "set"
	equalMethod = "__eq__"
	hashMethod  = "__hash__"
)

// A class is the Python for a struct type.
type class struct {
	t          types.Type
	name       string
	spec       *ast.TypeSpec // nil for a struct with no name
	fields     []*types.Var
	attributes map[string]string // by the name of the field
	taken      set[string]
	methods    []*function
	isList     bool // its values are lists of their fields, and Python has no such class
}

func (c *class) claim(wanted string) string {
	name := unique(wanted, func(name string) bool { return reservedEverywhere[name] || name == copyMethod || name == setMethod },
		func(name string) bool { return c.taken[name] })
	c.taken[name] = true
	return name
}

func (c *class) field(of py.Expr, name string) py.Expr {
	if c.isList {
		return of.Index(py.Int(slices.IndexFunc(c.fields, func(field *types.Var) bool { return field.Name() == name })))
	}
	return of.Dot(c.attributes[name])
}

// canBeList reports whether a list would compare as the struct does, and need never be a key.
func (n *names) canBeList(t types.Type) bool {
	byIdentity := hasPart(t, isPointer)
	for e := range each[ast.Expr](n.game) {
		whole := n.typeOf(e)
		if keys := as[*types.Map](whole); keys != nil {
			whole = keys.Key()
		} else if !byIdentity || !n.looksInside(n.parent[e]) {
			continue
		} else if isSlice(whole) {
			whole = elementType(whole)
		}
		if hasPart(whole, func(part types.Type) bool { return types.Identical(part, t) }) {
			return false
		}
	}
	return true
}

func (n *names) nameClasses() {
	for spec := range each[*ast.TypeSpec](n.game) {
		if t := n.typeOf(spec.Name); isStruct(t) && !spec.Assign.IsValid() {
			n.addClass(t, capitalised(spec.Name.Name)).spec = spec
		}
	}
	for unnamed := range each[*ast.StructType](n.game) {
		spec, isNamed := n.parent[unnamed].(*ast.TypeSpec)
		if t := n.typeOf(unnamed); (!isNamed || spec.Assign.IsValid()) && n.classOf(t) == nil {
			n.addClass(t, "Record")
		}
	}
}

func (n *names) addClass(t types.Type, name string) *class {
	c := &class{t: t, name: claim(n.globals, name), attributes: map[string]string{}, taken: set[string]{}}
	for _, field := range fieldsOf(t) {
		if field.Name() != "_" {
			c.fields = append(c.fields, field)
			c.attributes[field.Name()] = c.claim(snakeCase(field.Name()))
		}
	}
	c.isList = n.split && n.canBeList(t)
	n.classes = append(n.classes, c)
	return c
}

func (n *names) classOf(t types.Type) *class {
	for _, c := range n.classes {
		if types.Identical(c.t, dereferenced(t)) {
			return c
		}
	}
	return nil
}

// isInClass reports whether a method stays one. Python has none on numbers and
// lists, and none on None, where Go can call one on a nil pointer.
func (n *names) isInClass(f *function) bool {
	receiver := f.signature.Recv()
	if receiver == nil || n.split || !isStruct(dereferenced(receiver.Type())) {
		return false
	}
	return !slices.ContainsFunc(n.uses[types.Universe.Lookup("nil")], func(use *ast.Ident) bool {
		t := n.destinationOf(use, 0).t
		return t != nil && types.Identical(t, receiver.Type())
	})
}

// eachField makes something of each field of a value.
func (c *class) eachField(of py.Expr, f func(field py.Expr, t types.Type) py.Expr) []py.Expr {
	return mapped(c.fields, func(field *types.Var) py.Expr { return f(c.field(of, field.Name()), field.Type()) })
}
