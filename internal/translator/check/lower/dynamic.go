package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// lower rewrites what depends on the type in a box. It reports whether to look inside.
func (b *boxer) lower(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.InterfaceType:
		b.replace(n, "any")
		return false
	case *ast.TypeSpec:
		if isInterface(b.src.TypeOf(n.Name)) {
			b.replace(n, n.Name, " = any")
			return false
		}
		b.forwardEmbedded(n)
	case *ast.StructType:
		for _, field := range n.Fields.List {
			if field.Names == nil && isInterface(b.src.TypeOf(field.Type)) {
				b.wrap(field, types.ExprString(field.Type)+" ", "")
			}
		}
	case *ast.CallExpr:
		if selector, ok := ast.Unparen(n.Fun).(*ast.SelectorExpr); ok && b.src.Info.Selections[selector] != nil && isInterface(b.src.TypeOf(selector.X)) {
			b.callMethod(n, selector)
		}
	case *ast.TypeAssertExpr:
		if n.Type != nil {
			b.replace(n, b.asserter(b.src.TypeOf(n.X), b.src.TypeOf(n.Type), isA[*types.Tuple](b.src.Info.TypeOf(n))), "(", n.X, ")")
		}
	case *ast.TypeSwitchStmt:
		b.typeSwitch(n)
	case *ast.SwitchStmt:
		b.valueSwitch(n)
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			b.compare(n)
		}
	}
	return true
}

// byVariant writes a switch on the type in the box called value.
func byVariant(variants []*variant, body func(v *variant) string) string {
	if len(variants) == 0 {
		return ""
	}
	cases := collect.Map(variants, func(v *variant) string { return fmt.Sprintf("case %q:\n%s\n", v.tag, body(v)) })
	return "switch value" + mark + "." + kind.BoxTag + " {\n" + strings.Join(cases, "") + "}\n"
}

func (v *variant) in(box string) string { return box + mark + "." + v.field }

func (b *boxer) callMethod(call *ast.CallExpr, selector *ast.SelectorExpr) {
	dispatcher := b.dispatcher(b.src.TypeOf(selector.X), b.src.ObjectOf(selector).(*types.Func))
	parts := []part{dispatcher + "(", selector.X, ", ", joined(call.Args, ", ")}
	if call.Ellipsis.IsValid() {
		parts = append(parts, "...")
	}
	b.replace(call, parts, ")")
}

// dispatcher names a function that calls a method of whatever is in a box.
func (b *boxer) dispatcher(t types.Type, method *types.Func) string {
	wanted := "call " + method.Name()
	if named, ok := types.Unalias(t).(*types.Named); ok {
		wanted = named.Obj().Name() + " " + method.Name()
	}
	return b.helper("call "+b.spell(t)+"."+method.Name(), wanted, func(name string) string {
		w, variants := b.speller().forward(method.Signature()), b.variantsIn(t)
		call := func(v *variant) string { return w.to(v.in("value") + "." + method.Name()) }
		body := `panic("a nil interface has no methods")`
		if len(variants) > 0 {
			body = call(variants[len(variants)-1])
		}
		if len(variants) > 1 {
			body = strings.TrimSuffix(byVariant(variants[:len(variants)-1], call), "}\n") + "default:\n" + body + "\n}"
		} else if len(variants) == 1 && kind.IsErased(variants[0].t) {
			body = "_ = value" + mark + "." + kind.BoxTag + "\n" + body // which fails for nil
		}
		return fmt.Sprintf("func %s(value%s any, %s)%s {\n%s\n}", name, mark, w.parameters, w.results, body)
	})
}

// forwardEmbedded gives a struct the methods that it has from an interface inside it.
func (b *boxer) forwardEmbedded(spec *ast.TypeSpec) {
	t := b.src.TypeOf(spec.Name)
	fields := kind.As[*types.Struct](t)
	if fields == nil || spec.Assign.IsValid() || !slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Embedded) {
		return
	}
	b.src.Spend(16 * b.src.LargestType)
	for method := range types.NewMethodSet(t).Methods() {
		if path := method.Index(); len(path) == 2 && isInterface(fields.Field(path[0]).Type()) {
			f, field := method.Obj().(*types.Func), fields.Field(path[0])
			w := b.speller().forward(f.Signature())
			w.arguments = "outer." + field.Name() + ", " + w.arguments
			b.add(fmt.Sprintf("func (outer %s) %s(%s)%s { %s }", b.spell(t), f.Name(), w.parameters, w.results, w.to(b.dispatcher(field.Type(), f))))
		}
	}
}

