package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// libraryCalls rewrites the calls that Go's own library needs reflection for.
func (l *lowerer) libraryCalls() {
	l.each(func(n ast.Node) {
		call, _ := n.(*ast.CallExpr)
		switch name := l.src.BuiltIn(n); name {
		case "fmt.Errorf":
			l.errorf(call)
		case "strconv.FormatFloat":
			l.formatFloat(call)
		case "errors.As":
			l.errorsAs(call)
		case "fmt.Fprint", "fmt.Fprintf", "fmt.Fprintln":
			l.printToBuilder(call, "S"+strings.TrimPrefix(name, "fmt.F"))
		}
	})
}

func (l *lowerer) errorf(call *ast.CallExpr) {
	pieces, extra := l.src.PiecesOf(call)
	isCause := func(p tree.Piece) bool { return p.Verb == 'w' }
	isOdd := call.Ellipsis.IsValid() || len(extra) > 0 || slices.ContainsFunc(pieces, func(p tree.Piece) bool { return p.Verb != 0 && p.Argument == nil })
	if isOdd || !slices.ContainsFunc(pieces, isCause) {
		l.wrap(call, l.qualified("errors", "New")+"(", ")")
		l.replace(call.Fun, l.qualified("fmt", "Sprintf"))
		return
	}
	var parameters, arguments, causes []string
	for i, p := range pieces {
		if p.Verb != 0 {
			name := fmt.Sprint("value", mark, len(arguments)+1)
			parameters, arguments = append(parameters, name+" "+l.spell(l.src.TypeOf(p.Argument))), append(arguments, name)
			if isCause(p) {
				causes, pieces[i].Verb = append(causes, name), 'v'
			}
		}
	}
	holds, cause := "error", causes[0]
	if len(causes) > 1 {
		holds, cause = "[]error", "[]error{"+strings.Join(causes, ", ")+"}"
	}
	wrapper := l.helper("wrapper "+holds, "wrapError", func(name string) string {
		return fmt.Sprintf("type %[1]s struct {\ntext string\ncause %[2]s\n}\n\nfunc (e *%[1]s) Error() string { return e.text }\n\n"+
			"func (e *%[1]s) Unwrap() %[2]s { return e.cause }", name, holds)
	})
	body := fmt.Sprintf("(%s) error { return &%s{%s(%s, %s), %s} }",
		strings.Join(parameters, ", "), wrapper, l.qualified("fmt", "Sprintf"), formatOf(pieces), strings.Join(arguments, ", "), cause)
	l.replace(call, l.helper(body, "errorf", func(name string) string { return "func " + name + body }), "(", joined(call.Args[1:], ", "), ")")
}

func (l *lowerer) formatFloat(call *ast.CallExpr) {
	if len(call.Args) == 4 && l.src.IsConstant(call.Args[1], 'f') && l.src.ConstantOf(call.Args[3]) != nil {
		if places, ok := l.src.ConstantInt(call.Args[2]); ok && 0 <= places && places <= 9 {
			l.replace(call, fmt.Sprintf(`%s("%%.%df", float64(`, l.qualified("fmt", "Sprintf"), places), call.Args[0], "))")
			return
		}
	}
	l.refuse(call, "FormatFloat needs the format 'f', and a constant from 0 to 9 for its places", "Use fmt.Sprint, or fmt.Sprintf with %.2f.")
}

// formatOf writes the format that has some pieces.
func formatOf(pieces []tree.Piece) string {
	var format strings.Builder
	for _, p := range pieces {
		if format.WriteString(strings.ReplaceAll(p.Text, "%", "%%")); p.Verb != 0 {
			format.WriteString("%" + p.Flags + string(p.Verb))
		}
	}
	return strconv.Quote(format.String())
}

// addressed is the x of &x, or nil.
func addressed(e ast.Expr) ast.Expr {
	if address, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return nil
}

// errorsAs hands over a function that sets the target, in place of a pointer to it.
func (l *lowerer) errorsAs(call *ast.CallExpr) {
	target := addressed(call.Args[len(call.Args)-1])
	if target == nil || tree.Contains(target, l.src.IsCall) || tree.Is[*ast.CompositeLit](target) {
		return
	}
	t := l.alias(l.spell(l.src.TypeOf(target)))
	l.replace(call.Fun, l.helper("errors.As "+t, "errors As", func(name string) string {
		return fmt.Sprintf("func %s(err error, keep func(%s)) bool {\nfound, ok := %s[%[2]s](err)\nif ok {\nkeep(found)\n}\nreturn ok\n}",
			name, t, l.qualified("errors", "AsType"))
	}))
	l.replace(call.Args[1], support("func(found"+mark+" "+t+") { ("), target, support(") = found"+mark+" }"))
}

func (l *lowerer) printToBuilder(call *ast.CallExpr, function string) {
	if builder := cmp.Or(addressed(call.Args[0]), call.Args[0]); l.src.TypeName(l.src.TypeOf(call.Args[0])) == "*strings.Builder" && !call.Ellipsis.IsValid() {
		l.replace(call, "(", builder, ").WriteString("+l.qualified("fmt", function)+"(", joined(call.Args[1:], ", "), "))")
	}
}

