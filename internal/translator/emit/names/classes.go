package names

import (
	"go/ast"
	"go/types"
	"slices"

	"bitcade/internal/support/plaintext"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree/kind"
)

// The methods that a class is given if the game needs them.
const (
	CopyMethod  = "copy"
	SetMethod   = "set"
	EqualMethod = "__eq__"
	HashMethod  = "__hash__"
)

// A Class is the Python for a struct type.
type Class struct {
	t          types.Type
	Name       string
	Spec       *ast.TypeSpec // nil for a struct with no name
	Fields     []*types.Var
	Attributes map[string]string // by the name of the field
	places     map[string]int    // likewise, in a list
	taken      collect.Set[string]
	Methods    []*reach.Function
	IsList     bool // its values are lists of their fields, and Python has no such class
	IsBox      bool // and those have only a tag, and the one field that this names
}

func (c *Class) claim(wanted string) string {
	return claimUnless(c.taken, wanted, func(name string) bool { return reservedEverywhere[name] || name == CopyMethod || name == SetMethod })
}

func (c *Class) Field(of py.Expr, name string) py.Expr {
	if c.IsBox {
		return of.Index(py.Int(min(c.places[name], 1)))
	}
	if c.IsList {
		return of.Index(py.Int(c.places[name]))
	}
	return of.Dot(c.Attributes[name])
}

// canBeList reports whether a list would compare as the struct does, and need never be a key.
func (n *Table) canBeList(t types.Type) bool {
	byIdentity := n.src.HasPart(t, kind.IsPointer)
	for e := range reach.Each[ast.Expr](n.game) {
		isMap := kind.IsMap(n.src.TypeOf(e))
		if !isMap && !byIdentity {
			continue
		}
		if whole := n.src.ComparedIn(e); whole != nil && n.src.HasPart(whole, func(part types.Type) bool {
			return n.src.Identical(part, t) || isMap && n.src.Identical(kind.Dereferenced(part), t)
		}) {
			return false
		}
	}
	return true
}

func (n *Table) nameClasses() {
	for spec := range reach.Each[*ast.TypeSpec](n.game) {
		if t := n.src.TypeOf(spec.Name); kind.IsStruct(t) && !spec.Assign.IsValid() {
			n.addClass(t, plaintext.Capitalised(inASCII(spec.Name.Name))).Spec = spec
		}
	}
	for unnamed := range reach.Each[*ast.StructType](n.game) {
		spec, isNamed := n.src.Parent[unnamed].(*ast.TypeSpec)
		if t := n.src.TypeOf(unnamed); (!isNamed || spec.Assign.IsValid()) && n.ClassOf(t) == nil {
			n.addClass(t, "Record")
		}
	}
}

func (n *Table) addClass(t types.Type, name string) *Class {
	c := &Class{t: t, Name: claim(n.globals, name), Attributes: map[string]string{}, places: map[string]int{}, taken: collect.Set[string]{}}
	for _, field := range kind.FieldsOf(t) {
		if field.Name() != "_" {
			c.places[field.Name()], c.Fields = len(c.Fields), append(c.Fields, field)
			c.Attributes[field.Name()] = c.claim(SnakeCase(field.Name()))
		}
	}
	c.IsBox = kind.IsBox(t)
	c.IsList = c.IsBox || n.split && n.canBeList(t)
	n.Classes = append(n.Classes, c)
	return c
}

func (n *Table) ClassOf(t types.Type) *Class {
	for _, c := range n.Classes {
		if n.src.Identical(c.t, kind.Dereferenced(t)) {
			return c
		}
	}
	return nil
}

// IsInClass reports whether a method stays one. Python has none on numbers and
// lists, and none on None, where Go can call one on a nil pointer.
func (n *Table) IsInClass(f *reach.Function) bool {
	receiver := f.Signature.Recv()
	if receiver == nil || n.split || !kind.IsStruct(kind.Dereferenced(receiver.Type())) {
		return false
	}
	return !slices.ContainsFunc(n.game.Uses[types.Universe.Lookup("nil")], func(use *ast.Ident) bool {
		t := n.cells.DestinationOf(use, 0).T
		return t != nil && n.src.Identical(t, receiver.Type())
	})
}

// EachField makes something of each field of a value.
func (c *Class) EachField(of py.Expr, f func(field py.Expr, t types.Type) py.Expr) []py.Expr {
	return collect.Map(c.Fields, func(field *types.Var) py.Expr { return f(c.Field(of, field.Name()), field.Type()) })
}
