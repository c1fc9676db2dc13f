package checker

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/scanner"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program"
	"bitcade/internal/support/plaintext"
)

// code is a program's source, as far as it can be read.
type code struct {
	files    []string
	isPython bool
}

func codeOf(p *program.Program) (c code) {
	files, _ := p.Source() // a hex may hold none
	kind := ".py"
	switch {
	case p.Kind == program.Go || p.Kind == program.BuiltIn:
		kind = ".go"
	case slices.ContainsFunc(files, func(f program.File) bool { return f.Name == "pxt.json" }):
		kind = ".ts"
	}
	for _, f := range files {
		if strings.EqualFold(path.Ext(f.Name), kind) {
			c.files = append(c.files, plaintext.Decode(f.Data))
		}
	}
	c.isPython = kind == ".py"
	return c
}

// Every way to a random number, to whether a button is down or to a shake has one of these in its name.
var (
	luck     = regexp.MustCompile(`(?i)rand|shuffle|exec|eval|__import__|getattr`)
	gestures = regexp.MustCompile(`(?i)gesture|shake|exec|eval|getattr`)
	polling  = regexp.MustCompile(`(?i)is_?(pressed|touched)|read_?(digital|analog)|(digital|analog)_?read|exec|eval|getattr`)
)

// mayMention is also true of code that cannot be read.
func (c code) mayMention(words *regexp.Regexp) bool {
	return c.files == nil || slices.ContainsFunc(c.files, words.MatchString)
}

// words are the source's, outside its comments. A string is one word, with its quotes.
func (c code) words(source string) (words []string) {
	if c.isPython {
		for token := range syntax.Tokens(source) {
			if token.Kind != syntax.Comment && token.Kind != syntax.Newline {
				words = append(words, token.Text)
			}
		}
		return words
	}
	var s scanner.Scanner // Go's comments and quotes are TypeScript's too
	s.Init(strings.NewReader(source)).Error = func(*scanner.Scanner, string) {}
	for s.Scan() != scanner.EOF {
		words = append(words, s.TokenText())
	}
	return words
}

func contains(words, phrase []string) bool {
	for ; len(words) >= len(phrase); words = words[1:] {
		if slices.Equal(words[:len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// uses looks for words, or for phrases such as display.show.
func (c code) uses(wanted []string) assignment.Result {
	if c.files == nil {
		return assignment.Result{Verdict: assignment.Unknown, Note: fmt.Sprintf("The hex holds no source in which to look for %s.", plaintext.List(quoted(wanted), "and"))}
	}
	var words []string
	for _, source := range c.files {
		words = append(words, c.words(source)...)
	}
	missing := slices.DeleteFunc(slices.Clone(wanted), func(phrase string) bool { return contains(words, c.words(phrase)) })
	if len(missing) == 0 {
		return assignment.Result{Verdict: assignment.Pass, Note: fmt.Sprintf("The code has %s.", plaintext.List(quoted(wanted), "and"))}
	}
	lacks := "Outside its comments and strings, the code has no " + plaintext.List(quoted(missing), "and no")
	if !c.isPython {
		return assignment.Result{Verdict: assignment.Unknown, Note: lacks + ", but it is not Python, and may have other words for the same."}
	}
	if i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, missing[0]) }); i >= 0 {
		lacks += fmt.Sprintf("; it has %q, and capitals matter", words[i])
	}
	return assignment.Result{Verdict: assignment.Fail, Note: lacks + "."}
}
