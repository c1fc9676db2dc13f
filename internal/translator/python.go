package translator

import (
	"fmt"
	"go/token"
	"regexp"
	"strings"
	"unicode"
)

// precedence is how tightly a piece of Python binds.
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

// code is a Python expression.
type code struct {
	text  string
	binds precedence

	opposite string // `x not in y`, for `x in y`
}

func (c code) String() string { return c.text }

// at gives the text for a place that needs at least the given precedence.
func (c code) at(needed precedence) string {
	if c.binds < needed {
		return "(" + c.text + ")"
	}
	return c.text
}

func atom(format string, args ...any) code {
	return code{text: fmt.Sprintf(format, args...), binds: primary}
}

func call(function string, arguments ...code) code {
	return atom("%s(%s)", function, commas(arguments))
}

func (c code) dot(name string) code { return atom("%s.%s", c.at(primary), name) }

func (c code) method(name string, arguments ...code) code {
	return call(c.dot(name).text, arguments...)
}

func commas(items []code) string { return strings.Join(mapped(items, code.String), ", ") }

var precedences = map[string]precedence{
	"or": disjunction, "and": conjunction,
	"==": comparison, "!=": comparison, "<": comparison, "<=": comparison, ">": comparison, ">=": comparison,
	"is": comparison, "is not": comparison, "in": comparison, "not in": comparison,
	"|": bitwiseOr, "^": bitwiseXor, "&": bitwiseAnd, "<<": shift, ">>": shift,
	"+": sum, "-": sum, "*": product, "//": product, "%": product,
}

func infix(x code, operator string, y code) code {
	binds := precedences[operator]
	left, right := binds, binds+1
	switch binds {
	case comparison: // Python would chain a < b == c
		left = binds + 1
	case disjunction, conjunction:
		right = binds
	}
	result := code{text: x.at(left) + " " + operator + " " + y.at(right), binds: binds}
	if operator == "in" {
		result.opposite = x.at(left) + " not in " + y.at(right)
	}
	return result
}

func prefix(operator string, x code) code { return code{text: operator + x.at(primary), binds: signed} }

func not(x code) code {
	if x.opposite != "" {
		return code{text: x.opposite, binds: comparison}
	}
	return code{text: "not " + x.at(bitwiseOr), binds: negation}
}

func number[N int | int64](n N) code { return numeral(fmt.Sprint(n)) }

func numeral(digits string) code {
	if strings.HasPrefix(digits, "-") {
		return code{text: digits, binds: signed}
	}
	return code{text: digits, binds: primary}
}

var escapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func quoted(text string) code {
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
	return atom(`"%s"`, literal.String())
}

const indentation = "    "

// A line is one line of Python, and the Go that it came from.
type line struct {
	depth  int
	text   string
	origin token.Pos
}

func (l line) isCode() bool { return l.text != "" && l.text[0] != '#' }

func (l line) String() string {
	if l.text == "" {
		return ""
	}
	return strings.Repeat(indentation, l.depth) + l.text
}

var pythonToken = regexp.MustCompile(`#.*|"(?:[^"\\]|\\.)*"|\.?\w+|[^\s\w]`)

// tokensOf splits Python into strings, words and signs, without its comments. A word after a dot keeps the dot.
func tokensOf(lines []line) (tokens []string) {
	for _, l := range lines {
		for _, t := range pythonToken.FindAllString(l.text, -1) {
			if t[0] != '#' {
				tokens = append(tokens, t)
			}
		}
	}
	return tokens
}

// joined puts an operator between the operands, or gives none if there are none.
func joined(none code, operator string, operands []code) code {
	if len(operands) == 0 {
		return none
	}
	result := operands[0]
	for _, operand := range operands[1:] {
		result = infix(result, operator, operand)
	}
	return result
}

func tuple(items []code) code {
	if len(items) == 1 {
		return atom("(%s,)", items[0])
	}
	return atom("(%s)", commas(items))
}
