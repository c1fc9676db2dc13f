package translator

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"strings"
)

const formatAdvice = "These can be used: %d and %x for numbers, %c, %s, %t, %v and %%, with a width as in %3d, %03d or %-5s."

func (c *checker) checkFormatting(x *ast.CallExpr) {
	if x.Ellipsis.IsValid() {
		c.refuse(x, "a slice cannot be spread into a call of fmt", "List the values one by one.")
		return
	}
	if strings.HasSuffix(c.builtIn(x), "f") && len(x.Args) > 0 && c.constantOf(x.Args[0]) == nil {
		c.refuse(x.Args[0], "a format must be a constant", "Write it in the call, or join strings with +.")
		return
	}
	pieces, extra := c.piecesOf(x)
	for _, p := range pieces {
		if p.verb != 0 {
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

func (c *checker) checkVerb(x *ast.CallExpr, p piece) {
	if p.argument == nil {
		c.refuse(x, "the format has more verbs than there are values", formatAdvice)
		return
	}
	t, verbs, flags := c.typeOf(p.argument), "v", textFlags
	switch {
	case t == types.Typ[types.Invalid] || hasInfo(t, types.IsFloat):
		return // reported already
	case isInt(t) && p.verb == 'c':
		verbs = "c"
	case isInt(t) && textMethod(t) != nil:
		verbs, flags = "d", numberFlags
	case isInt(t):
		verbs, flags = "vdxX", numberFlags
	case isString(t):
		verbs = "vs"
	case isBool(t):
		verbs = "vt"
	}
	takesWidth := as[*types.Basic](t) != nil && p.verb != 'c'
	if !strings.Contains(verbs, string(p.verb)) || !flags.MatchString(p.flags) || p.flags != "" && !takesWidth {
		c.refuse(p.argument, fmt.Sprintf("a %s cannot be printed with %%%s%c", c.typeName(types.Default(t)), p.flags, p.verb), formatAdvice)
		return
	}
	for _, result := range c.resultTypes(p.argument) {
		if p.verb == 'v' {
			c.checkPrintable(p.argument, result)
		}
	}
}

func (c *checker) checkPrintable(at ast.Expr, t types.Type) {
	for part := range reachable([]types.Type{t}, componentsOf) {
		hasBoard := isStruct(part) && len(fieldsOf(part)) < as[*types.Struct](part).NumFields()
		if isReference(part) || isMap(part) || isButton(part) || isBuilder(part) || isErased(part) || hasBoard ||
			hasInfo(part, types.IsUntyped) && c.isNil(at) || textMethod(part) != nil || isSlice(part) && holdsItself(part) {
			c.refuse(at, "a "+c.typeName(t)+" cannot be printed", "Print its parts one by one.")
			return
		}
	}
}

func holdsItself(t types.Type) bool { return reachable(componentsOf(t), componentsOf)[t] }
