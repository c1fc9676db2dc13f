package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// print makes text of each value in a call for which fmt needs more than Python's % can do.
func (b *boxer) print(n ast.Node) {
	call, ok := n.(*ast.CallExpr)
	if !ok || !b.prints(call) || call.Ellipsis.IsValid() {
		return
	}
	if len(call.Args) == 1 && isA[*types.Tuple](b.src.Info.TypeOf(call.Args[0])) {
		b.adapt(call.Args[0], func(_ int, from types.Type) (types.Type, string, string) {
			if printer := b.printer(from, tree.Piece{Verb: 'v'}); printer != "" {
				return types.Typ[types.String], printer + "(", ")"
			}
			return from, "", ""
		})
		return
	}
	name, asText := b.src.BuiltIn(call), collect.Set[ast.Expr]{}
	pieces, _ := b.src.PiecesOf(call)
	for i, p := range pieces {
		if printer := b.printer(b.src.TypeOf(p.Argument), p); printer != "" {
			b.wrapOutside(p.Argument, printer+"(", ")")
			pieces[i].Verb, pieces[i].Flags, asText[p.Argument] = 's', "", true
		}
	}
	if len(asText) > 0 && strings.HasSuffix(name, "f") {
		b.replace(call.Args[0], formatOf(pieces))
	} else if name == "fmt.Print" || name == "fmt.Sprint" {
		b.keepSpaces(call.Args, asText)
	}
}

// keepSpaces writes out the space that Print puts between two values, if neither is a string.
func (b *boxer) keepSpaces(arguments []ast.Expr, asText collect.Set[ast.Expr]) {
	isString := func(v *variant) bool { return kind.IsString(v.t) }
	for i := 1; i < len(arguments); i++ {
		sides := []types.Type{b.src.TypeOf(arguments[i-1]), b.src.TypeOf(arguments[i])}
		if !asText[arguments[i-1]] && !asText[arguments[i]] || slices.ContainsFunc(sides, kind.IsString) {
			continue
		}
		if b.wrapOutside(arguments[i], `" ", `, ""); slices.ContainsFunc(sides, func(t types.Type) bool {
			return isInterface(t) && slices.ContainsFunc(b.reaching(t), isString)
		}) {
			b.refuse(arguments[i], "whether a space is printed here depends on what an interface holds", "Use a format, as in Printf or Sprintf.")
		}
	}
}

// reaching lists the variants that the game's conversions can bring to an interface.
func (b *boxer) reaching(t types.Type) []*variant {
	sources := collect.Reachable([]string{b.spell(t)}, func(spelt string) []string {
		b.src.Spend(len(b.sources[spelt]))
		return b.sources[spelt]
	})
	return collect.Filter(b.variantsIn(t), func(v *variant) bool { return sources[b.spell(v.t)] })
}

const printed = "value" + mark

// textFunction names a function from a value of a type to text.
func (b *boxer) textFunction(t types.Type, purpose string, body func() string) string {
	return b.helper("print "+b.spell(t)+purpose, b.spell(t)+" text", func(name string) string {
		return fmt.Sprintf("func %s(%s %s) string {\n%s\n}", name, printed, b.boxed(t), body())
	})
}

// printer names a function that prints a value for a verb, or gives "" if that is left to Python.
func (b *boxer) printer(t types.Type, p tree.Piece) string {
	if t == types.Typ[types.Invalid] || t == types.Typ[types.UntypedNil] {
		return ""
	}
	format := formatOf([]tree.Piece{{Flags: p.Flags, Verb: p.Verb}})
	switch verb := p.Flags + string(p.Verb); {
	case isInterface(t):
		return b.textFunction(t, format, func() string {
			var none any
			return b.eachVariant(t, fmt.Sprintf("%"+p.Flags[:min(len(p.Flags), 3)]+string(p.Verb), none), func(v *variant) string {
				if printer := b.printer(v.t, p); printer != "" {
					return printer + "(" + v.in("value") + ")"
				}
				return fmt.Sprintf("%s(%s, %s)", b.qualified("fmt", "Sprintf"), format, v.in("value"))
			})
		})
	case verb == "T" && b.typeText(t) != "":
		return b.textFunction(t, format, func() string { return "return " + strconv.Quote(b.typeText(t)) })
	case verb == "q" && (kind.IsString(t) || kind.TextMethod(t) != nil):
		return b.textFunction(t, format, func() string { return fmt.Sprintf(quoting, b.sprint(printed), b.qualified("fmt", "Sprintf")) })
	case verb == "+v" && (kind.TextMethod(t) != nil || kind.As[*types.Basic](t) != nil):
		return b.textFunction(t, format, func() string { return "return " + b.sprint(printed) })
	case verb == "+v" || isAsV(verb, t) || verb == "v" && kind.TextMethod(t) == nil && b.src.Involves(kind.Printed(t), needsWalking):
		return b.walker(t, manner{namesFields: verb == "+v", isTop: true})
	}
	return ""
}

const quoting = `text := ""
for _, letter := range %s {
switch letter {
case '"', '\\':
text += "\\" + string(letter)
case 7, 8, 9, 10, 11, 12, 13:
text += "\\" + string([...]rune{'a', 'b', 't', 'n', 'v', 'f', 'r'}[letter-7])
default:
if letter < ' ' || letter == 127 {
text += %s("\\x%%02x", letter)
} else {
text += string(letter)
}
}
}
return "\"" + text + "\""`

