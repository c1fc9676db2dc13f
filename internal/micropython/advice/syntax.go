package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
)

// lookalikes are what word processors and web pages put in place of Python's characters.
var lookalikes = []struct{ characters, name, plain string }{
	{"“”„", "a curly quote", `"`},
	{"‘’", "a curly quote", "'"},
	{"\u00A0\u202F\u3000", "a no-break or wide space", "an ordinary space"},
	{"–—−", "a dash", "-"},
	{"\u200B\uFEFF", "an invisible character", "the line again"},
}

// lookalike searches the last two lines of code, since Python often blames the line after a mistake.
func lookalike(lines []syntax.Line, blamed int) string {
	searched, last := 0, 0
	for _, t := range slices.Backward(tokensUpTo(lines, blamed)) {
		if t.Line != last {
			searched, last = searched+1, t.Line
		}
		for _, l := range lookalikes {
			if searched <= 2 && t.Kind == syntax.Stray && strings.Contains(l.characters, t.Text) {
				return fmt.Sprintf("Line %d has %s, as text copied from a document often does. Type %s instead.", t.Line, l.name, l.plain)
			}
		}
	}
	return ""
}

func tokensUpTo(lines []syntax.Line, last int) (tokens []syntax.Token) {
	for _, line := range lines {
		tokens = append(tokens, line.Tokens...)
	}
	return slices.DeleteFunc(tokens, func(t syntax.Token) bool { return t.Line > last })
}

// slips never match a valid statement. Their advice follows "Line N".
var slips = []struct {
	pattern   *regexp.Regexp
	inOutline bool // the line without what is inside brackets
	advice    string
}{
	{regexp.MustCompile(`^//`), false, "starts with //, but a comment in Python starts with #."},
	{regexp.MustCompile(`\b[fF]"`), false, `has an f-string, which the micro:bit's Python lacks. Write "Score " + str(n), or "Score {}".format(n).`},
	{regexp.MustCompile(`&&|\|\|`), false, "has && or ||. Python writes them `and` and `or`."},
	{regexp.MustCompile(`(\+\+|--);?$`), false, "ends in ++ or --. Python writes them `+= 1` and `-= 1`."},
	{regexp.MustCompile(`=[<>]`), false, "has => or =<. Python writes them >= and <=."},
	{regexp.MustCompile(`^(If|Elif|Else|While|For|Def|Import|From)( \w+\b|.*:$)`), true, "starts with a capital. Python's words, such as `if`, `while` and `import`, are in lower case."},
	{regexp.MustCompile(`^print"`), true, `needs brackets round what it prints, as in print("Hello").`},
	{regexp.MustCompile(`^else ?if\b|^else[ (][^:]+:`), true, "gives `else` a condition. Use `elif`."},
	{regexp.MustCompile(`^(if|elif|while)\b[^:]*[^=!<>:]=[^=]`), true, "has = in a condition. To compare two values, use ==."},
	{regexp.MustCompile(`^(if|elif|else|while|for|def|class|try|except|finally|with)\b[^:]*$`), true, "needs a colon at its end."},
}

// badSyntax finds the first statement, up to the blamed line, that is surely wrong.
func badSyntax(lines []syntax.Line, blamed int) string {
	for _, t := range tokensUpTo(lines, blamed) {
		if t.Kind == syntax.Unclosed {
			return fmt.Sprintf("Line %d has a quote that is never closed.", t.Line)
		}
	}
	for i, line := range lines {
		number := line.Tokens[0].Line
		if number > blamed {
			break
		}
		if advice := slipIn(line); advice != "" {
			return fmt.Sprintf("Line %d %s", number, advice)
		}
		if strings.HasSuffix(codeOf(line), ":\n") && (i+1 == len(lines) || lines[i+1].Indent <= line.Indent) {
			return fmt.Sprintf("Line %d ends in a colon, so it needs code below it that starts further right, by four spaces.", number)
		}
	}
	return ""
}

func slipIn(line syntax.Line) string {
	code := strings.TrimSpace(codeOf(line))
	outline := strings.TrimSpace(codeOf(syntax.Line{Tokens: slices.DeleteFunc(slices.Clone(line.Tokens), func(t syntax.Token) bool { return t.Depth > 0 })}))
	count := func(brackets string) (n int) {
		for _, bracket := range brackets {
			n += strings.Count(outline, string(bracket))
		}
		return n
	}
	switch open := count("([{") - count(")]}"); {
	case open > 0:
		return "opens a bracket that is never closed."
	case open < 0:
		return "closes a bracket that was never opened."
	}
	for _, slip := range slips {
		if slip.inOutline && slip.pattern.MatchString(outline) || !slip.inOutline && slip.pattern.MatchString(code) {
			return slip.advice
		}
	}
	return ""
}
