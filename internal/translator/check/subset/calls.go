package subset

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

const formatAdvice = "These can be used: %d, %x and %b for whole numbers, %f for floats, %c, %s, %q, %t, %T, %v, %+v and %%, with a width as in %3d, %03d, %5.1f or %-5s."

func (c *checker) checkFormatting(x *ast.CallExpr) {
	if x.Ellipsis.IsValid() {
		c.refuse(x, "a slice cannot be spread into a call of fmt", "List the values one by one.")
		return
	}
	if strings.HasSuffix(c.src.BuiltIn(x), "f") && len(x.Args) > 0 && c.src.ConstantOf(x.Args[0]) == nil {
		c.refuse(x.Args[0], "a format must be a constant", "Write it in the call, or join strings with +.")
		return
	}
	pieces, extra := c.src.PiecesOf(x)
	for _, p := range pieces {
		if p.Verb != 0 {
			c.checkVerb(x, p)
		}
	}
	if len(extra) > 0 {
		c.refuse(extra[0], "the format has no verb for this value", formatAdvice)
	}
}

var (
	numberFlags = regexp.MustCompile(`^([-0]?[1-9][0-9]?)?$`)
	floatFlags  = regexp.MustCompile(`^([-0]?[1-9][0-9]?)?(\.[0-9])?$`)
	textFlags   = regexp.MustCompile(`^(-?[1-9][0-9]?)?$`)
)

func (c *checker) checkVerb(x *ast.CallExpr, p tree.Piece) {
	if p.Argument == nil {
		c.refuse(x, "the format has more verbs than there are values", formatAdvice)
		return
	}
	t, verbs, flags := c.src.TypeOf(p.Argument), "v", textFlags
	switch {
	case t == types.Typ[types.Invalid] || types.IsInterface(t) || p.Verb == 'w' && c.src.BuiltIn(x) == "fmt.Errorf":
		return // another mistake has been reported
	case kind.IsFloat(t) && p.Verb == 'f':
		verbs, flags = "f", floatFlags
	case kind.IsFloat(t):
		verbs = "vg"
	case kind.IsInt(t) && p.Verb == 'c':
		verbs = "c"
	case kind.IsInt(t) && kind.TextMethod(t) != nil:
		verbs, flags = "d", numberFlags
	case kind.IsInt(t):
		verbs, flags = "vdxXb", numberFlags
	case kind.IsString(t):
		verbs = "vs"
	case kind.IsBool(t):
		verbs = "vt"
	}
	takesWidth := kind.As[*types.Basic](t) != nil && p.Verb != 'c'
	if !strings.Contains(verbs, string(p.Verb)) || !flags.MatchString(p.Flags) || p.Flags != "" && !takesWidth {
		c.refuse(p.Argument, fmt.Sprintf("a %s cannot be printed with %%%s%c", c.src.TypeName(types.Default(t)), p.Flags, p.Verb), formatAdvice)
		return
	}
	for _, result := range c.src.ResultTypes(p.Argument) {
		if p.Verb == 'v' {
			c.checkPrintable(p.Argument, kind.Printed(result))
		}
	}
}

func (c *checker) checkPrintable(at ast.Expr, t types.Type) {
	if c.src.Involves(t, func(part types.Type) bool {
		hasBoard := kind.IsStruct(part) && len(kind.FieldsOf(part)) < kind.As[*types.Struct](part).NumFields()
		holdsItself := kind.IsSlice(part) && c.src.Involves(kind.ElementType(part), func(inner types.Type) bool { return inner == part })
		return kind.IsReference(part) || kind.IsSlotPointer(part) || kind.IsMap(part) || kind.IsButtonOrPin(part) || kind.IsBuilder(part) || kind.IsErased(part) ||
			hasBoard || holdsItself || kind.HasInfo(part, types.IsUntyped) && c.src.IsNil(at) || kind.TextMethod(part) != nil
	}) {
		c.refuse(at, "a "+c.src.TypeName(t)+" cannot be printed", "Print its parts one by one.")
	}
}

// libraryAdvice is the way forward from a member that a package or a strings.Builder lacks on a board.
func (c *checker) libraryAdvice(owner ast.Expr) string {
	name, ok := c.src.ObjectOf(owner).(*types.PkgName)
	switch {
	case ok && packageAdvice[name.Imported().Path()] != "":
		return packageAdvice[name.Imported().Path()]
	case !ok || tree.AdmittedPackages[name.Imported().Path()]:
		return c.src.MemberAdvice(owner)
	case path.Base(name.Imported().Path()) == "microbit":
		return `Import it as "` + tree.MicrobitPath + `".`
	}
	return "A game can import " + strings.Join(slices.Sorted(maps.Keys(tree.AdmittedPackages)), ", ") + ". Write what else it needs as a function of its own."
}