func (b *boxer) sprint(value string) string { return b.qualified("fmt", "Sprint") + "(" + value + ")" }

func (b *boxer) eachVariant(t types.Type, ifNil string, text func(*variant) string) string {
	return fmt.Sprintf("if %s == nil {\nreturn %q\n}\n%spanic(\"this cannot be printed\")", printed, ifNil,
		byVariant(b.reaching(t), func(v *variant) string { return "return " + text(v) }))
}

// typeText is what %T prints, or "" for a type that has a struct, an interface or a function written out in it.
func (b *boxer) typeText(t types.Type) string {
	prefixed := func(prefix string, t types.Type) string {
		if text := b.typeText(t); text != "" {
			return prefix + text
		}
		return ""
	}
	switch t := types.Unalias(types.Default(t)).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		name := b.src.TypeName(t)
		if generic, _, _ := strings.Cut(name, "["); t.Obj().Pkg() == b.src.Types && !strings.Contains(generic, ".") {
			return b.src.Types.Name() + "." + name
		}
		return name
	case *types.Pointer:
		return prefixed("*", t.Elem())
	case *types.Slice:
		return prefixed("[]", t.Elem())
	case *types.Array:
		return prefixed(fmt.Sprintf("[%d]", t.Len()), t.Elem())
	}
	return ""
}

// isAsV matches %s for a list of text, and %d for one of plain numbers.
func isAsV(verb string, t types.Type) bool {
	if !kind.IsSlice(t) && !kind.IsArray(t) || kind.TextMethod(t) != nil {
		return false
	}
	element := kind.ElementType(t)
	hasText := kind.TextMethod(element) != nil
	return verb == "s" && (hasText || kind.IsString(element)) || verb == "d" && !hasText && kind.IsInt(element)
}

func needsWalking(t types.Type) bool {
	return kind.IsMap(t) || isInterface(t) || isA[*types.Named](types.Unalias(kind.Dereferenced(t))) && kind.TextMethod(t) != nil
}

// A manner is where a value lies in what is printed.
type manner struct {
	namesFields, isTop bool

	// fmt calls no method of what lies in an unexported field, but it does of an exported field of an embedded one.
	isHidden, isEmbedded bool
}

// walker names a function that prints a value part by part, as %v or %+v does.
func (b *boxer) walker(t types.Type, m manner) string {
	return b.textFunction(t, fmt.Sprint(m), func() string {
		inner := manner{namesFields: m.namesFields, isHidden: m.isHidden || m.isEmbedded}
		switch under := t.Underlying().(type) {
		case *types.Interface:
			return b.eachVariant(t, "<nil>", func(v *variant) string { return b.walk(v.t, v.in("value"), inner) })
		case *types.Slice, *types.Array:
			return fmt.Sprintf("text, gap := \"\", \"\"\nfor _, item := range %s {\ntext, gap = text+gap+%s, \" \"\n}\nreturn \"[\" + text + \"]\"", printed, b.walk(kind.ElementType(t), "item", inner))
		case *types.Map:
			if kind.HasInfo(under.Key(), types.IsOrdered) {
				return fmt.Sprintf("var keys []%s\nfor key := range %s {\nkeys = append(keys, key)\n}\n%s(keys)\ntext, gap := \"\", \"\"\n"+
					"for _, key := range keys {\ntext, gap = text+gap+%s+\":\"+%s, \" \"\n}\nreturn \"map[\" + text + \"]\"",
					b.boxed(under.Key()), printed, b.qualified("slices", "Sort"), b.walk(under.Key(), "key", inner), b.walk(under.Elem(), printed+"[key]", inner))
			}
		case *types.Pointer:
			if m.isTop && kind.IsAggregate(under.Elem()) {
				return fmt.Sprintf("if %s == nil {\nreturn \"<nil>\"\n}\nreturn \"&\" + %s", printed, b.walk(under.Elem(), "*"+printed, inner))
			}
		case *types.Struct:
			if fields := kind.FieldsOf(t); len(fields) == under.NumFields() && !slices.ContainsFunc(fields, func(f *types.Var) bool { return f.Name() == "_" }) {
				return "return " + b.walkFields(fields, m)
			}
		}
		b.refuse(b.at, "a "+b.src.TypeName(t)+" cannot be printed", "Print its parts one by one.")
		return `return ""`
	})
}

// walk gives the text of a value.
func (b *boxer) walk(t types.Type, value string, m manner) string {
	switch basic := kind.As[*types.Basic](t); {
	case !isInterface(t) && !m.isHidden && !m.isEmbedded && kind.TextMethod(t) != nil, basic != nil && kind.TextMethod(t) == nil:
		return b.sprint(value)
	case basic != nil:
		return b.sprint(b.spell(basic) + "(" + value + ")")
	}
	return b.walker(t, m) + "(" + value + ")"
}

func (b *boxer) walkFields(fields []*types.Var, m manner) string {
	text, gap := `"{"`, ""
	for _, field := range fields {
		if m.namesFields {
			name, _, _ := strings.Cut(b.src.AsWritten(field.Name()), "[")
			gap += name + ":"
		}
		inner := manner{m.namesFields, false, m.isHidden || !field.Exported() && !field.Embedded(), !field.Exported() && field.Embedded()}
		text, gap = text+" + "+strconv.Quote(gap)+" + "+b.walk(field.Type(), printed+"."+field.Name(), inner), " "
	}
	return text + ` + "}"`
}
