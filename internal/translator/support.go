package translator

import (
	_ "embed"
	"slices"
	"strings"

	"bitcade/internal/translator/py"
)

// supportSource is what Python needs in order to behave as Go. A program gets the functions that it calls.
// Those that call a test have a second form, for a test that is a generator.
//
//go:embed support.py
var supportSource string

const yielding = "_yielding"

var supportFunctions = mapped(strings.Split(strings.TrimSpace(supportSource), "\n\n\n"), func(source string) unit {
	function := py.Read(source)
	return unit{function.Names()[1], function} // the name after def
})

func (e *emitter) support(name string, arguments ...py.Expr) py.Expr {
	return py.Call(e.names.ourName(name), arguments...)
}

// supportUnits gives all the support functions, under names that the game leaves free.
func (e *emitter) supportUnits() []unit {
	rename := func(name string) string {
		if slices.ContainsFunc(supportFunctions, func(u unit) bool { return u.defines == name }) {
			return e.names.ourName(name)
		}
		return name
	}
	return mapped(supportFunctions, func(u unit) unit { return unit{rename(u.defines), u.lines.Renamed(rename)} })
}
