package translator

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

// sizes makes int 64 bits wide wherever the translator runs, so that it always gives the same Python.
var sizes = types.SizesFor("gc", "amd64")

// as finds what is under a type, if it is a T.
func as[T types.Type](t types.Type) T {
	under, _ := t.Underlying().(T)
	return under
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic := as[*types.Basic](t)
	return basic != nil && basic.Info()&info != 0
}

func isInt(t types.Type) bool     { return hasInfo(t, types.IsInteger) }
func isBool(t types.Type) bool    { return hasInfo(t, types.IsBoolean) }
func isString(t types.Type) bool  { return hasInfo(t, types.IsString) }
func isSlice(t types.Type) bool   { return as[*types.Slice](t) != nil }
func isArray(t types.Type) bool   { return as[*types.Array](t) != nil }
func isMap(t types.Type) bool     { return as[*types.Map](t) != nil }
func isPointer(t types.Type) bool { return as[*types.Pointer](t) != nil }
func isFunc(t types.Type) bool    { return as[*types.Signature](t) != nil }
func isImage(t types.Type) bool   { return libraryType(t) == "microbit.Image" }
func isButton(t types.Type) bool  { return libraryType(t) == "microbit.Button" }
func isBuilder(t types.Type) bool { return libraryType(t) == "strings.Builder" }

// isStruct reports whether t is a struct of the game's own.
func isStruct(t types.Type) bool { return as[*types.Struct](t) != nil && libraryType(t) == "" }

// isAggregate reports whether Go copies what Python would share.
func isAggregate(t types.Type) bool { return isStruct(t) || isArray(t) }

// isErased reports whether t stands for the board or a part of which it has only
// one. Python reaches those by name, so their variables, fields and parameters vanish.
func isErased(t types.Type) bool {
	switch libraryType(dereferenced(t)) {
	case "microbit.Board":
		return isPointer(t)
	case "microbit.Display", "microbit.Accelerometer":
		return true
	}
	return false
}

func dereferenced(t types.Type) types.Type {
	if pointer := as[*types.Pointer](t); pointer != nil {
		return pointer.Elem()
	}
	return t
}

// elementType is what an array, a pointer to one, a slice or a map holds, or else nil.
func elementType(t types.Type) types.Type {
	if container, ok := dereferenced(t).Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

// fieldsOf lists the fields that a struct keeps in Python.
func fieldsOf(t types.Type) []*types.Var {
	var fields []*types.Var
	if isStruct(t) {
		for field := range as[*types.Struct](t).Fields() {
			if !isErased(field.Type()) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// partsOf is t and the types of all that lies inside a value of t, not behind a pointer or a slice.
func partsOf(t types.Type) set[types.Type] {
	return reachable([]types.Type{t}, func(t types.Type) []types.Type {
		if isArray(t) {
			return []types.Type{elementType(t)}
		}
		return mapped(fieldsOf(t), (*types.Var).Type)
	})
}

func hasPart(t types.Type, matches func(types.Type) bool) bool {
	for part := range partsOf(t) {
		if matches(part) {
			return true
		}
	}
	return false
}

// shape gives one comparable value for all types with the same underlying type.
func (g *game) shape(t types.Type) types.Type {
	under := t.Underlying()
	if known, ok := g.shapes.At(under).(types.Type); ok {
		return known
	}
	g.shapes.Set(under, under)
	return under
}

// typeOf is never nil. Of `v, ok := m[key]` it gives the type of v.
func (g *game) typeOf(e ast.Expr) types.Type {
	t := g.info.TypeOf(e)
	if t == nil {
		return types.Typ[types.Invalid]
	}
	if tuple, ok := t.(*types.Tuple); ok && is[*ast.IndexExpr](e) {
		return tuple.At(0).Type()
	}
	return t
}

// resultTypes has the type of each value that an expression gives.
func (g *game) resultTypes(e ast.Expr) []types.Type {
	tuple, ok := g.typeOf(e).(*types.Tuple)
	if !ok {
		return []types.Type{g.typeOf(e)}
	}
	return mapped(tupleVars(tuple), (*types.Var).Type)
}

func (g *game) typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == g.pkg {
			return ""
		}
		return pkg.Name()
	})
}

func (g *game) constantOf(e ast.Expr) constant.Value { return g.info.Types[e].Value }

func (g *game) constantInt(e ast.Expr) (int64, bool) {
	value := g.constantOf(e)
	if value == nil || constant.ToInt(value).Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(constant.ToInt(value))
}

func (g *game) isConstant(e ast.Expr, want int64) bool {
	n, ok := g.constantInt(e)
	return ok && n == want
}

func (g *game) constantString(e ast.Expr) (string, bool) {
	if value := g.constantOf(e); value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

func tupleVars(tuple *types.Tuple) []*types.Var { return slices.Collect(tuple.Variables()) }

func isParameter(v *types.Var) bool { return v.Kind() == types.ParamVar || v.Kind() == types.RecvVar }

func carriesSlices(t types.Type) bool { return hasPart(t, isSlice) }

func isReference(t types.Type) bool { return isPointer(t) || isFunc(t) }
