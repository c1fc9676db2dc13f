package translator

import (
	"go/ast"
	"go/types"
)

const (
	floatAdvice     = "Count in whole numbers of a smaller unit, such as hundredths of a pixel."
	interfaceAdvice = "Use one struct with a kind field and switch on that, or keep a func in a field."
	genericAdvice   = "Write it out for the types that you use."
	builderAdvice   = "Declare it as var text strings.Builder, and hand on text.String()."
	boardAdvice     = "Keep the *microbit.Board that Play is given in a parameter, a variable or a field."
	sizeAdvice      = "A V1 has room for about 1,500 numbers in all, and a V2 for about 14,000."

	maxElements = 16384 // four bytes each would fill a V2's heap
)

// checkTypeOf reports a type where it is written or first arises, not at each use of a variable.
func (c *checker) checkTypeOf(e ast.Expr) (ok bool) {
	if c.isLibraryPlumbing(e) {
		return true
	}
	t := c.typeOf(e)
	problem, advice := c.typeProblem(t, set[types.Type]{})
	if problem == "" && isBuilder(t) && c.variableOf(e) == nil && !is[*ast.ValueSpec](c.parent[e]) && !is[*ast.SelectorExpr](c.parent[e]) {
		problem, advice = "a strings.Builder can only be a variable", builderAdvice
	}
	if problem == "" {
		return true
	}
	if c.introducesType(e) {
		c.refuse(e, problem, advice)
		return false
	}
	c.faulty[c.declaration] = true
	if c.lastResort == nil {
		c.lastResort = func() { c.refuse(e, problem, advice) }
	}
	return false
}

// isLibraryPlumbing picks out the parts of library calls whose types never reach Python.
func (c *checker) isLibraryPlumbing(e ast.Expr) bool {
	switch object := c.objectOf(e).(type) {
	case *types.Builtin, *types.PkgName:
		return true
	case *types.Func:
		return object.Pkg() != c.pkg
	case *types.TypeName:
		pointer, ok := c.parent[e].(*ast.StarExpr)
		return ok && isErased(c.typeOf(pointer)) || c.isSelected(e)
	case *types.Var:
		if object.IsField() && c.isSelected(e) {
			return true
		}
	}
	call, ok := e.(*ast.CallExpr)
	return ok && (isFormatting(c.builtIn(call)) || c.changesBuilder(call))
}

func (c *checker) isSelected(e ast.Expr) bool {
	selector, ok := c.parent[e].(*ast.SelectorExpr)
	return ok && selector.Sel == e
}

// introducesType reports whether e is where its bad type comes from, and not a mere use of it.
func (c *checker) introducesType(e ast.Expr) bool {
	if c.isType(e) {
		name, isNamed := c.objectOf(e).(*types.TypeName)
		return (!isNamed || name.Pkg() != c.pkg) && !contains(e, func(part ast.Expr) bool {
			return part != e && c.isType(part) && c.hasBadType(part) && !c.isLibraryPlumbing(part)
		})
	}
	if c.declares(e) {
		assignment, ok := c.parent[e].(*ast.AssignStmt)
		return ok && c.constantOf(assignment.Rhs[0]) != nil
	}
	if unary, ok := e.(*ast.UnaryExpr); ok && isPointer(c.typeOf(unary)) {
		return !c.hasBadType(unary.X)
	}
	return c.isConversion(e) || c.builtIn(e) == "new" || c.constantOf(e) != nil && is[*ast.ValueSpec](c.parent[e])
}

func (c *checker) hasBadType(e ast.Expr) bool {
	problem, _ := c.typeProblem(c.typeOf(e), set[types.Type]{})
	return problem != ""
}

