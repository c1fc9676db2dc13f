package cell

import (
	"go/ast"
	"go/token"
	"go/types"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/tree/kind"
)

// IsWindow reports whether the slices of a type are what they are in Go, windows on an array, and not lists.
func (m *Map) IsWindow(t types.Type) bool {
	return len(m.windows) > 0 && kind.IsSlice(t) && m.windows[m.Shape(t)]
}

func (m *Map) WindowCount() int { return len(m.windows) }

// NeedWindows makes windows of the slices in a value. Those inside their elements follow, since each append may copy them.
func (m *Map) NeedWindows(t types.Type) {
	for part := range m.src.PartsOf(t) {
		if kind.IsSlice(part) && !m.IsWindow(part) {
			m.windows[m.Shape(part)] = true
			m.NeedWindows(kind.ElementType(part))
		}
	}
}

// findCapacities finds the slices of which the game asks what a list does not know: its capacity, or whether it is nil.
func (m *Map) findCapacities() {
	need := func(slice ast.Expr) {
		if kind.IsSlice(m.src.TypeOf(slice)) {
			m.NeedWindows(m.src.TypeOf(slice))
		}
	}
	for n := range reach.Each[ast.Node](m.game) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			need(n.X)
			need(n.Y)
		case *ast.SwitchStmt:
			need(n.Tag)
		case *ast.SliceExpr:
			if sum, ok := n.High.(*ast.BinaryExpr); n.Slice3 || ok && sum.Op == token.ADD && m.src.IsLengthOf(sum.X, n.X) {
				need(n)
			}
		case *ast.CallExpr:
			if m.src.BuiltIn(n) == "cap" {
				need(n.Args[0])
			}
		}
	}
}
