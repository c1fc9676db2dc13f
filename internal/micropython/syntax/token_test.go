package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func texts(tokens []Token) string {
	var words []string
	for _, t := range tokens {
		words = append(words, t.Text)
	}
	return strings.Join(words, " ")
}

func TestTokens(t *testing.T) {
	marks := map[Kind]string{Name: "n", Keyword: "k", Number: "0", String: "s", Unclosed: "u", Sign: "", Stray: "?", Comment: "c", Newline: ""}
	for source, want := range map[string]string{
		"if x1>=.5e-3: # 'so'":       "k[if] n[x1] [>=] 0[.5e-3] [:] c[# 'so']",
		"a**=0xe+1_0//b":             "n[a] [**=] 0[0xe] [+] 0[1_0] [//] n[b]",
		`rb'\'#' f"{x}" if'a'`:       `s[rb'\'#'] s[f"{x}"] k[if] s['a']`,
		"'''a\n'b''' \\\n 'c\nd '''": "s['''a\n'b'''] u['c] [\n] n[d] u[''']",
		"größe≥5° $":                 "n[größe] ?[≥] 0[5] ?[°] ?[$]",
	} {
		var got []string
		for token := range Tokens(source) {
			got = append(got, marks[token.Kind]+"["+token.Text+"]")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q:\n got %q\nwant %q", source, strings.Join(got, " "), want)
		}
	}
}

func TestLines(t *testing.T) {
	var got []string
	for _, line := range Lines("a = (1, # one\n2)\n\n  # two\n \tb = '''\n''' \\\n+ c\n   d)\ne(\nf") {
		got = append(got, fmt.Sprintf("%d+%d %s", line.Tokens[0].Line, line.Indent, texts(line.Tokens)))
	}
	if want := []string{"1+0 a = ( 1 , 2 )", "5+8 b = '''\n''' + c", "8+3 d )", "9+0 e ( f"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestImports(t *testing.T) {
	got := Imports("import a, b.c as d;;\nif x: from e import f, g\n'''\nfrom h import i\n'''\nyield from j # import k")
	if want := []string{"a", "b", "e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
