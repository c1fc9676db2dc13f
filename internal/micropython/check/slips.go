package check

import (
	"cmp"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
)

// signSlips are pairs of signs, the second of which stops the parser, with what was meant.
var signSlips = []struct{ first, second, meant, advice string }{
	{"=", ">", ">=", "has =>. Python writes it >=."},
	{"=", "<", "<=", "has =<. Python writes it <=."},
	{"=", "!", "!=", "has =!. Python writes it !=."},
	{"<", ">", "!=", "has <>. Python writes it !=."},
	{"==", "=", "==", "has ===. Python writes it ==."},
	{"!=", "=", "!=", "has !==. Python writes it !=."},
	{">", "=", ">=", "has a space in the middle of >=."},
	{"<", "=", "<=", "has a space in the middle of <=."},
	{"=", "=", "==", "has a space in the middle of ==."},
	{"+", "=", "+=", "has a space in the middle of +=."},
	{"-", "=", "-=", "has a space in the middle of -=."},
	{"&", "&", " and ", "has &&. Python writes it `and`."},
	{"|", "|", " or ", "has ||. Python writes it `or`."},
	{"+", "+", "+= 1", "ends in ++. Python writes it `+= 1`."},
	{"-", "-", "-= 1", "ends in --. Python writes it `-= 1`."},
}

// foreignWords are what other languages have where Python has a keyword.
var foreignWords = map[string]string{"elseif": "elif", "elsif": "elif", "function": "def", "func": "def", "catch": "except"}

// mends reports whether the parser gets past an edit, and past the error, with text in place of the tokens from one to another.
func (d diagnosis) mends(from, to syntax.Token, text string) bool {
	err := syntax.Parse(d.Source[:from.Offset]+text+d.Source[to.End():], d.board).Err
	if err == nil || err.Reason != "" && !err.NeedsV2 && err.At.Line != from.Line || err.At.Line > d.token(len(d.line)-1).Line {
		return true
	}
	// A second slip on the line may remain, but not straight after the first.
	growth := len(text) - (to.End() - from.Offset)
	return err.At.Offset > max(to.End(), d.Err.At.End())+growth+1 || err.At.Kind == syntax.Newline && slices.Contains(syntax.Headers, d.token(0).Text) && d.index < len(d.line)
}

func (d diagnosis) slip() (at syntax.Token, advice string) {
	first, second, last, at := d.token(0), d.token(1), d.token(len(d.line)-1), d.Err.At
	for i := max(d.index-2, 0); i <= d.index; i++ {
		for _, s := range signSlips {
			if from, to := d.token(i), d.token(i+1); from.Text == s.first && to.Text == s.second && d.mends(from, to, s.meant) {
				return from, s.advice
			}
		}
	}
	isHeader := slices.Contains(syntax.Headers, first.Text)
	switch {
	case first.Text == "else" && second.Text == "if" && d.mends(first, second, "elif"):
		return first, "has `else if`. Python writes it `elif`."
	case first.Text == "else" && d.index == 1 && last.Text == ":":
		return second, "gives `else` a condition. Only `if` and `elif` take one."
	case isHeader && at.Kind == syntax.Newline && d.mends(last, last, last.Text+":"):
		return last, "needs a colon at its end."
	case isHeader && at == last && slices.Contains([]string{";", "then", "do"}, at.Text) && d.mends(at, at, ":"):
		return at, "ends in `" + at.Text + "`, where it needs a colon."
	case at.Text == "=" && slices.Contains([]string{"if", "elif", "while"}, first.Text) && d.mends(at, at, "=="):
		return at, "has = in a condition. To compare two values, use ==."
	case (first.Text == "let" || first.Text == "var") && d.index == 1 && d.mends(first, second, second.Text):
		return first, "has `" + first.Text + "`, which Python does not need. A variable starts when it is given a value."
	case first.Text == "def" && d.index == 2 && at.Text == ":":
		return second, "needs brackets after the function's name, even if they are empty."
	case first.Text == "print" && d.index == 1 && d.mends(second, last, "("+d.Source[second.Offset:last.End()]+")"):
		return first, `needs brackets round what it prints, as in print("Hello").`
	case first.Kind == syntax.Keyword && second.Text == "=" && !slices.Contains([]string{"if", "elif", "while"}, first.Text) && d.mends(first, first, "x"):
		return first, "has `" + first.Text + "` before =, but that is one of Python's own words, and cannot be a variable."
	}
	for _, word := range []syntax.Token{first, at, d.token(d.index - 1)} {
		if advice := d.keyword(word); advice != "" {
			return word, advice
		}
	}
	return at, ""
}

// keyword explains a name that stands where one of Python's words should.
func (d diagnosis) keyword(word syntax.Token) (advice string) {
	switch meant := cmp.Or(foreignWords[word.Text], slipFor(word.Text, syntax.Keywords)); {
	case word.Kind != syntax.Name, meant == "", defines(d.File, word.Text), !d.mends(word, word, meant):
		return ""
	case strings.EqualFold(meant, word.Text):
		return "has a capital in `" + word.Text + "`. Python writes it `" + meant + "`."
	default:
		return "has `" + word.Text + "`, which is not one of Python's words. Did you mean `" + meant + "`?"
	}
}
