package subset

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"strings"

	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

const formatAdvice = "These can be used: %d and %x for numbers, %c, %s, %t, %v and %%, with a width as in %3d, %03d or %-5s."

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
	textFlags   = regexp.MustCompile(`^(-?[1-9][0-9]?)?$`)
)

func (c *checker) checkVerb(x *ast.CallExpr, p tree.Piece) {
	if p.Argument == nil {
		c.refuse(x, "the format has more verbs than there are values", formatAdvice)
		return
	}
	t, verbs, flags := c.src.TypeOf(p.Argument), "v", textFlags
	switch {
	case t == types.Typ[types.Invalid] || kind.HasInfo(t, types.IsFloat):
		return // reported already
	case kind.IsInt(t) && p.Verb == 'c':
		verbs = "c"
	case kind.IsInt(t) && kind.TextMethod(t) != nil:
		verbs, flags = "d", numberFlags
	case kind.IsInt(t):
		verbs, flags = "vdxX", numberFlags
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
			c.checkPrintable(p.Argument, result)
		}
	}
}

func (c *checker) checkPrintable(at ast.Expr, t types.Type) {
	if c.src.Involves(t, func(part types.Type) bool {
		hasBoard := kind.IsStruct(part) && len(kind.FieldsOf(part)) < kind.As[*types.Struct](part).NumFields()
		holdsItself := kind.IsSlice(part) && c.src.Involves(kind.ElementType(part), func(inner types.Type) bool { return inner == part })
		return kind.IsReference(part) || kind.IsMap(part) || kind.IsButtonOrPin(part) || kind.IsBuilder(part) || kind.IsErased(part) ||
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
		return "Write it as a function of your own, or use " + strings.Join(c.src.Members(owner), ", ") + "."
	case path.Base(name.Imported().Path()) == "microbit":
		return `Import it as "` + tree.MicrobitPath + `".`
	}
	return "A game can import " + tree.MicrobitPath + " and parts of fmt, math, slices, strconv and strings. Write what it needs as a function of its own."
}

const randomAdvice = "Use b.Random(low, high), which includes both ends."

var packageAdvice = map[string]string{
	"math/rand": randomAdvice, "math/rand/v2": randomAdvice, "crypto/rand": randomAdvice,

	"math":   "Work in whole numbers. min and max are built in, and max(n, -n) is the size of n.",
	"time":   "Use b.Sleep(ms) and b.RunningTime(), which count in milliseconds.",
	"sort":   "Use slices.Sort, or write the loop out.",
	"errors": "Return a bool that says whether it worked.",
	"log":    "Use fmt.Println, which writes to the serial port.",
	"os":     "Return from Play to end the game; b.Save and b.Load keep numbers.",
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
	if name != "" && !tree.Is[*ast.ExprStmt](c.src.Parent[call]) && (c.src.ChangesBuilder(call) || strings.HasPrefix(name, "fmt.Print")) {
		c.refuse(call, "the results of "+name+" cannot be used", "Call it on a line of its own: it cannot fail.")
	}
	if tree.IsFormatting(name) {
		c.checkFormatting(call)
	}
	if len(call.Args) > 0 {
		c.checkBuiltIn(name, call)
	}
	if name == "recover" {
		c.refuse(call, "recover cannot be translated", "Test for the trouble before it happens.")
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
	case "cap":
		c.refuse(call, "cap cannot be translated, since a Python list has no capacity", "Use len, and keep a limit in a constant.")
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
	case "slices.Contains", "slices.Index", "slices.Equal":
		if element := kind.ElementType(c.src.TypeOf(first)); element != nil {
			c.checkComparable(call, types.NewArray(element, 1))
		}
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
	if kind.IsStruct(kind.Dereferenced(to)) || kind.IsSlice(from) && kind.IsArray(kind.Dereferenced(to)) {
		c.refuse(call, "a "+c.src.TypeName(from)+" cannot be converted to a "+c.src.TypeName(to), "Build the new value with a literal, part by part.")
	}
}
