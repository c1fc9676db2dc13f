package translator

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A cell stands for some of the places where a running game keeps values: one
// variable, one field of every struct of a type, the elements of every
// container of a type, a function's result, or a value that an expression or a
// range loop holds for a while. The analyses do not tell a cell's places apart.
type cell struct {
	variable  *types.Var
	container types.Type // a shape
	field     string
	result    *function
	index     int // of the result
	holder    ast.Node
}

func (g *game) fieldCell(container types.Type, field string) cell {
	return cell{container: g.shape(dereferenced(container)), field: field}
}

// elementCell is one and the same for an array and the slices that are cut from it.
func (g *game) elementCell(container types.Type) cell {
	shape := g.shape(dereferenced(container))
	if g.slicedArrays[shape] {
		shape = g.shape(types.NewSlice(elementType(container)))
	}
	return cell{container: shape}
}

// cellOf finds the cell of a variable, a field or an element.
func (g *game) cellOf(e ast.Expr) (cell, bool) {
	if v := g.variableOf(e); v != nil {
		return cell{variable: v}, true
	}
	container := g.containerOf(e)
	if container == nil || isString(g.typeOf(container)) {
		return cell{}, false
	}
	if field, ok := e.(*ast.SelectorExpr); ok {
		return g.fieldCell(g.typeOf(container), field.Sel.Name), true
	}
	return g.elementCell(g.typeOf(container)), true
}

// cellsInside lists the fields and array elements in a value, at any depth, with the type of each.
func (g *game) cellsInside(t types.Type) map[cell]types.Type {
	cells := map[cell]types.Type{}
	for part := range partsOf(t) {
		if isArray(part) {
			cells[g.elementCell(part)] = elementType(part)
		}
		for _, field := range fieldsOf(part) {
			cells[g.fieldCell(part, field.Name())] = field.Type()
		}
	}
	return cells
}

// contentsOf is the cells inside a value, or those in and inside the elements of a slice or a map.
func (g *game) contentsOf(t types.Type) set[cell] {
	cells := set[cell]{}
	if isSlice(t) || isMap(t) {
		cells[g.elementCell(t)] = true
		t = elementType(t)
	}
	for inside := range g.cellsInside(t) {
		cells[inside] = true
	}
	return cells
}

func (g *game) resultCells(call *ast.CallExpr, index int) []cell {
	return mapped(g.callees(call), func(f *function) cell { return cell{result: f, index: index} })
}

func (g *game) parameterCells(call *ast.CallExpr, index int) []cell {
	return mapped(g.callees(call), func(f *function) cell { return cell{variable: f.signature.Params().At(index)} })
}

// A destination is where a value is put. It has no cells if the value is only looked at.
type destination struct {
	t     types.Type // nil if unknown
	cells []cell
}

func (g *game) placeDestination(place ast.Expr) destination {
	if c, ok := g.cellOf(place); ok && !isBlank(place) {
		return destination{g.typeOf(place), []cell{c}}
	}
	return destination{}
}

func (g *game) elementDestination(container types.Type) destination {
	return destination{elementType(container), []cell{g.elementCell(container)}}
}

// destinationOf finds where the value of e goes, or the nth of its values if it has several.
func (g *game) destinationOf(e ast.Expr, nth int) destination {
	switch parent := g.parent[e].(type) {
	case *ast.AssignStmt, *ast.ValueSpec:
		targets, values := sides(parent)
		if assignment, ok := parent.(*ast.AssignStmt); ok && g.operation[assignment] != nil {
			break
		}
		if i := slices.Index(values, e); i >= 0 {
			return g.placeDestination(targets[i+nth])
		}
	case *ast.ReturnStmt:
		f, i := g.functionAround(parent), slices.Index(parent.Results, e)+nth
		return destination{f.signature.Results().At(i).Type(), []cell{{result: f, index: i}}}
	case *ast.CallExpr:
		if i := slices.Index(parent.Args, e); i >= 0 {
			return g.argumentDestination(parent, i+nth)
		}
	case *ast.SelectorExpr:
		if method := g.functionNamed[g.objectOf(parent)]; method != nil && parent.X == e {
			return destination{method.signature.Recv().Type(), []cell{{variable: method.signature.Recv()}}}
		}
	case *ast.CompositeLit:
		return g.entryDestination(parent, e)
	case *ast.KeyValueExpr:
		if literal := g.parent[parent].(*ast.CompositeLit); parent.Value == e {
			return g.entryDestination(literal, parent)
		} else if keys := as[*types.Map](g.typeOf(literal)); keys != nil {
			return destination{t: keys.Key()}
		}
	case *ast.IndexExpr:
		if keys := as[*types.Map](g.typeOf(parent.X)); keys != nil && parent.Index == e {
			return destination{t: keys.Key()}
		}
	case *ast.BinaryExpr:
		if parent.Op == token.EQL || parent.Op == token.NEQ {
			return destination{t: g.typeOf(parent.X)}
		}
	}
	return destination{}
}

func (g *game) entryDestination(literal *ast.CompositeLit, element ast.Expr) destination {
	i, t := slices.Index(literal.Elts, element), dereferenced(g.typeOf(literal))
	switch {
	case i < 0:
		return destination{}
	case !isStruct(t):
		return g.elementDestination(t)
	}
	field := g.entriesOf(literal)[i].field
	return destination{field.Type(), []cell{g.fieldCell(t, field.Name())}}
}

func (g *game) argumentDestination(call *ast.CallExpr, i int) destination {
	if g.isConversion(call) {
		return destination{t: g.typeOf(call)}
	}
	signature := as[*types.Signature](g.typeOf(call.Fun))
	if signature == nil || signature.Params().Len() == 0 {
		return destination{}
	}
	last := signature.Params().Len() - 1
	parameter := signature.Params().At(min(i, last))
	if signature.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return g.elementDestination(parameter.Type())
	}
	if !g.isOwnCall(call) {
		return destination{t: parameter.Type()}
	}
	return destination{parameter.Type(), g.parameterCells(call, i)}
}
