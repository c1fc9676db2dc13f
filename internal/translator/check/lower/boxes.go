package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// The whole game is known, and so is each type that an interface may hold. So every interface becomes a
// pointer to one struct, the box, which has the name of the type and a field for each. Nothing changes a box,
// and Python keeps only the field that is in use.

// A variant is a type that goes in a box.
type variant struct {
	t          types.Type
	tag, field string
	firstAt    ast.Node
}

// A boxer lowers interfaces.
type boxer struct {
	*lowerer
	variants []*variant
	bySpelt  map[string]*variant
	tags     collect.Set[string]
	sources  map[string][]string // the types that are converted to each interface, all as spelt
}

func isInterface(t types.Type) bool { return types.IsInterface(t) && !isA[*types.TypeParam](t) }

// boxed spells a type for the code that comes out of this step.
func (b *boxer) boxed(t types.Type) string { return b.speller().spell(t) }

func (b *boxer) speller() speller { return speller{lowerer: b.lowerer, isBoxed: true} }

func (l *lowerer) interfaces() {
	b := &boxer{lowerer: l, bySpelt: map[string]*variant{}, tags: collect.Set[string]{}, sources: map[string][]string{}}
	if !l.hasInterfaces() {
		l.each(b.print)
		return
	}
	l.each(b.findConversions)
	l.each(b.print)
	l.inspect(b.lower)
	l.at = l.src.Files[0].Name
	l.add(fmt.Sprintf("type any = *%s\n\ntype error = any\n\ntype %[1]s struct {\n%s string", kind.BoxName, kind.BoxTag))
	for _, v := range b.variants {
		l.at = v.firstAt
		l.add(v.field + " " + b.boxed(v.t))
	}
	l.add("}")
	l.src.StandsFor[kind.BoxName] = "interface"
}

func (l *lowerer) hasInterfaces() (found bool) {
	l.each(func(n ast.Node) {
		if e, ok := n.(ast.Expr); ok && l.src.IsType(e) && isInterface(l.src.TypeOf(e)) {
			found = true
		}
	})
	return found
}

func (b *boxer) variantOf(t types.Type) *variant {
	spelt := b.spell(t)
	if b.bySpelt[spelt] == nil {
		tag := b.src.TypeName(types.Unalias(types.Default(t)))
		for b.tags[tag] { // as for two local types of one name
			tag += "+"
		}
		v := &variant{types.Default(t), tag, b.newName("as", spelt), b.at}
		b.src.StandsFor[v.field], b.tags[tag], b.bySpelt[spelt], b.variants = tag, true, v, append(b.variants, v)
	}
	return b.bySpelt[spelt]
}

// variantsIn lists those that a value of all the given interfaces may be.
func (b *boxer) variantsIn(interfaces ...types.Type) []*variant {
	return collect.Filter(b.variants, func(v *variant) bool {
		return !slices.ContainsFunc(interfaces, func(t types.Type) bool {
			b.src.Spend(4 + b.src.LargestType/8*kind.As[*types.Interface](t).NumMethods())
			return !types.Implements(v.t, kind.As[*types.Interface](t))
		})
	})
}

// conversion gives what goes before and after a value of one type, to make it one of another.
func (b *boxer) conversion(from, to types.Type) (before, after string) {
	if to == nil || !isInterface(to) || from == types.Typ[types.UntypedNil] || from == types.Typ[types.Invalid] {
		return "", ""
	}
	if b.sources[b.spell(to)] = append(b.sources[b.spell(to)], b.spell(from)); isInterface(from) {
		return "", ""
	}
	v := b.variantOf(from)
	return fmt.Sprintf("(&%s{%s: %q, %s: ", kind.BoxName, kind.BoxTag, v.tag, v.field), "})"
}

func (b *boxer) convert(e ast.Expr, to types.Type) {
	if before, after := b.conversion(b.src.TypeOf(e), to); before != "" {
		b.wrap(e, before, after)
	}
}

// convertAll also takes the results of one call.
func (b *boxer) convertAll(values []ast.Expr, to func(i int) types.Type) {
	if len(values) == 1 && isA[*types.Tuple](b.src.Info.TypeOf(values[0])) {
		b.adapt(values[0], func(i int, from types.Type) (types.Type, string, string) {
			before, after := b.conversion(from, to(i))
			return to(i), before, after
		})
		return
	}
	for i, value := range values {
		b.convert(value, to(i))
	}
}

