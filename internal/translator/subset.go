package translator

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"
	"unicode/utf8"
)

// checkSubset refuses each construct that has no faithful Python. It also runs
// on code with Go mistakes in it, so it cannot count on finding a type.
// It returns the declarations that later passes must stay out of.
func (g *game) checkSubset() set[ast.Node] {
	c := &checker{game: g, faulty: set[ast.Node]{}}
	for _, c.declaration = range g.declarations {
		ast.Inspect(c.declaration, c.visit)
	}
	if len(g.errors) == 0 && c.lastResort != nil {
		c.lastResort()
	}
	return c.faulty
}

type checker struct {
	*game
	declaration ast.Node
	faulty      set[ast.Node]

	// lastResort refuses the first use of a bad type, in case the place where it arose was not found.
	lastResort func()
}

func (c *checker) refuse(at ast.Node, problem, advice string) {
	c.faulty[c.declaration] = true
	c.game.refuse(at, problem, advice)
}

func (c *checker) visit(n ast.Node) bool {
	const oneThing = "A game does one thing at a time: do a little of each job on every turn of the main loop."
	switch n := n.(type) {
	case *ast.GoStmt:
		c.refuse(n, "goroutines cannot be translated", oneThing)
	case *ast.SelectStmt:
		c.refuse(n, "select cannot be translated", "To wait for ever, write for { b.Sleep(1000) }.")
		return false
	case *ast.DeferStmt:
		c.refuse(n, "defer cannot be translated", "Make the call before each return.")
	case *ast.TypeSwitchStmt:
		c.refuse(n, "a type switch cannot be translated", interfaceAdvice)
		return false
	case *ast.BranchStmt:
		if n.Tok == token.GOTO {
			c.refuse(n, "goto cannot be translated", "Use a loop with break or continue, which may have a label.")
		}
	case *ast.FuncDecl:
		return c.checkFunction(n)
	case *ast.TypeSpec:
		if n.TypeParams != nil {
			c.refuse(n.Name, "generic types cannot be translated", genericAdvice)
			return false
		}
	case *ast.GenDecl:
		return n.Tok != token.CONST // a constant is checked where it is used
	case *ast.RangeStmt:
		c.checkRange(n)
	case *ast.SwitchStmt:
		if n.Tag != nil {
			c.checkComparable(n.Tag, c.typeOf(n.Tag))
		}
	case ast.Expr:
		return c.checkExpression(n)
	}
	return true
}

func (c *checker) checkFunction(f *ast.FuncDecl) bool {
	switch {
	case f.Type.TypeParams != nil:
		c.refuse(f.Name, "generic functions cannot be translated", genericAdvice)
		return false
	case f.Body == nil:
		c.refuse(f.Name, "this function has no body", "Write what it does between { and }.")
	}
	return true
}

func (c *checker) checkRange(loop *ast.RangeStmt) {
	if isFunc(c.typeOf(loop.X)) {
		c.refuse(loop.X, "a range over a function cannot be translated", "Range over a slice or a number.")
	}
	for _, target := range c.targetsOf(loop) {
		if loop.Tok == token.ASSIGN && (!is[*ast.Ident](target) || isAggregate(c.typeOf(target))) {
			c.refuse(target, "range cannot assign to this", "Declare the loop's variables with :=, and assign in its body.")
		}
	}
}

func (c *checker) checkExpression(e ast.Expr) (descend bool) {
	if c.constantOf(e) != nil {
		c.checkConstant(e)
		return false
	}
	if !c.checkTypeOf(e) {
		return !c.introducesType(e)
	}
	if isErased(c.typeOf(e)) && contains(e, c.isCall) {
		c.refuse(e, "the board cannot be reached through a call", "Put the call's result in a variable first.")
	}
	switch e := e.(type) {
	case *ast.Ident:
		c.checkName(e)
	case *ast.SelectorExpr:
		return c.checkSelector(e)
	case *ast.CallExpr:
		c.checkCall(e)
	case *ast.SliceExpr:
		c.checkSlice(e)
	case *ast.BinaryExpr:
		c.checkComparison(e)
	case *ast.CompositeLit:
		c.checkLiteral(e)
	}
	return true
}

