// Package py is a small tree of Python: what the translator's emitter builds, and its packer measures and prints.
//
// An expression is a token or a row of smaller expressions. It holds the brackets
// that Python's precedence asks for, so that printing it only strings its tokens together.
package py

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// An Expr is an expression. The zero Expr is nothing, as before the colon of x[:n].
type Expr struct {
	token    string
	isName   bool
	parts    []Expr
	isInset  bool // the lines that start inside it are indented
	binds    precedence
	size     int
	opposite *Expr // `x not in y`, for `x in y`
}

// precedence is how tightly an expression binds.
type precedence int

const (
	conditional precedence = iota
	disjunction
	conjunction
	negation
	comparison
	bitwiseOr
	bitwiseXor
	bitwiseAnd
	shift
	sum
	product
	signed
	primary
)

var precedences = map[string]precedence{
	"or": disjunction, "and": conjunction,
	"==": comparison, "!=": comparison, "<": comparison, "<=": comparison, ">": comparison, ">=": comparison,
	"is": comparison, "is not": comparison, "in": comparison, "not in": comparison,
	"|": bitwiseOr, "^": bitwiseXor, "&": bitwiseAnd, "<<": shift, ">>": shift,
	"+": sum, "-": sum, "*": product, "/": product, "//": product, "%": product,
}

var None, True, False = word("None"), word("True"), word("False")

// Name is a name that does not follow a dot.
func Name(name string) Expr { return Expr{token: name, isName: true, binds: primary, size: 1} }

func word(text string) Expr { return Expr{token: text, binds: primary, size: 1} }

// glue is the keywords, signs and spaces between operands.
func glue(text string) Expr {
	x := Expr{token: text}
	for field := range strings.FieldsSeq(text) {
		if x.size++; !unicode.IsLetter(rune(field[0])) {
			x.size += len(field) - 1
		}
	}
	return x
}

func row(binds precedence, parts ...Expr) Expr {
	x := Expr{parts: parts, binds: binds}
	for _, part := range parts {
		x.size += part.size
	}
	return x
}

func enclosed(opening string, items []Expr, closing string) Expr {
	return row(primary, glue(opening), Commas(items...), glue(closing))
}

// at gives x for a place that needs at least the given precedence.
func (x Expr) at(needed precedence) Expr {
	if x.binds < needed {
		return enclosed("(", []Expr{x}, ")")
	}
	return x
}

// Grouped puts brackets round anything with an operator, where only a reader needs them.
func (x Expr) Grouped() Expr { return x.at(primary) }

func (x Expr) Dot(name string) Expr { return row(primary, x.Grouped(), word("."+name)) }
func (x Expr) Call(arguments ...Expr) Expr {
	return row(primary, x.Grouped(), enclosed("(", arguments, ")"))
}
func (x Expr) Method(name string, arguments ...Expr) Expr { return x.Dot(name).Call(arguments...) }
func (x Expr) Index(i Expr) Expr                          { return row(primary, x.Grouped(), List(i)) }
func (x Expr) Slice(low, high Expr) Expr                  { return x.Index(row(primary, low, glue(":"), high)) }

// Whole is x[:].
func (x Expr) Whole() Expr { return x.Slice(Expr{}, Expr{}) }

func Call(function string, arguments ...Expr) Expr { return Name(function).Call(arguments...) }
func Keyword(name string, value Expr) Expr         { return row(conditional, Name(name), glue("="), value) }
func List(items ...Expr) Expr                      { return enclosed("[", items, "]") }
func Dict(pairs ...Expr) Expr                      { return enclosed("{", pairs, "}") }
func Pair(key, value Expr) Expr                    { return row(conditional, key, glue(": "), value) }
func Prefix(operator string, x Expr) Expr          { return row(signed, glue(operator), x.Grouped()) }
func Yield(x Expr) Expr                            { return row(conditional, glue("yield "), x).Grouped() }

func Tuple(items []Expr) Expr {
	if len(items) == 1 {
		return enclosed("(", items, ",)")
	}
	return enclosed("(", items, ")")
}

