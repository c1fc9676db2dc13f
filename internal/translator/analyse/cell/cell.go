// Package cell names the places where a running game keeps values, and finds where each value goes.
package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// A Cell stands for some of the places where a running game keeps values: one
// variable, one field of every struct of a type, the elements of every
// container of a type, a function's result, or a value that an expression or a
// range loop holds for a while. The analyses do not tell a cell's places apart.
type Cell struct {
	Variable  *types.Var
	container types.Type // a shape
	field     string
	Result    *reach.Function
	index     int // of the result
	Holder    ast.Node
}

// A Map finds the cells of a game.
type Map struct {
	src          *tree.Package
	game         *reach.Game
	shapes       typeutil.Map
	shapeOf      map[types.Type]types.Type
	slicedArrays map[types.Type]types.Type // the shape of each array that is sliced, and of its slices
	windows      collect.Set[types.Type]   // shapes
}

func NewMap(src *tree.Package, game *reach.Game) *Map {
	m := &Map{src: src, game: game, shapeOf: map[types.Type]types.Type{}, slicedArrays: map[types.Type]types.Type{}, windows: collect.Set[types.Type]{}}
	for cut := range reach.Each[*ast.SliceExpr](game) {
		if array := kind.Dereferenced(src.TypeOf(cut.X)); kind.IsArray(array) {
			m.slicedArrays[m.Shape(array)] = m.Shape(types.NewSlice(kind.ElementType(array)))
		}
	}
	m.findCapacities()
	return m
}

func (m *Map) Field(container types.Type, field string) Cell {
	return Cell{container: m.Shape(kind.Dereferenced(container)), field: field}
}

// Element is one and the same for an array and the slices that are cut from it.
func (m *Map) Element(container types.Type) Cell {
	shape := m.Shape(kind.Dereferenced(container))
	if m.slicedArrays[shape] != nil {
		shape = m.slicedArrays[shape]
	}
	return Cell{container: shape}
}

// Of finds the cell of a variable, a field or an element.
func (m *Map) Of(e ast.Expr) (Cell, bool) {
	if v := m.src.VariableOf(e); v != nil {
		return Cell{Variable: v}, true
	}
	container := m.src.ContainerOf(e)
	if container == nil || kind.IsString(m.src.TypeOf(container)) {
		return Cell{}, false
	}
	if field, ok := e.(*ast.SelectorExpr); ok {
		return m.Field(m.src.TypeOf(container), field.Sel.Name), true
	}
	return m.Element(m.src.TypeOf(container)), true
}

// CellsInside lists the fields and array elements in a value, at any depth, with the type of each.
func (m *Map) CellsInside(t types.Type) map[Cell]types.Type {
	cells := map[Cell]types.Type{}
	for part := range m.src.PartsOf(t) {
		if kind.IsArray(part) {
			cells[m.Element(part)] = kind.ElementType(part)
		}
		for _, field := range kind.FieldsOf(part) {
			m.src.Spend(16)
			cells[m.Field(part, field.Name())] = field.Type()
		}
	}
	return cells
}

// ContentsOf is the cells inside a value, or those in and inside the elements of a slice or a map.
func (m *Map) ContentsOf(t types.Type) collect.Set[Cell] {
	var cells []Cell
	if kind.IsSlice(t) || kind.IsMap(t) {
		cells, t = []Cell{m.Element(t)}, kind.ElementType(t)
	}
	return collect.SetOf(slices.AppendSeq(cells, maps.Keys(m.CellsInside(t)))...)
}

func (m *Map) Results(call *ast.CallExpr, index int) []Cell {
	return collect.Map(m.game.Callees(call), func(f *reach.Function) Cell { return Cell{Result: f, index: index} })
}

func (m *Map) Parameters(call *ast.CallExpr, index int) []Cell {
	return collect.Map(m.game.Callees(call), func(f *reach.Function) Cell { return Cell{Variable: f.Signature.Params().At(index)} })
}

// A Destination is where a value is put. It has no cells if the value is only looked at.
type Destination struct {
	T     types.Type // nil if unknown
	Cells []Cell
}

func (m *Map) PlaceDestination(place ast.Expr) Destination {
	if c, ok := m.Of(place); ok && !tree.IsBlank(place) {
		return Destination{m.src.TypeOf(place), []Cell{c}}
	}
	return Destination{}
}

