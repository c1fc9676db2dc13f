package translator

import "go/ast"

// A chain is an expression such as append(s[:i], x), taken apart.
type chain struct {
	root       ast.Expr
	resizes    bool
	overwrites bool // Go may write over elements that the root still has
}

func (g *game) chainOf(e ast.Expr) chain {
	c, appends := chain{}, false
	for ; g.operandOf(e) != nil; e = g.operandOf(e) {
		cut, isCut := e.(*ast.SliceExpr)
		if g.isConversion(e) || isCut && cut.Low == nil && cut.High == nil {
			continue
		}
		c.resizes = true
		// An append to a cut writes where the rest of the root is, and Delete and Insert move elements.
		c.overwrites = c.overwrites || isCut && appends || !isCut && g.builtIn(e) != "append"
		appends = appends || !isCut
	}
	c.root = e
	return c
}

// operandOf is the value that e passes on, perhaps resized or under another type's name, or nil.
func (g *game) operandOf(e ast.Expr) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok && g.isConversion(e) && g.shape(g.typeOf(e)) == g.shape(g.typeOf(call.Args[0])) {
		return call.Args[0]
	}
	return g.resizedBy(e)
}

// resizedBy is the slice that e makes a longer or shorter one from, or nil.
func (g *game) resizedBy(e ast.Expr) ast.Expr {
	if cut, ok := e.(*ast.SliceExpr); ok && !isString(g.typeOf(e)) {
		return cut.X
	}
	switch g.builtIn(e) {
	case "append", "slices.Delete", deleteFunc, "slices.Insert":
		return e.(*ast.CallExpr).Args[0]
	}
	return nil
}