func (c *checker) checkConstant(e ast.Expr) {
	// A length or an index written as 1e3 keeps the type of a fraction, though it is none.
	_, isWhole := c.constantInt(e)
	if mayBeIndex := is[*ast.ArrayType](c.parent[e]) || is[*ast.KeyValueExpr](c.parent[e]); !mayBeIndex || !isWhole {
		c.checkTypeOf(e)
	}
	text, ok := c.constantString(e)
	if ok && !utf8.ValidString(text) {
		c.refuse(e, "a string that is not UTF-8 cannot be translated", "Keep raw bytes in a []byte.")
	}
	if ok && isImage(c.typeOf(e)) && !c.isPieceOfText(e) && strings.Trim(text, "0123456789: \n") != "" {
		c.refuse(e, "an image holds only digits, colons and spaces", `Write it as in "09090:99999:99999:09990:00900", or show text with ShowText or Scroll.`)
	}
}

func (c *checker) isPieceOfText(e ast.Expr) bool {
	return is[*ast.BinaryExpr](c.parent[e]) || is[*ast.CaseClause](c.parent[e])
}

func (c *checker) checkName(name *ast.Ident) {
	if f, ok := c.info.Uses[name].(*types.Func); ok && f.Pkg() != c.pkg && !is[*ast.SelectorExpr](c.parent[name]) && !c.isCalled(name) {
		c.refuse(name, name.Name+" can only be called", "Wrap the call in a function of your own.")
	}
	if v := c.variableOf(name); v != nil && isBuilder(v.Type()) {
		declaration, _ := c.parent[name].(*ast.ValueSpec)
		if (declaration == nil || declaration.Values != nil) && !is[*ast.SelectorExpr](c.parent[name]) {
			c.refuse(name, "a strings.Builder cannot be copied or handed on", builderAdvice)
		}
	}
}

func (c *checker) checkSelector(e *ast.SelectorExpr) (descend bool) {
	if c.isMissingFromLibrary(e) {
		c.refuse(e, spelt(e)+" cannot be translated", c.libraryAdvice(e.X))
		return false
	}
	if _, ok := c.objectOf(e).(*types.Func); ok && (!c.isCalled(e) || c.isType(e.X)) {
		c.refuse(e, spelt(e)+" can only be called, as in x."+e.Sel.Name+"()", "To hand it on, wrap the call in func() { … }.")
		return false
	}
	return true
}

func (c *checker) checkSlice(e *ast.SliceExpr) {
	if e.Slice3 {
		c.refuse(e, "a slice's capacity cannot be set", "For a slice that shares nothing, use slices.Clone.")
	}
	if sum, ok := e.High.(*ast.BinaryExpr); ok && sum.Op == token.ADD && c.isLengthOf(sum.X, e.X) {
		c.refuse(e.High, "a slice cannot be stretched past its length", "Grow it with append.")
	}
}

func (c *checker) checkComparison(e *ast.BinaryExpr) {
	if e.Op != token.EQL && e.Op != token.NEQ {
		return
	}
	for _, operand := range []ast.Expr{e.X, e.Y} {
		c.checkComparable(e, c.typeOf(operand))
	}
}

func (c *checker) checkComparable(at ast.Node, t types.Type) {
	switch {
	case isSlice(t):
		c.refuse(at, "a nil slice and an empty one are the same in Python", "Test len(s) == 0.")
	case isErased(t):
		c.refuse(at, "the board cannot be compared", "There is always exactly one board: leave the test out.")
	case hasPart(t, func(part types.Type) bool { return isArray(part) && isPointer(elementType(part)) }):
		c.refuse(at, "arrays of pointers cannot be compared", "Compare their elements in a loop.")
	}
}

