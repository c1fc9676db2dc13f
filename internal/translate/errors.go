package translate

import (
	"fmt"
	"go/token"
	"strings"

	"bitcade/internal/plaintext"
)

// An Error is something in the source that is not Go, or cannot be translated.
type Error struct {
	Pos     token.Position
	Problem string
	Advice  string // a way forward; may be "" for a mistake that Go itself reports
	Source  string // the line that Pos is on
}

// Error gives the place and the problem, the line with a caret, and the advice.
func (e Error) Error() string {
	text := e.Problem
	if e.Pos.IsValid() {
		text = fmt.Sprintf("%s: %s%s", e.Pos, e.Problem, e.excerpt())
	}
	if e.Advice != "" {
		text += "\n    " + e.Advice
	}
	return plaintext.Printable(text)
}

// excerpt shows the source around the column, with a caret under it.
func (e Error) excerpt() string {
	const reach = 70 // characters on each side
	if strings.TrimSpace(e.Source) == "" {
		return ""
	}
	column := min(max(e.Pos.Column-1, 0), len(e.Source))
	line := strings.ReplaceAll(e.Source, "\t", " ")
	before, after := []rune(strings.TrimLeft(line[:column], " ")), []rune(line[column:])
	before, after = before[max(len(before)-reach, 0):], after[:min(len(after), reach)]
	return fmt.Sprintf("\n    %s%s\n    %s^", string(before), string(after), strings.Repeat(" ", len(before)))
}

// Errors is all that is wrong with a game, in the order of its source.
type Errors []Error

func (list Errors) Error() string {
	texts := make([]string, len(list))
	for i, e := range list {
		texts[i] = e.Error()
	}
	return strings.Join(texts, "\n")
}
