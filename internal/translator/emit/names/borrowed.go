package names

import (
	"go/ast"
	"strings"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
)

// borrowedFor has the names of MicroPython's that a member of package microbit needs, besides
// those that are always reserved. A game that does not use the member keeps the name for itself.
var borrowedFor = map[string]string{
	"Temperature": "temperature", "Heading": "compass", "ShowPixels": "neopixel",
	"Join": "radio", "Send": "radio", "Receive": "radio",
}

func (n *Table) borrow() {
	n.Borrowed = collect.Set[string]{}
	for selector := range reach.Each[*ast.SelectorExpr](n.game) {
		switch member := n.src.Info.Uses[selector.Sel]; {
		case member == nil || member.Pkg() != n.src.Microbit:
		case strings.HasPrefix(member.Name(), "Pin") && member.Name() != "Pin":
			n.Borrowed[SnakeCase(member.Name())] = true
		case borrowedFor[member.Name()] != "":
			n.Borrowed[borrowedFor[member.Name()]] = true
		}
	}
	n.globals.AddAll(n.Borrowed)
}
