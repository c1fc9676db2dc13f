package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// defers leaves only the kind of defer that is Python's try and finally: one that stands right in a function's body,
// with a call that has nothing to work out beforehand and cannot change the results.
func (l *lowerer) defers() {
	l.each(func(n ast.Node) {
		switch f := n.(type) {
		case *ast.FuncDecl:
			if f.Body != nil {
				l.lowerDefers(f.Type, f.Body)
			}
		case *ast.FuncLit:
			l.lowerDefers(f.Type, f.Body)
		}
	})
}

func (l *lowerer) lowerDefers(signature *ast.FuncType, body *ast.BlockStmt) {
	var defers []*ast.DeferStmt
	var returns []*ast.ReturnStmt
	tree.InspectBody(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt:
			defers = append(defers, n)
		case *ast.ReturnStmt:
			returns = append(returns, n)
		}
		return true
	})
	if len(defers) == 0 {
		return
	}
	results := kind.TupleVars(l.signatureAround(body).Results())
	if slices.ContainsFunc(results, func(v *types.Var) bool { return v.Name() != "" || kind.As[*types.Basic](v.Type()) == nil }) {
		l.returnAfterwards(signature, body, results, returns)
	}
	list := ""
	if slices.ContainsFunc(defers, func(s *ast.DeferStmt) bool { return l.parent[s] != ast.Node(body) }) {
		list = "deferred" + mark
		l.replace(body, "{", support(fmt.Sprintf("var %[1]s []func(); ", list)), "defer ", support(fmt.Sprintf(
			"func() { for len(%[1]s) > 0 { call := %[1]s[len(%[1]s)-1]; %[1]s = %[1]s[:len(%[1]s)-1]; call() } }();", list)), l.interior(body), "}")
	}
	for _, s := range defers {
		l.lowerDefer(s, list)
	}
}

// interior is what lies between a block's braces.
func (l *lowerer) interior(block *ast.BlockStmt) (parts []part) {
	from := block.Lbrace + 1
	for _, s := range block.List {
		parts, from = append(parts, stretch{from, s.Pos()}, s), s.End()
	}
	return append(parts, stretch{from, block.Rbrace})
}

// returnAfterwards moves a function's body into a literal that only sets the results, so that the deferred calls come before they are returned.
func (l *lowerer) returnAfterwards(signature *ast.FuncType, body *ast.BlockStmt, results []*types.Var, returns []*ast.ReturnStmt) {
	var names, declared []string
	for _, v := range results {
		name := l.newName("result")
		if v.Name() != "" && v.Name() != "_" {
			name = l.rename(v) // since an inner variable may hide it at a return
			l.src.Scan(body)
			for use := range tree.All[*ast.Ident](body) {
				if l.src.Info.Uses[use] == v {
					l.replace(use, name)
				}
			}
		}
		names, declared = append(names, name), append(declared, name+" "+l.spell(v.Type()))
	}
	l.replace(signature.Results, "("+strings.Join(declared, ", ")+")")
	l.wrap(body, support("{ func() "), support("(); return }"))
	for _, s := range returns {
		if len(s.Results) > 0 {
			l.replace(s, "{ "+strings.Join(names, ", ")+" = ", joined(s.Results, ", "), "; return }")
		}
	}
	l.keepScope(body, slices.Concat(kind.TupleVars(l.signatureAround(body).Params()), results, []*types.Var{l.signatureAround(body).Recv()}))
}

// keepScope sees to `x, err := …` where err is a parameter or a result: in a literal, that would declare another err.
func (l *lowerer) keepScope(body *ast.BlockStmt, outer []*types.Var) {
	for _, s := range body.List {
		for labelled, ok := s.(*ast.LabeledStmt); ok; labelled, ok = s.(*ast.LabeledStmt) {
			s = labelled.Stmt
		}
		if targets, _ := tree.Sides(s); slices.ContainsFunc(targets, l.src.Declares) {
			l.assignAfterwards(s, func(name ast.Expr) bool {
				return l.src.VariableOf(name) != nil && slices.Contains(outer, l.src.VariableOf(name))
			}, speller{lowerer: l})
		}
	}
}

// assignAfterwards takes some old variables out of the left side of a :=, and sets them in statements that follow.
func (l *lowerer) assignAfterwards(s ast.Node, isPicked func(name ast.Expr) bool, names speller) {
	var targets, afterwards []part
	left, right := tree.Sides(s)
	for _, target := range left {
		if isPicked(target) {
			value := l.newName("value")
			l.wrap(s, "var "+value+" "+l.alias(names.spell(l.src.TypeOf(target)))+"; ", "")
			targets, afterwards = append(targets, value), append(afterwards, "; ", target, " = "+value)
		} else {
			targets = append(targets, target)
		}
	}
	if afterwards != nil {
		l.replace(s, joined(targets, ", "), " := ", joined(right, ", "), afterwards)
	}
}

// lowerDefer keeps the function and its arguments in variables, and defers a literal that makes the call. list is "" or holds all that is deferred.
func (l *lowerer) lowerDefer(s *ast.DeferStmt, list string) {
	var before []part
	keep := func(wanted string, value ...part) string {
		name := l.newName(wanted)
		before = append(before, name+" := ", value, "; ")
		return name
	}
	callee := ast.Unparen(s.Call.Fun)
	function := []part{callee}
	selector, _ := callee.(*ast.SelectorExpr)
	_, isDeclared := l.src.ObjectOf(callee).(*types.Func)
	switch selection := l.src.Info.Selections[selector]; {
	case selection != nil && selection.Kind() == types.MethodVal:
		if receiver, t := l.receiverOf(selector); !kind.IsErased(t) {
			function = []part{keep("receiver", receiver) + "." + selector.Sel.Name}
		}
	case !isDeclared && l.src.BuiltIn(s.Call) == "" && !tree.Is[*ast.FuncLit](callee) && kind.IsFunc(l.src.TypeOf(callee)):
		function = []part{keep("function", callee)}
	}
	var arguments []part
	for _, argument := range s.Call.Args {
		if t := l.src.TypeOf(argument); l.src.ConstantOf(argument) != nil || l.src.IsNil(ast.Unparen(argument)) || kind.IsErased(t) {
			arguments = append(arguments, argument)
		} else {
			arguments = append(arguments, keep("argument", argument))
		}
	}
	call := []part{function, "(", joined(arguments, ", "), ")"}
	if s.Call.Ellipsis.IsValid() {
		call = slices.Insert(call, 3, "...")
	}
	literal := []part{support("func() { "), call, " }"}
	if l.src.Identical(l.src.TypeOf(callee), new(types.Signature)) && tree.Is[*ast.FuncLit](callee) {
		literal = function
	}
	switch {
	case list != "":
		l.replace(s, before, list+" = append("+list+", ", literal, ")")
	case before != nil:
		l.replace(s, before, "defer ", literal, "()")
	}
}
