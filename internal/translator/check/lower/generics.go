package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// instantiate gives the game a copy of each generic declaration for each list of types that it is used with,
// and a copy of what it uses of the library's own Go.
func (l *lowerer) instantiate() {
	l.inspect(func(n ast.Node) bool { return speller{lowerer: l}.redirect(n, l.edits) })
}

func (l *lowerer) isGeneric(declaration ast.Node) bool {
	return len(l.typeParameters(declaration)) > 0
}

func (l *lowerer) typeParameters(declaration ast.Node) []*types.TypeParam {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if signature, ok := l.src.TypeOf(d.Name).(*types.Signature); ok {
			return slices.AppendSeq(slices.Collect(signature.TypeParams().TypeParams()), signature.RecvTypeParams().TypeParams())
		}
	case *ast.TypeSpec:
		if generic, ok := l.src.TypeOf(d.Name).(interface{ TypeParams() *types.TypeParamList }); ok && d.TypeParams != nil {
			return slices.Collect(generic.TypeParams().TypeParams())
		}
	}
	return nil
}

// redirect makes a mention of something generic, or of the library's, into one of its copy. It reports whether to look inside.
func (s speller) redirect(n ast.Node, e *edits) bool {
	name, plain := s.mentionIn(n)
	if name == nil {
		return true
	}
	object, isCopy := s.src.Info.Uses[name], e != s.edits
	switch copied := s.copyOf(object, s.src.Info.Instances[name]); {
	case copied != "":
		e.replace(n, copied)
	case isCopy && object != nil && object.Pkg() != nil && object.Pkg() != s.src.Types && object.Parent() == object.Pkg().Scope():
		e.replace(n, s.qualified(object.Pkg().Path(), name.Name))
	case isCopy && object == nil && tree.Is[*ast.SelectorExpr](plain): // which is refused later
		e.replace(n, s.qualified(s.src.ObjectOf(plain.(*ast.SelectorExpr).X).(*types.PkgName).Imported().Path(), name.Name))
	case plain != n:
		e.replace(n, plain)
	}
	return false
}

// mentionIn matches name and pkg.name, with or without type arguments. plain is without them.
func (l *lowerer) mentionIn(n ast.Node) (name *ast.Ident, plain ast.Node) {
	switch n := n.(type) {
	case *ast.Ident:
		return n, n
	case *ast.SelectorExpr:
		if _, ok := l.src.ObjectOf(n.X).(*types.PkgName); ok {
			return n.Sel, n
		}
	case *ast.IndexExpr, *ast.IndexListExpr:
		generic := ast.Unparen(tree.OperandsOf(n.(ast.Expr))[0])
		if name, plain := l.mentionIn(generic); plain == generic && l.src.Info.Instances[name].Type != nil {
			return name, plain
		}
	}
	return nil, nil
}

// copyOf names what stands for an object, or gives "" if that stays as it is.
func (s speller) copyOf(object types.Object, instance types.Instance) string {
	isImported := object != nil && object.Pkg() != nil && object.Pkg() != s.src.Types
	switch object := object.(type) {
	case *types.TypeName:
		switch t := object.Type(); {
		case isA[*types.TypeParam](t):
			return s.alias(s.spell(t))
		case instance.Type != nil && object.IsAlias():
			return s.alias(s.spell(instance.Type))
		case instance.Type != nil || isImported && s.isLinked(t) && t.(*types.Named).TypeParams() == nil:
			return s.instance(object, instance.TypeArgs)
		}
	case *types.Func:
		// A generic function has no instance if an argument is refused.
		if object.Signature().Recv() == nil && (instance.Type != nil || isImported && object.Signature().TypeParams() == nil) {
			return s.functionCopy(object, instance.TypeArgs)
		}
	case *types.Const:
		if isImported && kind.IsLinked(object.Type()) {
			return s.helper(pathOf(object), titleOf(object), func(name string) string {
				s.src.StandsFor[name] = titleOf(object)
				return fmt.Sprintf("const %s %s = %s", name, s.spell(object.Type()), object.Val().ExactString())
			})
		}
	case *types.Var:
		if named, ok := kind.Dereferenced(object.Type()).(*types.Named); ok && object.Embedded() && (named.TypeArgs() != nil || s.isLinked(named)) {
			return s.spell(named)
		}
		if isImported && object.Parent() == object.Pkg().Scope() {
			return s.instance(object, nil)
		}
	}
	return ""
}

func (l *lowerer) isLinked(t types.Type) bool {
	return kind.IsLinked(t) || l.sharesBuilders && kind.IsBuilder(t)
}

