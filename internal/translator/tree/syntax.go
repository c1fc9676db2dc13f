// Package tree is a game's Go as a syntax tree with types, and the report of what is wrong with it.
package tree

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree/kind"
)

// A Package is a game's source, without brackets and shorthands. Its methods look things up, and count that as work.
type Package struct {
	Fset     *token.FileSet
	Files    []*ast.File
	Library  []*ast.File         // of the packages that are imported
	Comments []*ast.Comment      // of all the files, in order
	Lines    map[string][]string // by the name of the file
	Types    *types.Package
	Microbit *types.Package // nil unless it is imported
	Info     *types.Info
	Parent   map[ast.Node]ast.Node

	Texts     map[*token.File]*Text
	StandsFor map[string]string // how Go spells what each name that lowering made up is for

	// Outlived has the variables of loops that change, and that a closure keeps past their turn.
	// Only a late pass can find them, so it takes a second reading to lower them.
	Outlived collect.Set[Key]

	// Operation has the `x + y` of each `x += y`. It is no part of the syntax, but its operands are.
	Operation map[*ast.AssignStmt]*ast.BinaryExpr

	// LargestType counts the parts of the largest type, written out in full.
	LargestType int

	meter
	parts map[types.Type]collect.Set[types.Type]
}

func Is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}

// All yields the nodes of one kind under root, root included, in source order.
func All[T ast.Node](root ast.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for n := range ast.Preorder(root) {
			if found, ok := n.(T); ok && !yield(found) {
				return
			}
		}
	}
}

func Contains[T ast.Node](root ast.Node, matches func(T) bool) bool {
	return collect.Any(All[T](root), matches)
}

// InSourceOrder sorts nodes, or the objects that they declare.
func InSourceOrder[T interface{ Pos() token.Pos }](items iter.Seq[T]) []T {
	return slices.SortedFunc(items, func(a, b T) int { return cmp.Compare(a.Pos(), b.Pos()) })
}

// InspectBody is ast.Inspect, but stays out of function literals, whose code runs at another time.
func InspectBody(root ast.Node, visit func(ast.Node) bool) {
	ast.Inspect(root, func(n ast.Node) bool { return n != nil && !Is[*ast.FuncLit](n) && visit(n) })
}

func (p *Package) IsInside(n, outer ast.Node) bool {
	for n != nil && n != outer {
		p.Spend(1)
		n = p.Parent[n]
	}
	return n != nil
}

func IsLoop(n ast.Node) bool { return Is[*ast.ForStmt](n) || Is[*ast.RangeStmt](n) }

func IsBlank(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return e == nil || ok && name.Name == "_"
}

// ObjectOf finds what a name, or the name after a dot, stands for.
func (p *Package) ObjectOf(e ast.Expr) types.Object {
	p.Look(e)
	switch e := e.(type) {
	case *ast.Ident:
		return p.Info.ObjectOf(e)
	case *ast.SelectorExpr:
		return p.Info.Uses[e.Sel]
	}
	return nil
}

// VariableOf is the variable that e names, or nil.
func (p *Package) VariableOf(e ast.Expr) *types.Var {
	if v, ok := p.ObjectOf(e).(*types.Var); ok && !v.IsField() {
		return v
	}
	return nil
}

// Declares reports whether e is the name in a declaration, as x is in `x := 1`.
func (p *Package) Declares(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && p.Info.Defs[name] != nil
}

func (p *Package) IsType(e ast.Expr) bool { return collect.At(p.Info.Types, e).IsType() }

func (p *Package) IsNil(e ast.Expr) bool {
	_, ok := p.ObjectOf(e).(*types.Nil)
	return ok
}

func (p *Package) IsConversion(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && p.IsType(call.Fun)
}

// IsCall reports whether n calls something at run time.
func (p *Package) IsCall(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && !p.IsConversion(call) && p.ConstantOf(call) == nil
}

// IsOwnCall reports whether n calls a function of the game.
func (p *Package) IsOwnCall(n ast.Node) bool { return p.IsCall(n) && p.BuiltIn(n) == "" }

// ReceiverOf is the x of x.method(), or nil.
func (p *Package) ReceiverOf(call *ast.CallExpr) ast.Expr {
	if method, ok := p.ObjectOf(call.Fun).(*types.Func); ok && method.Signature().Recv() != nil {
		return call.Fun.(*ast.SelectorExpr).X
	}
	return nil
}

// ContainerOf is what a field or an element is part of, or nil.
func (p *Package) ContainerOf(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return e.X
	case *ast.SelectorExpr:
		if field, ok := p.ObjectOf(e).(*types.Var); ok && field.IsField() {
			return e.X
		}
	}
	return nil
}

// BaseOf is what a place is reached through: the x of x.field, x[i] or *x. For anything else it is nil.
func (p *Package) BaseOf(place ast.Expr) ast.Expr {
	if pointer, ok := place.(*ast.StarExpr); ok {
		return pointer.X
	}
	return p.ContainerOf(place)
}

