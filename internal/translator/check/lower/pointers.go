package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// Python can share a struct or an array, but not a number or a variable. So a variable or a field of another
// type whose address is taken becomes a slot, an array of one, and a pointer to such a type becomes a slice of one.
// That can also point to an element, and the later passes know all about who shares it.
// A loop's variable that a closure outlives and changes is a slot too, since each turn needs its own.

type slotter struct {
	*lowerer
	slots collect.Set[*types.Var]
}

// pointee is what t points to, if that needs a slot, or else nil.
func pointee(t types.Type) types.Type {
	if pointer := kind.As[*types.Pointer](t); pointer != nil {
		switch element := pointer.Elem(); element.Underlying().(type) {
		case *types.Basic, *types.Slice, *types.Map, *types.Signature, *types.Pointer:
			if element != types.Typ[types.Invalid] && !kind.IsErased(element) {
				return element
			}
		}
	}
	return nil
}

func (l *lowerer) pointers() {
	s := &slotter{l, collect.Set[*types.Var]{}}
	l.each(s.findSlot)
	l.inspect(s.lower)
}

func (l *lowerer) pointerTo(t types.Type) string { return l.oneOf(kind.PointerPrefix, "[]", "*", t) }

func (l *lowerer) slotOf(t types.Type) string { return l.oneOf(kind.SlotPrefix, "[1]", "", t) }

func (l *lowerer) oneOf(prefix, brackets, written string, t types.Type) string {
	spelt := l.spell(t)
	return prefix + l.helper(prefix+spelt, spelt, func(name string) string {
		l.src.StandsFor[prefix+name] = written + l.src.AsWritten(spelt)
		return "type " + prefix + name + " " + brackets + speller{lowerer: l, hasSlots: true}.spell(t)
	})
}

// placeIn is the x of &x, or of x.method() for a method that takes a pointer, if x needs a slot. Otherwise it is nil.
func (s *slotter) placeIn(n ast.Node) ast.Expr {
	switch n := n.(type) {
	case *ast.UnaryExpr:
		if n.Op == token.AND && pointee(s.src.TypeOf(n)) != nil {
			return ast.Unparen(n.X)
		}
	case *ast.SelectorExpr:
		if receiver := s.receiverType(n); receiver != nil && pointee(receiver) != nil && !kind.IsPointer(s.src.TypeOf(n.X)) {
			return ast.Unparen(n.X)
		}
	}
	return nil
}

func (s *slotter) receiverType(method *ast.SelectorExpr) types.Type {
	if selection := s.src.Info.Selections[method]; selection != nil && selection.Kind() == types.MethodVal && len(selection.Index()) == 1 {
		return selection.Obj().(*types.Func).Signature().Recv().Type()
	}
	return nil
}

func (s *slotter) findSlot(n ast.Node) {
	const advice = "Give the field a name of its own."
	if name, ok := n.(*ast.Ident); ok && len(s.src.Outlived) > 0 && s.src.Declares(name) && s.src.Outlived[s.src.KeyOf(s.src.ObjectOf(name))] {
		s.slots[s.src.VariableOf(name)] = true
	}
	if v, ok := s.src.ObjectOf(s.placeIn(n)).(*types.Var); ok && v.Embedded() {
		s.refuse(n, "an embedded "+s.src.TypeName(v.Type())+" cannot be pointed to", advice)
	} else if ok && v.Kind() == types.ResultVar {
		s.refuse(n, "the result "+v.Name()+" cannot be pointed to", "Point to another variable, and return that.")
	} else if ok {
		s.slots[v] = true
	}
	selector, _ := n.(*ast.SelectorExpr)
	if selection := s.src.Info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal && len(selection.Index()) > 1 {
		if _, t := s.receiverOf(selector); pointee(t) != nil {
			s.refuse(n, "a method of "+s.src.TypeName(t)+" cannot be reached through embedding", advice)
		}
	}
}

func (s *slotter) isSlot(e ast.Expr) bool {
	v, ok := s.src.ObjectOf(e).(*types.Var)
	return ok && s.slots[v]
}

// lower reports whether to look inside.
func (s *slotter) lower(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.StarExpr:
		if t := pointee(s.src.TypeOf(n)); t != nil && s.src.IsType(n) {
			s.replace(n, s.pointerTo(t))
			return false
		} else if !s.src.IsType(n) && pointee(s.src.TypeOf(n.X)) != nil {
			s.replace(n, "(", n.X, ")[0]")
		}
	case *ast.UnaryExpr:
		if place := s.placeIn(n); place != nil {
			s.replace(n, s.addressOf(place))
		}
	case *ast.SelectorExpr:
		s.lowerSelector(n)
	case *ast.Ident:
		if s.isSlot(n) && s.src.VariableOf(n) != nil && !s.src.Declares(n) {
			s.wrap(n, "", "[0]")
		}
	case *ast.CallExpr:
		if t := pointee(s.src.TypeOf(n)); t != nil && s.src.BuiltIn(n) == "new" && s.src.IsType(n.Args[0]) {
			s.replace(n, "make("+s.pointerTo(t)+", 1)")
		} else if t != nil && s.src.BuiltIn(n) == "new" {
			s.replace(n, "("+s.pointerTo(t)+"{", n.Args[0], "})")
		}
	case *ast.BinaryExpr:
		s.lowerComparison(n)
	case *ast.CompositeLit:
		s.lowerLiteral(n)
	default:
		s.declareSlots(n)
	}
	return true
}