var packageAdvice = map[string]string{
	"crypto/rand": "Use math/rand/v2.",
	"log":         "Use fmt.Println, which writes to the serial port.",
	"os":          "Return from Play to end the game; b.Save and b.Load keep numbers.",
	"sync":        "A game does one thing at a time, and needs no locks.",
}

var savedName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

func (c *checker) checkCall(call *ast.CallExpr) {
	if c.src.IsConversion(call) && len(call.Args) == 1 {
		c.checkConversion(call)
	}
	name := c.src.BuiltIn(call)
	if len(call.Args) == 1 && len(c.src.ResultTypes(call.Args[0])) > 1 && !c.takesSeveralResults(call) {
		c.refuse(call.Args[0], "several results cannot go straight into "+c.src.Spelt(call.Fun), "Put them in variables first.")
		return
	}
	if name != "" && !tree.Is[*ast.ExprStmt](c.src.Parent[call]) && !tree.Is[*ast.DeferStmt](c.src.Parent[call]) &&
		(c.src.ChangesBuilder(call) || strings.HasPrefix(name, "fmt.Print")) {
		c.refuse(call, "the results of "+name+" cannot be used", "Call it on a line of its own: it cannot fail.")
	}
	if name == "errors.As" || strings.HasPrefix(name, "fmt.Fprint") {
		c.checkTarget(name, call)
	} else if tree.IsFormatting(name) {
		c.checkFormatting(call)
	}
	if len(call.Args) > 0 {
		c.checkBuiltIn(name, call)
	}
	if name == "recover" {
		c.refuse(call, "recover cannot be translated", "Test for the trouble before it happens.")
	}
}

// checkTarget refuses the calls that lowering had no answer to.
func (c *checker) checkTarget(name string, call *ast.CallExpr) {
	switch isAddress := func(e ast.Expr) bool { return tree.Is[*ast.UnaryExpr](e) && !tree.Contains(e, c.src.IsCall) }; {
	case name == "errors.As" && !slices.ContainsFunc(call.Args, isAddress):
		c.refuse(call, "errors.As needs the address of a variable", "Write errors.As(err, &target), or use errors.AsType.")
	case name != "errors.As" && len(call.Args) > 0 && (call.Ellipsis.IsValid() || !kind.IsBuilder(kind.Dereferenced(c.src.TypeOf(call.Args[0])))):
		c.refuse(call, name+" can only print to a *strings.Builder", "Use fmt.Println, which writes to the serial port.")
	}
}

func (c *checker) takesSeveralResults(call *ast.CallExpr) bool {
	name, signature := c.src.BuiltIn(call), kind.As[*types.Signature](c.src.TypeOf(call.Fun))
	return name == "" && signature != nil && !signature.Variadic() || tree.IsPlainBoardCall(name) || name == "fmt.Println"
}

func (c *checker) checkBuiltIn(name string, call *ast.CallExpr) {
	first := call.Args[0]
	switch name {
	case tree.PlayMelody, tree.StartMelody:
		c.checkMelody(first)
	case "print", "println":
		c.refuse(call, name+" cannot be translated", "Use fmt.Println, which writes to the serial port.")
	case "new":
		if !c.src.IsType(first) {
			c.refuse(call, "new needs a type here", "Put the value in a variable, and take its address.")
		}
	case "make":
		if capacity := call.Args[len(call.Args)-1]; (len(call.Args) == 3 || kind.IsMap(c.src.TypeOf(call))) && tree.Contains(capacity, c.src.MayAct) {
			c.refuse(capacity, "Python has no use for a capacity, so this call would be lost", "Leave the capacity out.")
		}
	case "panic":
		c.checkPrintable(first, c.src.TypeOf(first))
	case tree.LoadNumber, tree.SaveNumber:
		if text, ok := c.src.ConstantString(first); ok && !savedName.MatchString(text) {
			c.refuse(first, fmt.Sprintf("%q cannot name a saved number", text), "Use up to 32 of a-z, 0-9 and _.")
		}
	}
}

func (c *checker) checkConversion(call *ast.CallExpr) {
	from, to := c.src.TypeOf(call.Args[0]), c.src.TypeOf(call)
	if c.src.IsNil(call.Args[0]) && !kind.IsErased(to) || c.src.Identical(from, to) {
		return
	}
	if kind.IsPointer(to) && kind.IsStruct(kind.Dereferenced(to)) || kind.IsSlice(from) && kind.IsArray(kind.Dereferenced(to)) {
		c.refuse(call, "a "+c.src.TypeName(from)+" cannot be converted to a "+c.src.TypeName(to), "Build the new value with a literal, part by part.")
	}
}
