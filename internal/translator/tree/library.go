package tree

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree/kind"
)

const MicrobitPath = "bitcade/microbit"

// AdmittedPackages are those that a game may import.
var AdmittedPackages = collect.SetOf(MicrobitPath,
	"cmp", "errors", "fmt", "iter", "maps", "math", "math/bits", "math/rand", "math/rand/v2", "slices", "sort", "strconv", "strings", "time", "unicode")

// IsPlainBoardCall reports whether a call hands its arguments to MicroPython's own function as they are.
func IsPlainBoardCall(name string) bool {
	return strings.HasPrefix(name, "microbit.") && name != ShowImage && name != LoadNumber && name != SaveNumber && name != OnQuit &&
		name != PlayMelody && name != StartMelody
}

// The calls that the passes look out for, as builtIn names them.
const (
	ShowImage   = "microbit.Display.Show"
	LoadNumber  = "microbit.Board.Load"
	SaveNumber  = "microbit.Board.Save"
	OnQuit      = "microbit.Board.OnQuit"
	PlayMelody  = "microbit.Board.Melody"
	StartMelody = "microbit.Board.StartMelody"
	DeleteFunc  = "slices.DeleteFunc"
	BuilderText = "strings.Builder.String"
)

// BuiltIn names what a call calls, if that is not the game's own: "append",
// "fmt.Println" or "microbit.Display.Show". For anything else it is "".
func (p *Package) BuiltIn(n ast.Node) string {
	call, ok := n.(*ast.CallExpr)
	if !ok {
		return ""
	}
	switch callee := p.ObjectOf(ast.Unparen(call.Fun)).(type) {
	case *types.Builtin:
		return callee.Name()
	case *types.Func:
		if callee.Pkg() == nil || callee.Pkg() == p.Types {
			return ""
		}
		if receiver := callee.Signature().Recv(); receiver != nil {
			return kind.LibraryType(kind.Dereferenced(receiver.Type())) + "." + callee.Name()
		}
		return callee.Pkg().Name() + "." + callee.Name()
	}
	return ""
}

// TestOf is the function that a call such as slices.IndexFunc tries on each element, or nil.
func (p *Package) TestOf(n ast.Node) ast.Expr {
	switch p.BuiltIn(n) {
	case "slices.ContainsFunc", "slices.IndexFunc", DeleteFunc:
		if arguments := n.(*ast.CallExpr).Args; len(arguments) == 2 {
			return arguments[1]
		}
	}
	return nil
}

// IsMissingFromLibrary reports whether a selector may be good Go that our declarations leave out.
func (p *Package) IsMissingFromLibrary(selector *ast.SelectorExpr) bool {
	if p.Info.Uses[selector.Sel] != nil {
		return false
	}
	if pkg, ok := p.ObjectOf(selector.X).(*types.PkgName); ok {
		return pkg.Imported().Path() != MicrobitPath
	}
	return kind.IsBuilder(p.TypeOf(selector.X)) || kind.IsLinked(kind.Dereferenced(p.TypeOf(selector.X)))
}

// Members lists what may follow a dot.
func (p *Package) Members(x ast.Expr) []string {
	if pkg, ok := p.ObjectOf(x).(*types.PkgName); ok {
		return collect.Filter(pkg.Imported().Scope().Names(), token.IsExported)
	}
	return p.MembersOfType(kind.Dereferenced(p.TypeOf(x)))
}

// MemberAdvice is the way forward from a member that a board's library lacks.
func (p *Package) MemberAdvice(x ast.Expr) string {
	return "Write it as a function of your own, or use " + strings.Join(p.Members(x), ", ") + "."
}

func (p *Package) MembersOfType(t types.Type) []string {
	var members []types.Object
	if fields := kind.As[*types.Struct](t); fields != nil {
		members = collect.Map(slices.Collect(fields.Fields()), func(field *types.Var) types.Object { return field })
	}
	members = append(members, collect.Map(slices.Collect(types.NewMethodSet(types.NewPointer(t)).Methods()), (*types.Selection).Obj)...)
	return collect.Map(collect.Filter(members, func(o types.Object) bool { return o.Exported() || o.Pkg() == p.Types }), types.Object.Name)
}