// typeProblem says what keeps a type out of the subset, or "".
func (g *game) typeProblem(t types.Type, seen set[types.Type]) (problem, advice string) {
	if seen[t] || isErased(t) || isButton(t) || isImage(t) || isBuilder(t) {
		return "", ""
	}
	seen[t] = true
	if problem, advice = g.ownTypeProblem(t); problem != "" {
		return problem, advice
	}
	for _, part := range componentsOf(t) {
		switch {
		case isErased(part) && !isStruct(t) && !isFunc(t):
			return "the board cannot be kept in a " + g.typeName(t), boardAdvice
		case isBuilder(part):
			return "a strings.Builder can only be a variable", builderAdvice
		}
		if problem, advice = g.typeProblem(part, seen); problem != "" {
			return problem, advice
		}
	}
	return "", ""
}

func (g *game) ownTypeProblem(t types.Type) (problem, advice string) {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.TypeParams() != nil {
		return "generic types cannot be translated", genericAdvice
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		if under.Info()&(types.IsFloat|types.IsComplex) != 0 {
			return "fractions cannot be translated: a board would round them differently", floatAdvice
		}
	case *types.Chan:
		return "channels cannot be translated", "Keep what waits its turn in a slice."
	case *types.Interface:
		if types.Identical(t, types.Universe.Lookup("error").Type()) {
			return "error values cannot be translated", "Return a bool that says whether it worked."
		}
		return "interfaces cannot be translated", interfaceAdvice
	case *types.Pointer:
		if !isAggregate(under.Elem()) && under.Elem() != types.Typ[types.Invalid] {
			return "a pointer to " + g.typeName(under.Elem()) + " cannot be translated: only structs and arrays can be pointed to",
				"Pass the value and return the new one, or make it a field of a struct."
		}
	case *types.Struct:
		if under.NumFields() > 0 && under.Field(0).Pkg() != g.pkg {
			return "the board cannot be copied", boardAdvice
		}
	case *types.Array:
		if elementCount(t) > maxElements {
			return "this array is too big for a micro:bit", sizeAdvice
		}
	case *types.Map:
		if !isKey(under.Key()) {
			return "a map's keys cannot be of type " + g.typeName(under.Key()), "Use numbers, strings, bools, or a struct or a plain array of those."
		}
	case *types.Signature:
		for result := range under.Results().Variables() {
			if isErased(result.Type()) {
				return "a function cannot return the board", boardAdvice
			}
		}
	}
	return "", ""
}

func isKey(t types.Type) bool {
	if isArray(t) {
		return as[*types.Basic](elementType(t)) != nil
	}
	return !hasPart(t, func(part types.Type) bool { return !isStruct(part) && as[*types.Basic](part) == nil })
}

func elementCount(t types.Type) int64 {
	count := int64(1)
	for ; isArray(t) && count <= maxElements; t = elementType(t) {
		count *= min(max(as[*types.Array](t).Len(), 1), maxElements+1)
	}
	return count
}

// componentsOf lists the types that t is written in terms of.
func componentsOf(t types.Type) []types.Type {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		return mapped(fieldsOf(t), (*types.Var).Type)
	case *types.Signature:
		return mapped(append(tupleVars(under.Params()), tupleVars(under.Results())...), (*types.Var).Type)
	case *types.Tuple:
		return mapped(tupleVars(under), (*types.Var).Type)
	case *types.Map:
		return []types.Type{under.Key(), under.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{under.Elem()}
	}
	return nil
}

// checkStructFlows refuses to let a value pass between a named struct type and an unnamed one, as they are two classes.
func (g *game) checkStructFlows() {
	for e := range each[ast.Expr](g) {
		for nth, from := range g.resultTypes(e) {
			if !isStruct(from) || !g.isValue(e) || is[*ast.SelectorExpr](g.parent[e]) {
				continue
			}
			if to := g.destinationOf(e, nth).t; to != nil && isStruct(to) && !types.Identical(from, to) {
				g.refuse(e, "a "+g.typeName(from)+" cannot be used as a "+g.typeName(to), "Use the named type for both.")
			}
		}
	}
}
