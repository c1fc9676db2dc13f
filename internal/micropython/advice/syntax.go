package advice

import (
	"fmt"
	"regexp"
	"strings"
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
func lookalike(lines []string) string {
	for i, searched := len(lines)-1, 0; i >= 0 && searched < 2; i-- {
		for _, l := range lookalikes {
			if strings.ContainsAny(lines[i], l.characters) {
				return fmt.Sprintf("Line %d has %s, as text copied from a document often does. Type %s instead.", i+1, l.name, l.plain)
			}
		}
		if strings.TrimSpace(lines[i]) != "" {
			searched++
		}
	}
	return ""
}

// A statement is a line of code with those that continue it.
type statement struct {
	line, indent int
	code         string
	outline      string // the code without what is inside brackets
	open         int    // brackets left open, or below 0 if too many are closed
}

func statements(lines []string) (all []statement) {
	for i := 0; i < len(lines); i++ {
		if strings.TrimSpace(lines[i]) == "" {
			continue
		}
		s := statement{line: i + 1, indent: indentOf(lines[i])}
		var code, outline strings.Builder
		for ; i < len(lines); i++ {
			line, continues := strings.CutSuffix(lines[i], `\`)
			code.WriteString(line)
			for _, c := range line {
				if s.open >= 0 && strings.ContainsRune(")]}", c) {
					s.open--
				}
				if s.open <= 0 {
					outline.WriteRune(c)
				}
				if s.open >= 0 && strings.ContainsRune("([{", c) {
					s.open++
				}
			}
			if s.open <= 0 && !continues {
				break
			}
		}
		s.code, s.outline = strings.TrimSpace(code.String()), strings.TrimSpace(outline.String())
		all = append(all, s)
	}
	return all
}

func indentOf(line string) (columns int) {
	const tabSize = 8
	for _, c := range line {
		switch c {
		case ' ':
			columns++
		case '\t':
			columns += tabSize - columns%tabSize
		default:
			return columns
		}
	}
	return columns
}

// slips never match a valid statement. Their advice follows "Line N".
var slips = []struct {
	pattern   *regexp.Regexp
	inOutline bool
	advice    string
}{
	{regexp.MustCompile(`^//`), false, "starts with //, but a comment in Python starts with #."},
	{regexp.MustCompile(`\b[fF]` + aString), false, `has an f-string, which the micro:bit's Python lacks. Write "Score " + str(n), or "Score {}".format(n).`},
	{regexp.MustCompile(`&&|\|\|`), false, "has && or ||. Python writes them `and` and `or`."},
	{regexp.MustCompile(`(\+\+|--);?$`), false, "ends in ++ or --. Python writes them `+= 1` and `-= 1`."},
	{regexp.MustCompile(`=[<>]`), false, "has => or =<. Python writes them >= and <=."},
	{regexp.MustCompile(`^(If|Elif|Else|While|For|Def|Import|From)(\s+\w+\b|.*:$)`), true, "starts with a capital. Python's words, such as `if`, `while` and `import`, are in lower case."},
	{regexp.MustCompile(`^print\s*` + aString), true, `needs brackets round what it prints, as in print("Hello").`},
	{regexp.MustCompile(`^else\s*if\b|^else[\s(][^:]*[^:\s]\s*:`), true, "gives `else` a condition. Use `elif`."},
	{regexp.MustCompile(`^(if|elif|while)\b[^:]*[^=!<>:]=[^=]`), true, "has = in a condition. To compare two values, use ==."},
	{regexp.MustCompile(`^(if|elif|else|while|for|def|class|try|except|finally|with)($|[\s(][^:]*$)`), true, "needs a colon at its end."},
}

// badSyntax finds the first statement, up to the blamed line, that is surely wrong.
func badSyntax(lines []string, blamed int) string {
	for i, line := range lines[:blamed] {
		if strings.ContainsAny(line, `"'`) {
			return fmt.Sprintf("Line %d has a quote that is never closed.", i+1)
		}
	}
	all := statements(lines)
	for i, s := range all {
		if s.line > blamed {
			break
		}
		if advice := s.slip(); advice != "" {
			return fmt.Sprintf("Line %d %s", s.line, advice)
		}
		if strings.HasSuffix(s.outline, ":") && (i+1 == len(all) || all[i+1].indent <= s.indent) {
			return fmt.Sprintf("Line %d ends in a colon, so it needs code below it that starts further right, by four spaces.", s.line)
		}
	}
	return ""
}

func (s statement) slip() string {
	switch {
	case s.open > 0:
		return "opens a bracket that is never closed."
	case s.open < 0:
		return "closes a bracket that was never opened."
	}
	for _, slip := range slips {
		text := s.code
		if slip.inOutline {
			text = s.outline
		}
		if slip.pattern.MatchString(text) {
			return slip.advice
		}
	}
	return ""
}