func (c *checker) checkLiteral(literal *ast.CompositeLit) {
	t := dereferenced(c.typeOf(literal))
	if libraryType(t) != "" {
		c.refuse(literal, "a "+c.typeName(t)+" cannot be made this way", "Use the board that Play is given. A builder is declared as var text strings.Builder.")
	}
	for _, entry := range c.entriesOf(literal) {
		if isSlice(t) && entry.index >= maxElements {
			c.refuse(entry.node, "this slice is too big for a micro:bit", sizeAdvice)
		}
	}
}

var savedName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

func (c *checker) checkCall(call *ast.CallExpr) {
	if c.isConversion(call) && len(call.Args) == 1 {
		c.checkConversion(call)
	}
	name := c.builtIn(call)
	if len(call.Args) == 1 && len(c.resultTypes(call.Args[0])) > 1 && !c.takesSeveralResults(call) {
		c.refuse(call.Args[0], "several results cannot go straight into "+spelt(call.Fun), "Put them in variables first.")
		return
	}
	if name != "" && !is[*ast.ExprStmt](c.parent[call]) && (c.changesBuilder(call) || strings.HasPrefix(name, "fmt.Print")) {
		c.refuse(call, "the results of "+name+" cannot be used", "Call it on a line of its own: it cannot fail.")
	}
	if isFormatting(name) {
		c.checkFormatting(call)
	}
	if len(call.Args) > 0 {
		c.checkBuiltIn(name, call)
	}
	if name == "recover" {
		c.refuse(call, "recover cannot be translated", "Test for the trouble before it happens.")
	}
}

func (c *checker) takesSeveralResults(call *ast.CallExpr) bool {
	name, signature := c.builtIn(call), as[*types.Signature](c.typeOf(call.Fun))
	return name == "" && signature != nil && !signature.Variadic() || isPlainBoardCall(name) || name == "fmt.Println"
}

func (c *checker) checkBuiltIn(name string, call *ast.CallExpr) {
	first := call.Args[0]
	switch name {
	case "cap":
		c.refuse(call, "cap cannot be translated, since a Python list has no capacity", "Use len, and keep a limit in a constant.")
	case "print", "println":
		c.refuse(call, name+" cannot be translated", "Use fmt.Println, which writes to the serial port.")
	case "new":
		if !c.isType(first) {
			c.refuse(call, "new needs a type here", "Put the value in a variable, and take its address.")
		}
	case "make":
		if capacity := call.Args[len(call.Args)-1]; (len(call.Args) == 3 || isMap(c.typeOf(call))) && contains(capacity, c.mayAct) {
			c.refuse(capacity, "Python has no use for a capacity, so this call would be lost", "Leave the capacity out.")
		}
	case "panic":
		c.checkPrintable(first, c.typeOf(first))
	case "slices.Contains", "slices.Index", "slices.Equal":
		if element := elementType(c.typeOf(first)); element != nil {
			c.checkComparable(call, types.NewArray(element, 1))
		}
	case loadNumber, saveNumber:
		if text, ok := c.constantString(first); ok && !savedName.MatchString(text) {
			c.refuse(first, fmt.Sprintf("%q cannot name a saved number", text), "Use up to 32 of a-z, 0-9 and _.")
		}
	}
}

func (c *checker) checkConversion(call *ast.CallExpr) {
	from, to := c.typeOf(call.Args[0]), c.typeOf(call)
	if c.isNil(call.Args[0]) && !isErased(to) || types.Identical(from, to) {
		return
	}
	if isStruct(dereferenced(to)) || isSlice(from) && isArray(dereferenced(to)) {
		c.refuse(call, "a "+c.typeName(from)+" cannot be converted to a "+c.typeName(to), "Build the new value with a literal, part by part.")
	}
}
