package translator_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"bitcade/internal/translator"
)

// TestGeneratedSharingPrintsTheSameAsUnderGo copies, points to, cuts and appends
// to things at random. A few such programs are refused; the rest must be right. Every other one has only lists.
func TestGeneratedSharingPrintsTheSameAsUnderGo(t *testing.T) {
	var programs []sample
	for seed := uint64(0); len(programs) < *generated; seed++ {
		if seed > 20*uint64(*generated) {
			t.Fatalf("only %d of %d programs were accepted", len(programs), seed)
		}
		program := sample{fmt.Sprint("seed ", seed), completed(generator{rand.New(rand.NewPCG(seed, 1))}.sharing())}
		translation, err := translator.Translate(t.Context(), program.files(), "")
		if err == nil && strings.Contains(listing(translation.OneFile), "class Slice") == (len(programs)%2 == 0) {
			programs = append(programs, program)
		}
	}
	wantSameAsGo(t, programs)
}

// Every slice has room to spare, so that an append writes where another slice may see it.
const sharingStart = `
type point struct{ x int }
type box struct {
	at   point
	pair [2]point
	list []point
}

var kept = fresh()
var spot point

func fresh() []point                { return append(make([]point, 0, 30), point{1}, point{2}, point{3}, point{4}) }
func same(s []point) []point        { return s }
func grown(s []point) []point       { return append(s, point{7}) }
func rest(s []point) []point        { return s[1:] }
func poke(s []point)                { s[0].x += 10 }
func peek(s []point) int            { kept[1].x++; return s[1].x }
func moved(p point) point           { p.x += 20; return p }
func after(p point) int             { spot.x++; return p.x }
func (p *point) move()              { p.x += 30 }
func (p *point) swap(q point) point { old := *p; *p = q; return old }

func Play(*microbit.Board) {
	s, t, a, c, v := fresh(), fresh(), box{list: fresh()}, box{list: fresh()}, point{5}
	p, boxes := &point{6}, []box{{pair: [2]point{{8}, {9}}, list: fresh()}}
	_, _, _, _, _, _, _ = s, t, a, c, v, p, boxes
	fmt.Println("start")
`

// In these, S stands for a slice, P for a point, B for a box and W for a write; S1 is the same slice again.
var sharingSteps = []string{
	"S = S", "S = same(S)", "S1 = grown(S1)", "S = grown(S)", "S1 = rest(S1)", "S = S[1:]", "S = S[:2]", "S = slices.Clone(S)",
	"S1 = append(S1, P)", "S = append(S, P)", "S1 = append(S1[:1], S1[2:]...)", "S1 = append([]point{P}, S1...)", "S1 = S1[:len(S1)-1]",
	"S1 = append(S1, S...)", "S = append(S[:1], P)", "copy(S[1:], S)", "poke(S)", "poke(S[1:])", "fmt.Println(peek(S))", "S, S = S, S",
	"P = P", "P = P", "P = moved(P)", "P.x++", "P.x++", "P.move()", "P = P.swap(P)", "P, P = P, P", "fmt.Println(after(P))", "p = &P", "p = &P",
	"B = B", "B.pair = B.pair", "B = box{at: P, list: fresh()}", "for _, e := range S { P = e; P.x++ }", "for i, e := range B.pair { B.pair[1-i].x += e.x + 1 }",
	"{ u := append(S1, P); u[0].x++; S1 = u[1:] }", "{ u := S1; S = u[1:]; S1 = append(u, P) }", "B = box{list: B.list}",
	"for _, e := range S1 { S1 = S1[1:]; P.x += e.x }", "fmt.Println(S)", "fmt.Println(P.x, P == P)",
	"for _, e := range S[1:] { P.x += e.x }", "{ u := S[1:]; W; fmt.Println(u) }", "{ u := S[:2]; W; W; fmt.Println(u) }",
	"{ u := boxes[:1]; W; fmt.Println(u[0].at, u[0].pair) }", "{ u := boxes[:1]; W; W; fmt.Println(u[0].at, u[0].pair) }",
	"S1 = slices.DeleteFunc(S1, func(e point) bool { e.x++; return e.x == 3 })", "kept = slices.DeleteFunc(kept, func(e point) bool { return e == P })",
	"fmt.Println(slices.IndexFunc(S, func(e point) bool { kept[1].x++; return e.x > 2 }))",
	"{ u := S1[:0]; P.x++; for _, e := range S1 { if e.x != 2 { u = append(u, e) } }; P.x++; S1 = u }",
}

var (
	placeholder = regexp.MustCompile(`\b[SPBW]\b`)
	fillings    = map[string][]string{
		"S": {"s", "s", "t", "kept", "a.list", "c.list"},
		"P": {"v", "spot", "(*p)", "S[0]", "S[1]", "B.at", "B.pair[1]"},
		"B": {"a", "c", "boxes[0]"},
		"W": {"P.x++", "P.move()", "P = P", "p.x++", "poke(S)", "poke(B.pair[:])", "clear(B.pair[:])", "copy(S, S)", "B.pair = B.pair"},
	}
)

func (g generator) sharing() string {
	steps := ""
	for range 3 + g.IntN(4) {
		steps += "\t" + g.oneOf(sharingSteps...) + "\n"
	}
	steps += g.oneOf("fmt.Println(S, P.x)", "fmt.Println(s, t, kept, a, c, v, *p, spot)")
	if g.IntN(3) == 0 {
		steps = "for range 2 {\n" + steps + "\n}"
	}
	text := sharingStart
	for line := range strings.Lines(steps) {
		text += g.filledIn(strings.ReplaceAll(line, "S1", g.filledIn("S")))
	}
	return text + "\n}\n"
}

func (g generator) filledIn(step string) string {
	return placeholder.ReplaceAllStringFunc(step, func(letter string) string { return g.filledIn(g.oneOf(fillings[letter]...)) })
}
