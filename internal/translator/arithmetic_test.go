package translator_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var generated = flag.Int("generated", 12, "seeded programs of each kind to compare with Go")

func TestGeneratedArithmeticPrintsTheSameAsUnderGo(t *testing.T) {
	var programs []sample
	for seed := range *generated {
		programs = append(programs, sample{fmt.Sprint("seed ", seed), completed(generator{rand.New(rand.NewPCG(uint64(seed), 0))}.program())})
	}
	wantSameAsGo(t, programs)
}

// A generator writes loops, tests and sums whose signs change, to try the
// range analysis as much as the operators. No int comes near overflowing.
type generator struct{ *rand.Rand }

func (g generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) variable() string { return g.oneOf("x", "y", "z", "cells[1]") }

func (g generator) program() string {
	var text strings.Builder
	fmt.Fprintf(&text, "x, y, z := %d, %d, %d\nvar cells [2]int\n", g.IntN(9), g.IntN(40)-20, g.IntN(900))
	fmt.Fprintf(&text, "for i := %s {\n", g.oneOf("0; i < 5; i++", "2; i >= -2; i--", "-3; i <= 3; i += 2"))
	for range 4 {
		text.WriteString(g.statement())
	}
	text.WriteString("fmt.Println(i, x, y, z, cells[1])\n}\n")
	return text.String()
}

func (g generator) statement() string {
	v := g.variable()
	assignment := fmt.Sprintf("%s = %s %% 9973\n", v, g.number(2))
	switch g.IntN(5) {
	case 0:
		return fmt.Sprintf("%s %s %s\n", v, g.oneOf("/=", "%=", "-=", "&^=", "^="), g.oneOf("2", "-3", "7"))
	case 1:
		return fmt.Sprintf("if %[1]s %[2]s %[3]d {\nfmt.Println(%[1]s/2, (%[1]s-1)%%3)\n} else {\n%[4]s}\n", v, g.oneOf("<", ">", ">=", "!=", "<="), g.IntN(3)-1, assignment)
	case 2:
		return fmt.Sprintf("fmt.Println(%s)\n", g.number(2))
	}
	return assignment
}

func (g generator) number(depth int) string {
	if depth == 0 {
		return g.oneOf(g.variable(), g.variable(), "i")
	}
	a, b := g.number(depth-1), g.number(g.IntN(depth))
	switch g.IntN(8) {
	case 0:
		return fmt.Sprintf("(%s %s (%s | 1))", a, g.oneOf("/", "%"), b)
	case 1:
		return fmt.Sprintf("(%s %s %s)", a, g.oneOf("/", "%", "-", "&"), g.oneOf("2", "5", "-4"))
	case 2:
		return fmt.Sprintf("(%s %s (%s & 3))", a, g.oneOf("<<", ">>"), b)
	case 3:
		return fmt.Sprintf("%s(%s, %s)", g.oneOf("min", "max"), a, g.oneOf(b, "0"))
	case 4:
		return fmt.Sprintf("(%s%s)", g.oneOf("-", "^"), a)
	case 5:
		return fmt.Sprintf("int(%[1]s(%[2]s) %[3]s %[1]s(%[4]s))", g.oneOf("uint8", "int8", "uint16", "int16"), a, g.oneOf("+", "-", "*", "^", "&^"), b)
	}
	return fmt.Sprintf("(%s %s %s)", a, g.oneOf("+", "-", "*", "&", "|", "^", "&^"), b)
}