// noteBuilder looks for a strings.Builder that is more than a variable to write to.
func (l *lowerer) noteBuilder(n ast.Node) {
	e, _ := n.(ast.Expr)
	if !kind.IsBuilder(l.src.TypeOf(e)) {
		return
	}
	switch parent := l.parent[e].(type) {
	case *ast.ValueSpec:
		l.sharesBuilders = l.sharesBuilders || parent.Values != nil
	case *ast.SelectorExpr:
		l.sharesBuilders = l.sharesBuilders || parent.Sel.Name == "Len" || parent.Sel.Name == "Grow"
	case *ast.UnaryExpr:
		l.sharesBuilders = l.sharesBuilders || !strings.HasPrefix(l.src.BuiltIn(l.parent[parent]), "fmt.Fprint")
	default:
		l.sharesBuilders = true
	}
}

func isA[T types.Type](t types.Type) bool {
	_, ok := t.(T)
	return ok
}

// functionCopy leaves alone the library's functions that have no body, for which Python has something of its own.
// Some of those have a twin in Go, for elements that Python's == would compare wrongly.
func (s speller) functionCopy(f *types.Func, arguments *types.TypeList) string {
	if twin := f.Pkg().Scope().Lookup("slow" + f.Name()); twin != nil && f.Pkg() != s.src.Types {
		if !s.src.HasPart(arguments.At(arguments.Len()-1), func(t types.Type) bool { return kind.IsPointer(t) || isInterface(t) }) {
			return ""
		}
		return s.instance(twin, arguments)
	}
	if declaration, ok := s.declarationOf(f).(*ast.FuncDecl); !ok || declaration.Body == nil {
		return ""
	}
	return s.instance(f, arguments)
}

func pathOf(object types.Object) string { return object.Pkg().Path() + "." + object.Name() }

func titleOf(object types.Object) string {
	return strings.TrimPrefix(object.Pkg().Name()+".", ".") + object.Name()
}

func (l *lowerer) declarationOf(object types.Object) ast.Node {
	files := l.src.Library
	if object.Pkg() == l.src.Types {
		files = l.src.Files
	}
	for _, declaration := range tree.TopLevelOf(files) {
		if l.src.Spend(1); slices.ContainsFunc(tree.DeclaredNames(declaration), func(name *ast.Ident) bool { return name.Pos() == object.Pos() }) {
			return declaration
		}
	}
	return nil
}

// instance names the copy of a declaration for some type arguments. That of a type has its methods.
func (s speller) instance(object types.Object, list *types.TypeList) string {
	arguments := collect.Map(slices.Collect(list.Types()), s.spell)
	title, wanted := titleOf(object), titleOf(object)
	if object.Pkg() == s.src.Types {
		title, wanted = object.Name(), object.Name()+" "+strings.Join(arguments, " ")
	}
	brackets := ""
	if len(arguments) > 0 {
		brackets = "[" + strings.Join(arguments, ", ") + "]"
	}
	return s.once(pathOf(object)+s.withPaths(brackets), wanted, func(name string) {
		s.src.StandsFor[name] = s.src.AsWritten(title + brackets)
		declaration := s.declarationOf(object)
		if declaration == nil {
			s.src.Stop(s.at, "a generic type that is declared inside a function cannot be translated", "Declare it outside the function.")
		}
		s.addCopy(declaration, name, arguments)
		for _, method := range s.needed {
			if f, ok := method.(*ast.FuncDecl); ok && f.Recv != nil && s.src.OwnerOf(f) == object {
				s.addCopy(f, f.Name.Name, arguments)
			}
		}
	})
}

// withPaths takes out of a spelling what differs from step to step: the names of imports.
func (l *lowerer) withPaths(spelt string) string {
	for path, name := range l.imports {
		spelt = strings.ReplaceAll(spelt, name+".", path+".")
	}
	return spelt
}

func (l *lowerer) addCopy(declaration ast.Node, name string, arguments []string) {
	s, e := speller{lowerer: l, arguments: map[*types.TypeParam]string{}}, l.newEdits()
	for i, parameter := range l.typeParameters(declaration) {
		s.arguments[parameter] = arguments[i]
	}
	if l.isLibrary(declaration) {
		e.neededBy = l.src.OriginOf(l.at.Pos())
	}
	var opening part = ""
	var parameters *ast.FieldList
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if parameters = d.Type.TypeParams; d.Doc != nil {
			opening = stretch{d.Doc.Pos(), d.Pos()}
		}
	case *ast.TypeSpec:
		opening, parameters = "type ", d.TypeParams
	case *ast.ValueSpec:
		opening = "var "
	}
	e.replace(tree.DeclaredNames(declaration)[0], name)
	e.replace(parameters)
	l.src.Scan(declaration)
	ast.Inspect(declaration, func(n ast.Node) bool { return n != nil && n != ast.Node(parameters) && s.redirect(n, e) })
	e.write(&l.added, declaration, opening, declaration, "\n\n")
}
