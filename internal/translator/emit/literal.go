package emit

import (
	"go/ast"
	"go/constant"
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

func (e *emitter) zero(t types.Type) py.Expr {
	e.Src.Spend(nodeSteps)
	switch {
	case e.Text.IsImageObject(t):
		return e.image("")
	case kind.IsInt(t):
		return py.Int(0)
	case kind.IsFloat(t):
		return py.Numeral("0.0")
	case e.Cells.IsWindow(t):
		return e.support("Slice")
	case kind.IsBool(t):
		return py.False
	case kind.IsString(t) || kind.IsBuilder(t):
		return py.Str("")
	case kind.IsSlice(t):
		return py.List()
	case kind.IsArray(t):
		return e.zeros(py.Int(kind.As[*types.Array](t).Len()), kind.ElementType(t))
	case kind.IsStruct(t) && e.names.ClassOf(t).IsList:
		return e.fieldList(e.names.ClassOf(t), nil)
	case kind.IsStruct(t):
		return py.Call(e.names.ClassOf(t).Name)
	}
	return py.None
}

func (e *emitter) zeros(count py.Expr, element types.Type) py.Expr {
	if e.Effects.IsMutable(element) || e.Src.CarriesSlices(element) {
		return py.Comprehension(e.zero(element), py.Name("_"), py.Call("range", count))
	}
	return py.Infix(py.List(e.zero(element)), "*", count)
}

func (e *emitter) composite(x *ast.CompositeLit) py.Expr {
	t, entries := kind.Dereferenced(e.Src.TypeOf(x)), e.Src.EntriesOf(x)
	switch {
	case kind.IsMap(t):
		return py.Dict(e.laidOut(x, entries, func(item tree.Entry) py.Expr {
			return py.Pair(e.key(item.Key, t), e.owned(item.Value))
		}))
	case kind.IsBox(t):
		return e.box(entries[0].Value, entries[1].Value)
	case kind.IsStruct(t):
		return e.structLiteral(x, t, entries)
	case len(entries) == 0 && kind.IsArray(t):
		return e.zero(t)
	}
	return e.asSlice(e.listLiteral(x, t, entries), t)
}

// box gives an interface that is not nil: the name of a type, and a value of it.
func (e *emitter) box(tag, value ast.Expr) py.Expr {
	if kind.IsErased(e.Src.TypeOf(value)) {
		return py.Tuple([]py.Expr{e.expression(tag)})
	}
	return py.Tuple([]py.Expr{e.expression(tag), e.owned(value)})
}

func (e *emitter) structLiteral(x *ast.CompositeLit, t types.Type, entries []tree.Entry) py.Expr {
	class := e.names.ClassOf(t)
	if class.IsList {
		return e.fieldList(class, entries)
	}
	entries = slices.DeleteFunc(entries, func(item tree.Entry) bool { return kind.IsErased(item.Field.Type()) || item.Field.Name() == "_" })
	return py.Call(class.Name, e.laidOut(x, entries, func(item tree.Entry) py.Expr {
		if item.Key == nil {
			return e.owned(item.Value)
		}
		return py.Keyword(class.Attributes[item.Field.Name()], e.owned(item.Value))
	}))
}

func (e *emitter) fieldList(c *names.Class, entries []tree.Entry) py.Expr {
	return py.List(collect.Map(c.Fields, func(field *types.Var) py.Expr {
		e.Src.Spend(len(entries) / 8)
		if i := slices.IndexFunc(entries, func(item tree.Entry) bool { return item.Field.Name() == field.Name() }); i >= 0 {
			return e.owned(entries[i].Value)
		}
		return e.zero(field.Type())
	})...)
}

func (e *emitter) listLiteral(x *ast.CompositeLit, t types.Type, entries []tree.Entry) py.Expr {
	length := 0
	for _, item := range entries {
		length = max(length, item.Index+1)
	}
	e.Src.Spend(length)
	dense := make([]tree.Entry, length)
	for _, item := range entries {
		dense[item.Index] = item
	}
	list := py.List(e.laidOut(x, dense, func(item tree.Entry) py.Expr {
		if item.Value == nil {
			return e.zero(kind.ElementType(t))
		}
		return e.owned(item.Value)
	}))
	if array := kind.As[*types.Array](t); array != nil && int(array.Len()) > length {
		return py.Infix(list, "+", e.zeros(py.Int(int(array.Len())-length), kind.ElementType(t)))
	}
	return list
}

// laidOut keeps the line breaks of a literal that has them, and the comments at their ends.
func (e *emitter) laidOut(x *ast.CompositeLit, entries []tree.Entry, translate func(tree.Entry) py.Expr) py.Expr {
	if len(entries) == 0 || e.Src.LineAt(x.Elts[0].Pos()) == e.Src.LineAt(x.Lbrace) {
		return py.Commas(collect.Map(entries, translate)...)
	}
	var lines []py.Line
	var items []py.Expr
	previous := token.NoPos
	for _, item := range entries {
		if item.Node != nil && previous != token.NoPos && e.Src.LineAt(item.Node.Pos()) != e.Src.LineAt(previous) {
			lines, items = append(lines, py.Line{Items: items, Comments: e.takeBeside(previous)}), nil
		}
		if items = append(items, translate(item)); item.Node != nil {
			previous = item.Node.End()
		}
	}
	return py.Lines(append(lines, py.Line{Items: items, Comments: e.takeBeside(previous)}))
}

// constant keeps the names and the arithmetic of a constant expression where
// Python works it out the same, and otherwise gives its value.
func (e *emitter) constant(x ast.Expr) py.Expr {
	value, t := e.Src.ConstantOf(x), e.Src.TypeOf(x)
	if e.Split {
		return e.literal(value, t)
	}
	if object := e.Src.ObjectOf(x); collect.At(e.names.Of, object) != "" && tree.Is[*ast.Ident](x) {
		return e.asFloat(e.constantName(object, x), object, x)
	}
	if kind.IsFloat(t) {
		return e.literal(value, t)
	}
	switch x := x.(type) {
	case *ast.BasicLit:
		return e.spelling(x)
	case *ast.BinaryExpr:
		if !kind.IsImage(t) && e.isExact(x.X) && e.isExact(x.Y) && e.plainOperator(x) != "" {
			return py.Infix(e.constant(x.X), e.plainOperator(x), e.constant(x.Y))
		}
	case *ast.UnaryExpr:
		if x.Op == token.SUB && e.isExact(x.X) {
			return py.Prefix("-", e.constant(x.X))
		}
	case *ast.CallExpr:
		if e.Src.BuiltIn(x) == "len" && e.Src.VariableOf(x.Args[0]) != nil && kind.IsArray(e.Src.TypeOf(x.Args[0])) {
			return py.Call("len", e.expression(x.Args[0]))
		}
	}
	return e.literal(value, t)
}

// isExact reports whether a constant has no fraction or image in it that Python would treat differently.
func (e *emitter) isExact(x ast.Expr) bool {
	t := e.Src.TypeOf(x)
	return e.Src.ConstantOf(x) != nil && (kind.IsInt(t) || kind.IsBool(t) || kind.IsString(t) && !kind.IsImage(t))
}

func (e *emitter) constantName(object types.Object, use ast.Expr) py.Expr {
	if e.Text.IsImageObject(e.Src.TypeOf(use)) != e.Text.IsImageObject(object.Type()) {
		if text, _ := e.Src.ConstantString(use); len(text) == 1 {
			return e.image(text)
		}
		e.usedConstants[object] = true
		return py.Call("Image", py.Name(e.names.Of[object]))
	}
	e.usedConstants[object] = true
	return py.Name(e.names.Of[object])
}

// spelling keeps hexadecimal, binary and letters as they were written.
func (e *emitter) spelling(x *ast.BasicLit) py.Expr {
	text := strings.ReplaceAll(x.Value, "_", "")
	n, isWhole := e.Src.ConstantInt(x)
	switch {
	case x.Kind == token.INT && (strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b")):
		return py.Numeral(text)
	case x.Kind == token.CHAR && isWhole:
		return py.Call("ord", py.Str(string(rune(n))))
	}
	return e.literal(e.Src.ConstantOf(x), e.Src.TypeOf(x))
}

func (e *emitter) literal(value constant.Value, t types.Type) py.Expr {
	switch {
	case e.Text.IsImageObject(t):
		return e.image(constant.StringVal(value))
	case value.Kind() == constant.String:
		e.Src.Spend(len(constant.StringVal(value)))
		return py.Str(constant.StringVal(value))
	case isFloatConstant(value, t):
		return floatLiteral(value)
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
	for _, file := range e.Src.Files {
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
			if constant, ok := e.Src.Info.Defs[name].(*types.Const); ok && isWanted(constant) {
				e.origin = name.Pos()
				if e.function == nil {
					e.enter(spec)
				}
				if doc := spec.(*ast.ValueSpec).Doc; doc != nil {
					e.keepGap(group.Pos(), doc.Pos())
				}
				e.withComments(spec, func() {
					e.write(quiet(py.Assign(py.Name(e.names.Of[constant]), e.literal(constant.Val(), constant.Type()))))
				})
			}
		}
	}
}

// image prefers MicroPython's own name for a picture, which takes no heap.
func (e *emitter) image(rows string) py.Expr {
	scope := e.Src.Microbit.Scope()
	e.Src.Spend(scope.Len() + len(rows))
	for _, name := range scope.Names() {
		if builtIn, ok := scope.Lookup(name).(*types.Const); ok && constant.StringVal(builtIn.Val()) == rows {
			return py.Name("Image").Dot(names.UpperCase(name))
		}
	}
	switch len(rows) {
	case 0:
		return py.Call("Image")
	case 1:
		rows += ":" // MicroPython takes one character for a letter of its font
	}
	return py.Call("Image", py.Str(rows))
}

func (e *emitter) shown(image ast.Expr) py.Expr {
	if rows, ok := e.Src.ConstantString(image); ok && e.Text.ImagesAreText {
		return e.image(rows)
	}
	if e.Src.ConstantOf(image) == nil && (e.Text.ImagesAreText || e.Src.IsConversion(image)) {
		return py.Call("Image", py.Infix(e.expression(image), "+", py.Str(":"))) // one character alone would be a letter
	}
	return e.expression(image)
}
