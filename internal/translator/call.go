package translator

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

func (e *emitter) call(x *ast.CallExpr) code {
	name := e.builtIn(x)
	switch {
	case e.isConversion(x):
		return e.conversion(x)
	case name == "":
		return e.resultOf(e.ownCall(x), e.callees(x)...)
	case isFormatting(name):
		return e.formatting(x, name)
	case strings.HasPrefix(name, "microbit."):
		return e.boardCall(x, name)
	case e.testOf(x) != nil:
		return e.testingCall(x, name)
	case strings.HasPrefix(name, "slices."):
		return e.slicesCall(x, name)
	case strings.HasPrefix(name, "strings."), strings.HasPrefix(name, "strconv."):
		return e.stringsCall(x, name)
	}
	return e.goBuiltIn(x, name)
}

func (e *emitter) ownCall(x *ast.CallExpr) code {
	receiver := e.receiverOf(x)
	if receiver == nil {
		return call(e.expression(x.Fun).at(primary), e.arguments(x)...)
	}
	method, self := e.functionNamed[e.objectOf(x.Fun)], e.expression(receiver)
	if e.isInClass(method) {
		return self.method(e.nameOf[method.object], e.arguments(x)...)
	}
	return call(e.nameOf[method.object], append([]code{self}, e.arguments(x)...)...)
}

