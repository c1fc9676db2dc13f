package subset

import (
	"go/ast"
	"go/types"

	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

const (
	builderAdvice = "Declare it as var text strings.Builder, and hand on text.String()."
	boardAdvice   = "Keep the *microbit.Board that Play is given in a parameter, a variable or a field."
	sizeAdvice    = "A V1 has room for about 1,500 numbers in all, and a V2 for about 14,000."

	maxElements = 16384 // four bytes each would fill a V2's heap
)

// checkTypeOf reports a type where it is written or first arises, not at each use of a variable.
func (c *checker) checkTypeOf(e ast.Expr) (ok bool) {
	if c.isLibraryPlumbing(e) {
		return true
	}
	t := c.src.TypeOf(e)
	problem, advice := c.typeProblem(t, collect.Set[types.Type]{})
	if problem == "" && kind.IsBuilder(t) && c.src.VariableOf(e) == nil &&
		!tree.Is[*ast.ValueSpec](c.src.Parent[e]) && !tree.Is[*ast.SelectorExpr](c.src.Parent[e]) {
		problem, advice = "a strings.Builder can only be a variable", builderAdvice
	}
	if problem == "" {
		return true
	}
	if c.introducesType(e) {
		c.refuse(e, problem, advice)
		return false
	}
	c.setAside(e)
	if c.lastResort == nil {
		c.lastResort = func() { c.refuse(e, problem, advice) }
	}
	return false
}

// isLibraryPlumbing picks out the parts of library calls whose types never reach Python.
func (c *checker) isLibraryPlumbing(e ast.Expr) bool {
	selector, _ := c.src.Parent[e].(*ast.SelectorExpr)
	isSelected := selector != nil && selector.Sel == e
	switch object := c.src.ObjectOf(e).(type) {
	case *types.Builtin, *types.PkgName:
		return true
	case *types.Func:
		return object.Pkg() != c.src.Types
	case *types.TypeName:
		pointer, ok := c.src.Parent[e].(*ast.StarExpr)
		return ok && kind.IsErased(c.src.TypeOf(pointer)) || isSelected
	case *types.Var:
		if object.IsField() && isSelected {
			return true
		}
	}
	call, ok := e.(*ast.CallExpr)
	return ok && (tree.IsFormatting(c.src.BuiltIn(call)) || c.src.ChangesBuilder(call))
}

// introducesType reports whether e is where its bad type comes from, and not a mere use of it.
func (c *checker) introducesType(e ast.Expr) bool {
	if c.src.IsType(e) {
		name, isNamed := c.src.ObjectOf(e).(*types.TypeName)
		return (!isNamed || name.Pkg() != c.src.Types) && !tree.Contains(e, func(part ast.Expr) bool {
			return part != e && c.src.IsType(part) && c.hasBadType(part) && !c.isLibraryPlumbing(part)
		})
	}
	if c.src.Declares(e) {
		assignment, ok := c.src.Parent[e].(*ast.AssignStmt)
		return ok && c.src.ConstantOf(assignment.Rhs[0]) != nil
	}
	if unary, ok := e.(*ast.UnaryExpr); ok && kind.IsPointer(c.src.TypeOf(unary)) {
		return !c.hasBadType(unary.X)
	}
	return c.src.IsConversion(e) || c.src.BuiltIn(e) == "new" || c.src.ConstantOf(e) != nil && tree.Is[*ast.ValueSpec](c.src.Parent[e])
}

func (c *checker) hasBadType(e ast.Expr) bool {
	problem, _ := c.typeProblem(c.src.TypeOf(e), collect.Set[types.Type]{})
	return problem != ""
}

// typeProblem says what keeps a type out of the subset, or "".
func (c *checker) typeProblem(t types.Type, seen collect.Set[types.Type]) (problem, advice string) {
	if seen[t] || kind.IsErased(t) || kind.IsButtonOrPin(t) || kind.IsImage(t) || kind.IsGesture(t) || kind.IsBuilder(t) || kind.IsLinked(t) || kind.IsBox(t) && kind.IsPointer(t) {
		return "", ""
	}
	seen[t] = true
	if problem, advice = c.ownTypeProblem(t); problem != "" {
		return problem, advice
	}
	for _, part := range c.src.ComponentsOf(t) {
		switch {
		case kind.IsErased(part) && !kind.IsStruct(t) && !kind.IsFunc(t):
			return "the board cannot be kept in a " + c.src.TypeName(t), boardAdvice
		case kind.IsBuilder(part):
			return "a strings.Builder can only be a variable", builderAdvice
		}
		if problem, advice = c.typeProblem(part, seen); problem != "" {
			return problem, advice
		}
	}
	return "", ""
}

func (c *checker) ownTypeProblem(t types.Type) (problem, advice string) {
	switch under := t.Underlying().(type) {
	case *types.Basic:
		if under.Info()&types.IsComplex != 0 {
			return "complex numbers cannot be translated", "Keep the two parts in a struct."
		}
	case *types.Chan:
		return "channels cannot be translated", "Keep what waits its turn in a slice."
	case *types.Pointer:
		if kind.IsButtonOrPin(under.Elem()) || kind.IsErased(under.Elem()) {
			return "a pointer to " + c.src.TypeName(under.Elem()) + " cannot be translated", "Pass it as it is: a copy works the same part of the board."
		}
	case *types.Struct:
		if under.NumFields() > 0 && under.Field(0).Pkg() != c.src.Types {
			return "the board cannot be copied", boardAdvice
		}
	case *types.Array:
		if elementCount(t) > maxElements {
			return "this array is too big for a micro:bit", sizeAdvice
		}
	case *types.Map:
		if !c.isKey(under.Key()) {
			return "a map's keys cannot be of type " + c.src.TypeName(under.Key()), "Use numbers, strings, bools, pointers to structs, or a struct or a plain array of those."
		}
	case *types.Signature:
		for result := range under.Results().Variables() {
			if kind.IsErased(result.Type()) {
				return "a function cannot return the board", boardAdvice
			}
		}
	}
	return "", ""
}

// isParameter matches the T of generic code, which is left only in a game that has mistakes.
func isParameter(t types.Type) bool {
	_, ok := t.(*types.TypeParam)
	return ok
}

func (c *checker) isKey(t types.Type) bool {
	if isParameter(t) {
		return true
	}
	if kind.IsArray(t) {
		return kind.As[*types.Basic](kind.ElementType(t)) != nil
	}
	return !c.src.HasPart(t, func(part types.Type) bool {
		return kind.IsBox(part) || !kind.IsStruct(kind.Dereferenced(part)) && kind.As[*types.Basic](part) == nil
	})
}

// CheckPointerKeys refuses to compare the structs that a map's keys point to, as Python would then take equal ones for one key.
func CheckPointerKeys(src *tree.Package, game *reach.Game, report *tree.Report) {
	pointedTo := collect.Set[types.Type]{}
	for keys := range reach.Each[*ast.MapType](game) {
		for part := range src.PartsOf(src.TypeOf(keys.Key)) {
			if kind.IsPointer(part) {
				pointedTo[kind.Dereferenced(part).Underlying()] = true
			}
		}
	}
	for e := range reach.Each[ast.Expr](game) {
		if len(pointedTo) == 0 {
			return
		}
		if t := src.ComparedIn(e); t != nil && !tree.IsFormatting(src.BuiltIn(src.Parent[e])) && src.HasPart(t, func(part types.Type) bool { return pointedTo[part.Underlying()] }) {
			report.Refuse(e, "a struct cannot be compared, or be a key, while pointers to it are the keys of a map", "Compare its fields, or give it a number to use as the key.")
		}
	}
}

func elementCount(t types.Type) int64 {
	count := int64(1)
	for ; kind.IsArray(t) && count <= maxElements; t = kind.ElementType(t) {
		count *= min(max(kind.As[*types.Array](t).Len(), 1), maxElements+1)
	}
	return count
}

// CheckStructFlows refuses to let a value pass between a named struct type and an unnamed one, as they are two classes.
func CheckStructFlows(src *tree.Package, game *reach.Game, cells *cell.Map, report *tree.Report) {
	for e := range reach.Each[ast.Expr](game) {
		for nth, from := range src.ResultTypes(e) {
			if !kind.IsStruct(from) || !src.IsValue(e) || tree.Is[*ast.SelectorExpr](src.Parent[e]) {
				continue
			}
			if to := cells.DestinationOf(e, nth).T; to != nil && kind.IsStruct(to) && !src.Identical(from, to) {
				report.Refuse(e, "a "+src.TypeName(from)+" cannot be used as a "+src.TypeName(to), "Use the named type for both.")
			}
		}
	}
}
