// Package subset refuses each construct and type that has no faithful Python.
package subset

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"strings"
	"unicode/utf8"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// Check returns the statements and declarations that later passes must stay out of.
// It also runs on code with Go mistakes in it, which is not lowered, so it cannot count on finding a type.
func Check(src *tree.Package, game *reach.Game, report *tree.Report) collect.Set[ast.Node] {
	c := &checker{src: src, report: report, faulty: collect.Set[ast.Node]{}}
	for _, c.declaration = range game.Declarations {
		ast.Inspect(c.declaration, c.visit)
	}
	if report.Errors() == nil && c.lastResort != nil {
		c.lastResort()
	}
	return c.faulty
}

type checker struct {
	src         *tree.Package
	report      *tree.Report
	declaration ast.Node
	faulty      collect.Set[ast.Node]

	// lastResort refuses the first use of a bad type, in case the place where it arose was not found.
	lastResort func()
}

func (c *checker) refuse(at ast.Node, problem, advice string) {
	c.setAside(at)
	c.report.Refuse(at, problem, advice)
}

// setAside finds the least that can be taken away with a node in it.
func (c *checker) setAside(n ast.Node) {
	for n != c.declaration && (!tree.Is[ast.Stmt](n) || tree.Is[*ast.CaseClause](n) || tree.Is[*ast.CommClause](n) || tree.StatementsOf(c.src.Parent[n]) == nil) {
		c.src.Spend(1)
		n = c.src.Parent[n]
	}
	c.faulty[n] = true
}

func (c *checker) visit(n ast.Node) bool {
	const oneThing = "A game does one thing at a time: do a little of each job on every turn of the main loop."
	switch n := n.(type) {
	case *ast.GoStmt:
		c.refuse(n, "goroutines cannot be translated", oneThing)
	case *ast.SelectStmt:
		c.refuse(n, "select cannot be translated", "To wait for ever, write for { b.Sleep(1000) }.")
	case *ast.BranchStmt:
		if n.Tok == token.GOTO {
			c.refuse(n, "goto cannot be translated", "Use a loop with break or continue, which may have a label.")
		}
	case *ast.FuncDecl:
		if n.Body == nil {
			c.refuse(n.Name, "this function has no body", "Write what it does between { and }.")
		}
	case *ast.GenDecl:
		return n.Tok != token.CONST // a constant is checked where it is used
	case *ast.RangeStmt:
		c.checkRange(n)
	case *ast.SwitchStmt:
		if n.Tag != nil {
			c.checkComparable(n.Tag, c.src.TypeOf(n.Tag))
		}
	case ast.Expr:
		return c.checkExpression(n)
	}
	return true
}

func (c *checker) checkRange(loop *ast.RangeStmt) {
	for _, target := range c.src.TargetsOf(loop) {
		if loop.Tok == token.ASSIGN && (!tree.Is[*ast.Ident](target) || kind.IsAggregate(c.src.TypeOf(target))) {
			c.refuse(target, "range cannot assign to this", "Declare the loop's variables with :=, and assign in its body.")
		}
	}
}

func (c *checker) checkExpression(e ast.Expr) (descend bool) {
	if c.src.ConstantOf(e) != nil {
		c.checkConstant(e)
		return false
	}
	if !c.checkTypeOf(e) {
		return !c.introducesType(e)
	}
	if kind.IsErased(c.src.TypeOf(e)) && tree.Contains(e, c.src.IsCall) {
		c.refuse(e, "the board cannot be reached through a call", "Put the call's result in a variable first.")
	}
	switch e := e.(type) {
	case *ast.Ident:
		c.checkName(e)
	case *ast.SelectorExpr:
		return c.checkSelector(e)
	case *ast.CallExpr:
		c.checkCall(e)
	case *ast.BinaryExpr:
		if e.Op == token.EQL || e.Op == token.NEQ {
			c.checkComparable(e, c.src.TypeOf(e.X))
			c.checkComparable(e, c.src.TypeOf(e.Y))
		}
	case *ast.CompositeLit:
		c.checkLiteral(e)
	}
	return true
}

