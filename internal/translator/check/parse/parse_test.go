package parse

import (
	"go/importer"
	"go/token"
	"go/types"
	"regexp"
	"strings"
	"testing"

	"bitcade/internal/support/testenv"
	"bitcade/internal/translator/tree"
)

// standIns take the place of an interface with a type parameter, or with the one type that a game can give.
var standIns = regexp.MustCompile(`^func (Fprint|Slice|New\(src|N\[)`)

var resultNames = regexp.MustCompile(`\) \(\w+ (\w+)\)$`)

func TestDeclarationsMatchTheRealPackages(t *testing.T) {
	testenv.Program(t, "go", "golang")
	sources := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for path := range tree.AdmittedPackages {
		ours, err := newLoader(tree.New(t.Context())).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		actual, err := sources.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		have, want := exported(ours), exported(actual)
		for member := range have {
			if !want[member] && !standIns.MatchString(member) {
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
			members[resultNames.ReplaceAllString(types.ObjectString(object, types.RelativeTo(pkg)), ") $1")+detail] = true
		}
	}
	for _, name := range pkg.Scope().Names() {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add(object, " = "+object.Val().ExactString())
		case *types.TypeName:
			if !object.Exported() {
				continue
			}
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
