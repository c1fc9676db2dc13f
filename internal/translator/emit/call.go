package emit

import (
	"cmp"
	"go/ast"
	"go/types"
	"strings"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

func (e *emitter) call(x *ast.CallExpr) py.Expr {
	name := e.Src.BuiltIn(x)
	switch {
	case e.Src.IsConversion(x):
		return e.conversion(x)
	case name == "":
		return e.resultOf(e.ownCall(x), e.Game.Callees(x)...)
	case tree.IsFormatting(name):
		return e.formatting(x, name)
	case strings.HasPrefix(name, "microbit."):
		return e.boardCall(x, strings.TrimPrefix(name, "microbit."))
	case strings.HasPrefix(name, "math."):
		return e.mathCall(x, strings.TrimPrefix(name, "math."))
	case e.isWindowCall(x, name):
		return e.windowCall(x, name)
	case e.Src.TestOf(x) != nil:
		return e.testingCall(x, name)
	case strings.HasPrefix(name, "slices."):
		return e.slicesCall(x, name)
	case strings.HasPrefix(name, "strings."), strings.HasPrefix(name, "strconv."):
		return e.asSlice(e.stringsCall(x, name), e.Src.TypeOf(x))
	}
	return e.goBuiltIn(x, name)
}

func (e *emitter) ownCall(x *ast.CallExpr) py.Expr {
	receiver := e.Src.ReceiverOf(x)
	if receiver == nil {
		return e.expression(x.Fun).Call(e.arguments(x)...)
	}
	method, self := e.Game.FunctionNamed[e.Src.ObjectOf(x.Fun)], e.expression(receiver)
	if e.names.IsInClass(method) {
		return self.Method(e.names.Of[method.Object], e.arguments(x)...)
	}
	return py.Call(e.names.Of[method.Object], append([]py.Expr{self}, e.arguments(x)...)...)
}

// arguments are not copied: a function that needs its own struct or array makes one.
func (e *emitter) arguments(x *ast.CallExpr) (arguments []py.Expr) {
	if len(x.Args) == 1 && len(e.Src.ResultTypes(x.Args[0])) > 1 {
		return []py.Expr{py.Prefix("*", e.expression(x.Args[0]))}
	}
	signature, fixed := kind.As[*types.Signature](e.Src.TypeOf(x.Fun)), x.Args
	gathers := signature.Variadic() && !x.Ellipsis.IsValid()
	if gathers {
		fixed = fixed[:signature.Params().Len()-1]
	}
	for i, argument := range fixed {
		if !kind.IsErased(signature.Params().At(i).Type()) {
			arguments = append(arguments, e.expression(argument))
		}
	}
	if !gathers {
		return arguments
	}
	rest := signature.Params().At(len(fixed)).Type()
	if len(x.Args) == len(fixed) {
		return append(arguments, e.zero(rest))
	}
	return append(arguments, e.asSlice(e.listOf(x.Args[len(fixed):]), rest))
}

func (e *emitter) listOf(items []ast.Expr) py.Expr { return py.List(collect.Map(items, e.owned)...) }

// extraElements gives the arguments of a call such as append, from the given one on, as a list.
func (e *emitter) extraElements(x *ast.CallExpr, first int) py.Expr {
	if x.Ellipsis.IsValid() {
		return e.elementsOf(x.Args[first])
	}
	return e.listOf(x.Args[first:])
}

// methods has the Python for the library's methods and functions of text, where it is not Go's name in snake case.
var methods = map[string]string{
	"Pixel": "get_pixel", "ShowText": "show", "Presses": "get_presses", "X": "get_x", "Y": "get_y", "Z": "get_z",

	"Fields": "split", "HasPrefix": "startswith", "HasSuffix": "endswith", "Index": "find",
	"ReplaceAll": "replace", "ToLower": "lower", "ToUpper": "upper", "TrimSpace": "strip",
}

func (e *emitter) method(x *ast.CallExpr) string {
	name := e.Src.ObjectOf(x.Fun).Name()
	return cmp.Or(methods[name], names.SnakeCase(name))
}

func (e *emitter) goBuiltIn(x *ast.CallExpr, name string) py.Expr {
	first := x.Args[0]
	switch name {
	case "len", "cap":
		if kind.IsMap(e.Src.TypeOf(first)) {
			return py.Call("len", e.readableMap(first))
		}
		return py.Call("len", e.measurable(first))
	case "min", "max":
		if len(x.Args) == 1 {
			return e.expression(first)
		}
		return py.Call(name, collect.Map(x.Args, e.expression)...)
	case "new":
		return e.zero(e.Src.TypeOf(first))
	case "make":
		return e.made(x)
	case "append":
		if list := e.expression(first); !py.Equal(list, py.List()) || x.Ellipsis.IsValid() {
			return py.Infix(list, "+", e.extraElements(x, 1))
		}
		return e.extraElements(x, 1)
	case "copy":
		return e.copyCall(first, x.Args[1])
	case "delete":
		return e.readableMap(first).Method("pop", e.sought(x.Args[1]), py.None)
	}
	panic("translate: the checks let through " + name)
}

func (e *emitter) made(x *ast.CallExpr) py.Expr {
	switch t := e.Src.TypeOf(x); {
	case kind.IsMap(t):
		return py.Dict()
	case e.Src.IsConstant(x.Args[1], 0):
		return py.List()
	default:
		return e.zeros(e.natural(x.Args[1]), kind.ElementType(t))
	}
}

// copyCall writes into the list that the target is cut from, since cutting it would make another.
func (e *emitter) copyCall(target, source ast.Expr) py.Expr {
	cut, ok := target.(*ast.SliceExpr)
	if !ok {
		return e.support("copy_into", e.expression(target), e.elementsOf(source))
	}
	arguments := []py.Expr{e.expression(cut.X), e.elementsOf(source)}
	if cut.Low != nil {
		arguments = append(arguments, py.Keyword("start", e.expression(cut.Low)))
	}
	if cut.High != nil {
		arguments = append(arguments, py.Keyword("stop", e.expression(cut.High)))
	}
	return e.support("copy_into", arguments...)
}

func (e *emitter) slicesCall(x *ast.CallExpr, name string) py.Expr {
	list, element := e.listed(x.Args[0]), kind.ElementType(e.Src.TypeOf(x.Args[0]))
	switch name {
	case "slices.Clone":
		return e.copyOfList(list, element)
	case "slices.Max", "slices.Min":
		return py.Call(e.method(x), list)
	case "slices.Reverse", "slices.Sort":
		return list.Method(e.method(x))
	case "slices.Delete":
		return e.support("deleted", list, e.expression(x.Args[1]), e.expression(x.Args[2]))
	case "slices.Insert":
		return e.support("inserted", list, e.expression(x.Args[1]), e.extraElements(x, 2))
	}
	e.require(element, names.EqualMethod)
	other := e.listed(x.Args[1])
	switch name {
	case "slices.Contains":
		return py.Infix(other, "in", list)
	case "slices.Index":
		return e.support("index_of", list, other)
	}
	return py.Infix(list, "==", other)
}

// testingCall gives slices.IndexFunc and its kin.
func (e *emitter) testingCall(x *ast.CallExpr, name string) py.Expr {
	support, tests := "index_where", e.Game.Callees(x)
	if name == tree.DeleteFunc {
		support = "without"
	}
	if e.areGenerators(tests) {
		support += yielding
	}
	result := e.resultOf(e.support(support, collect.Map(x.Args, e.expression)...), tests...)
	if name == "slices.ContainsFunc" {
		return py.Infix(result, ">=", py.Int(0))
	}
	return result
}

func (e *emitter) stringsCall(x *ast.CallExpr, name string) py.Expr {
	if name == "strings.Repeat" {
		return py.Infix(e.expression(x.Args[0]), "*", e.natural(x.Args[1]))
	}
	arguments := collect.Map(x.Args, e.listed)
	switch name {
	case tree.BuilderText:
		return e.expression(e.Src.ReceiverOf(x))
	case "strconv.Itoa":
		return py.Call("str", arguments...)
	case "strconv.FormatBool":
		return e.printable(arguments[0], types.Typ[types.Bool])
	case "strings.Contains":
		return py.Infix(arguments[1], "in", arguments[0])
	case "strings.Join":
		return arguments[1].Method("join", arguments[0])
	case "strings.Split":
		if separator, _ := e.Src.ConstantString(x.Args[1]); separator == "" {
			return e.support("split", arguments...)
		}
	}
	return arguments[0].Method(e.method(x), arguments[1:]...)
}

// callStatement also has the calls that are statements in Python.
func (e *emitter) callStatement(x *ast.CallExpr) {
	e.prepare(x)
	switch name := e.Src.BuiltIn(x); {
	case e.Src.ChangesBuilder(x):
		e.builderStatement(x, name)
	case name == "panic":
		e.write(py.Simple("raise", py.Call("RuntimeError", e.printed(x.Args[0]))))
	case name == "clear" && kind.IsMap(e.Src.TypeOf(x.Args[0])):
		e.write(py.Do(e.readableMap(x.Args[0]).Method("clear")))
	case name == "clear" && !e.Cells.IsWindow(e.Src.TypeOf(x.Args[0])):
		list := e.expression(x.Args[0])
		if tree.Contains(x.Args[0], e.Src.MayAct) {
			list = e.keep("items", list)
		}
		e.write(py.Assign(list.Whole(), e.zeros(py.Call("len", list), kind.ElementType(e.Src.TypeOf(x.Args[0])))))
	default:
		e.write(py.Do(e.expression(x)))
	}
}

// builderStatement treats a strings.Builder as a plain string.
func (e *emitter) builderStatement(x *ast.CallExpr, name string) {
	text := e.target(e.Src.ReceiverOf(x))
	switch {
	case name == "strings.Builder.Reset":
		e.write(py.Assign(text, py.Str("")))
	case name == "strings.Builder.WriteString":
		e.write(py.Update(text, "+", e.expression(x.Args[0])))
	case name == "strings.Builder.WriteByte" && !e.Bounds.IsASCII(x.Args[0]):
		e.write(py.Update(text, "+", fromBytes(py.Call("bytes", e.listOf(x.Args)))))
	default:
		e.write(py.Update(text, "+", e.character(x.Args[0])))
	}
}

// printable gives something that Python prints as Go prints the value.
func (e *emitter) printable(value py.Expr, t types.Type) py.Expr {
	e.Src.Spend(nodeSteps)
	switch {
	case kind.IsBool(t):
		return py.Conditional(py.Str("true"), value, py.Str("false"))
	case kind.IsPointer(t):
		return e.once(value, func(value py.Expr) py.Expr {
			return py.Conditional(py.Infix(py.Str("&"), "+", e.printable(value, kind.Printed(t))), py.Infix(value, "is not", py.None), py.Str("<nil>"))
		})
	case kind.IsFloat(t):
		return e.support("float_text", value)
	case kind.IsSlot(t):
		return e.printable(value.Index(py.Int(0)), kind.ElementType(t))
	case kind.IsArray(t) || kind.IsSlice(t):
		items := e.comprehension(value, func(item py.Expr) py.Expr { return py.Call("str", e.printable(item, kind.ElementType(t))) })
		return py.Infix(py.Str("[%s]"), "%", py.Str(" ").Method("join", items))
	case kind.IsStruct(t):
		return e.once(value, func(value py.Expr) py.Expr {
			fields := e.names.ClassOf(t).EachField(value, e.printable)
			return py.Infix(py.Str("{"+strings.TrimSpace(strings.Repeat("%s ", len(fields)))+"}"), "%", py.Tuple(fields))
		})
	}
	return value
}

func (e *emitter) printed(x ast.Expr) py.Expr { return e.printable(e.expression(x), e.Src.TypeOf(x)) }

func (e *emitter) formatting(x *ast.CallExpr, name string) py.Expr {
	if name == "fmt.Println" {
		return py.Call("print", e.printedArguments(x)...)
	}
	pieces, _ := e.Src.PiecesOf(x)
	if strings.HasPrefix(name, "fmt.Sprint") {
		return e.formatted(pieces)
	}
	if last := len(pieces) - 1; last >= 0 && strings.HasSuffix(pieces[last].Text, "\n") {
		pieces[last].Text = strings.TrimSuffix(pieces[last].Text, "\n")
		return py.Call("print", e.formatted(pieces))
	}
	return py.Call("print", e.formatted(pieces), py.Keyword("end", py.Str("")))
}

func (e *emitter) printedArguments(x *ast.CallExpr) (arguments []py.Expr) {
	if len(x.Args) != 1 || len(e.Src.ResultTypes(x.Args[0])) == 1 {
		return collect.Map(x.Args, e.printed)
	}
	results := e.keep("results", e.expression(x.Args[0]))
	for i, t := range e.Src.ResultTypes(x.Args[0]) {
		arguments = append(arguments, e.printable(results.Index(py.Int(i)), t))
	}
	return arguments
}

func (e *emitter) formatted(pieces []tree.Piece) py.Expr {
	var format, plain string
	var values []py.Expr
	for _, p := range pieces {
		if text, ok := e.Src.ConstantString(p.Argument); ok && tree.Is[*ast.BasicLit](p.Argument) && p.Flags == "" {
			p = tree.Piece{Text: text}
		}
		if p.Verb == 0 {
			format, plain = format+strings.ReplaceAll(p.Text, "%", "%%"), plain+p.Text
			continue
		}
		verb, value := e.verb(p)
		format, values = format+verb, append(values, value)
	}
	switch {
	case len(values) == 0:
		return py.Str(plain)
	case format == "%d" || format == "%s":
		return py.Call("str", values[0])
	case len(values) == 1:
		return py.Infix(py.Str(format), "%", values[0])
	}
	return py.Infix(py.Str(format), "%", py.Tuple(values))
}

func (e *emitter) verb(p tree.Piece) (verb string, value py.Expr) {
	switch {
	case p.Verb == 'c':
		return "%s", e.character(p.Argument)
	case p.Verb == 'f':
		return e.fixedPoint(p)
	case p.Verb == 'b':
		return "%s", py.Str("{:"+strings.Replace(p.Flags, "-", "<", 1)+"b}").Method("format", e.expression(p.Argument))
	case p.Verb == 'x' || p.Verb == 'X':
		return "%" + p.Flags + string(p.Verb), e.expression(p.Argument)
	case kind.IsInt(e.Src.TypeOf(p.Argument)):
		return "%" + p.Flags + "d", e.expression(p.Argument)
	}
	return "%" + p.Flags + "s", e.printed(p.Argument)
}

// resultOf gives the result of a call, which for a generator has yet to be run.
func (e *emitter) resultOf(call py.Expr, callees ...*reach.Function) py.Expr {
	switch {
	case !e.areGenerators(callees):
		return call
	case e.function == nil:
		return e.support(e.runner(), call)
	}
	e.yields = true
	return py.Yield(call)
}

// areGenerators takes the functions that one call may run, which are all generators if any is.
func (e *emitter) areGenerators(callees []*reach.Function) bool {
	return len(callees) > 0 && e.Generators[callees[0]]
}
