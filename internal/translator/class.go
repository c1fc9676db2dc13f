package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"bitcade/internal/translator/py"
)

var self, other = py.Name("self"), py.Name("other")

// listLayouts is a key to the structs that have become lists.
func (e *emitter) listLayouts() {
	for _, c := range e.names.classes {
		if c.isList && !e.terse {
			attributes := mapped(c.fields, func(field *types.Var) string { return c.attributes[field.Name()] })
			e.write(py.Comment("# " + c.name + ": [" + strings.Join(attributes, ", ") + "]"))
		}
	}
}

// A requirement is a method that a class must be given.
type requirement struct {
	class  *class
	method string
}

// require asks for a method in the classes of a value and of all that is inside it.
func (e *emitter) require(t types.Type, method string) {
	for part := range partsOf(t) {
		if !isStruct(part) {
			continue
		}
		switch c := e.names.classOf(part); {
		case method == hashMethod:
			e.required.addAll(setOf(requirement{c, hashMethod}, requirement{c, equalMethod}))
		case method == equalMethod, method == setMethod && (part == t || e.isPinned(part)):
			e.required[requirement{c, method}] = true
		case e.isMutable(part):
			e.required[requirement{c, copyMethod}] = true
		}
	}
}

// classUnits writes the classes that the other units need.
func (e *emitter) classUnits(others []unit) []unit {
	methods := map[*class]py.Block{}
	for _, c := range e.names.classes {
		methods[c] = e.aside(func() {
			for _, method := range c.methods {
				e.write(&py.Stmt{})
				e.declaredFunction(method)
			}
		})
	}
	return needed(others, mapped(e.names.classes, func(c *class) unit {
		return unit{c.name, e.aside(func() { e.class(c, methods[c]) })}
	}))
}

func (e *emitter) class(c *class, methods py.Block) {
	e.enter(e.entry.node)
	if c.spec != nil {
		e.enter(c.spec)
		e.commentsAbove(c.spec)
	}
	lines := append(e.aside(func() { e.addedMethods(c) }), methods...)
	if len(c.fields) > 0 {
		lines = append(e.aside(func() { e.constructor(c) }), lines...)
	} else if len(lines) > 0 {
		lines = lines[1:]
	}
	e.open(py.Compound("class", py.Name(c.name)), token.NoPos, func() { e.place(lines) })
}

// constructor gives every field its zero value by default. A list or an object has to be made anew each time.
func (e *emitter) constructor(c *class) {
	isObject := func(t types.Type) bool { return isAggregate(t) || isSlice(t) || e.isImageObject(t) }
	parameters := mapped(c.fields, func(field *types.Var) py.Expr {
		if isObject(field.Type()) {
			return py.Keyword(c.attributes[field.Name()], py.None)
		}
		return py.Keyword(c.attributes[field.Name()], e.zero(field.Type()))
	})
	e.open(py.Def("__init__", self, py.Commas(parameters...)), token.NoPos, func() {
		for _, field := range c.fields {
			value, source := py.Name(c.attributes[field.Name()]), e.fieldSource(c, field)
			if isObject(field.Type()) {
				value = py.Infix(value, "or", e.zero(field.Type()))
			}
			e.commentsAbove(source)
			e.write(py.Assign(c.field(self, field.Name()), value))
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
	add := func(name string, body func(), parameters ...py.Expr) {
		if e.required[requirement{c, name}] {
			defer e.release(len(e.temporaries))
			e.write(&py.Stmt{})
			e.open(py.Def(name, parameters...), token.NoPos, body)
		}
	}
	add(copyMethod, func() { e.write(py.Simple("return", py.Call(c.name, c.eachField(self, e.copyOf)...))) }, self)
	add(setMethod, func() { e.setFields(c, self, other) }, self, other)
	add(equalMethod, func() {
		e.write(py.Simple("return", py.Joined(py.True, "and", mapped(c.fields, func(field *types.Var) py.Expr {
			return py.Infix(c.field(self, field.Name()), e.equalityOperator(field.Type(), token.EQL), c.field(other, field.Name()))
		}))))
	}, self, other)
	add(hashMethod, func() {
		e.write(py.Simple("return", py.Call("hash", py.Tuple(c.eachField(self, func(field py.Expr, _ types.Type) py.Expr { return field })))))
	}, self)
}
