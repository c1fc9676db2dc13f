package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

var self, other = py.Name("self"), py.Name("other")

// listLayouts is a key to the structs that have become lists.
func (e *emitter) listLayouts() {
	for _, c := range e.names.Classes {
		if c.IsList && !c.IsBox && !e.Terse {
			attributes := collect.Map(c.Fields, func(field *types.Var) string { return c.Attributes[field.Name()] })
			e.write(py.Comment("# " + c.Name + ": [" + strings.Join(attributes, ", ") + "]"))
		}
	}
}

// A requirement is a method that a class must be given.
type requirement struct {
	class  *names.Class
	method string
}

// require asks for a method in the classes of a value and of all that is inside it.
func (e *emitter) require(t types.Type, method string) {
	for part := range e.Src.PartsOf(t) {
		if !kind.IsStruct(part) {
			continue
		}
		switch c := e.names.ClassOf(part); {
		case method == names.HashMethod:
			e.required.AddAll(collect.SetOf(requirement{c, names.HashMethod}, requirement{c, names.EqualMethod}))
		case method == names.EqualMethod, method == names.SetMethod && (part == t || e.Sharing.IsPinned(part)):
			e.required[requirement{c, method}] = true
		case e.Effects.IsMutable(part):
			e.required[requirement{c, names.CopyMethod}] = true
		}
	}
}

// classUnits writes the classes that the other units need.
func (e *emitter) classUnits(others []Unit) []Unit {
	methods := map[*names.Class]py.Block{}
	for _, c := range e.names.Classes {
		methods[c] = e.aside(func() {
			for _, method := range c.Methods {
				e.write(&py.Stmt{})
				e.declaredFunction(method)
			}
		})
	}
	return needed(others, collect.Map(e.names.Classes, func(c *names.Class) Unit {
		return Unit{c.Name, e.aside(func() { e.class(c, methods[c]) })}
	}))
}

func (e *emitter) class(c *names.Class, methods py.Block) {
	e.enter(e.Game.Entry.Node)
	if c.Spec != nil {
		e.enter(c.Spec)
		e.commentsAbove(c.Spec)
	}
	e.origin = token.NoPos // all but the game's own methods is support code
	lines := append(e.aside(func() { e.addedMethods(c) }), methods...)
	if len(c.Fields) > 0 {
		lines = append(e.aside(func() { e.constructor(c) }), lines...)
	} else if len(lines) > 0 {
		lines = lines[1:]
	}
	e.open(py.Compound("class", py.Name(c.Name)), token.NoPos, func() { e.place(lines) })
}

// constructor gives every field its zero value by default. A list or an object has to be made anew each time.
func (e *emitter) constructor(c *names.Class) {
	isObject := func(t types.Type) bool {
		return kind.IsAggregate(t) || kind.IsSlice(t) && !e.Cells.IsWindow(t) || e.Text.IsImageObject(t)
	}
	parameters := collect.Map(c.Fields, func(field *types.Var) py.Expr {
		if isObject(field.Type()) {
			return py.Keyword(c.Attributes[field.Name()], py.None)
		}
		return py.Keyword(c.Attributes[field.Name()], e.zero(field.Type()))
	})
	e.open(py.Def("__init__", self, py.Commas(parameters...)), token.NoPos, func() {
		for _, field := range c.Fields {
			value, source := py.Name(c.Attributes[field.Name()]), e.fieldSource(c, field)
			if isObject(field.Type()) {
				value = py.Infix(value, "or", e.zero(field.Type()))
			}
			e.withComments(source, func() { e.write(py.Assign(c.Field(self, field.Name()), value)) })
		}
	})
}

// fieldSource is where a field is declared. For a field that is declared elsewhere, it is an empty place.
func (e *emitter) fieldSource(c *names.Class, field *types.Var) ast.Node {
	if c.Spec != nil {
		e.Src.Scan(c.Spec)
		for source := range tree.All[*ast.Field](c.Spec) {
			if tree.IsDeclaredIn(field, source) {
				return source
			}
		}
	}
	return &ast.BadExpr{}
}

func (e *emitter) addedMethods(c *names.Class) {
	add := func(name string, body func(), parameters ...py.Expr) {
		if e.required[requirement{c, name}] {
			defer e.release(len(e.temporaries))
			e.write(&py.Stmt{})
			e.open(py.Def(name, parameters...), token.NoPos, body)
		}
	}
	add(names.CopyMethod, func() { e.write(py.Simple("return", py.Call(c.Name, c.EachField(self, e.copyOf)...))) }, self)
	add(names.SetMethod, func() { e.setFields(c, self, other) }, self, other)
	add(names.EqualMethod, func() {
		e.write(py.Simple("return", py.Joined(py.True, "and", collect.Map(c.Fields, func(field *types.Var) py.Expr {
			return py.Infix(c.Field(self, field.Name()), e.equalityOperator(field.Type(), token.EQL), c.Field(other, field.Name()))
		}))))
	}, self, other)
	add(names.HashMethod, func() {
		e.write(py.Simple("return", py.Call("hash", py.Tuple(c.EachField(self, func(field py.Expr, _ types.Type) py.Expr { return field })))))
	}, self)
}