// Commas is a tuple with no brackets.
func Commas(items ...Expr) Expr {
	var parts []Expr
	for _, item := range items {
		parts = append(parts, glue(", "), item)
	}
	return row(conditional, parts[min(len(parts), 1):]...)
}

func Lambda(parameter, result Expr) Expr {
	return row(conditional, glue("lambda "), Pair(parameter, result))
}

func Comprehension(element, item, items Expr) Expr {
	return List(row(conditional, element, glue(" for "), item, glue(" in "), items.at(disjunction)))
}

func Conditional(yes, condition, no Expr) Expr {
	return row(conditional, yes.at(disjunction), glue(" if "), condition.at(disjunction), glue(" else "), no)
}

func Infix(x Expr, operator string, y Expr) Expr {
	binds := precedences[operator]
	left, right := binds, binds+1
	switch binds {
	case comparison: // Python would chain a < b == c
		left = binds + 1
	case disjunction, conjunction:
		right = binds
	}
	result := row(binds, x.at(left), glue(" "+operator+" "), y.at(right))
	if operator == "in" {
		result.opposite = new(Infix(x, "not in", y))
	}
	return result
}

// Joined puts an operator between the operands, or gives none if there are none.
func Joined(none Expr, operator string, operands []Expr) Expr {
	if len(operands) == 0 {
		return none
	}
	result := operands[0]
	for _, operand := range operands[1:] {
		result = Infix(result, operator, operand)
	}
	return result
}

func Not(x Expr) Expr {
	if x.opposite != nil {
		return *x.opposite
	}
	return row(negation, glue("not "), x.at(bitwiseOr))
}

func Int[N int | int64](n N) Expr { return Numeral(fmt.Sprint(n)) }

func Numeral(digits string) Expr {
	if size, isNegative := strings.CutPrefix(digits, "-"); isNegative {
		return Prefix("-", word(size))
	}
	return word(digits)
}

var escapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func Str(text string) Expr {
	var literal strings.Builder
	for _, r := range text {
		switch {
		case escapes[r] != "":
			literal.WriteString(escapes[r])
		case unicode.IsPrint(r):
			literal.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&literal, `\u%04x`, r)
		default:
			fmt.Fprintf(&literal, `\U%08x`, r)
		}
	}
	return word(`"` + literal.String() + `"`)
}

// A Line is the items on one line of a literal that has several, and the comments beside them.
type Line struct {
	Items    []Expr
	Comments []string
}

// Lines lays out what goes between a pair of brackets.
func Lines(lines []Line) Expr {
	var parts []Expr
	for _, l := range lines {
		parts = append(parts, glue("\n"), Commas(l.Items...), glue(","), Expr{token: beside(l.Comments)})
	}
	inside := row(conditional, parts...)
	inside.isInset = true
	return row(conditional, inside, glue("\n"))
}

// Size counts words, strings and signs.
func (x Expr) Size() int { return x.size }

// Equal reports whether two expressions are written the same.
func Equal(x, y Expr) bool { return x.size == y.size && x.String() == y.String() }

// IsPlain reports whether x neither calls nor builds anything, so that it can be written twice.
func (x Expr) IsPlain() bool {
	var tokens []string
	x.visit(func(part *Expr) { tokens = append(tokens, part.token) })
	return !slices.Contains(tokens, "(") && cmp.Or(tokens...) != "["
}

func (x Expr) String() string {
	var text strings.Builder
	x.print(&text, "")
	return text.String()
}

func (x Expr) print(text *strings.Builder, margin string) {
	if text.WriteString(x.token); x.token == "\n" {
		text.WriteString(margin)
	}
	if x.isInset {
		margin += indentation
	}
	for _, part := range x.parts {
		part.print(text, margin)
	}
}

// visit goes through x and all its parts.
func (x *Expr) visit(f func(*Expr)) {
	f(x)
	for i := range x.parts {
		x.parts[i].visit(f)
	}
}
