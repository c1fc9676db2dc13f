package parse

import (
	"go/importer"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"bitcade/internal/support/testenv"
	"bitcade/internal/translator/tree"
)

func TestDeclarationsMatchTheRealPackages(t *testing.T) {
	testenv.Program(t, "go", "golang")
	sources := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for path := range tree.AdmittedPackages {
		ours, err := library{}.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		actual, err := sources.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		have, want := exported(ours), exported(actual)
		for member := range have {
			if !want[member] {
				t.Errorf("%s has no %s", ours.Path(), member)
			}
		}
		for member := range want {
			if ours.Name() == "microbit" && !have[member] && !strings.Contains(member, "NewBoard") {
				t.Errorf("declarations/microbit.txt lacks %s", member)
			}
		}
	}
}

// exported describes each function, constant, method and field.
func exported(pkg *types.Package) map[string]bool {
	members := map[string]bool{}
	add := func(object types.Object, detail string) {
		if object.Exported() {
			members[strings.ReplaceAll(types.ObjectString(object, types.RelativeTo(pkg)), "cmp.Ordered", "ordered")+detail] = true
		}
	}
	for _, name := range pkg.Scope().Names() {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add(object, " = "+object.Val().ExactString())
		case *types.TypeName:
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				add(method.Obj(), "")
			}
			if fields, ok := object.Type().Underlying().(*types.Struct); ok {
				for field := range fields.Fields() {
					add(field, " of "+name)
				}
			}
		default:
			add(object, "")
		}
	}
	return members
}
