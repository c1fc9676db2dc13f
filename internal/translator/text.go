package translator

import (
	"go/ast"
	"slices"
	"strings"
	"unicode"
)

// text is what is known about a game's strings.
type text struct {
	// wideText says that a string which is measured or taken apart may hold more than ASCII.
	// Go counts its bytes, and Python its characters.
	wideText bool

	// imagesAreText says that the game treats images as the strings they are in Go,
	// so that they cannot be MicroPython's Image objects until they are shown.
	imagesAreText bool
}

var ascii = between(0, unicode.MaxASCII)

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

func (g *game) checkText() {
	var wideConstant ast.Expr
	for e := range each[ast.Expr](g) {
		if value, ok := g.constantString(e); ok && !isASCII(value) && g.isOutermostConstant(e) && !g.isOnlyShown(e) {
			wideConstant, g.wideText = e, true
		}
		if g.isValue(e) && g.makesWideText(e) && !g.isOnlyShown(e) {
			g.wideText = true
		}
	}
	if wideConstant != nil {
		g.checkCuts(wideConstant)
	}
	for call := range each[*ast.CallExpr](g) {
		if name := g.builtIn(call); isFormatting(name) {
			g.checkWidths(call)
		} else if stringMethods[name].onlyASCII && slices.ContainsFunc(call.Args, g.isWide) {
			g.refuse(call, name+" cannot be translated for text that may not be ASCII",
				"Keep the game's text to ASCII, which is all that the display can show, or loop over a []rune of it.")
		}
	}
}

// checkCuts refuses to slice text that is not ASCII: half a character is no string in Python.
func (g *game) checkCuts(wideConstant ast.Expr) {
	for cut := range each[*ast.SliceExpr](g) {
		if isString(g.typeOf(cut)) && g.isWide(cut.X) {
			g.refuse(cut, "this could cut a character in half, since "+g.lineSeenFrom(wideConstant, cut)+" has text that is not ASCII",
				"Slice a []rune of it, or keep to ASCII, which is all that the display can show.")
		}
	}
}

// checkWidths refuses to pad text that is not ASCII: Go would count its characters, and MicroPython its bytes.
func (g *game) checkWidths(call *ast.CallExpr) {
	pieces, _ := g.piecesOf(call)
	for _, p := range pieces {
		if p.flags != "" && isString(g.typeOf(p.argument)) && contains(p.argument, g.isWide) {
			g.refuse(p.argument, "text that may not be ASCII cannot be padded to a width", "Leave the width out, and add spaces with strings.Repeat.")
		}
	}
}

func (g *game) isOutermostConstant(e ast.Expr) bool {
	parent, _ := g.parent[e].(ast.Expr)
	return g.constantOf(e) != nil && g.constantOf(parent) == nil
}

// isOnlyShown reports whether a string goes straight to the display or the serial port.
func (g *game) isOnlyShown(e ast.Node) bool {
	parent := g.parent[e]
	name := g.builtIn(parent)
	if is[*ast.BinaryExpr](parent) || strings.HasPrefix(name, "fmt.Sprint") {
		return g.isOnlyShown(parent)
	}
	return isPlainBoardCall(name) || isFormatting(name) || name == "panic"
}

// makesWideText reports whether e makes a string out of numbers that may be past ASCII.
func (g *game) makesWideText(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	switch name := g.builtIn(e); {
	case !ok || len(call.Args) == 0:
		return false
	case name == "fmt.Sprintf":
		format, _ := g.constantString(call.Args[0])
		return strings.Contains(format, "%c")
	case g.isConversion(e) && isString(g.typeOf(e)) || g.changesBuilder(call):
		return !isString(g.typeOf(call.Args[0])) && !g.valuesOf(call.Args[0]).within(ascii)
	}
	return false
}

// looksInside reports whether n compares or prints its operands.
func (g *game) looksInside(n ast.Node) bool {
	if binary, ok := n.(*ast.BinaryExpr); ok {
		return !isPointer(g.typeOf(binary.X))
	}
	switch name := g.builtIn(n); name {
	case "len":
		return isString(g.typeOf(n.(*ast.CallExpr).Args[0]))
	case "", showImage, "append", "copy", "clear", "delete", "slices.Clone", "slices.Delete", "slices.Insert", "slices.Reverse":
		return is[*ast.SwitchStmt](n)
	}
	return g.testOf(n) == nil
}

// isWide reports whether a string must be turned into bytes before it is measured or indexed.
func (g *game) isWide(e ast.Expr) bool {
	if value, ok := g.constantString(e); ok {
		return !isASCII(value)
	}
	return g.wideText && isString(g.typeOf(e))
}