// MayAct reports whether n is a call that might do more than give a value.
func (p *Package) MayAct(n ast.Node) bool {
	name := p.BuiltIn(n)
	return p.IsCall(n) && (name == "" || name == "copy" || p.TestOf(n) != nil || strings.HasPrefix(name, "microbit."))
}

// ResizedBy is the slice that e makes a longer or shorter one from, or nil.
func (p *Package) ResizedBy(e ast.Expr) ast.Expr {
	if cut, ok := e.(*ast.SliceExpr); ok && !kind.IsString(p.TypeOf(e)) {
		return cut.X
	}
	switch p.BuiltIn(e) {
	case "append", "slices.Delete", DeleteFunc, "slices.Insert":
		return e.(*ast.CallExpr).Args[0]
	}
	return nil
}

// LooksInside reports whether n compares or prints its operands.
func (p *Package) LooksInside(n ast.Node) bool {
	if binary, ok := n.(*ast.BinaryExpr); ok {
		return !kind.IsPointer(p.TypeOf(binary.X))
	}
	switch name := p.BuiltIn(n); name {
	case "len":
		return kind.IsString(p.TypeOf(n.(*ast.CallExpr).Args[0]))
	case "", ShowImage, "append", "copy", "clear", "delete", "slices.Clone", "slices.Delete", "slices.Insert", "slices.Reverse":
		return Is[*ast.SwitchStmt](n)
	}
	return p.TestOf(n) == nil
}

// ComparedIn is the type of the values that may be compared because of e: a map's keys, an operand or its elements. It may be nil.
func (p *Package) ComparedIn(e ast.Expr) types.Type {
	switch t := p.TypeOf(e); {
	case kind.IsMap(t):
		return kind.As[*types.Map](t).Key()
	case !p.LooksInside(p.Parent[e]):
		return nil
	case kind.IsSlice(t):
		return kind.ElementType(t)
	default:
		return t
	}
}

func IsFormatting(name string) bool { return strings.HasPrefix(name, "fmt.") }

// A Piece of a format is plain text, or a verb and the argument that it prints.
type Piece struct {
	Text     string
	Flags    string // with the width
	Verb     byte
	Argument ast.Expr // nil if the call has too few
}

var verbPattern = regexp.MustCompile(`(?s)%([-+# 0-9.*\[\]]*)(.?)`)

// PiecesOf describes any of fmt's printing calls as if it were a Printf. It returns the arguments that are left over.
func (p *Package) PiecesOf(x *ast.CallExpr) (pieces []Piece, extra []ast.Expr) {
	name := p.BuiltIn(x)
	if strings.HasSuffix(name, "f") && len(x.Args) > 0 {
		format, _ := p.ConstantString(x.Args[0])
		return parseFormat(format, x.Args[1:])
	}
	endsLine := strings.HasSuffix(name, "ln")
	for i, argument := range x.Args {
		if i > 0 && (endsLine || !p.wasString(argument) && !p.wasString(x.Args[i-1])) {
			pieces = append(pieces, Piece{Text: " "})
		}
		pieces = append(pieces, Piece{Verb: 'v', Argument: argument})
	}
	if endsLine {
		pieces = append(pieces, Piece{Text: "\n"})
	}
	return pieces, nil
}

func parseFormat(format string, arguments []ast.Expr) (pieces []Piece, extra []ast.Expr) {
	end := 0
	for _, match := range verbPattern.FindAllStringSubmatchIndex(format, -1) {
		pieces = append(pieces, Piece{Text: format[end:match[0]]})
		p := Piece{Flags: format[match[2]:match[3]], Verb: (format[match[4]:match[5]] + "?")[0]}
		if p.Verb == '%' && p.Flags == "" {
			p = Piece{Text: "%"}
		} else if len(arguments) > 0 {
			p.Argument, arguments = arguments[0], arguments[1:]
		}
		pieces, end = append(pieces, p), match[1]
	}
	return append(pieces, Piece{Text: format[end:]}), arguments
}

// wasString looks behind a String call that spellOutStringers added.
func (p *Package) wasString(argument ast.Expr) bool {
	if call, ok := argument.(*ast.CallExpr); ok && call.Lparen == token.NoPos {
		argument = p.ReceiverOf(call)
	}
	return kind.IsString(p.TypeOf(argument))
}