// matching lists the variants of an interface that are of a type, or have its methods.
func (b *boxer) matching(subject, t types.Type) []*variant {
	switch {
	case !isInterface(subject): // of a package that is refused
		return nil
	case isInterface(t):
		return b.variantsIn(subject, t)
	}
	return []*variant{b.variantOf(t)}
}

func (b *boxer) asserter(subject, t types.Type, givesOK bool) string {
	variants, result := b.matching(subject, t), "value"+mark
	if !isInterface(t) {
		result = b.variantOf(t).in("value")
	}
	tests := collect.Map(variants, func(v *variant) string { return fmt.Sprintf("value%s.%s == %q", mark, kind.BoxTag, v.tag) })
	if len(tests) == 0 {
		tests = []string{"false"}
	}
	test := "if value" + mark + " != nil && (" + strings.Join(tests, " || ") + ") {\n"
	wanted, body := "as", fmt.Sprintf("%s {\n%sreturn %s\n}\npanic(%q)\n}", b.boxed(t), test, result, "the interface holds no "+b.src.TypeName(t))
	if givesOK {
		wanted, body = "if", fmt.Sprintf("(%[1]s, bool) {\n%[2]sreturn %[3]s, true\n}\nvar zero %[1]s\nreturn zero, false\n}", b.boxed(t), test, result)
	}
	return b.helper(body, wanted+" "+b.src.TypeName(t), func(name string) string { return "func " + name + "(value" + mark + " any) " + body })
}

func subjectOf(s *ast.TypeSwitchStmt) ast.Expr {
	for assertion := range tree.All[*ast.TypeAssertExpr](s.Assign) {
		return assertion.X
	}
	return nil
}

// switchOn rewrites the head of a switch, with its subject in a variable, which it names.
func (b *boxer) switchOn(s, init ast.Stmt, subject ast.Expr, body *ast.BlockStmt, tag func(name string) string) string {
	name, keep := "", []part{}
	if variable, ok := subject.(*ast.Ident); ok && tree.Is[*ast.TypeSwitchStmt](s) {
		name = variable.Name
	} else {
		name = b.newName("choice")
		keep = []part{name + " := ", subject}
	}
	switch {
	case init == nil:
		b.replace(s, "switch ", keep, "; "+tag(name), body)
	case len(keep) == 0:
		b.replace(s, "switch ", init, "; "+tag(name), body)
	default:
		b.replace(s, "{ ", init, "; switch ", keep, "; "+tag(name), body, "}")
	}
	return name
}

func (b *boxer) typeSwitch(s *ast.TypeSwitchStmt) {
	subject := subjectOf(s)
	name := b.switchOn(s, s.Init, subject, s.Body, func(name string) string {
		return b.helper("type of", "type of", func(name string) string {
			return fmt.Sprintf("func %s(value any) string {\nif value == nil {\nreturn \"nil\"\n}\nreturn value.%s\n}", name, kind.BoxTag)
		}) + "(" + name + ")"
	})
	seen := collect.Set[string]{}
	for _, statement := range s.Body.List {
		clause, head := statement.(*ast.CaseClause), "default:"
		if clause.List != nil {
			tags := collect.Filter(collect.Distinct(b.tagsOf(subject, clause)), func(tag string) bool { return !seen[tag] })
			if len(tags) == 0 {
				b.replace(clause)
				continue
			}
			seen.AddAll(collect.SetOf(tags...))
			head = "case " + strings.Join(collect.Map(tags, strconv.Quote), ", ") + ":"
		}
		parts, from := []part{head + b.symbolOf(clause, name)}, clause.Colon+1
		for _, inner := range clause.Body {
			parts, from = append(parts, stretch{from, inner.Pos()}, inner), inner.End()
		}
		b.replace(clause, parts)
	}
}