// arguments are not copied: a function that needs its own struct or array makes one.
func (e *emitter) arguments(x *ast.CallExpr) (arguments []code) {
	if len(x.Args) == 1 && len(e.resultTypes(x.Args[0])) > 1 {
		return []code{atom("*%s", e.expression(x.Args[0]))}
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

func (e *emitter) listOf(items []ast.Expr) code { return atom("[%s]", commas(mapped(items, e.owned))) }

// extraElements gives the arguments of a call such as append, from the given one on, as a list.
func (e *emitter) extraElements(x *ast.CallExpr, first int) code {
	if x.Ellipsis.IsValid() {
		return e.elementsOf(x.Args[first])
	}
	return e.listOf(x.Args[first:])
}

func (e *emitter) boardCall(x *ast.CallExpr, name string) code {
	switch name {
	case showImage:
		return call("display.show", e.shown(x.Args[0]))
	case loadNumber:
		return e.support("load_number", e.arguments(x)...)
	case saveNumber:
		return e.support("save_number", e.arguments(x)...)
	}
	template := boardCalls[name]
	if strings.HasPrefix(template, ".") {
		return atom("%s%s", e.expression(e.receiverOf(x)).at(primary), fmt.Sprintf(template, ""))
	}
	return atom(template, commas(e.arguments(x)))
}

func (e *emitter) goBuiltIn(x *ast.CallExpr, name string) code {
	first := x.Args[0]
	switch name {
	case "len":
		if isMap(e.typeOf(first)) {
			return call("len", e.readableMap(first))
		}
		return call("len", e.measurable(first))
	case "min", "max":
		if len(x.Args) == 1 {
			return e.expression(first)
		}
		return call(name, mapped(x.Args, e.expression)...)
	case "new":
		return e.zero(e.typeOf(first))
	case "make":
		return e.made(x)
	case "append":
		if list := e.expression(first); list.text != "[]" || x.Ellipsis.IsValid() {
			return infix(list, "+", e.extraElements(x, 1))
		}
		return e.extraElements(x, 1)
	case "copy":
		return e.copyCall(first, x.Args[1])
	case "delete":
		return e.readableMap(first).method("pop", e.sought(x.Args[1]), atom("None"))
	}
	panic("translate: the checks let through " + name)
}

func (e *emitter) made(x *ast.CallExpr) code {
	switch t := e.typeOf(x); {
	case isMap(t):
		return atom("{}")
	case e.isConstant(x.Args[1], 0):
		return atom("[]")
	default:
		return e.zeros(e.natural(x.Args[1]), elementType(t))
	}
}

// copyCall writes into the list that the target is cut from, since cutting it would make another.
func (e *emitter) copyCall(target, source ast.Expr) code {
	cut, ok := target.(*ast.SliceExpr)
	if !ok {
		return e.support("copy_into", e.expression(target), e.elementsOf(source))
	}
	arguments := []code{e.expression(cut.X), e.elementsOf(source)}
	if cut.Low != nil {
		arguments = append(arguments, atom("start=%s", e.expression(cut.Low)))
	}
	if cut.High != nil {
		arguments = append(arguments, atom("stop=%s", e.expression(cut.High)))
	}
	return e.support("copy_into", arguments...)
}

func (e *emitter) slicesCall(x *ast.CallExpr, name string) code {
	list, element := e.expression(x.Args[0]), elementType(e.typeOf(x.Args[0]))
	switch name {
	case "slices.Clone":
		return e.copyOfList(list, element)
	case "slices.Max":
		return call("max", list)
	case "slices.Min":
		return call("min", list)
	case "slices.Reverse":
		return list.method("reverse")
	case "slices.Sort":
		return list.method("sort")
	case "slices.Delete":
		return e.support("deleted", list, e.expression(x.Args[1]), e.expression(x.Args[2]))
	case "slices.Insert":
		return e.support("inserted", list, e.expression(x.Args[1]), e.extraElements(x, 2))
	}
	e.require(element, equalMethod)
	other := e.expression(x.Args[1])
	switch name {
	case "slices.Contains":
		return infix(other, "in", list)
	case "slices.Index":
		return e.support("index_of", list, other)
	}
	return infix(list, "==", other)
}

// testingCall gives slices.IndexFunc and its kin.
func (e *emitter) testingCall(x *ast.CallExpr, name string) code {
	support, tests := "index_where", e.callees(x)
	if name == deleteFunc {
		support = "without"
	}
	if e.areGenerators(tests) {
		support += yielding
	}
	result := e.resultOf(e.support(support, mapped(x.Args, e.expression)...), tests...)
	if name == "slices.ContainsFunc" {
		return infix(result, ">=", number(0))
	}
	return result
}

func (e *emitter) stringsCall(x *ast.CallExpr, name string) code {
	if name == "strings.Repeat" {
		return infix(e.expression(x.Args[0]), "*", e.natural(x.Args[1]))
	}
	arguments := mapped(x.Args, e.expression)
	switch name {
	case builderText:
		return e.expression(e.receiverOf(x))
	case "strconv.Itoa":
		return call("str", arguments...)
	case "strconv.FormatBool":
		return e.printable(arguments[0], types.Typ[types.Bool])
	case "strings.Contains":
		return infix(arguments[1], "in", arguments[0])
	case "strings.Join":
		return arguments[1].method("join", arguments[0])
	case "strings.Split":
		if separator, _ := e.constantString(x.Args[1]); separator == "" {
			return e.support("split", arguments...)
		}
	}
	return arguments[0].method(stringMethods[name].name, arguments[1:]...)
}

// callStatement also has the calls that are statements in Python.
func (e *emitter) callStatement(x *ast.CallExpr) {
	e.prepare(x)
	switch name := e.builtIn(x); {
	case e.changesBuilder(x):
		e.builderStatement(x, name)
	case name == "panic":
		e.write("raise RuntimeError(%s)", e.printed(x.Args[0]))
	case name == "clear" && isMap(e.typeOf(x.Args[0])):
		e.write("%s", e.readableMap(x.Args[0]).method("clear"))
	case name == "clear":
		list := e.expression(x.Args[0])
		if contains(x.Args[0], e.mayAct) {
			list = e.keep("items", list)
		}
		e.write("%s[:] = %s", list.at(primary), e.zeros(call("len", list), elementType(e.typeOf(x.Args[0]))))
	default:
		e.write("%s", e.expression(x))
	}
}

// builderStatement treats a strings.Builder as a plain string.
func (e *emitter) builderStatement(x *ast.CallExpr, name string) {
	text := e.target(e.receiverOf(x))
	switch {
	case name == "strings.Builder.Reset":
		e.write(`%s = ""`, text)
	case name == "strings.Builder.WriteString":
		e.write("%s += %s", text, e.expression(x.Args[0]))
	case name == "strings.Builder.WriteByte" && !e.valuesOf(x.Args[0]).within(ascii):
		e.write("%s += %s", text, fromBytes(call("bytes", e.listOf(x.Args))))
	default:
		e.write("%s += %s", text, e.character(x.Args[0]))
	}
}
