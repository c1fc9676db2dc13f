package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	word := regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	var check func(command *kong.Node)
	check = func(command *kong.Node) {
		if len(examples(command)) == 0 && !command.Hidden {
			t.Errorf("%s has no example", command.FullPath())
		}
		for _, line := range examples(command) {
			for call := range strings.SplitSeq(line, " && ") {
				if _, err := newParser().Parse(word.FindAllString(call, -1)[1:]); err != nil {
					t.Errorf("%s: %v", call, err)
				}
			}
		}
		for _, child := range command.Children {
			check(child)
		}
	}
	check(newParser().Model.Node)
}