// owned gives a value that can be stored: a copy, if x is a struct or an array that lives somewhere already.
func (e *emitter) owned(x ast.Expr) py.Expr {
	if e.Src.IsConversion(x) && kind.IsAggregate(e.Src.TypeOf(x)) {
		return e.owned(x.(*ast.CallExpr).Args[0])
	}
	if tree.Is[*ast.CompositeLit](x) || e.Src.IsOwnCall(x) || e.Sharing.IsLastUse(x) {
		return e.expression(x)
	}
	return e.copyOf(e.expression(x), e.Src.TypeOf(x))
}

func (e *emitter) copyOf(value py.Expr, t types.Type) py.Expr {
	e.Src.Spend(nodeSteps)
	switch {
	case !e.Effects.IsMutable(t):
		return value
	case kind.IsArray(t):
		return e.copyOfList(value, kind.ElementType(t))
	case e.isFlatList(t):
		return value.Whole()
	case e.names.ClassOf(t).IsList:
		return e.once(value, func(value py.Expr) py.Expr { return py.List(e.names.ClassOf(t).EachField(value, e.copyOf)...) })
	}
	e.require(t, names.CopyMethod)
	return value.Method(names.CopyMethod)
}

// isFlatList reports whether a t is a list with nothing in it that needs copying.
func (e *emitter) isFlatList(t types.Type) bool {
	return (kind.IsArray(t) || kind.IsStruct(t) && e.names.ClassOf(t).IsList) && !slices.ContainsFunc(e.Src.ComponentsOf(t), e.Effects.IsMutable)
}

// once lets use mention a value several times, though it is worked out only once.
func (e *emitter) once(value py.Expr, use func(py.Expr) py.Expr) py.Expr {
	if e.Src.Spend(value.Size()); value.IsPlain() {
		return use(value)
	}
	defer e.release(len(e.temporaries))
	name := e.temporary("value")
	return py.Lambda(name, use(name)).Call(value)
}

func (e *emitter) copyOfList(list py.Expr, element types.Type) py.Expr {
	if !e.Effects.IsMutable(element) {
		return list.Whole()
	}
	if e.Split && e.isFlatList(element) {
		return py.Call("list", py.Call("map", py.Name("list"), list)) // unlike a comprehension, this is no deeper a call
	}
	return e.comprehension(list, func(item py.Expr) py.Expr { return e.copyOf(item, element) })
}

func (e *emitter) comprehension(list py.Expr, each func(item py.Expr) py.Expr) py.Expr {
	defer e.release(len(e.temporaries))
	item := e.temporary("item")
	return py.Comprehension(each(item), item, list)
}

// elementsOf gives the elements of a slice, to be stored in another.
func (e *emitter) elementsOf(x ast.Expr) py.Expr {
	t := e.Src.TypeOf(x)
	switch {
	case kind.IsString(t):
		return py.Call("list", toBytes(e.expression(x)))
	case e.Src.IsNil(x):
		return py.List()
	case tree.Is[*ast.CompositeLit](x) || !e.Effects.IsMutable(kind.ElementType(t)):
		return e.listed(x)
	}
	return e.copyOfList(e.listed(x), kind.ElementType(t))
}

// setInPlace gives an object the contents of another, for the sake of those who point to it.
func (e *emitter) setInPlace(target, value py.Expr, t types.Type) {
	switch {
	case kind.IsStruct(t) && !e.names.ClassOf(t).IsList:
		e.require(t, names.SetMethod)
		e.write(py.Do(target.Method(names.SetMethod, value)))
	case kind.IsStruct(t) && slices.ContainsFunc(e.Src.ComponentsOf(t), e.Effects.IsMutable):
		e.setFields(e.names.ClassOf(t), e.keep("whole", target), e.keep("source", value))
	case kind.IsArray(t) && e.Sharing.IsPinned(kind.ElementType(t)):
		to, from := e.temporary("item"), e.temporary("source")
		e.open(py.For(py.Commas(to, from), py.Call("zip", target, value)), token.NoPos, func() { e.setInPlace(to, from, kind.ElementType(t)) })
	case kind.IsArray(t) && e.Effects.IsMutable(kind.ElementType(t)):
		e.write(py.Assign(target.Whole(), e.copyOf(value, t)))
	default:
		e.write(py.Assign(target.Whole(), value))
	}
}

func (e *emitter) setFields(c *names.Class, target, source py.Expr) {
	for _, field := range c.Fields {
		if to, from := c.Field(target, field.Name()), c.Field(source, field.Name()); e.Sharing.IsPinned(field.Type()) {
			e.setInPlace(to, from, field.Type())
		} else {
			e.write(py.Assign(to, e.copyOf(from, field.Type())))
		}
	}
}
