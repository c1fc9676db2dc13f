package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"

	"bitcade/internal/program"
	"bitcade/internal/suggest"
)

var unknownWord = regexp.MustCompile(`^(unknown flag|unexpected argument) ([^\s,=]+)`)

// usageError adds the nearest valid word, and where to find help, to a mistake in the arguments.
func usageError(err error) error {
	var parseError *kong.ParseError
	if !errors.As(err, &parseError) {
		return err
	}
	node := parseError.Context.Model.Node
	if selected := parseError.Context.Selected(); selected != nil && !selected.Hidden {
		node = selected
	}
	problem := err.Error()
	switch match := unknownWord.FindStringSubmatch(problem); {
	case match == nil:
	case match[1] == "unknown flag":
		problem = fmt.Sprintf("unknown flag %s; did you mean %s?", match[2], suggest.Nearest(match[2], flagNames(node)))
	case node.Parent == nil:
		problem = fmt.Sprintf("unknown command %q; did you mean %q?", match[2], meantCommand(node, match[2]))
	}
	return fmt.Errorf("%s\nSee \"%s --help\"", problem, node.FullPath())
}

func flagNames(node *kong.Node) []string {
	var names []string
	for _, group := range node.AllFlags(true) {
		for _, flag := range group {
			names = append(names, "--"+flag.Name)
		}
	}
	return names
}

func meantCommand(root *kong.Node, word string) string {
	if _, isGame := program.FindGame(strings.ToLower(word)); isGame || strings.ContainsAny(word, `./\`) {
		return "play " + word
	}
	var names []string
	for _, child := range root.Children {
		if !child.Hidden {
			names = append(names, child.Name)
		}
	}
	return suggest.Nearest(word, names)
}
