package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

const (
	maxSpelling   = 4096 // bytes of one type
	genericAdvice = "Write the generic code out for the types that you use."
)

// A speller writes types so that they mean the same anywhere in the package. Identical types get one spelling.
type speller struct {
	*lowerer
	arguments map[*types.TypeParam]string
	isBoxed   bool // an interface is a pointer to the box
	hasSlots  bool // a pointer to what needs a slot is a slice
}

func (l *lowerer) spell(t types.Type) string { return speller{lowerer: l}.spell(t) }

func (s speller) spell(t types.Type) string {
	text := s.spelling(types.Unalias(types.Default(t)))
	if s.src.Spend(4 + len(text)/4); len(text) > maxSpelling {
		s.src.Stop(s.at, fmt.Sprintf("written out in full, a type here is over %d bytes long", maxSpelling), "Give its parts names of their own.")
	}
	return text
}

func (s speller) spelling(t types.Type) string {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() != types.Invalid {
			return types.Typ[t.Kind()].Name() // byte is uint8
		}
	case *types.TypeParam:
		if argument, ok := s.arguments[t]; ok {
			return argument
		}
	case *types.Named:
		return s.named(t)
	case *types.Pointer:
		if s.hasSlots && pointee(t) != nil {
			return s.pointerTo(t.Elem())
		}
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case *types.Map:
		return "map[" + s.spell(t.Key()) + "]" + s.spell(t.Elem())
	case *types.Chan:
		return "chan " + s.spell(t.Elem())
	case *types.Signature:
		return "func" + s.signature(t)
	case *types.Struct:
		return s.fields(t)
	case *types.Interface:
		if s.isBoxed || t.Empty() {
			return "any"
		}
		methods := collect.Map(slices.Collect(t.Methods()), func(m *types.Func) string { return m.Name() + s.signature(m.Signature()) })
		return "interface{" + strings.Join(slices.Sorted(slices.Values(methods)), "; ") + "}"
	}
	return "unknown" + mark // of a package that is refused
}

func (s speller) named(t *types.Named) string {
	switch name := t.Obj(); {
	case t.TypeArgs() != nil || s.isLinked(t):
		return s.instance(name, t.TypeArgs())
	case name.Pkg() == nil:
	case name.Pkg() != s.src.Types:
		return s.qualified(name.Pkg().Path(), name.Name())
	case name.Parent() != s.src.Types.Scope():
		s.locals[name] = true
	}
	return t.Obj().Name()
}

