package translator

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"bitcade/internal/translator/py"
)

// constant keeps the names and the arithmetic of a constant expression where
// Python works it out the same, and otherwise gives its value.
func (e *emitter) constant(x ast.Expr) py.Expr {
	value, t := e.constantOf(x), e.typeOf(x)
	if e.split {
		return e.literal(value, t)
	}
	if object := e.objectOf(x); e.names.nameOf[object] != "" && is[*ast.Ident](x) {
		return e.constantName(object, x)
	}
	switch x := x.(type) {
	case *ast.BasicLit:
		return e.spelling(x)
	case *ast.BinaryExpr:
		if !isImage(t) && e.isExact(x.X) && e.isExact(x.Y) && e.plainOperator(x) != "" {
			return py.Infix(e.constant(x.X), e.plainOperator(x), e.constant(x.Y))
		}
	case *ast.UnaryExpr:
		if x.Op == token.SUB && e.isExact(x.X) {
			return py.Prefix("-", e.constant(x.X))
		}
	case *ast.CallExpr:
		if e.builtIn(x) == "len" && e.variableOf(x.Args[0]) != nil && isArray(e.typeOf(x.Args[0])) {
			return py.Call("len", e.expression(x.Args[0]))
		}
	}
	return e.literal(value, t)
}

// isExact reports whether a constant has no fraction or image in it that Python would treat differently.
func (g *game) isExact(x ast.Expr) bool {
	t := g.typeOf(x)
	return g.constantOf(x) != nil && (isInt(t) || isBool(t) || isString(t) && !isImage(t))
}

func (e *emitter) constantName(object types.Object, use ast.Expr) py.Expr {
	if e.isImageObject(e.typeOf(use)) != e.isImageObject(object.Type()) {
		if text, _ := e.constantString(use); len(text) == 1 {
			return e.image(text)
		}
		e.usedConstants[object] = true
		return py.Call("Image", py.Name(e.names.nameOf[object]))
	}
	e.usedConstants[object] = true
	return py.Name(e.names.nameOf[object])
}

// spelling keeps hexadecimal, binary and letters as they were written.
func (e *emitter) spelling(x *ast.BasicLit) py.Expr {
	text := strings.ReplaceAll(x.Value, "_", "")
	n, isWhole := e.constantInt(x)
	switch {
	case x.Kind == token.INT && (strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b")):
		return py.Numeral(text)
	case x.Kind == token.CHAR && isWhole:
		return py.Call("ord", py.Str(string(rune(n))))
	}
	return e.literal(e.constantOf(x), e.typeOf(x))
}

func (e *emitter) literal(value constant.Value, t types.Type) py.Expr {
	switch {
	case e.isImageObject(t):
		return e.image(constant.StringVal(value))
	case value.Kind() == constant.String:
		return py.Str(constant.StringVal(value))
	case value.Kind() != constant.Bool:
		return py.Numeral(constant.ToInt(value).ExactString())
	case constant.BoolVal(value):
		return py.True
	}
	return py.False
}

// constants writes the package's constants that the Python uses, grouped as in the Go.
func (e *emitter) constants() {
	e.body = body{}
	for _, file := range e.files {
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.CONST {
				e.blankLine()
				e.constantGroup(group, func(constant types.Object) bool { return e.usedConstants[constant] })
			}
		}
	}
}

func (e *emitter) constantGroup(group *ast.GenDecl, isWanted func(types.Object) bool) {
	for _, spec := range group.Specs {
		for _, name := range spec.(*ast.ValueSpec).Names {
			if constant, ok := e.info.Defs[name].(*types.Const); ok && isWanted(constant) {
				e.origin = name.Pos()
				if e.function == nil {
					e.enter(spec)
				}
				if doc := spec.(*ast.ValueSpec).Doc; doc != nil {
					e.keepGap(group.Pos(), doc.Pos())
				}
				e.commentsAbove(spec)
				e.write(py.Assign(py.Name(e.names.nameOf[constant]), e.literal(constant.Val(), constant.Type())))
				e.commentBeside(spec.End())
			}
		}
	}
}