func (c *checker) checkConstant(e ast.Expr) {
	// A length or an index written as 1e3 keeps the type of a fraction, though it is none.
	_, isWhole := c.src.ConstantInt(e)
	if mayBeIndex := tree.Is[*ast.ArrayType](c.src.Parent[e]) || tree.Is[*ast.KeyValueExpr](c.src.Parent[e]); !mayBeIndex || !isWhole {
		c.checkTypeOf(e)
	}
	if kind.IsFloat(c.src.TypeOf(e)) {
		if size, _ := constant.Float64Val(constant.ToFloat(c.src.ConstantOf(e))); !fitsInFloat(math.Abs(size)) {
			c.refuse(e, "this number is out of a board's range", "Its floats go from about 1e-37 to 3e38.")
		}
	}
	text, ok := c.src.ConstantString(e)
	if ok && !utf8.ValidString(text) {
		c.refuse(e, "a string that is not UTF-8 cannot be translated", "Keep raw bytes in a []byte.")
	}
	isPiece := tree.Is[*ast.BinaryExpr](c.src.Parent[e]) || tree.Is[*ast.CaseClause](c.src.Parent[e])
	if ok && kind.IsImage(c.src.TypeOf(e)) && !isPiece && strings.Trim(text, "0123456789: \n") != "" {
		c.refuse(e, "an image holds only digits, colons and spaces", `Write it as in "09090:99999:99999:09990:00900", or show text with ShowText or Scroll.`)
	}
}

// fitsInFloat lets through math.MaxFloat64, which stands for the largest number that there is.
func fitsInFloat(size float64) bool {
	return size == 0 || size == math.MaxFloat64 || 1e-37 <= size && size <= math.MaxFloat32
}

func (c *checker) checkName(name *ast.Ident) {
	if v := c.src.VariableOf(name); v != nil && v.Type() == types.Typ[types.Invalid] { // as it comes from something that is refused
		c.setAside(name)
	}
	if v := c.src.VariableOf(name); v != nil && kind.IsBuilder(v.Type()) {
		declaration, _ := c.src.Parent[name].(*ast.ValueSpec)
		if (declaration == nil || declaration.Values != nil) && !tree.Is[*ast.SelectorExpr](c.src.Parent[name]) {
			c.refuse(name, "a strings.Builder cannot be copied or handed on", builderAdvice)
		}
	}
}

func (c *checker) checkSelector(e *ast.SelectorExpr) (descend bool) {
	if c.src.IsMissingFromLibrary(e) {
		c.refuse(e, c.src.Spelt(e)+" cannot be translated", c.libraryAdvice(e.X))
		return false
	}
	return true
}

func (c *checker) checkComparable(at ast.Node, t types.Type) {
	switch {
	case kind.IsErased(t):
		c.refuse(at, "the board cannot be compared", "There is always exactly one board: leave the test out.")
	case c.src.HasPart(t, func(part types.Type) bool { return kind.IsArray(part) && kind.IsPointer(kind.ElementType(part)) }):
		c.refuse(at, "arrays of pointers cannot be compared", "Compare their elements in a loop.")
	}
}

func (c *checker) checkLiteral(literal *ast.CompositeLit) {
	t := kind.Dereferenced(c.src.TypeOf(literal))
	if kind.LibraryType(t) != "" && !kind.IsLinked(t) {
		c.refuse(literal, "a "+c.src.TypeName(t)+" cannot be made this way", "Use the board that Play is given. A builder is declared as var text strings.Builder.")
	}
	for _, entry := range c.src.EntriesOf(literal) {
		if kind.IsSlice(t) && entry.Index >= maxElements {
			c.refuse(entry.Node, "this slice is too big for a micro:bit", sizeAdvice)
		}
	}
}