func (b *boxer) tagsOf(subject ast.Expr, clause *ast.CaseClause) (tags []string) {
	for _, t := range clause.List {
		if b.src.IsNil(ast.Unparen(t)) {
			tags = append(tags, "nil")
		} else {
			tags = append(tags, collect.Map(b.matching(b.src.TypeOf(subject), b.src.TypeOf(t)), func(v *variant) string { return v.tag })...)
		}
	}
	return tags
}

// symbolOf declares the v of `switch v := x.(type)` for a case that uses it.
func (b *boxer) symbolOf(clause *ast.CaseClause, box string) string {
	symbol := b.src.Info.Implicits[clause]
	b.src.Scan(clause)
	switch {
	case symbol == nil || !tree.Contains(clause, func(use *ast.Ident) bool { return b.src.Info.Uses[use] == symbol }):
		return ""
	case isInterface(symbol.Type()):
		return " " + symbol.Name() + " := " + box + ";"
	}
	return " " + symbol.Name() + " := " + box + "." + b.variantOf(symbol.Type()).field + ";"
}

func (b *boxer) valueSwitch(s *ast.SwitchStmt) {
	if s.Tag == nil || !b.holdsBoxes(b.src.TypeOf(s.Tag)) {
		return
	}
	name := b.switchOn(s, s.Init, s.Tag, s.Body, func(string) string { return "" })
	for _, clause := range tree.ClausesOf(s) {
		for _, test := range clause.List {
			if b.src.IsNil(ast.Unparen(test)) {
				b.wrapOutside(test, name+" == ", "")
			} else {
				b.wrapOutside(test, b.comparer(b.src.TypeOf(s.Tag))+"("+name+", ", ")")
			}
		}
	}
}

func (b *boxer) holdsBoxes(t types.Type) bool { return b.src.HasPart(t, isInterface) }

func (b *boxer) compare(e *ast.BinaryExpr) {
	t := b.src.TypeOf(e.X)
	if !isInterface(t) && isInterface(b.src.TypeOf(e.Y)) {
		t = b.src.TypeOf(e.Y)
	}
	if b.holdsBoxes(t) && !b.src.IsNil(ast.Unparen(e.X)) && !b.src.IsNil(ast.Unparen(e.Y)) {
		b.replace(e, map[token.Token]string{token.NEQ: "!"}[e.Op]+b.comparer(t)+"(", e.X, ", ", e.Y, ")")
	}
}

func (b *boxer) equality(t types.Type, x, y string) string {
	if b.holdsBoxes(t) {
		return b.comparer(t) + "(" + x + ", " + y + ")"
	}
	return x + " == " + y
}

// comparer names a function that compares interfaces, or structs or arrays that have some.
func (b *boxer) comparer(t types.Type) string {
	return b.helper("equal "+b.spell(t), "same "+b.spell(t), func(name string) string {
		value, other, body := "value"+mark, "other"+mark, ""
		switch under := t.Underlying().(type) {
		case *types.Interface:
			body = fmt.Sprintf("if %[1]s == nil || %[2]s == nil || %[1]s.%[3]s != %[2]s.%[3]s {\nreturn %[1]s == %[2]s\n}\n", value, other, kind.BoxTag)
			body += byVariant(collect.Filter(b.variantsIn(t), func(v *variant) bool { return !kind.IsErased(v.t) }), func(v *variant) string {
				if !types.Comparable(v.t) {
					return fmt.Sprintf("panic(%q)", "a "+v.tag+" cannot be compared")
				}
				return "return " + b.equality(v.t, v.in("value"), v.in("other"))
			})
		case *types.Array:
			body = fmt.Sprintf("for i := range %s {\nif !%s {\nreturn false\n}\n}\n", value, b.equality(under.Elem(), value+"[i]", other+"[i]"))
		default:
			for _, field := range kind.FieldsOf(t) {
				if field.Name() != "_" {
					body += fmt.Sprintf("if !(%s) {\nreturn false\n}\n", b.equality(field.Type(), value+"."+field.Name(), other+"."+field.Name()))
				}
			}
		}
		return fmt.Sprintf("func %s(%s, %s %s) bool {\n%sreturn true\n}", name, value, other, b.boxed(t), body)
	})
}