func (s *slotter) addressOf(place ast.Expr) []part {
	t := s.src.TypeOf(place)
	switch place := place.(type) {
	case *ast.StarExpr:
		return []part{place.X}
	case *ast.CompositeLit:
		return []part{"(" + s.pointerTo(t) + "{", place, "})"}
	case *ast.IndexExpr:
		body := fmt.Sprintf("(items []%s, index int) %s {\n_ = items[index]\nreturn items[index : index+1]\n}", speller{lowerer: s.lowerer, hasSlots: true}.spell(t), s.pointerTo(t))
		return []part{s.helper(body, "element of", func(name string) string { return "func " + name + body }), "(", place.X, "[:], int(", place.Index, "))"}
	}
	return []part{s.pointerTo(t) + "(", inside{place}, "[:])"}
}

func (s *slotter) lowerSelector(e *ast.SelectorExpr) {
	switch receiver, place := s.receiverType(e), s.placeIn(e); {
	case s.isSlot(e):
		s.wrap(e, "", "[0]")
	case place != nil:
		s.replace(e, "(", s.addressOf(place), ").", e.Sel)
	case receiver != nil && !kind.IsPointer(receiver) && pointee(s.src.TypeOf(e.X)) != nil:
		s.replace(e, e.X, "[0].", e.Sel)
	}
}

func (s *slotter) lowerComparison(e *ast.BinaryExpr) {
	pointer, other := e.X, e.Y
	if s.src.IsNil(ast.Unparen(pointer)) {
		pointer, other = other, pointer
	}
	switch t := s.src.TypeOf(pointer); {
	case !s.src.HasPart(t, func(part types.Type) bool { return pointee(part) != nil }):
	case s.src.IsNil(ast.Unparen(other)):
		s.replace(e, "(len(", pointer, ") "+e.Op.String()+" 0)")
	default:
		s.refuse(e, "only pointers to structs and arrays can be compared with each other", "Make what is pointed to a field of a struct, and point to that.")
	}
}

func (s *slotter) lowerLiteral(literal *ast.CompositeLit) {
	if t := pointee(s.src.TypeOf(literal)); t != nil { // with its & left out
		s.wrap(literal, "{", "}")
	}
	if len(s.slots) > 0 && kind.IsStruct(kind.Dereferenced(s.src.TypeOf(literal))) {
		for _, entry := range s.src.EntriesOf(literal) {
			if s.slots[entry.Field] {
				s.wrap(entry.Value, s.slotOf(entry.Field.Type())+"{", "}")
			}
		}
	}
}

func (s *slotter) declareSlots(n ast.Node) {
	switch n := n.(type) {
	case *ast.StructType:
		for _, field := range n.Fields.List {
			if slices.ContainsFunc(field.Names, func(name *ast.Ident) bool { return s.isSlot(name) }) {
				s.replace(field, joined(collect.Map(field.Names, func(name *ast.Ident) []part {
					if s.isSlot(name) {
						return []part{name, " " + s.slotOf(s.src.TypeOf(name))}
					}
					return []part{name, " ", field.Type}
				}), "; "))
			}
		}
	case *ast.FuncDecl:
		s.slotParameters(n.Body, n.Recv, n.Type.Params)
	case *ast.FuncLit:
		s.slotParameters(n.Body, n.Type.Params)
	case *ast.RangeStmt:
		if moves := s.moves("var ", n.Key, n.Value); moves != "" {
			s.wrap(n.Body, support("{ "+moves+"; "), " }")
		}
	case *ast.AssignStmt, *ast.ValueSpec:
		s.slotVariables(n)
	}
}

// moves gives each slot among some new variables another name, and declares the slot with its value.
func (s *slotter) moves(keyword string, names ...ast.Expr) (text string) {
	for _, name := range names {
		if s.src.Declares(name) && s.isSlot(name) {
			first := s.newName("first", types.ExprString(name))
			s.replace(name, first)
			text += fmt.Sprintf("; %s%s = %s{%s}", keyword, name, s.slotOf(s.src.TypeOf(name)), first)
		}
	}
	return text
}

func (s *slotter) slotParameters(body *ast.BlockStmt, lists ...*ast.FieldList) {
	var names []ast.Expr
	for _, list := range collect.Filter(lists, func(list *ast.FieldList) bool { return list != nil }) {
		for _, field := range list.List {
			names = append(names, collect.Map(field.Names, func(name *ast.Ident) ast.Expr { return name })...)
		}
	}
	if moves := s.moves("var ", names...); moves != "" {
		s.replace(body, "{", support(moves+";"), s.interior(body), "}")
	}
}

func (s *slotter) slotVariables(n ast.Node) {
	names, values := tree.Sides(n)
	if slices.ContainsFunc(names, s.src.Declares) && tree.StatementsOf(s.parent[n]) != nil {
		isOldSlot := func(name ast.Expr) bool { return s.isSlot(name) && !s.src.Declares(name) }
		s.assignAfterwards(n, isOldSlot, speller{lowerer: s.lowerer, hasSlots: true})
	}
	if !slices.ContainsFunc(names, func(name ast.Expr) bool { return s.src.Declares(name) && s.isSlot(name) }) {
		return
	}
	group, _ := s.parent[n].(*ast.GenDecl)
	switch {
	case len(names) == 1:
		operator := map[bool]string{true: " := ", false: " = "}[group == nil]
		s.replace(n, names[0], operator+"("+s.slotOf(s.src.TypeOf(names[0]))+"{", joined(values, ""), "})")
	case group != nil && group.Lparen.IsValid():
		s.wrap(n, "", s.moves("", names...))
	case group != nil || tree.StatementsOf(s.parent[n]) != nil:
		s.wrap(n, "", s.moves("var ", names...))
	default:
		s.refuse(n, "a variable that is pointed to cannot be declared here along with another", "Declare it on the line before.")
	}
}
