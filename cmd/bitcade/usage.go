package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"bitcade/internal/program"
	"bitcade/internal/suggest"
)

// The messages of kong's that are put into plainer words.
var (
	unknownWord = regexp.MustCompile(`^(unknown flag|unexpected argument) ([^\s,=]+)`)
	notAChoice  = regexp.MustCompile(`^(--\S+) must be one of (\S+) but got "(.*)"$`)
	notATime    = regexp.MustCompile(`^(--\S+): expected duration but got (".*?"):`)
	notANumber  = regexp.MustCompile(`^(--\S+): expected a valid \d+ bit int but got (".*")$`)
)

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
	return fmt.Errorf("%s\nSee \"%s --help\"", plainly(err.Error(), node, parseError.Context.Args), node.FullPath())
}

func plainly(problem string, node *kong.Node, args []string) string {
	if match := notAChoice.FindStringSubmatch(problem); match != nil {
		choices := strings.Split(strings.ReplaceAll(match[2], `"`, ""), ",")
		return fmt.Sprintf("%s is %s, not %q; did you mean %s?",
			match[1], strings.Join(choices, " or "), match[3], suggest.Nearest(match[3], choices))
	}
	switch match := unknownWord.FindStringSubmatch(problem); {
	case problem == `expected "<program>"`:
		return fmt.Sprintf("%s needs a program: asteroids, clicker, bug, a .py, .hex or .go file, or a folder", node.Name)
	case notATime.MatchString(problem):
		match = notATime.FindStringSubmatch(problem)
		return fmt.Sprintf("%s takes a time with its unit, such as 500ms, 30s or 2m, not %s", match[1], match[2])
	case match == nil:
		return notANumber.ReplaceAllString(problem, "$1 takes a whole number, not $2")
	case match[1] == "unknown flag":
		flag := asTyped(match[2], args)
		return fmt.Sprintf("unknown flag %s; did you mean %s?", flag, suggest.Nearest(flag, flagNames(node)))
	case node.Parent == nil:
		return fmt.Sprintf("unknown command %q; did you mean %q?", match[2], meantCommand(node, match[2]))
	}
	return problem
}

// asTyped gives all of a flag with one dash, such as -json, of which kong reports one letter.
func asTyped(flag string, args []string) string {
	if slices.Contains(args, flag) || strings.HasPrefix(flag, "--") {
		return flag
	}
	for _, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, flag) {
			return name
		}
	}
	return flag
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
	_, statErr := os.Stat(word)
	if _, isGame := program.FindGame(strings.ToLower(word)); isGame || statErr == nil || strings.ContainsAny(word, `./\`) {
		return "play " + word
	}
	var names []string
	for _, child := range root.Children {
		if !child.Hidden {
			names = append(names, child.Name)
		}
	}
	return suggest.Nearest(word, append(names, "help", "--version"))
}