// Outermost climbs from a field or an element to the whole value that it lies in:
// a variable, or something reached through a pointer, a slice or a map.
func (p *Package) Outermost(e ast.Expr) ast.Expr {
	for container := p.ContainerOf(e); container != nil && kind.IsAggregate(p.TypeOf(container)); container = p.ContainerOf(e) {
		e = container
	}
	return e
}

// Same reports whether two expressions mean the same thing, so long as no variable in them changes.
func (p *Package) Same(a, b ast.Expr) bool {
	objects := func(e ast.Expr) []types.Object {
		return collect.Map(slices.Collect(All[*ast.Ident](e)), p.Info.ObjectOf)
	}
	mayDiffer := func(n ast.Node) bool { return Is[*ast.CompositeLit](n) || p.IsCall(n) && p.BuiltIn(n) != "len" }
	if a == nil || b == nil || p.ObjectOf(a) != p.ObjectOf(b) {
		return false
	}
	p.Scan(a)
	p.Scan(b)
	return types.ExprString(a) == types.ExprString(b) && slices.Equal(objects(a), objects(b)) && !Contains(a, mayDiffer)
}

// Sides gives the targets and values of an assignment or a var declaration.
func Sides(n ast.Node) (targets, values []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, n.Rhs
	case *ast.ValueSpec:
		return collect.Map(n.Names, func(name *ast.Ident) ast.Expr { return name }), n.Values
	}
	return nil, nil
}

// TargetsOf lists what a statement assigns to, leaving out blanks.
func (p *Package) TargetsOf(n ast.Node) []ast.Expr {
	targets, _ := Sides(n)
	if loop, ok := n.(*ast.RangeStmt); ok {
		targets = []ast.Expr{loop.Key, loop.Value}
	}
	if call, ok := n.(*ast.CallExpr); ok && p.ChangesBuilder(call) {
		targets = []ast.Expr{p.ReceiverOf(call)}
	}
	p.Spend(len(targets))
	return slices.DeleteFunc(slices.Clone(targets), IsBlank)
}

func (p *Package) ChangesBuilder(call *ast.CallExpr) bool {
	receiver := p.ReceiverOf(call)
	return receiver != nil && kind.IsBuilder(p.TypeOf(receiver)) && p.BuiltIn(call) != BuilderText
}

func VariableSpecs(s *ast.DeclStmt) (specs []*ast.ValueSpec) {
	if group := s.Decl.(*ast.GenDecl); group.Tok == token.VAR {
		for _, spec := range group.Specs {
			specs = append(specs, spec.(*ast.ValueSpec))
		}
	}
	return specs
}

func ClausesOf(s *ast.SwitchStmt) []*ast.CaseClause {
	return collect.Map(s.Body.List, func(clause ast.Stmt) *ast.CaseClause { return clause.(*ast.CaseClause) })
}

func FallsThrough(clause *ast.CaseClause) bool {
	return slices.ContainsFunc(clause.Body, func(s ast.Stmt) bool {
		jump, ok := s.(*ast.BranchStmt)
		return ok && jump.Tok == token.FALLTHROUGH
	})
}

// StatementsOf lists those of a block or a case.
func StatementsOf(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	}
	return nil
}

func (p *Package) StatementsAfter(statement ast.Node) []ast.Stmt {
	list := StatementsOf(p.Parent[statement])
	p.Spend(len(list) / 8)
	return list[slices.IndexFunc(list, func(s ast.Stmt) bool { return s == statement })+1:]
}

func (p *Package) IsCalled(e ast.Expr) bool {
	call, ok := p.Parent[e].(*ast.CallExpr)
	return ok && call.Fun == e
}

// JumpTarget is the loop or switch that a break or a continue is for.
func (p *Package) JumpTarget(jump *ast.BranchStmt) ast.Stmt { return TargetOf(jump, p.Parent) }

// TargetOf is JumpTarget in any tree.
func TargetOf(jump *ast.BranchStmt, parent map[ast.Node]ast.Node) ast.Stmt {
	for n := parent[jump]; n != nil; n = parent[n] {
		if !IsLoop(n) && (jump.Tok == token.CONTINUE || !Is[*ast.SwitchStmt](n) && !Is[*ast.TypeSwitchStmt](n)) {
			continue
		}
		labelled, _ := parent[n].(*ast.LabeledStmt)
		if jump.Label == nil || labelled != nil && labelled.Label.Name == jump.Label.Name {
			return n.(ast.Stmt)
		}
	}
	return nil
}

func IsLogical(n ast.Node) bool {
	binary, ok := n.(*ast.BinaryExpr)
	return ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}

func OperandsOf(e ast.Expr) []ast.Expr { return ChildrenOf[ast.Expr](e) }

// ChildrenOf lists the nodes of one kind that lie right under another.
func ChildrenOf[T ast.Node](parent ast.Node) (children []T) {
	ast.Inspect(parent, func(n ast.Node) bool {
		if child, ok := n.(T); ok && n != parent {
			children = append(children, child)
		}
		return n == parent
	})
	return children
}

