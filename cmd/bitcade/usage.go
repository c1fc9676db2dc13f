package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/suggest"
)

// A misuse is a command line that could not be read.
type misuse struct {
	command *kong.Node
	args    []string
}

// rewordings put kong's messages into plainer words. Each is given its pattern's submatches.
var rewordings = []struct {
	pattern string
	plain   func(m misuse, parts []string) string
}{
	{`^unknown flag ([^\s,=]+)`, misuse.unknownFlag},
	{`^unexpected argument (.*?)(?:, did you mean .*)?$`, misuse.extraWord},
	{`^expected "<`, misuse.missingArgument},
	{`^missing flags: (.*)`, misuse.missingFlags},
	{`^(--\S+): (?:missing value|expected \w+ value but got "(.*?)")`, misuse.missingValue},
	{`^(--\S+) must be one of (\S+) but got "(.*)"$`, misuse.notAChoice},
	{`^(--\S+): expected duration but got (".*?"):`, takes("a time with its unit, such as 500ms, 30s or 2m")},
	{`^(--\S+): expected a valid \d+ bit int but got (".*")$`, takes("a whole number")},
	{`^(--\S+): expected a float but got (".*?")`, takes("a plain number, such as 20")},
}

// usageError says plainly what is wrong with the arguments, and where to find help.
func usageError(err error) error {
	parseError, ok := errors.AsType[*kong.ParseError](err)
	if !ok {
		return err
	}
	m := misuse{parseError.Context.Model.Node, parseError.Context.Args}
	if selected := parseError.Context.Selected(); selected != nil && !selected.Hidden {
		m.command = selected
	}
	return fmt.Errorf("%s\nSee \"%s --help\"", m.plainly(err.Error()), m.command.FullPath())
}

func (m misuse) plainly(problem string) string {
	for _, r := range rewordings {
		if match := regexp.MustCompile(r.pattern).FindStringSubmatch(problem); match != nil {
			return r.plain(m, match[1:])
		}
	}
	return problem
}

func (m misuse) unknownFlag(parts []string) string {
	typed := m.asTyped(parts[0])
	var names []string
	for _, flag := range m.flags() {
		names = append(names, flag.Name)
	}
	if meant := suggest.Likely(strings.TrimLeft(typed, "-"), names); meant != "" {
		return fmt.Sprintf("unknown flag %s; did you mean --%s?", typed, meant)
	}
	return fmt.Sprintf("unknown flag %s; use one of --%s", typed, strings.Join(names, ", --"))
}

// asTyped gives all of a flag with one dash, such as -json, of which kong reports one letter.
func (m misuse) asTyped(flag string) string {
	if slices.Contains(m.args, flag) || strings.HasPrefix(flag, "--") {
		return flag
	}
	for _, arg := range m.args {
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, flag) {
			return name
		}
	}
	return flag
}

// flags has the command's own flags before those of every command.
func (m misuse) flags() []*kong.Flag {
	groups := m.command.AllFlags(true)
	slices.Reverse(groups)
	return slices.Concat(groups...)
}

func (m misuse) extraWord(parts []string) string {
	word := parts[0]
	var names []string
	for _, child := range m.command.Children {
		if !child.Hidden {
			names = append(names, child.Name)
		}
	}
	if len(names) == 0 {
		return m.withExample("%s did not expect %q", m.command.Path(), word)
	}
	if meant := m.meantCommand(word, names); meant != "" {
		return fmt.Sprintf("unknown command %q; did you mean %q?", word, meant)
	}
	return fmt.Sprintf("unknown command %q; use one of %s", word, strings.Join(names, ", "))
}

// meantCommand takes a program with no command before it for something to play, or for firmware to add.
func (m misuse) meantCommand(word string, names []string) string {
	_, statErr := os.Stat(word)
	isPath := statErr == nil || strings.ContainsAny(word, `./\`)
	_, isGame := catalogue.Find(strings.ToLower(word))
	switch {
	case slices.Contains(names, "play") && (isPath || isGame):
		return "play " + shellWord(word)
	case slices.Contains(names, "add") && isPath:
		return "add " + shellWord(word)
	case m.command.Parent == nil:
		return suggest.Likely(word, slices.Concat(names, []string{"help", "--version"}))
	}
	return suggest.Likely(word, names)
}

func (m misuse) missingArgument([]string) string {
	argument := m.command.Positional[0]
	help := strings.ToLower(argument.Help[:1]) + strings.TrimSuffix(argument.Help[1:], ".")
	return m.withExample("%s needs a %s: %s", m.command.Path(), argument.Name, help)
}

func (m misuse) missingFlags(parts []string) string {
	return m.withExample("%s needs %s", m.command.Path(), strings.ReplaceAll(parts[0], ", ", " and "))
}

var negativeNumber = regexp.MustCompile(`^-\d`)

func (m misuse) missingValue(parts []string) string {
	name, next := parts[0], parts[1]
	if negativeNumber.MatchString(next) {
		return fmt.Sprintf("a value that starts with - is written %s=%s", name, next)
	}
	for _, flag := range m.flags() {
		if "--"+flag.Name == name {
			return fmt.Sprintf("%s needs a value: %[1]s %s", name, flag.FormatPlaceHolder())
		}
	}
	return name + " needs a value"
}

func (misuse) notAChoice(parts []string) string {
	name, choices, typed := parts[0], strings.Split(strings.ReplaceAll(parts[1], `"`, ""), ","), parts[2]
	last := len(choices) - 1
	problem := fmt.Sprintf("%s is %s or %s, not %q", name, strings.Join(choices[:last], ", "), choices[last], typed)
	if meant := suggest.Likely(typed, choices); meant != "" {
		problem += "; did you mean " + meant + "?"
	}
	return problem
}

func takes(what string) func(misuse, []string) string {
	return func(_ misuse, parts []string) string { return parts[0] + " takes " + what + ", not " + parts[1] }
}

func (m misuse) withExample(format string, args ...any) string {
	problem := fmt.Sprintf(format, args...)
	if all := examples(m.command); len(all) > 0 {
		problem += "\nFor example: " + all[0]
	}
	return problem
}

var example = regexp.MustCompile(`(?m)^\t(bitcade.*?)(?:  .*)?$`)

// examples returns the command lines in a command's help, without the remarks beside them.
func examples(command *kong.Node) []string {
	var lines []string
	for _, match := range example.FindAllStringSubmatch(command.Help+"\n"+command.Detail, -1) {
		lines = append(lines, match[1])
	}
	return lines
}
