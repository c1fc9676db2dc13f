// Package assist gives an editor the problems in a program and the names that
// can be typed. It counts places in UTF-16 units, as a browser does.
package assist

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/check"
	"bitcade/internal/program"
	"bitcade/internal/support/plaintext"
)

// A Problem is a likely mistake.
type Problem struct {
	File           string
	Line           int // from 1
	Column, Length int // of what to underline in that line; the column is from 0
	Message        string
}

// Problems gives those of [program.Program.Check], in the order of the source.
func Problems(p *program.Program, board model.Board) ([]Problem, error) {
	found, err := p.Check(board)
	if err != nil {
		return nil, err
	}
	files, _ := p.Source() // it has just been checked
	sources := map[string]string{}
	for _, f := range files {
		sources[f.Name] = plaintext.Decode(f.Data)
	}
	problems := make([]Problem, len(found))
	for i, f := range found {
		source := sources[f.File]
		offset := min(f.At.Offset, len(source))
		marked, _, _ := strings.Cut(f.At.Text, "\n")
		if marked == "" {
			marked = strings.TrimSuffix(source[offset:], strings.TrimLeftFunc(source[offset:], isInWord))
		}
		problems[i] = Problem{File: f.File, Line: f.At.Line, Length: max(units(marked), 1), Message: f.Message()}
		problems[i].Column = units(source[strings.LastIndexByte(source[:offset], '\n')+1 : offset])
		if rest, ok := strings.CutPrefix(f.Message(), fmt.Sprintf("Line %d ", f.At.Line)); ok {
			problems[i].Message = "This line " + rest
		}
	}
	return problems, nil
}

// A Completion is a name that can be typed, with a line of help.
type Completion = check.Completion

// Completions gives the names that start as the word before the caret does, in any capitals and
// the likeliest first, and the length of that word. The file that is named is Python or Go.
func Completions(files []program.File, name string, caret int, board model.Board) (typed int, list []Completion) {
	i := slices.IndexFunc(files, func(f program.File) bool { return f.Name == name })
	if i < 0 {
		return 0, nil
	}
	before := prefixOf(string(files[i].Data), caret)
	start := len(strings.TrimRightFunc(before, isInWord))
	word := before[start:]
	switch {
	case strings.IndexFunc(word, unicode.IsDigit) == 0:
	case path.Ext(name) == ".py":
		list = check.Complete(files, name, start, api.For(board))
	case path.Ext(name) == ".go":
		list = completeGo(files, before[:start], word)
	}
	seen := map[string]bool{}
	list = slices.DeleteFunc(list, func(c Completion) bool {
		repeats := seen[c.Name]
		seen[c.Name] = true
		return repeats || !strings.HasPrefix(strings.ToLower(c.Name), strings.ToLower(word)) || c.Name[0] == '_' && word == ""
	})
	otherCapitals := func(c Completion) bool { return !strings.HasPrefix(c.Name, word) }
	return units(word), slices.Concat(
		slices.DeleteFunc(slices.Clone(list), otherCapitals),
		slices.DeleteFunc(list, func(c Completion) bool { return !otherCapitals(c) }))
}

func isInWord(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

func units(text string) (n int) {
	for _, c := range text {
		n += utf16.RuneLen(c)
	}
	return n
}

func prefixOf(text string, units int) string {
	for i, c := range text {
		if units -= utf16.RuneLen(c); units < 0 {
			return text[:i]
		}
	}
	return text
}
