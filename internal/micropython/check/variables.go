package check

import (
	"fmt"
	"slices"

	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
)

// readTooSoon reports a variable's first reading, if it can have no value by then.
func (c *checker) readTooSoon(n *syntax.Node) {
	v := c.variable(c.scope, n.Text)
	if len(v.stores) == 0 || len(v.stores) > tooMany || v.loads[0].Node != n || c.isCaught(n, "NameError", "Exception", "") {
		return
	}
	p := Problem{At: n.Token, Raises: "NameError", Clue: "before assignment"}
	hidden := c.hiddenGlobal(v)
	switch owner := v.owner; {
	case owner.Parent == nil:
		if starred, _ := c.findStarred(n.Text); starred.found || api.Named("builtins").Member(n.Text) != nil {
			return
		}
		p.Clue = "'" + n.Text + "'"
	case owner.Node.Op != syntax.Function || owner.Variable(n.Text).IsParameter:
		return
	}
	first := slices.IndexFunc(v.stores, func(store use) bool { return !store.isUpdate() })
	switch {
	case slices.ContainsFunc(v.stores, func(store use) bool { return !store.isUpdate() && c.mayComeFirst(store, v.loads[0], hidden == nil) }):
		return
	case hidden != nil:
		p.Advice = fmt.Sprintf("%[1]s() changes %[2]s, which makes that its own variable, with no value yet here. To use the one outside, put `global %[2]s` at the top of the function.", v.owner.Name, n.Text)
	case first < 0:
		p.Advice = fmt.Sprintf("%[1]s is changed, but never gets a first value. Give it one before this, such as %[1]s = 0.", n.Text)
	default:
		p.Advice = fmt.Sprintf("%s has no value yet here. It first gets one on line %d.", n.Text, v.stores[first].Line)
	}
	c.report(p)
}

// mayComeFirst reports whether a store may run before a load does, perhaps in an earlier round of a loop.
func (c *checker) mayComeFirst(store, load use, countLoops bool) bool {
	if store.scope != load.scope {
		return true
	}
	inBody := func(loop *syntax.Node, u use) bool {
		return loop.Kids[1].Offset < u.Offset && u.Line <= loop.Kids[1].LastLine
	}
	inOrder := store.order < load.order
	for _, loop := range c.loops {
		switch {
		case !inBody(loop, store):
		case inBody(loop, load) && countLoops:
			return true
		case loop.Offset < load.Offset && load.Offset < loop.Kids[1].Offset:
			inOrder = false // the compiler puts the test of a while after its body
		}
	}
	return inOrder
}

// hiddenGlobal gives the module's variable that has the name of a function's own, or nil.
func (c *checker) hiddenGlobal(v *variable) *variable {
	if v.owner.Node.Op != syntax.Function || v.owner.Parent.Parent != nil && v.owner.Parent.Node.Op != syntax.Class {
		return nil
	}
	global := c.variables[variableKey{c.Scopes[0], v.stores[0].Text}]
	if global == nil || !slices.ContainsFunc(global.stores, func(store use) bool { return store.by == nil || store.isPlain() }) {
		return nil
	}
	return global
}

// store reports a function that sets its own variable where it seems to mean the module's. That is so if the
// module's is read somewhere, and either the function never reads its own or nothing else changes the module's.
func (c *checker) store(n *syntax.Node) {
	v := c.variable(c.scope, n.Text)
	if v.stores[0].Node != n || !v.stores[0].isPlain() || v.stores[0].isUpdate() || v.owner != c.scope {
		return
	}
	global := c.hiddenGlobal(v)
	if global == nil || len(global.loads) == 0 || c.scope.Variable(n.Text).IsParameter {
		return
	}
	if len(v.loads) > 0 && (len(global.stores) > 1 || isTable(global.stores[0].value()) || v.loads[0].Line <= n.Line || c.isReturned(v)) {
		return
	}
	c.report(Problem{At: n.Token, Advice: fmt.Sprintf(
		"This makes a new %[1]s that belongs to %[2]s() alone. To change the one from line %[3]d, put `global %[1]s` at the top of the function.",
		n.Text, c.scope.Name, global.stores[0].Line)})
}

// isTable reports a value that is likely to be meant as a constant.
func isTable(value *syntax.Node) bool {
	return value != nil && (value.Op == syntax.Tuple || value.Op == syntax.Collection) && len(value.Kids) > 0
}

func (c *checker) isReturned(v *variable) bool {
	return slices.ContainsFunc(v.loads, func(load use) bool { return c.returns[load.Line] })
}
