package translator

import (
	"embed"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strings"
)

const microbitPath = "bitcade/microbit"

// declarations stand in for the packages that a game may import, since there
// may be no Go toolchain to ask. A test compares them with the real ones.
//
//go:embed declarations
var declarations embed.FS

var admittedPackages = setOf(microbitPath, "fmt", "math", "slices", "strconv", "strings")

// importer is a types.Importer of the admitted packages.
type importer map[string]*types.Package

func (known importer) Import(importPath string) (*types.Package, error) {
	if !admittedPackages[importPath] {
		return nil, errors.ErrUnsupported
	}
	if pkg := known[importPath]; pkg != nil {
		return pkg, nil
	}
	source, err := declarations.ReadFile("declarations/" + path.Base(importPath) + ".txt")
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, importPath, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Sizes: sizes, IgnoreFuncBodies: true}
	known[importPath], err = config.Check(importPath, positions, []*ast.File{file}, nil)
	return known[importPath], err
}

// isPlainBoardCall reports whether a call hands its arguments to MicroPython's own function as they are.
func isPlainBoardCall(name string) bool {
	return strings.HasPrefix(name, "microbit.") && name != showImage && name != loadNumber && name != saveNumber && name != onQuit
}

// stringMethods has the functions of package strings that are methods in Python, with the same arguments.
var stringMethods = map[string]struct {
	name      string
	onlyASCII bool // MicroPython knows no other letters or spaces, or goes by characters where Go goes by bytes
}{
	"strings.Count":      {"count", true},
	"strings.Fields":     {"split", true},
	"strings.HasPrefix":  {"startswith", false},
	"strings.HasSuffix":  {"endswith", false},
	"strings.Index":      {"find", true},
	"strings.ReplaceAll": {"replace", true},
	"strings.Split":      {"split", false},
	"strings.ToLower":    {"lower", true},
	"strings.ToUpper":    {"upper", true},
	"strings.TrimSpace":  {"strip", true},
}

// The calls that the passes look out for, as builtIn names them.
const (
	showImage   = "microbit.Display.Show"
	loadNumber  = "microbit.Board.Load"
	saveNumber  = "microbit.Board.Save"
	onQuit      = "microbit.Board.OnQuit"
	deleteFunc  = "slices.DeleteFunc"
	builderText = "strings.Builder.String"
)

// builtIn names what a call calls, if that is not the game's own: "append",
// "fmt.Println" or "microbit.Display.Show". For anything else it is "".
func (g *game) builtIn(n ast.Node) string {
	call, ok := n.(*ast.CallExpr)
	if !ok {
		return ""
	}
	switch callee := g.objectOf(call.Fun).(type) {
	case *types.Builtin:
		return callee.Name()
	case *types.Func:
		if callee.Pkg() == nil || callee.Pkg() == g.pkg {
			return ""
		}
		if receiver := callee.Signature().Recv(); receiver != nil {
			return libraryType(dereferenced(receiver.Type())) + "." + callee.Name()
		}
		return callee.Pkg().Name() + "." + callee.Name()
	}
	return ""
}

// testOf is the function that a call such as slices.IndexFunc tries on each element, or nil.
func (g *game) testOf(n ast.Node) ast.Expr {
	switch g.builtIn(n) {
	case "slices.ContainsFunc", "slices.IndexFunc", deleteFunc:
		if arguments := n.(*ast.CallExpr).Args; len(arguments) == 2 {
			return arguments[1]
		}
	}
	return nil
}

// libraryType names a type of an imported package, as in "microbit.Image".
func libraryType(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() == gamePath {
		return ""
	}
	return named.Obj().Pkg().Name() + "." + named.Obj().Name()
}

// libraryAdvice is the way forward from a member that a package or a strings.Builder lacks on a board.
func (g *game) libraryAdvice(owner ast.Expr) string {
	if name, ok := g.objectOf(owner).(*types.PkgName); ok {
		if importPath := name.Imported().Path(); !admittedPackages[importPath] || importPath == "math" {
			return packageAdvice(importPath)
		}
	}
	return "Write it as a function of your own, or use " + strings.Join(g.members(owner), ", ") + "."
}

func packageAdvice(importPath string) string {
	switch importPath {
	case "math/rand", "math/rand/v2", "crypto/rand":
		return "Use b.Random(low, high), which includes both ends."
	case "math":
		return "Work in whole numbers. min and max are built in, and max(n, -n) is the size of n."
	case "time":
		return "Use b.Sleep(ms) and b.RunningTime(), which count in milliseconds."
	case "sort":
		return "Use slices.Sort, or write the loop out."
	case "errors":
		return "Return a bool that says whether it worked."
	case "log":
		return "Use fmt.Println, which writes to the serial port."
	case "os":
		return "Return from Play to end the game; b.Save and b.Load keep numbers."
	}
	if path.Base(importPath) == "microbit" {
		return `Import it as "` + microbitPath + `".`
	}
	return "A game can import " + microbitPath + " and parts of fmt, math, slices, strconv and strings. Write what it needs as a function of its own."
}