func (p *Package) IsLengthOf(e, list ast.Expr) bool {
	return p.BuiltIn(e) == "len" && len(e.(*ast.CallExpr).Args) == 1 && p.Same(e.(*ast.CallExpr).Args[0], list)
}

func IsDeclaredIn(v *types.Var, scope ast.Node) bool {
	return v != nil && scope != nil && scope.Pos() <= v.Pos() && v.Pos() < scope.End()
}

// IsValue reports whether e is worked out when the game runs, unlike a type, a constant or a name being declared.
func (p *Package) IsValue(e ast.Expr) bool {
	if p.IsType(e) || p.Declares(e) || Is[*ast.KeyValueExpr](e) || slices.Contains(p.TargetsOf(p.Parent[e]), e) {
		return false
	}
	if field, ok := p.ObjectOf(e).(*types.Var); ok && field.IsField() && Is[*ast.Ident](e) {
		return false
	}
	for n := ast.Node(e); n != nil && !Is[ast.Stmt](n); n = p.Parent[n] {
		if inner, ok := n.(ast.Expr); ok && (p.ConstantOf(inner) != nil || p.IsType(inner)) || Is[*ast.FieldList](n) {
			return false
		}
	}
	return !IsBlank(e) && !Is[*ast.FuncDecl](p.Parent[e])
}

// Position takes no notice of //line comments.
func (p *Package) Position(pos token.Pos) token.Position { return p.Fset.PositionFor(pos, false) }

func (p *Package) LineAt(pos token.Pos) int { return p.Position(pos).Line }

// LineSeenFrom names the line of n for a message about another node.
func (p *Package) LineSeenFrom(n, seenFrom ast.Node) string {
	at := p.Written(n.Pos())
	if at.Filename != p.Written(seenFrom.Pos()).Filename {
		return fmt.Sprintf("%s:%d", at.Filename, at.Line)
	}
	return fmt.Sprintf("line %d", at.Line)
}

const spellingSteps = 100 // to start, and for each ten bytes

// Spelt writes an expression for a message, as gofmt would.
func (p *Package) Spelt(e ast.Expr) string {
	p.Spend(spellingSteps + int(e.End()-e.Pos())*spellingSteps/10)
	var text strings.Builder
	_ = format.Node(&text, token.NewFileSet(), e) // a Builder takes all that it is given
	return text.String()
}

// An Entry is one element of a composite literal.
type Entry struct {
	Node  ast.Expr
	Field *types.Var // in a struct
	Index int        // in an array or a slice
	Key   ast.Expr   // if one is written
	Value ast.Expr
}

func (p *Package) EntriesOf(literal *ast.CompositeLit) []Entry {
	fields := kind.As[*types.Struct](kind.Dereferenced(p.TypeOf(literal)))
	p.Spend(len(literal.Elts))
	entries := make([]Entry, len(literal.Elts))
	index := 0
	for i, element := range literal.Elts {
		e := Entry{Node: element, Index: index, Value: element}
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			e.Key, e.Value = pair.Key, pair.Value
			e.Field, _ = p.ObjectOf(pair.Key).(*types.Var)
			if n, ok := p.ConstantInt(pair.Key); ok {
				e.Index = int(n)
			}
		} else if fields != nil && i < fields.NumFields() {
			e.Field = fields.Field(i)
		}
		entries[i], index = e, e.Index+1
	}
	return entries
}

// Declarations lists what the files declare at their top level.
func (p *Package) Declarations() []ast.Decl { return declarationsOf(p.Files) }

func declarationsOf(files []*ast.File) []ast.Decl {
	return slices.Concat(collect.Map(files, func(file *ast.File) []ast.Decl { return file.Decls })...)
}

// TopLevel lists the functions, and the lines of the groups that start with one of the keywords.
func (p *Package) TopLevel(groups ...token.Token) []ast.Node { return topLevel(p.Files, groups...) }

// TopLevelOf lists the functions, variables and types of some files.
func TopLevelOf(files []*ast.File) []ast.Node { return topLevel(files, token.VAR, token.TYPE) }

// OwnerOf is the name of the type that a method is declared for, or nil.
func (p *Package) OwnerOf(f *ast.FuncDecl) types.Object {
	if method, ok := p.Info.Defs[f.Name].(*types.Func); ok && method.Signature().Recv() != nil {
		if named, ok := types.Unalias(kind.Dereferenced(method.Signature().Recv().Type())).(*types.Named); ok {
			return named.Obj()
		}
	}
	return nil
}

func topLevel(files []*ast.File, groups ...token.Token) (declarations []ast.Node) {
	for _, declaration := range declarationsOf(files) {
		group, ok := declaration.(*ast.GenDecl)
		if !ok {
			declarations = append(declarations, declaration)
		} else if slices.Contains(groups, group.Tok) {
			declarations = append(declarations, collect.Map(group.Specs, func(spec ast.Spec) ast.Node { return spec })...)
		}
	}
	return declarations
}

func DeclaredNames(declaration ast.Node) []*ast.Ident {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{d.Name}
	case *ast.TypeSpec:
		return []*ast.Ident{d.Name}
	case *ast.ValueSpec:
		return d.Names
	}
	return nil
}