// functionValues makes a function of the game's own for each method, and each of Python's functions, that is used as a value.
func (l *lowerer) functionValues() {
	l.inspect(func(n ast.Node) bool {
		e, _ := n.(ast.Expr)
		f, isFunction := l.src.ObjectOf(e).(*types.Func)
		signature := kind.As[*types.Signature](l.src.TypeOf(e))
		if !isFunction || signature == nil || l.src.Declares(e) {
			return true
		}
		parent, whole := l.context(e)
		if selector, ok := parent.(*ast.SelectorExpr); ok && selector.Sel == e {
			return true
		}
		selector, _ := e.(*ast.SelectorExpr)
		call, _ := parent.(*ast.CallExpr)
		switch selection := l.src.Info.Selections[selector]; {
		case selection != nil && selection.Kind() == types.MethodExpr:
			l.replace(e, l.methodExpression(f, signature))
			return false
		case call != nil && call.Fun == whole:
		case selection != nil:
			receiver, t := l.receiverOf(selector)
			l.replace(e, l.binder(t, f.Name(), signature), "(", receiver, ")")
		case f.Pkg() != l.src.Types:
			l.replace(e, l.helper(pathOf(f)+l.spell(signature), titleOf(f), func(name string) string {
				w := speller{lowerer: l}.forward(signature)
				return fmt.Sprintf("func %s(%s)%s { %s }", name, w.parameters, w.results, w.to(l.qualified(f.Pkg().Path(), f.Name())))
			}))
		}
		return true
	})
}

func (l *lowerer) methodExpression(method *types.Func, signature *types.Signature) string {
	return l.helper(method.Name()+" of "+l.spell(signature), l.spell(signature.Params().At(0).Type())+" "+method.Name(), func(name string) string {
		w := speller{lowerer: l}.forward(signature)
		receiver, rest, _ := strings.Cut(w.arguments, ", ")
		w.arguments = rest
		return fmt.Sprintf("func %s(%s)%s { %s }", name, w.parameters, w.results, w.to(receiver+"."+method.Name()))
	})
}

// receiverOf spells out the very value that a method is given: a copy or a pointer, of x or of something embedded in it.
func (l *lowerer) receiverOf(selector *ast.SelectorExpr) (receiver []part, t types.Type) {
	selection := l.src.Info.Selections[selector]
	receiver, t = []part{selector.X}, selection.Recv()
	for _, i := range selection.Index()[:len(selection.Index())-1] {
		field := kind.As[*types.Struct](kind.Dereferenced(t)).Field(i)
		receiver, t = append(receiver, "."+field.Name()), field.Type()
	}
	switch wanted := selection.Obj().(*types.Func).Signature().Recv().Type(); {
	case kind.IsPointer(wanted) && !kind.IsPointer(t):
		return []part{"&", receiver}, wanted
	case !kind.IsPointer(wanted) && kind.IsPointer(t):
		return []part{"*", receiver}, wanted
	}
	return receiver, t
}

// binder names a function that makes a method's value.
func (l *lowerer) binder(receiver types.Type, method string, signature *types.Signature) string {
	t := l.spell(receiver)
	return l.helper("bind "+t+"."+method, "bind "+method, func(name string) string {
		w, check := speller{lowerer: l}.forward(signature), ""
		if isInterface(receiver) {
			check = "if receiver == nil {\npanic(\"a nil interface has no methods\")\n}\n"
		}
		return fmt.Sprintf("func %s(receiver %s) %s {\n%sreturn func(%s)%s { %s }\n}", name, t, l.spell(signature), check, w.parameters, w.results, w.to("receiver."+method))
	})
}

// structConversions builds the new value field by field, since each struct type is a class of its own.
func (l *lowerer) structConversions() {
	l.each(func(n ast.Node) {
		if !l.src.IsConversion(n) {
			return
		}
		call := n.(*ast.CallExpr)
		from, to := l.src.TypeOf(call.Args[0]), l.src.TypeOf(call)
		if !kind.IsStruct(from) || !kind.IsStruct(to) || l.src.Identical(from, to) {
			return
		}
		body := fmt.Sprintf("(value %s) %s { return %[2]s{", l.spell(from), l.alias(l.spell(to)))
		for field := range kind.As[*types.Struct](to).Fields() {
			if field.Name() != "_" {
				body += field.Name() + ": value." + field.Name() + ", "
			}
		}
		l.replace(call.Fun, l.helper(body, "as "+l.spell(to), func(name string) string { return "func " + name + body + "} }" }))
	})
}

// checkSeed refuses a seed from which Go would promise certain numbers.
func (l *lowerer) checkSeed(n ast.Node) {
	if name := l.src.BuiltIn(n); name != "rand.NewSource" && name != "rand.NewPCG" {
		return
	}
	if !tree.Contains(n, func(call *ast.CallExpr) bool {
		name := l.src.BuiltIn(call)
		return call != n && (name == "time.Now" || strings.HasPrefix(name, "rand.") || name == "microbit.Board.RunningTime" || name == "microbit.Board.Random")
	}) {
		l.refuse(n, "a board cannot give the numbers that Go gives for a seed",
			"For new numbers each time, seed it with time.Now().UnixNano(). For the same ones, write a small generator of your own.")
	}
}

// checkMember refuses a method that the library's Go lacks, while it can still be told from a mistake.
func (l *lowerer) checkMember(n ast.Node) {
	if e, ok := n.(*ast.SelectorExpr); ok && l.src.IsMissingFromLibrary(e) && kind.IsLinked(kind.Dereferenced(l.src.TypeOf(e.X))) {
		l.refuse(e, l.src.Spelt(e)+" cannot be translated", l.src.MemberAdvice(e.X))
	}
}