func (s speller) fields(t *types.Struct) string {
	var fields []string
	for i := range t.NumFields() {
		field := s.spell(t.Field(i).Type())
		if !t.Field(i).Embedded() || s.isBoxed && types.IsInterface(t.Field(i).Type()) {
			field = t.Field(i).Name() + " " + field
		}
		if t.Tag(i) != "" {
			field += fmt.Sprintf(" %q", t.Tag(i))
		}
		fields = append(fields, field)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

func (s speller) signature(t *types.Signature) string {
	return "(" + strings.Join(s.parameterTypes(t), ", ") + ")" + s.results(t)
}

func (s speller) parameterTypes(t *types.Signature) []string {
	parameters := s.tuple(t.Params())
	if last := len(parameters) - 1; t.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	return parameters
}

func (s speller) results(t *types.Signature) string {
	if t.Results().Len() == 0 {
		return ""
	}
	return " (" + strings.Join(s.tuple(t.Results()), ", ") + ")"
}

func (s speller) tuple(t *types.Tuple) []string {
	return collect.Map(kind.TupleVars(t), func(v *types.Var) string { return s.spell(v.Type()) })
}

// A forward is the text of a function that hands its parameters on to another.
type forward struct{ parameters, results, keyword, arguments string }

func (s speller) forward(t *types.Signature) forward {
	f := forward{results: s.results(t)}
	for i, spelt := range s.parameterTypes(t) {
		name := t.Params().At(i).Name() + mark
		if name == mark || name == "_"+mark {
			name = fmt.Sprint("argument", mark, i+1)
		}
		f.parameters, f.arguments = f.parameters+name+" "+spelt+", ", f.arguments+", "+name
	}
	if f.arguments = strings.TrimPrefix(f.arguments, ", "); t.Variadic() {
		f.arguments += "..."
	}
	if t.Results().Len() > 0 {
		f.keyword = "return "
	}
	return f
}

func (f forward) to(callee string) string { return f.keyword + callee + "(" + f.arguments + ")" }

// alias gives a type a name that nothing can hide.
func (l *lowerer) alias(spelt string) string {
	return l.helper("alias "+spelt, "type "+spelt, func(name string) string {
		l.src.StandsFor[name] = l.src.AsWritten(spelt)
		return "type " + name + " = " + spelt
	})
}

// obstacles lists the local types that a step spelt, and what the game has declared under one of Go's own names, such as max.
func (l *lowerer) obstacles() []types.Object {
	var found []types.Object
	for _, file := range l.src.Files {
		l.src.Scan(file)
		for name := range tree.All[*ast.Ident](file) {
			if object := l.src.Info.Defs[name]; object != nil && object.Parent() != nil && types.Universe.Lookup(name.Name) != nil {
				found = append(found, object)
			}
		}
	}
	for _, local := range tree.InSourceOrder(maps.Keys(l.locals)) {
		found = append(found, local)
	}
	return found
}

// moveAside renames some objects, and takes the types among them out of their functions.
func (l *lowerer) moveAside(objects []types.Object) {
	names := map[types.Object]string{}
	var moved []*ast.TypeSpec
	for i := 0; i < len(objects); i++ {
		if object := objects[i]; names[object] == "" {
			names[object] = l.rename(object)
			if spec := l.localSpec(object); spec != nil {
				moved, objects = append(moved, spec), append(objects, l.detach(spec)...)
			}
		}
	}
	for _, file := range l.src.Files {
		for name := range tree.All[*ast.Ident](file) {
			object := l.src.ObjectOf(name)
			if field, ok := object.(*types.Var); ok && field.Embedded() {
				if t, ok := kind.Dereferenced(field.Type()).(interface{ Obj() *types.TypeName }); ok {
					object = t.Obj()
				}
			}
			if names[object] != "" {
				l.replace(name, names[object])
			}
		}
	}
	for _, spec := range moved {
		l.write(&l.added, spec, "type ", inside{spec}, "\n\n")
		if group := l.parent[spec].(*ast.GenDecl); group.Lparen.IsValid() {
			l.replace(spec)
		} else {
			l.replace(group)
		}
	}
}

func (l *lowerer) rename(object types.Object) string {
	name := l.newName(object.Name())
	l.src.StandsFor[name] = l.src.AsWritten(object.Name())
	return name
}

// localSpec finds the declaration of a type that is made inside a function, or nil.
func (l *lowerer) localSpec(object types.Object) *ast.TypeSpec {
	if local, ok := object.(*types.TypeName); !ok || local.Parent() == l.src.Types.Scope() {
		return nil
	}
	for _, declaration := range l.src.TopLevel(token.VAR) {
		if l.src.Spend(1); object.Pos() < declaration.Pos() || object.Pos() >= declaration.End() {
			continue
		}
		l.src.Scan(declaration)
		for spec := range tree.All[*ast.TypeSpec](declaration) {
			if spec.Name.Pos() == object.Pos() && l.isGeneric(declaration) {
				l.src.Stop(spec, "a type that is declared in a generic function cannot be a type argument",
					"Declare it outside the function, with type parameters of its own.")
			} else if spec.Name.Pos() == object.Pos() {
				return spec
			}
		}
	}
	return nil
}

// detach gives the lengths in a local type as numbers, and lists the other local types that it needs.
func (l *lowerer) detach(spec *ast.TypeSpec) (others []types.Object) {
	for e := range tree.All[ast.Expr](spec.Type) {
		if value := l.src.ConstantOf(e); value != nil && tree.Is[*ast.ArrayType](l.parent[e]) {
			l.replace(e, value.ExactString())
		}
		if used, ok := l.src.ObjectOf(e).(*types.TypeName); ok && used.Pkg() == l.src.Types && used.Parent() != l.src.Types.Scope() {
			others = append(others, used)
		}
	}
	return others
}