// adapt passes several results through a function that changes some of them.
func (b *boxer) adapt(call ast.Expr, change func(i int, from types.Type) (to types.Type, before, after string)) {
	var parameters, results, values []string
	isNeeded := false
	for i, v := range kind.TupleVars(b.src.Info.TypeOf(call).(*types.Tuple)) {
		name := fmt.Sprint("value", mark, i+1)
		to, before, after := change(i, v.Type())
		if isNeeded = isNeeded || before != ""; before == "" {
			to = v.Type()
		}
		parameters, results, values = append(parameters, name+" "+b.boxed(v.Type())), append(results, b.boxed(to)), append(values, before+name+after)
	}
	if isNeeded {
		body := fmt.Sprintf("(%s) (%s) { return %s }", strings.Join(parameters, ", "), strings.Join(results, ", "), strings.Join(values, ", "))
		b.wrap(call, b.helper(body, "converted", func(name string) string { return "func " + name + body })+"(", ")")
	}
}

// findConversions boxes each value where Go makes an interface of it.
func (b *boxer) findConversions(n ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt, *ast.ValueSpec:
		targets, values := tree.Sides(n)
		b.convertAll(values, func(i int) types.Type { return b.src.TypeOf(targets[min(i, len(targets)-1)]) })
	case *ast.ReturnStmt:
		if signature := b.signatureAround(n); signature != nil && signature.Results().Len() > 0 {
			b.convertAll(n.Results, func(i int) types.Type { return signature.Results().At(min(i, signature.Results().Len()-1)).Type() })
		}
	case *ast.CallExpr:
		b.convertArguments(n)
	case *ast.CompositeLit:
		for _, entry := range b.src.EntriesOf(n) {
			if t := kind.Dereferenced(b.src.TypeOf(n)); entry.Field != nil && kind.IsStruct(t) {
				b.convert(entry.Value, entry.Field.Type())
			} else {
				b.convert(entry.Value, kind.ElementType(t))
			}
		}
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			b.convert(n.X, b.src.TypeOf(n.Y))
			b.convert(n.Y, b.src.TypeOf(n.X))
		}
	case *ast.CaseClause:
		if s, ok := b.parent[b.parent[n]].(*ast.SwitchStmt); ok && s.Tag != nil {
			b.convertAll(n.List, func(int) types.Type { return b.src.TypeOf(s.Tag) })
		} else if s, ok := b.parent[b.parent[n]].(*ast.TypeSwitchStmt); ok {
			for _, t := range n.List {
				b.noteAssertion(subjectOf(s), t)
			}
			if symbol := b.src.Info.Implicits[n]; symbol != nil && isInterface(symbol.Type()) {
				b.conversion(b.src.TypeOf(subjectOf(s)), symbol.Type())
			}
		}
	case *ast.TypeAssertExpr:
		if n.Type != nil {
			b.noteAssertion(n.X, n.Type)
		}
	}
}

func (b *boxer) noteAssertion(subject, asserted ast.Expr) {
	if t := b.src.TypeOf(asserted); isInterface(t) {
		b.conversion(b.src.TypeOf(subject), t)
	} else if !b.src.IsNil(ast.Unparen(asserted)) {
		b.variantOf(t)
	}
}

func (b *boxer) convertArguments(call *ast.CallExpr) {
	signature := kind.As[*types.Signature](b.src.TypeOf(call.Fun))
	switch {
	case b.src.IsConversion(call) && len(call.Args) == 1:
		b.convert(call.Args[0], b.src.TypeOf(call))
	case signature != nil && signature.Params().Len() > 0 && !b.prints(call) && b.src.BuiltIn(call) != "errors.As":
		last := signature.Params().Len() - 1
		b.convertAll(call.Args, func(i int) types.Type {
			if t := signature.Params().At(min(i, last)).Type(); i < last || !signature.Variadic() || call.Ellipsis.IsValid() {
				return t
			}
			return kind.ElementType(signature.Params().At(last).Type())
		})
	}
}

func (b *boxer) prints(call *ast.CallExpr) bool {
	return tree.IsFormatting(b.src.BuiltIn(call)) || b.src.BuiltIn(call) == "panic"
}
