package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// iterators makes a call of each outermost range over a function, with the loop's body as the literal that it yields to.
func (l *lowerer) iterators() {
	l.inspect(func(n ast.Node) bool {
		loop, ok := n.(*ast.RangeStmt)
		if !ok || !kind.IsFunc(l.src.TypeOf(loop.X)) {
			return true
		}
		l.src.Scan(loop)
		var jumps []ast.Stmt
		tree.InspectBody(loop.Body, func(n ast.Node) bool {
			if tree.Is[*ast.ReturnStmt](n) || tree.Is[*ast.BranchStmt](n) {
				jumps = append(jumps, n.(ast.Stmt))
			}
			return true
		})
		l.iterate(loop, jumps)
		return false
	})
}

func (l *lowerer) iterate(loop *ast.RangeStmt, jumps []ast.Stmt) {
	yield := kind.As[*types.Signature](kind.As[*types.Signature](l.src.TypeOf(loop.X)).Params().At(0).Type())
	var parameters [][]part
	var assignments []part
	for i, v := range kind.TupleVars(yield.Params()) {
		var name part = "_"
		if declared := []ast.Expr{loop.Key, loop.Value}[i]; declared != nil && loop.Tok == token.ASSIGN {
			name = l.newName("value")
			assignments = append(assignments, declared, " = ", name, "; ")
		} else if declared != nil {
			name = declared
		}
		parameters = append(parameters, []part{name, " " + l.alias(l.spell(v.Type()))})
	}
	before, after := l.leave(loop, jumps)
	l.replace(loop, "{ ", support(before), "(", loop.X, ")(", support("func("), joined(parameters, ", "), support(") bool { "), assignments, loop.Body,
		support("; return true })"+after), " }")
}

// leave makes a return of each jump out of a loop's body. One that goes further than the loop is made after the call.
func (l *lowerer) leave(loop *ast.RangeStmt, jumps []ast.Stmt) (before, after string) {
	var exit, results string
	var onward []string
	leaveBy := func(statement string) string {
		if exit == "" {
			exit = l.newName("exit")
			before += exit + " := 0; "
		}
		if !slices.Contains(onward, statement) {
			onward = append(onward, statement)
			after += fmt.Sprintf("; if %s == %d { %s }", exit, len(onward), statement)
		}
		return fmt.Sprintf("%s = %d; return false }", exit, slices.Index(onward, statement)+1)
	}
	for _, s := range jumps {
		switch s := s.(type) {
		case *ast.BranchStmt:
			if target := tree.TargetOf(s, l.parent); target == loop {
				l.replace(s, fmt.Sprint("return ", s.Tok == token.CONTINUE))
			} else if target != nil && s.Label != nil && target.Pos() < loop.Pos() {
				l.replace(s, "{ "+leaveBy(s.Tok.String()+" "+s.Label.Name))
			}
		case *ast.ReturnStmt:
			if len(s.Results) == 0 {
				l.replace(s, "{ "+leaveBy("return"))
				continue
			}
			if results == "" {
				for result := range l.signatureAround(loop).Results().Variables() {
					name := l.newName("result")
					before, results = before+"var "+name+" "+l.alias(l.spell(result.Type()))+"; ", results+", "+name
				}
				results = strings.TrimPrefix(results, ", ")
			}
			l.replace(s, "{ "+results+" = ", joined(s.Results, ", "), "; "+leaveBy("return "+results))
		}
	}
	return before, after
}
