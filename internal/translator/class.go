package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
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
	required   set[string]
	isList     bool // its values are lists of their fields, and Python has no such class
}

func (c *class) claim(wanted string) string {
	name := unique(wanted, func(name string) bool { return reservedEverywhere[name] || name == copyMethod || name == setMethod },
		func(name string) bool { return c.taken[name] })
	c.taken[name] = true
	return name
}

func (c *class) field(of code, name string) code {
	if c.isList {
		return atom("%s[%d]", of.at(primary), slices.IndexFunc(c.fields, func(field *types.Var) bool { return field.Name() == name }))
	}
	return of.dot(c.attributes[name])
}

func (c *class) attribute(of string, field *types.Var) code {
	return c.field(atom("%s", of), field.Name())
}

// eachField makes something of each field of a value.
func (c *class) eachField(of code, f func(field code, t types.Type) code) []code {
	return mapped(c.fields, func(field *types.Var) code { return f(c.field(of, field.Name()), field.Type()) })
}

// canBeList reports whether a list would compare as the struct does, and need never be a key.
func (g *game) canBeList(t types.Type) bool {
	byIdentity := hasPart(t, isPointer)
	for e := range each[ast.Expr](g) {
		whole := g.typeOf(e)
		if keys := as[*types.Map](whole); keys != nil {
			whole = keys.Key()
		} else if !byIdentity || !g.looksInside(g.parent[e]) {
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

// listLayouts is a key to the structs that have become lists.
func (e *emitter) listLayouts() (lines []line) {
	for _, c := range e.classes {
		if c.isList && !e.terse {
			names := mapped(c.fields, func(field *types.Var) string { return c.attributes[field.Name()] })
			lines = append(lines, plainLine("# %s: [%s]", c.name, strings.Join(names, ", ")))
		}
	}
	return lines
}

func (e *emitter) nameClasses() {
	for spec := range each[*ast.TypeSpec](e.game) {
		if t := e.typeOf(spec.Name); isStruct(t) && !spec.Assign.IsValid() {
			e.addClass(t, capitalised(spec.Name.Name)).spec = spec
		}
	}
	for unnamed := range each[*ast.StructType](e.game) {
		spec, isNamed := e.parent[unnamed].(*ast.TypeSpec)
		if t := e.typeOf(unnamed); (!isNamed || spec.Assign.IsValid()) && e.classOf(t) == nil {
			e.addClass(t, "Record")
		}
	}
}

func (e *emitter) addClass(t types.Type, name string) *class {
	c := &class{t: t, name: claim(e.globals, name), attributes: map[string]string{}, taken: set[string]{}, required: set[string]{}}
	for _, field := range fieldsOf(t) {
		if field.Name() != "_" {
			c.fields = append(c.fields, field)
			c.attributes[field.Name()] = c.claim(snakeCase(field.Name()))
		}
	}
	c.isList = e.split && e.canBeList(t)
	e.classes = append(e.classes, c)
	return c
}

func (e *emitter) classOf(t types.Type) *class {
	for _, c := range e.classes {
		if types.Identical(c.t, dereferenced(t)) {
			return c
		}
	}
	return nil
}

// isInClass reports whether a method stays one. Python has none on numbers and
// lists, and none on None, where Go can call one on a nil pointer.
func (e *emitter) isInClass(f *function) bool {
	receiver := f.signature.Recv()
	if receiver == nil || e.split || !isStruct(dereferenced(receiver.Type())) {
		return false
	}
	return !slices.ContainsFunc(e.uses[types.Universe.Lookup("nil")], func(use *ast.Ident) bool {
		t := e.destinationOf(use, 0).t
		return t != nil && types.Identical(t, receiver.Type())
	})
}

// require asks for a method in the classes of a value and of all that is inside it.
func (e *emitter) require(t types.Type, method string) {
	for part := range partsOf(t) {
		if !isStruct(part) {
			continue
		}
		required := e.classOf(part).required
		switch {
		case method == hashMethod:
			required[hashMethod], required[equalMethod] = true, true
		case method == equalMethod, method == copyMethod && e.isMutable(part):
			required[method] = true
		case method == setMethod:
			required[setMethod] = required[setMethod] || part == t || e.isPinned(part)
			required[copyMethod] = required[copyMethod] || part != t && e.isMutable(part) && !e.isPinned(part)
		}
	}
}

// classUnits writes the classes that the other units need.
func (e *emitter) classUnits(others []unit) []unit {
	methods := map[*class][]line{}
	for _, c := range e.classes {
		methods[c] = e.aside(func() {
			for _, method := range c.methods {
				e.write("")
				e.declaredFunction(method)
			}
		})
	}
	return needed(others, mapped(e.classes, func(c *class) unit {
		return unit{c.name, e.aside(func() { e.class(c, methods[c]) })}
	}))
}

func (e *emitter) class(c *class, methods []line) {
	e.enter(e.entry.node)
	if c.spec != nil {
		e.enter(c.spec)
		e.commentsAbove(c.spec)
	}
	e.write("class %s:", c.name)
	lines := append(e.aside(func() { e.addedMethods(c) }), methods...)
	if len(c.fields) > 0 {
		lines = append(e.aside(func() { e.constructor(c) }), lines...)
	} else if len(lines) > 0 {
		lines = lines[1:]
	}
	e.indented(func() { e.place(lines) })
}

// constructor gives every field its zero value by default. A list or an object has to be made anew each time.
func (e *emitter) constructor(c *class) {
	isObject := func(t types.Type) bool { return isAggregate(t) || isSlice(t) || e.isImageObject(t) }
	e.write("def __init__(self, %s):", commas(mapped(c.fields, func(field *types.Var) code {
		if isObject(field.Type()) {
			return atom("%s=None", c.attributes[field.Name()])
		}
		return atom("%s=%s", c.attributes[field.Name()], e.zero(field.Type()))
	})))
	e.indented(func() {
		for _, field := range c.fields {
			value, source := atom("%s", c.attributes[field.Name()]), e.fieldSource(c, field)
			if isObject(field.Type()) {
				value = infix(value, "or", e.zero(field.Type()))
			}
			e.commentsAbove(source)
			e.write("%s = %s", c.attribute("self", field), value)
			if source != nil {
				e.commentBeside(source.End())
			}
		}
	})
}

func (e *emitter) fieldSource(c *class, field *types.Var) ast.Node {
	if c.spec != nil {
		for source := range all[*ast.Field](c.spec) {
			if source.Pos() <= field.Pos() && field.Pos() < source.End() {
				return source
			}
		}
	}
	return nil
}

func (e *emitter) addedMethods(c *class) {
	each := func(f func(own code, field *types.Var) code) []code {
		return mapped(c.fields, func(field *types.Var) code { return f(c.attribute("self", field), field) })
	}
	e.addMethod(c, copyMethod, "self", func() {
		e.write("return %s", call(c.name, c.eachField(atom("self"), e.copyOf)...))
	})
	e.addMethod(c, setMethod, "self, other", func() {
		e.setFields(c, atom("self"), atom("other"))
	})
	e.addMethod(c, equalMethod, "self, other", func() {
		e.write("return %s", joined(atom("True"), "and", each(func(own code, field *types.Var) code {
			return infix(own, e.equalityOperator(field.Type(), token.EQL), c.attribute("other", field))
		})))
	})
	e.addMethod(c, hashMethod, "self", func() {
		e.write("return hash(%s)", tuple(each(func(own code, _ *types.Var) code { return own })))
	})
}

func (e *emitter) addMethod(c *class, name, parameters string, body func()) {
	if c.required[name] {
		defer e.release(len(e.temporaries))
		e.write("\ndef %s(%s):", name, parameters)
		e.indented(body)
	}
}
