// Package kind sorts Go's types by what they become in Python.
package kind

import (
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/translator/collect"
)

// Sizes makes int 64 bits wide wherever the translator runs, so that it always gives the same Python.
var Sizes = types.SizesFor("gc", "amd64")

// As finds what is under a type, if it is a T.
func As[T types.Type](t types.Type) T {
	under, _ := t.Underlying().(T)
	return under
}

func HasInfo(t types.Type, info types.BasicInfo) bool {
	basic := As[*types.Basic](t)
	return basic != nil && basic.Info()&info != 0
}

func IsInt(t types.Type) bool     { return HasInfo(t, types.IsInteger) }
func IsFloat(t types.Type) bool   { return HasInfo(t, types.IsFloat) }
func IsBool(t types.Type) bool    { return HasInfo(t, types.IsBoolean) }
func IsString(t types.Type) bool  { return HasInfo(t, types.IsString) }
func IsSlice(t types.Type) bool   { return As[*types.Slice](t) != nil }
func IsArray(t types.Type) bool   { return As[*types.Array](t) != nil }
func IsMap(t types.Type) bool     { return As[*types.Map](t) != nil }
func IsPointer(t types.Type) bool { return As[*types.Pointer](t) != nil }
func IsFunc(t types.Type) bool    { return As[*types.Signature](t) != nil }
func IsImage(t types.Type) bool   { return LibraryType(t) == "microbit.Image" }
func IsGesture(t types.Type) bool { return LibraryType(t) == "microbit.Gesture" }
func IsBuilder(t types.Type) bool { return LibraryType(t) == "strings.Builder" }

// IsButtonOrPin reports whether t is a part of which the board has several, each an object in Python.
func IsButtonOrPin(t types.Type) bool {
	name := LibraryType(t)
	return name == "microbit.Button" || name == "microbit.Pin"
}

// IsStruct reports whether t is a struct of the game's own.
func IsStruct(t types.Type) bool { return As[*types.Struct](t) != nil && LibraryType(t) == "" }

// IsAggregate reports whether Go copies what Python would share.
func IsAggregate(t types.Type) bool { return IsStruct(t) || IsArray(t) }

// IsErased reports whether t stands for the board or a part of which it has only
// one. Python reaches those by name, so their variables, fields and parameters vanish.
func IsErased(t types.Type) bool {
	switch LibraryType(Dereferenced(t)) {
	case "microbit.Board":
		return IsPointer(t)
	case "microbit.Display", "microbit.Accelerometer", "microbit.Logo", "microbit.Radio":
		return true
	}
	return false
}

func Dereferenced(t types.Type) types.Type {
	if pointer := As[*types.Pointer](t); pointer != nil {
		return pointer.Elem()
	}
	return t
}

// ElementType is what an array, a pointer to one, a slice or a map holds, or else nil.
func ElementType(t types.Type) types.Type {
	if container, ok := Dereferenced(t).Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

// FieldsOf lists the fields that a struct keeps in Python.
func FieldsOf(t types.Type) []*types.Var {
	if !IsStruct(t) {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(As[*types.Struct](t).Fields()), func(field *types.Var) bool { return IsErased(field.Type()) })
}

func TupleVars(tuple *types.Tuple) []*types.Var { return slices.Collect(tuple.Variables()) }

func IsParameter(v *types.Var) bool { return v.Kind() == types.ParamVar || v.Kind() == types.RecvVar }

func IsReference(t types.Type) bool { return IsPointer(t) || IsFunc(t) }

const GamePath = "game"

// Mark is in each name that lowering makes up.
const Mark = "\ua78f"

// The struct that each interface is a pointer to, once it is lowered, and its field for the name of the type.
const BoxName, BoxTag = "box" + Mark, "tag" + Mark

func IsBox(t types.Type) bool {
	named, ok := types.Unalias(Dereferenced(t)).(*types.Named)
	return ok && named.Obj().Name() == BoxName
}

// The names of the array of one in which lowering keeps a value that is pointed to, and of the slice that points to it, start so.
const SlotPrefix, PointerPrefix = Mark + "slot" + Mark, Mark + "pointer" + Mark

func IsSlot(t types.Type) bool        { return isNamed(t, SlotPrefix) }
func IsSlotPointer(t types.Type) bool { return isNamed(t, PointerPrefix) }

func isNamed(t types.Type, prefix string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && strings.HasPrefix(named.Obj().Name(), prefix)
}

// IsLinked reports whether t is a type of the library that is written in Go, of which a game gets a copy.
func IsLinked(t types.Type) bool {
	name := LibraryType(t)
	return name != "" && !strings.HasPrefix(name, "microbit.") && !IsBuilder(t)
}

// LibraryType names a type of an imported package, as in "microbit.Image".
func LibraryType(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() == GamePath {
		return ""
	}
	return named.Obj().Pkg().Name() + "." + named.Obj().Name()
}

// ComponentsOf lists the types that t is written in terms of.
func ComponentsOf(t types.Type) []types.Type {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		return collect.Map(FieldsOf(t), (*types.Var).Type)
	case *types.Signature:
		return collect.Map(append(TupleVars(under.Params()), TupleVars(under.Results())...), (*types.Var).Type)
	case *types.Tuple:
		return collect.Map(TupleVars(under), (*types.Var).Type)
	case *types.Map:
		return []types.Type{under.Key(), under.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{under.Elem()}
	}
	return nil
}

// BitsOf is the width at which a type wraps round, or 0 for int and int64, whose overflow is not kept.
func BitsOf(t types.Type) int {
	if !IsInt(t) || HasInfo(t, types.IsUntyped) {
		return 0
	}
	if bits := 8 * int(Sizes.Sizeof(t)); bits < 64 || HasInfo(t, types.IsUnsigned) {
		return bits
	}
	return 0
}

// TextMethod is the method that fmt would call to print a t, or nil.
func TextMethod(t types.Type) *types.Selection {
	for _, name := range []string{"Error", "String"} {
		if method := types.NewMethodSet(t).Lookup(nil, name); method != nil && LibraryType(Dereferenced(t)) == "" {
			signature := method.Type().(*types.Signature)
			if signature.Params().Len() == 0 && signature.Results().Len() == 1 && signature.Results().At(0).Type() == types.Typ[types.String] {
				return method
			}
		}
	}
	return nil
}

// Printed is the type of what fmt shows of a t. It looks behind one pointer to a struct or an array.
func Printed(t types.Type) types.Type {
	if IsAggregate(Dereferenced(t)) && !IsBox(t) && TextMethod(t) == nil {
		return Dereferenced(t)
	}
	return t
}
