package micropython_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/micropython/advice"
	"bitcade/internal/micropython/check"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/userfile"
)

var mutants = flag.Int("mutants", 3, "how many programs each mutation breaks, on each firmware")

// A mutation breaks one token of a program.
type mutation struct {
	name    string
	applies func(place) bool
	becomes func(place) string
	right   string // a pattern for right advice, in which LINE and TEXT are the token's
	mustRun bool   // it is no syntax error
}

// A place is a token in its logical line.
type place struct {
	syntax.Token
	line   syntax.Line
	index  int
	random *rand.Rand
}

func (p place) follows(text string) bool { return p.index > 0 && p.line.Tokens[p.index-1].Text == text }

func is(texts ...string) func(place) bool {
	return func(p place) bool { return slices.Contains(texts, p.Text) }
}

func becomes(texts ...string) func(place) string {
	return func(p place) string { return strings.ReplaceAll(texts[p.random.IntN(len(texts))], "TEXT", p.Text) }
}

func mistyped(p place) string {
	i := 1 + p.random.IntN(len(p.Text)-2)
	head, tail := p.Text[:i], p.Text[i:]
	return []string{head + tail[1:], head + tail[:1] + tail, head + tail[1:2] + tail[:1] + tail[2:], strings.ToUpper(p.Text[:1]) + strings.ToLower(p.Text[1:])}[p.random.IntN(4)]
}

const (
	bracket     = `bracket`
	indentation = `starts further right|does not line up|is indented|belongs to no|has a .try. with no|outside any`
)

var mutations = []mutation{
	{name: "no colon", applies: func(p place) bool { return p.Text == ":" && p.Depth == 0 }, becomes: becomes("", ";"), right: `Line LINE .*needs a colon`},
	{name: "no bracket", applies: is("(", ")", "[", "]"), becomes: becomes(" "), right: bracket},
	{name: "extra bracket", applies: is("(", ")", "[", "]"), becomes: becomes("TEXTTEXT"), right: bracket},
	{name: "no quote", applies: func(p place) bool { return p.Kind == syntax.String }, becomes: func(p place) string { return p.Text[:len(p.Text)-1] }, right: `quote`},
	{name: "curly quotes", applies: func(p place) bool { return p.Kind == syntax.String && len(p.Text) < 20 }, becomes: func(p place) string { return "“" + strings.Trim(p.Text, `"'`) + " a”" }, right: `Line LINE has a curly quote`},
	{name: "one equals", applies: is("=="), becomes: becomes("="), right: `Line LINE has = in a|tries to change something`},
	{name: "comparison", applies: is(">=", "<=", "!="), becomes: becomes("=>", "=<", "<>", "≥", "≠", "> ="), right: `Line LINE has (=>|=<|<>|the sign|a space)`},
	{name: "logic", applies: is("and", "or"), becomes: becomes("&&", "||", "AND"), right: `Line LINE has (&&|\|\||a capital)`},
	{name: "keyword", applies: is("while", "elif", "else", "import", "from", "return", "global"), becomes: mistyped, right: "Line LINE .*`TEXT`"},
	{name: "stray", applies: func(p place) bool { return p.Kind == syntax.Sign }, becomes: becomes("TEXT\u00A0 a ", " $TEXT", "TEXT ° 1 ", " ?TEXT", "\u200B a TEXT"), right: `Line LINE has (a no-break|the character|an invisible)`},
	{name: "indent", applies: func(p place) bool { return p.index == 0 }, becomes: becomes(" TEXT", "    TEXT"), right: indentation + `|ends in a colon`},
	{name: "tab", applies: func(p place) bool { return p.index == 0 && p.line.Indent == 4 }, becomes: becomes("\tTEXT"), right: `Line LINE is indented with a tab`},
	{name: "no operand", applies: func(p place) bool { return p.Kind == syntax.Number || p.Kind == syntax.Name && p.index > 0 }, becomes: becomes(""),
		right: `Line LINE has a plain argument after one with a name or a star`},
	{name: "no comma", applies: is(","), becomes: becomes(" ")},
	{name: "no operator", applies: is("+", "=", "<", "in", "and", "."), becomes: becomes(" ")},
	{name: "name", applies: func(p place) bool { return p.Kind == syntax.Name && len(p.Text) > 3 && p.line.Indent == 0 }, becomes: mistyped, mustRun: true,
		right: `Did you mean (\w+\.)?TEXT\?|Line LINE defines|defines TEXT\.|TEXT has no value yet|TEXT is changed, but never|The TEXT that gets a value in`},
	{name: "no import", applies: func(p place) bool { return p.Text == "import" && !p.line.Has("(") }, becomes: func(p place) string { return map[bool]string{true: "#", false: "import panic #"}[p.index == 0] }, mustRun: true, right: "import"},
	{name: "no first value", applies: func(p place) bool {
		return p.Kind == syntax.Name && p.line.Indent == 0 && p.index == 0 && p.line.Tokens[1].Text == "="
	}, becomes: becomes("_"), mustRun: true,
		right: `TEXT has no value yet|TEXT is changed, but never|The TEXT that gets a value in`},
	{name: "no call", applies: func(p place) bool { return p.Text == ")" && p.follows("(") }, becomes: becomes("1, 2, 3, 4, 5, 6)"), mustRun: true, right: `but is given 6`},
}

