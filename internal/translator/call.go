package translator

import (
	"go/ast"
	"go/types"
	"strings"

	"bitcade/internal/translator/py"
)

func (e *emitter) call(x *ast.CallExpr) py.Expr {
	name := e.builtIn(x)
	switch {
	case e.isConversion(x):
		return e.conversion(x)
	case name == "":
		return e.resultOf(e.ownCall(x), e.callees(x)...)
	case isFormatting(name):
		return e.formatting(x, name)
	case strings.HasPrefix(name, "microbit."):
		return e.boardCall(x, strings.TrimPrefix(name, "microbit."))
	case e.testOf(x) != nil:
		return e.testingCall(x, name)
	case strings.HasPrefix(name, "slices."):
		return e.slicesCall(x, name)
	case strings.HasPrefix(name, "strings."), strings.HasPrefix(name, "strconv."):
		return e.stringsCall(x, name)
	}
	return e.goBuiltIn(x, name)
}

func (e *emitter) ownCall(x *ast.CallExpr) py.Expr {
	receiver := e.receiverOf(x)
	if receiver == nil {
		return e.expression(x.Fun).Call(e.arguments(x)...)
	}
	method, self := e.functionNamed[e.objectOf(x.Fun)], e.expression(receiver)
	if e.names.isInClass(method) {
		return self.Method(e.names.nameOf[method.object], e.arguments(x)...)
	}
	return py.Call(e.names.nameOf[method.object], append([]py.Expr{self}, e.arguments(x)...)...)
}

// arguments are not copied: a function that needs its own struct or array makes one.
func (e *emitter) arguments(x *ast.CallExpr) (arguments []py.Expr) {
	if len(x.Args) == 1 && len(e.resultTypes(x.Args[0])) > 1 {
		return []py.Expr{py.Prefix("*", e.expression(x.Args[0]))}
	}
	signature, fixed := as[*types.Signature](e.typeOf(x.Fun)), x.Args
	gathers := signature.Variadic() && !x.Ellipsis.IsValid()
	if gathers {
		fixed = fixed[:signature.Params().Len()-1]
	}
	for i, argument := range fixed {
		if !isErased(signature.Params().At(i).Type()) {
			arguments = append(arguments, e.expression(argument))
		}
	}
	if gathers {
		arguments = append(arguments, e.listOf(x.Args[len(fixed):]))
	}
	return arguments
}

func (e *emitter) listOf(items []ast.Expr) py.Expr { return py.List(mapped(items, e.owned)...) }

// extraElements gives the arguments of a call such as append, from the given one on, as a list.
func (e *emitter) extraElements(x *ast.CallExpr, first int) py.Expr {
	if x.Ellipsis.IsValid() {
		return e.elementsOf(x.Args[first])
	}
	return e.listOf(x.Args[first:])
}

// boardCalls has the Python for the methods of the board that keep their arguments.
var boardCalls = map[string]py.Expr{
	"Board.Sleep":       py.Name("sleep"),
	"Board.RunningTime": py.Name("running_time"),
	"Board.Random":      py.Name("random").Dot("randint"),
	"Board.Print":       py.Name("print"),
	"Board.Tone":        pitch,
	"Display.SetPixel":  display.Dot("set_pixel"),
	"Display.Pixel":     display.Dot("get_pixel"),
	"Display.Clear":     display.Dot("clear"),
	"Display.ShowText":  display.Dot("show"),
	"Display.Scroll":    display.Dot("scroll"),
	"Accelerometer.X":   accelerometer.Dot("get_x"),
	"Accelerometer.Y":   accelerometer.Dot("get_y"),
	"Accelerometer.Z":   accelerometer.Dot("get_z"),
}

var (
	display, accelerometer, pitch = py.Name("display"), py.Name("accelerometer"), py.Name("music").Dot("pitch")

	buttonMethods = map[string]string{"Button.IsPressed": "is_pressed", "Button.WasPressed": "was_pressed", "Button.Presses": "get_presses"}
)

func (e *emitter) boardCall(x *ast.CallExpr, name string) py.Expr {
	switch name {
	case "Display.Show":
		return display.Method("show", e.shown(x.Args[0]))
	case "Board.Load":
		return e.support("load_number", e.arguments(x)...)
	case "Board.Save":
		return e.support("save_number", e.arguments(x)...)
	case "Board.StartTone":
		return pitch.Call(append(e.arguments(x), py.Keyword("wait", py.False))...)
	case "Accelerometer.WasShaken":
		return accelerometer.Method("was_gesture", py.Str("shake"))
	}
	if method := buttonMethods[name]; method != "" {
		return e.expression(e.receiverOf(x)).Method(method)
	}
	return boardCalls[name].Call(e.arguments(x)...)
}

