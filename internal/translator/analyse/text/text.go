// Package text finds where Go's bytes against Python's characters, or the text of an image, could show.
package text

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"bitcade/internal/translator/analyse/bounds"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// An Analysis is what is known about a game's strings.
type Analysis struct {
	src    *tree.Package
	game   *reach.Game
	bounds *bounds.Table
	report *tree.Report

	// wideText says that a string which is measured or taken apart may hold more than ASCII.
	// Go counts its bytes, and Python its characters.
	wideText bool

	// ImagesAreText says that the game treats images as the strings they are in Go,
	// so that they cannot be MicroPython's Image objects until they are shown.
	ImagesAreText bool
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

func Analyse(src *tree.Package, game *reach.Game, numbers *bounds.Table, report *tree.Report) *Analysis {
	a := &Analysis{src: src, game: game, bounds: numbers, report: report}
	var wideConstant ast.Expr
	for e := range reach.Each[ast.Expr](a.game) {
		if value, ok := a.src.ConstantString(e); ok && !isASCII(value) && a.src.IsOutermostConstant(e) && !a.isOnlyShown(e) {
			wideConstant, a.wideText = e, true
		}
		if a.src.IsValue(e) && a.makesWideText(e) && !a.isOnlyShown(e) {
			a.wideText = true
		}
		a.ImagesAreText = a.ImagesAreText || a.needsImagesAsText(e)
	}
	if wideConstant != nil {
		a.checkCuts(wideConstant)
	}
	for call := range reach.Each[*ast.CallExpr](a.game) {
		if name := a.src.BuiltIn(call); tree.IsFormatting(name) {
			a.checkWidths(call)
		} else if onlyASCII[name] && slices.ContainsFunc(call.Args, a.IsWide) {
			a.report.Refuse(call, name+" cannot be translated for text that may not be ASCII",
				"Keep the game's text to ASCII, which is all that the display can show, or loop over a []rune of it.")
		}
	}
	return a
}

// checkCuts refuses to slice text that is not ASCII: half a character is no string in Python.
func (a *Analysis) checkCuts(wideConstant ast.Expr) {
	for cut := range reach.Each[*ast.SliceExpr](a.game) {
		if kind.IsString(a.src.TypeOf(cut)) && a.IsWide(cut.X) {
			a.report.Refuse(cut, "this could cut a character in half, since "+a.src.LineSeenFrom(wideConstant, cut)+" has text that is not ASCII",
				"Slice a []rune of it, or keep to ASCII, which is all that the display can show.")
		}
	}
}

// checkWidths refuses to pad text that is not ASCII: Go would count its characters, and MicroPython its bytes.
func (a *Analysis) checkWidths(call *ast.CallExpr) {
	pieces, _ := a.src.PiecesOf(call)
	for _, p := range pieces {
		if p.Flags != "" && kind.IsString(a.src.TypeOf(p.Argument)) && tree.Contains(p.Argument, a.IsWide) {
			a.report.Refuse(p.Argument, "text that may not be ASCII cannot be padded to a width", "Leave the width out, and add spaces with strings.Repeat.")
		}
	}
}

// isOnlyShown reports whether a string goes straight to the display or the serial port.
func (a *Analysis) isOnlyShown(e ast.Node) bool {
	parent := a.src.Parent[e]
	name := a.src.BuiltIn(parent)
	if tree.Is[*ast.BinaryExpr](parent) || strings.HasPrefix(name, "fmt.Sprint") {
		return a.isOnlyShown(parent)
	}
	return tree.IsPlainBoardCall(name) || tree.IsFormatting(name) || name == "panic"
}

// makesWideText reports whether e makes a string out of numbers that may be past ASCII.
func (a *Analysis) makesWideText(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	switch name := a.src.BuiltIn(e); {
	case !ok || len(call.Args) == 0:
		return false
	case name == "fmt.Sprintf":
		format, _ := a.src.ConstantString(call.Args[0])
		return strings.Contains(format, "%c")
	case a.src.IsConversion(e) && kind.IsString(a.src.TypeOf(e)) || a.src.ChangesBuilder(call):
		return !kind.IsString(a.src.TypeOf(call.Args[0])) && !a.bounds.IsASCII(call.Args[0])
	}
	return false
}

// IsWide reports whether a string must be turned into bytes before it is measured or indexed.
func (a *Analysis) IsWide(e ast.Expr) bool {
	if value, ok := a.src.ConstantString(e); ok {
		return !isASCII(value)
	}
	return a.wideText && kind.IsString(a.src.TypeOf(e))
}

func (a *Analysis) needsImagesAsText(e ast.Expr) bool {
	t := a.src.TypeOf(e)
	if kind.IsImage(t) {
		return (a.src.IsValue(e) || a.src.IsOutermostConstant(e)) && a.treatsAsText(e)
	}
	keys := kind.As[*types.Map](t)
	return keys != nil && a.src.HasPart(keys.Key(), kind.IsImage) || a.src.Involves(t, kind.IsImage) && a.src.IsValue(e) && a.src.LooksInside(a.src.Parent[e])
}

func (a *Analysis) treatsAsText(image ast.Expr) bool {
	parent := a.src.Parent[image]
	if a.src.ConstantOf(image) == nil && (a.src.IsConversion(image) || tree.Is[*ast.SliceExpr](image)) && a.src.BuiltIn(parent) != tree.ShowImage {
		return true
	}
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return parent.Tok == token.ADD_ASSIGN
	case *ast.IndexExpr, *ast.SliceExpr, *ast.RangeStmt, *ast.CaseClause:
		return true
	}
	return a.src.IsConversion(parent) || a.src.LooksInside(parent)
}

func (a *Analysis) IsImageObject(t types.Type) bool { return kind.IsImage(t) && !a.ImagesAreText }

// onlyASCII has the functions for which MicroPython knows no other letters or spaces, or goes by characters where Go goes by bytes.
var onlyASCII = collect.SetOf("strings.Count", "strings.Fields", "strings.Index", "strings.ReplaceAll", "strings.ToLower", "strings.ToUpper", "strings.TrimSpace")
