package tree

import (
	"go/ast"
	"go/constant"
	"go/types"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree/kind"
)

// TypeOf is never nil. Of `v, ok := m[key]` it gives the type of v.
func (p *Package) TypeOf(e ast.Expr) types.Type {
	p.Look(e)
	var t types.Type
	if e != nil { // see collect.At
		t = p.Info.TypeOf(e)
	}
	if t == nil {
		return types.Typ[types.Invalid]
	}
	if tuple, ok := t.(*types.Tuple); ok && (Is[*ast.IndexExpr](e) || Is[*ast.TypeAssertExpr](e)) {
		return tuple.At(0).Type()
	}
	return t
}

// ResultTypes has the type of each value that an expression gives.
func (p *Package) ResultTypes(e ast.Expr) []types.Type {
	tuple, ok := p.TypeOf(e).(*types.Tuple)
	if !ok {
		return []types.Type{p.TypeOf(e)}
	}
	return collect.Map(kind.TupleVars(tuple), (*types.Var).Type)
}

func (p *Package) TypeName(t types.Type) string {
	name := types.TypeString(t, func(pkg *types.Package) string {
		if pkg == p.Types {
			return ""
		}
		return pkg.Name()
	})
	p.Spend(len(name))
	return p.AsWritten(name)
}

func (p *Package) ConstantOf(e ast.Expr) constant.Value {
	p.Look(e)
	return collect.At(p.Info.Types, e).Value
}

func (p *Package) ConstantInt(e ast.Expr) (int64, bool) {
	value := p.ConstantOf(e)
	if value == nil || constant.ToInt(value).Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(constant.ToInt(value))
}

func (p *Package) IsConstant(e ast.Expr, want int64) bool {
	n, ok := p.ConstantInt(e)
	return ok && n == want
}

func (p *Package) ConstantString(e ast.Expr) (string, bool) {
	if value := p.ConstantOf(e); value != nil && value.Kind() == constant.String {
		text := constant.StringVal(value)
		p.Spend(len(text) / 8)
		return text, true
	}
	return "", false
}

func (p *Package) IsOutermostConstant(e ast.Expr) bool {
	parent, _ := p.Parent[e].(ast.Expr)
	return p.ConstantOf(e) != nil && p.ConstantOf(parent) == nil
}

func (p *Package) IsMapElement(x ast.Expr) bool {
	element, ok := x.(*ast.IndexExpr)
	return ok && kind.IsMap(p.TypeOf(element.X))
}

// PartsOf is t and the types of all that lies inside a value of t, not behind a pointer or a slice.
func (p *Package) PartsOf(t types.Type) collect.Set[types.Type] {
	if p.parts[t] == nil {
		p.parts[t] = collect.Reachable([]types.Type{t}, func(t types.Type) []types.Type {
			if kind.IsAggregate(t) {
				return p.ComponentsOf(t)
			}
			return nil
		})
	}
	p.Spend(len(p.parts[t]))
	return p.parts[t]
}

func (p *Package) HasPart(t types.Type, matches func(types.Type) bool) bool {
	return p.PartsOf(t).Any(matches)
}

func (p *Package) CarriesSlices(t types.Type) bool { return p.HasPart(t, kind.IsSlice) }

// ComponentsOf lists the types that t is written in terms of.
func (p *Package) ComponentsOf(t types.Type) []types.Type {
	components := kind.ComponentsOf(t)
	p.Spend(1 + 2*len(components))
	return components
}

// Involves reports whether t, or any type that it is written in terms of, matches.
func (p *Package) Involves(t types.Type, matches func(types.Type) bool) bool {
	return collect.Reachable([]types.Type{t}, p.ComponentsOf).Any(matches)
}

// Identical is types.Identical, which may have to go through all of a type that has no name.
func (p *Package) Identical(a, b types.Type) bool {
	if _, isNamed := a.(*types.Named); !isNamed && a != b {
		p.Spend(p.LargestType / 8)
	}
	p.Spend(1)
	return types.Identical(a, b)
}