func (m *Map) ElementDestination(container types.Type) Destination {
	return Destination{kind.ElementType(container), []Cell{m.Element(container)}}
}

// DestinationOf finds where the value of e goes, or the nth of its values if it has several.
func (m *Map) DestinationOf(e ast.Expr, nth int) Destination {
	switch parent := m.src.Parent[e].(type) {
	case *ast.AssignStmt, *ast.ValueSpec:
		targets, values := tree.Sides(parent)
		if assignment, ok := parent.(*ast.AssignStmt); ok && m.src.Operation[assignment] != nil {
			break
		}
		if i := m.indexOf(e, values); i >= 0 {
			return m.PlaceDestination(targets[i+nth])
		}
	case *ast.ReturnStmt:
		f, i := m.game.FunctionAround(parent), m.indexOf(e, parent.Results)+nth
		return Destination{f.Signature.Results().At(i).Type(), []Cell{{Result: f, index: i}}}
	case *ast.CallExpr:
		if i := m.indexOf(e, parent.Args); i >= 0 {
			return m.argumentDestination(parent, i+nth)
		}
	case *ast.SelectorExpr:
		if method := m.game.FunctionNamed[m.src.ObjectOf(parent)]; method != nil && parent.X == e {
			return Destination{method.Signature.Recv().Type(), []Cell{{Variable: method.Signature.Recv()}}}
		}
	case *ast.CompositeLit:
		return m.entryDestination(parent, e)
	case *ast.KeyValueExpr:
		if literal := m.src.Parent[parent].(*ast.CompositeLit); parent.Value == e {
			return m.entryDestination(literal, parent)
		} else if keys := kind.As[*types.Map](m.src.TypeOf(literal)); keys != nil {
			return Destination{T: keys.Key()}
		}
	case *ast.IndexExpr:
		if keys := kind.As[*types.Map](m.src.TypeOf(parent.X)); keys != nil && parent.Index == e {
			return Destination{T: keys.Key()}
		}
	case *ast.BinaryExpr:
		if parent.Op == token.EQL || parent.Op == token.NEQ {
			return Destination{T: m.src.TypeOf(parent.X)}
		}
	}
	return Destination{}
}

func (m *Map) entryDestination(literal *ast.CompositeLit, element ast.Expr) Destination {
	t := kind.Dereferenced(m.src.TypeOf(literal))
	switch {
	case element == literal.Type:
		return Destination{}
	case !kind.IsStruct(t):
		return m.ElementDestination(t)
	}
	field := m.src.EntriesOf(literal)[m.indexOf(element, literal.Elts)].Field
	return Destination{field.Type(), []Cell{m.Field(t, field.Name())}}
}

func (m *Map) argumentDestination(call *ast.CallExpr, i int) Destination {
	if m.src.IsConversion(call) {
		return Destination{T: m.src.TypeOf(call)}
	}
	signature := kind.As[*types.Signature](m.src.TypeOf(call.Fun))
	if signature == nil || signature.Params().Len() == 0 {
		return Destination{}
	}
	last := signature.Params().Len() - 1
	parameter := signature.Params().At(min(i, last))
	if signature.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return m.ElementDestination(parameter.Type())
	}
	if !m.src.IsOwnCall(call) {
		return Destination{T: parameter.Type()}
	}
	return Destination{parameter.Type(), m.Parameters(call, i)}
}

// Shape gives one comparable value for all types with the same underlying type.
func (m *Map) Shape(t types.Type) types.Type {
	under := t.Underlying()
	if m.shapeOf[under] == nil {
		m.src.Spend(m.src.LargestType) // to hash and compare it
		if m.shapes.At(under) == nil {
			m.shapes.Set(under, under)
		}
		m.shapeOf[under] = m.shapes.At(under).(types.Type)
	}
	return m.shapeOf[under]
}

// MayBeOfArray reports whether the game cuts slices of a type from arrays.
func (m *Map) MayBeOfArray(slice types.Type) bool {
	m.src.Spend(len(m.slicedArrays))
	return slices.Contains(slices.Collect(maps.Values(m.slicedArrays)), m.Shape(slice))
}

func (m *Map) indexOf(e ast.Expr, list []ast.Expr) int {
	m.src.Spend(len(list) / 16)
	return slices.Index(list, e)
}