var saysOnlyWhere = regexp.MustCompile(`^Line \d+ (cannot be read from|ends before)`)

// soundPrograms are a class's and Debian's, without those that check finds fault with, that a V1 cannot hold, or that have assembly.
func soundPrograms(t *testing.T, p python) (sources []string) {
	ours, _ := filepath.Glob("../../testdata/class/*.py")
	debians, _ := filepath.Glob("/usr/share/doc/firmware-microbit-micropython*/examples/*.py")
	for _, path := range append(ours, debians...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if len(data) < 3000 && !strings.Contains(string(data), "asm_thumb") && check.All([]userfile.File{{Name: "main.py", Data: data}}, p.release) == nil {
			sources = append(sources, strings.ReplaceAll(string(data), "\r", ""))
		}
	}
	return sources
}

func (m mutation) apply(sources []string, random *rand.Rand) (source string, at place) {
	for {
		source = sources[random.IntN(len(sources))]
		if !m.mustRun {
			source = stop + source
		}
		var places []place
		for _, line := range syntax.Lines(source) {
			for i, token := range line.Tokens {
				if at = (place{token, line, i, random}); (m.mustRun || token.Line > 1) && m.applies(at) {
					places = append(places, at)
				}
			}
		}
		if places != nil {
			at = places[random.IntN(len(places))]
			before := source[:at.Offset]
			if m.name == "tab" {
				before = strings.TrimRight(before, " ")
			}
			return before + m.becomes(at) + source[at.End():], at
		}
	}
}

func TestAdviceOnBrokenProgramsIsRightOrGeneral(t *testing.T) {
	eachPython(t, func(t *testing.T, p python) {
		sources, random := soundPrograms(t, p), rand.New(rand.NewPCG(1, uint64(p.release)))
		errors, named := 0, 0
		for _, m := range mutations {
			for range *mutants {
				source, at := m.apply(sources, random)
				_, end := p.runFor(t, source, 600*time.Millisecond)
				if end.Exception != nil && end.Exception.Type == "MemoryError" {
					continue
				}
				broken := fmt.Sprintf("%s at %q in line %d, %q,", m.name, at.Text, at.Line, strings.Split(source, "\n")[at.Line-1])
				if err := syntax.Parse(source, p.board).Err; (err != nil) != isSyntaxError(end) {
					t.Errorf("%s gives %q, but the parser gives %+v", broken, end.Text, err)
				}
				if end.Exception == nil || end.Exception.Type == "GeneratorExit" {
					continue
				}
				right := strings.NewReplacer("LINE", fmt.Sprint(at.Line), "TEXT", regexp.QuoteMeta(at.Text)).Replace(m.right)
				switch errors++; {
				case right != "" && regexp.MustCompile(right).MatchString(end.Hint):
					named++
				case !saysOnlyWhere.MatchString(end.Hint) && end.Hint != advice.Explain(*end.Exception, p.board, nil):
					t.Errorf("%s gives %q with the hint %q", broken, end.Text, end.Hint)
				}
			}
		}
		t.Logf("%d errors, and the cause named for %d", errors, named)
		if named < errors/2 {
			t.Errorf("the cause is named for only %d of %d errors", named, errors)
		}
	})
}
