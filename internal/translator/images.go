package translator

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"bitcade/internal/translator/py"
)

// findImagesAsText decides whether a microbit.Image can be MicroPython's Image from the start.
func (g *game) findImagesAsText() {
	for e := range each[ast.Expr](g) {
		g.imagesAreText = g.imagesAreText || g.needsImagesAsText(e)
	}
}

func (g *game) needsImagesAsText(e ast.Expr) bool {
	t := g.typeOf(e)
	if isImage(t) {
		return (g.isValue(e) || g.isOutermostConstant(e)) && g.treatsAsText(e)
	}
	keys := as[*types.Map](t)
	return keys != nil && hasPart(keys.Key(), isImage) || holdsImages(t) && g.isValue(e) && g.looksInside(g.parent[e])
}

func (g *game) treatsAsText(image ast.Expr) bool {
	parent := g.parent[image]
	if g.constantOf(image) == nil && (g.isConversion(image) || is[*ast.SliceExpr](image)) && g.builtIn(parent) != showImage {
		return true
	}
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return parent.Tok == token.ADD_ASSIGN
	case *ast.IndexExpr, *ast.SliceExpr, *ast.RangeStmt, *ast.CaseClause:
		return true
	}
	return g.isConversion(parent) || g.looksInside(parent)
}

func holdsImages(t types.Type) bool {
	for part := range reachable([]types.Type{t}, componentsOf) {
		if isImage(part) {
			return true
		}
	}
	return false
}

func (g *game) isImageObject(t types.Type) bool { return isImage(t) && !g.imagesAreText }

// image prefers MicroPython's own name for a picture, which takes no heap.
func (g *game) image(rows string) py.Expr {
	scope := g.imported[microbitPath].Scope()
	for _, name := range scope.Names() {
		if builtIn, ok := scope.Lookup(name).(*types.Const); ok && constant.StringVal(builtIn.Val()) == rows {
			return py.Name("Image").Dot(upperCase(name))
		}
	}
	switch len(rows) {
	case 0:
		return py.Call("Image")
	case 1:
		rows += ":" // MicroPython takes one character for a letter of its font
	}
	return py.Call("Image", py.Str(rows))
}

func (e *emitter) shown(image ast.Expr) py.Expr {
	if rows, ok := e.constantString(image); ok && e.imagesAreText {
		return e.image(rows)
	}
	if e.constantOf(image) == nil && (e.imagesAreText || e.isConversion(image)) {
		return py.Call("Image", py.Infix(e.expression(image), "+", py.Str(":"))) // one character alone would be a letter
	}
	return e.expression(image)
}