func (e *emitter) goBuiltIn(x *ast.CallExpr, name string) py.Expr {
	first := x.Args[0]
	switch name {
	case "len":
		if isMap(e.typeOf(first)) {
			return py.Call("len", e.readableMap(first))
		}
		return py.Call("len", e.measurable(first))
	case "min", "max":
		if len(x.Args) == 1 {
			return e.expression(first)
		}
		return py.Call(name, mapped(x.Args, e.expression)...)
	case "new":
		return e.zero(e.typeOf(first))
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
	switch t := e.typeOf(x); {
	case isMap(t):
		return py.Dict()
	case e.isConstant(x.Args[1], 0):
		return py.List()
	default:
		return e.zeros(e.natural(x.Args[1]), elementType(t))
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
	list, element := e.expression(x.Args[0]), elementType(e.typeOf(x.Args[0]))
	switch name {
	case "slices.Clone":
		return e.copyOfList(list, element)
	case "slices.Max":
		return py.Call("max", list)
	case "slices.Min":
		return py.Call("min", list)
	case "slices.Reverse":
		return list.Method("reverse")
	case "slices.Sort":
		return list.Method("sort")
	case "slices.Delete":
		return e.support("deleted", list, e.expression(x.Args[1]), e.expression(x.Args[2]))
	case "slices.Insert":
		return e.support("inserted", list, e.expression(x.Args[1]), e.extraElements(x, 2))
	}
	e.require(element, equalMethod)
	other := e.expression(x.Args[1])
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
	support, tests := "index_where", e.callees(x)
	if name == deleteFunc {
		support = "without"
	}
	if e.areGenerators(tests) {
		support += yielding
	}
	result := e.resultOf(e.support(support, mapped(x.Args, e.expression)...), tests...)
	if name == "slices.ContainsFunc" {
		return py.Infix(result, ">=", py.Int(0))
	}
	return result
}

func (e *emitter) stringsCall(x *ast.CallExpr, name string) py.Expr {
	if name == "strings.Repeat" {
		return py.Infix(e.expression(x.Args[0]), "*", e.natural(x.Args[1]))
	}
	arguments := mapped(x.Args, e.expression)
	switch name {
	case builderText:
		return e.expression(e.receiverOf(x))
	case "strconv.Itoa":
		return py.Call("str", arguments...)
	case "strconv.FormatBool":
		return e.printable(arguments[0], types.Typ[types.Bool])
	case "strings.Contains":
		return py.Infix(arguments[1], "in", arguments[0])
	case "strings.Join":
		return arguments[1].Method("join", arguments[0])
	case "strings.Split":
		if separator, _ := e.constantString(x.Args[1]); separator == "" {
			return e.support("split", arguments...)
		}
	}
	return arguments[0].Method(stringMethods[name].name, arguments[1:]...)
}

// callStatement also has the calls that are statements in Python.
func (e *emitter) callStatement(x *ast.CallExpr) {
	e.prepare(x)
	switch name := e.builtIn(x); {
	case e.changesBuilder(x):
		e.builderStatement(x, name)
	case name == "panic":
		e.write(py.Simple("raise", py.Call("RuntimeError", e.printed(x.Args[0]))))
	case name == "clear" && isMap(e.typeOf(x.Args[0])):
		e.write(py.Do(e.readableMap(x.Args[0]).Method("clear")))
	case name == "clear":
		list := e.expression(x.Args[0])
		if contains(x.Args[0], e.mayAct) {
			list = e.keep("items", list)
		}
		e.write(py.Assign(list.Whole(), e.zeros(py.Call("len", list), elementType(e.typeOf(x.Args[0])))))
	default:
		e.write(py.Do(e.expression(x)))
	}
}

// builderStatement treats a strings.Builder as a plain string.
func (e *emitter) builderStatement(x *ast.CallExpr, name string) {
	text := e.target(e.receiverOf(x))
	switch {
	case name == "strings.Builder.Reset":
		e.write(py.Assign(text, py.Str("")))
	case name == "strings.Builder.WriteString":
		e.write(py.Update(text, "+", e.expression(x.Args[0])))
	case name == "strings.Builder.WriteByte" && !e.valuesOf(x.Args[0]).within(ascii):
		e.write(py.Update(text, "+", fromBytes(py.Call("bytes", e.listOf(x.Args)))))
	default:
		e.write(py.Update(text, "+", e.character(x.Args[0])))
	}
}
