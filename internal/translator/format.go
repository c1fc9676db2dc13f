package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"bitcade/internal/translator/py"
)

func isFormatting(name string) bool { return strings.HasPrefix(name, "fmt.") }

// A piece of a format is plain text, or a verb and the argument that it prints.
type piece struct {
	text     string
	flags    string // with the width
	verb     byte
	argument ast.Expr // nil if the call has too few
}

var verbPattern = regexp.MustCompile(`(?s)%([-+# 0-9.*\[\]]*)(.?)`)

// piecesOf describes any of fmt's printing calls as if it were a Printf. It returns the arguments that are left over.
func (g *game) piecesOf(x *ast.CallExpr) (pieces []piece, extra []ast.Expr) {
	name := g.builtIn(x)
	if strings.HasSuffix(name, "f") && len(x.Args) > 0 {
		format, _ := g.constantString(x.Args[0])
		return parseFormat(format, x.Args[1:])
	}
	endsLine := strings.HasSuffix(name, "ln")
	for i, argument := range x.Args {
		if i > 0 && (endsLine || !g.wasString(argument) && !g.wasString(x.Args[i-1])) {
			pieces = append(pieces, piece{text: " "})
		}
		pieces = append(pieces, piece{verb: 'v', argument: argument})
	}
	if endsLine {
		pieces = append(pieces, piece{text: "\n"})
	}
	return pieces, nil
}

func parseFormat(format string, arguments []ast.Expr) (pieces []piece, extra []ast.Expr) {
	end := 0
	for _, match := range verbPattern.FindAllStringSubmatchIndex(format, -1) {
		pieces = append(pieces, piece{text: format[end:match[0]]})
		p := piece{flags: format[match[2]:match[3]], verb: (format[match[4]:match[5]] + "?")[0]}
		if p.verb == '%' && p.flags == "" {
			p = piece{text: "%"}
		} else if len(arguments) > 0 {
			p.argument, arguments = arguments[0], arguments[1:]
		}
		pieces, end = append(pieces, p), match[1]
	}
	return append(pieces, piece{text: format[end:]}), arguments
}

// wasString looks behind a String call that spellOutStringers added.
func (g *game) wasString(argument ast.Expr) bool {
	if call, ok := argument.(*ast.CallExpr); ok && call.Lparen == token.NoPos {
		argument = g.receiverOf(call)
	}
	return isString(g.typeOf(argument))
}

// textMethod is the method that fmt would call to print a t, or nil.
func textMethod(t types.Type) *types.Selection {
	for _, name := range []string{"Error", "String"} {
		if method := types.NewMethodSet(t).Lookup(nil, name); method != nil && libraryType(dereferenced(t)) == "" {
			signature := method.Type().(*types.Signature)
			if signature.Params().Len() == 0 && signature.Results().Len() == 1 && signature.Results().At(0).Type() == types.Typ[types.String] {
				return method
			}
		}
	}
	return nil
}

// spellOutStringers turns fmt.Println(x) into fmt.Println(x.String()) where fmt would call that.
func (g *game) spellOutStringers(x *ast.CallExpr) {
	if !isFormatting(g.builtIn(x)) {
		return
	}
	pieces, _ := g.piecesOf(x)
	for _, p := range pieces {
		if p.argument == nil || p.verb != 'v' && p.verb != 's' || textMethod(g.typeOf(p.argument)) == nil {
			continue
		}
		method := textMethod(g.typeOf(p.argument))
		selector := g.selector(p.argument, method.Obj())
		g.info.Selections[selector] = method
		g.spellOutEmbedding(selector)
		text := &ast.CallExpr{Fun: selector, Rparen: p.argument.End() - 1}
		g.info.Types[text] = types.TypeAndValue{Type: types.Typ[types.String]}
		for i := range x.Args {
			if x.Args[i] == p.argument {
				x.Args[i] = text
			}
		}
	}
}

// printable gives something that Python prints as Go prints the value.
func (e *emitter) printable(value py.Expr, t types.Type) py.Expr {
	switch {
	case isBool(t):
		return py.Conditional(py.Str("true"), value, py.Str("false"))
	case isArray(t) || isSlice(t):
		items := e.comprehension(value, func(item py.Expr) py.Expr { return py.Call("str", e.printable(item, elementType(t))) })
		return py.Infix(py.Str("[%s]"), "%", py.Str(" ").Method("join", items))
	case isStruct(t):
		return e.once(value, func(value py.Expr) py.Expr {
			fields := e.names.classOf(t).eachField(value, e.printable)
			return py.Infix(py.Str("{"+strings.TrimSpace(strings.Repeat("%s ", len(fields)))+"}"), "%", py.Tuple(fields))
		})
	}
	return value
}

func (e *emitter) printed(x ast.Expr) py.Expr { return e.printable(e.expression(x), e.typeOf(x)) }

func (e *emitter) formatting(x *ast.CallExpr, name string) py.Expr {
	if name == "fmt.Println" {
		return py.Call("print", e.printedArguments(x)...)
	}
	pieces, _ := e.piecesOf(x)
	if strings.HasPrefix(name, "fmt.Sprint") {
		return e.formatted(pieces)
	}
	if last := len(pieces) - 1; last >= 0 && strings.HasSuffix(pieces[last].text, "\n") {
		pieces[last].text = strings.TrimSuffix(pieces[last].text, "\n")
		return py.Call("print", e.formatted(pieces))
	}
	return py.Call("print", e.formatted(pieces), py.Keyword("end", py.Str("")))
}

func (e *emitter) printedArguments(x *ast.CallExpr) (arguments []py.Expr) {
	if len(x.Args) != 1 || len(e.resultTypes(x.Args[0])) == 1 {
		return mapped(x.Args, e.printed)
	}
	results := e.keep("results", e.expression(x.Args[0]))
	for i, t := range e.resultTypes(x.Args[0]) {
		arguments = append(arguments, e.printable(results.Index(py.Int(i)), t))
	}
	return arguments
}

func (e *emitter) formatted(pieces []piece) py.Expr {
	var format, plain string
	var values []py.Expr
	for _, p := range pieces {
		if text, ok := e.constantString(p.argument); ok && is[*ast.BasicLit](p.argument) && p.flags == "" {
			p = piece{text: text}
		}
		if p.verb == 0 {
			format, plain = format+strings.ReplaceAll(p.text, "%", "%%"), plain+p.text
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

func (e *emitter) verb(p piece) (verb string, value py.Expr) {
	switch {
	case p.verb == 'c':
		return "%s", e.character(p.argument)
	case p.verb == 'x' || p.verb == 'X':
		return "%" + p.flags + string(p.verb), e.expression(p.argument)
	case isInt(e.typeOf(p.argument)):
		return "%" + p.flags + "d", e.expression(p.argument)
	}
	return "%" + p.flags + "s", e.printed(p.argument)
}
