package syntax

import (
	"slices"
	"strings"
)

func (p *parser) simpleStatements(block *Node) {
	for {
		first := p.token
		n := p.simpleStatement()
		if block.add(n); n.Op != Literal && (n.Op != Statement || !slices.Contains([]string{"pass", "global", "nonlocal", ":"}, n.Text)) {
			p.file.Runs = append(p.file.Runs, first.Line)
		}
		if !p.accept(";") || p.token.Kind == Newline {
			p.expect("")
			return
		}
	}
}

var updates = strings.Fields("+= -= *= /= //= %= **= &= |= ^= <<= >>= @=")

func (p *parser) simpleStatement() *Node {
	if p.token.Kind != Keyword || p.is("True", "False", "None", "not", "lambda", "yield", "await") {
		return p.assignment()
	}
	n := node(Statement, p.token)
	switch n.Text {
	case "pass", "break", "continue":
		p.take()
	case "return":
		if p.take(); p.startsValue() {
			n.add(p.tuple(p.test))
		}
	case "raise":
		if p.take(); p.startsValue() {
			if n.add(p.test()); p.accept("from") {
				n.add(p.test())
			}
		}
	case "assert":
		if n.add(node(Condition, p.take(), p.test())); p.accept(",") {
			n.add(p.test())
		}
	case "del":
		p.take()
		n.add(p.target(p.tuple(p.arithmetic)))
	case "global", "nonlocal":
		for p.take(); len(n.Kids) == 0 || p.accept(","); {
			n.add(node(Load, p.name()))
		}
	case "import":
		for p.take(); len(n.Kids) == 0 || p.accept(","); {
			module := p.module()
			first := module.Token
			first.Text, _, _ = strings.Cut(first.Text, ".")
			n.add(p.imported(module, first))
		}
	case "from":
		p.importFrom(n)
	default:
		p.fail("")
	}
	return n
}

func (p *parser) assignment() *Node {
	side := func() *Node { return p.yieldOr(p.starredOr(p.test)) }
	left := side()
	switch operator := p.token; {
	case p.is("="):
		n := node(Assign, operator, nil)
		for ; p.accept("="); left = side() {
			n.add(p.target(left))
		}
		n.Kids[0] = left
		return n
	case p.is(updates...):
		if p.is("@=") {
			p.needsV2("@=")
		}
		if p.take(); left.Op != Load && left.Op != Attribute && left.Op != Index {
			p.refuse(operator, notATarget)
		}
		n := node(Update, operator, left, p.yieldOr(p.test))
		if left.Op == Load {
			n.add(node(Store, left.Token))
		}
		return n
	case p.is(":"):
		p.take()
		if annotation := p.test(); p.onV1 && annotation.Op == Call {
			p.report(Error{At: operator}) // more likely a slip for a dot than a type
		} else if p.is("=", ";", "") {
			p.needsV2("a type after a variable's name")
		}
		if p.is("=") {
			return node(Assign, p.take(), side(), p.target(left))
		}
		return node(Statement, operator, left)
	}
	return left
}

const notATarget = "tries to change something that is not a variable, such as a number, a sum or a call."

// target turns what was read as a value into the place for one.
func (p *parser) target(n *Node) *Node {
	switch {
	case n.Op == Load:
		n.Op = Store
	case n.Op == Attribute:
		n.Op = SetAttribute
	case n.Op == Tuple || n.Op == Collection && n.Text == "[":
		stars := 0
		for i, item := range n.Kids {
			if item.Op == Starred {
				item, stars = item.Kids[0], stars+1
			}
			if n.Kids[i] = p.target(item); stars > 1 {
				p.refuse(item.Token, "has two targets with a star, but only one can take what is left over.")
			}
		}
	case n.Op != Index:
		p.refuse(n.Token, notATarget)
	}
	return n
}

func (p *parser) module() *Node {
	n := node(Module, p.name())
	for p.accept(".") {
		p.descend()
		n.Text += "." + p.name().Text
	}
	return n
}

func (p *parser) imported(value *Node, name Token) *Node {
	if p.accept("as") {
		name = p.name()
	}
	keyword := name
	keyword.Text = "import"
	return node(Assign, keyword, value, node(Store, name))
}

func (p *parser) importFrom(n *Node) {
	p.take()
	module := node(Module, p.token) // a relative one is just its first dot
	for p.accept(".") || p.accept("...") {
	}
	if module.Kind != Sign {
		module = p.module()
	} else if !p.is("import") {
		p.module()
	}
	if p.expect("import"); p.is("*") {
		n.add(node(ImportAll, p.take(), module))
		return
	}
	inBrackets := p.accept("(")
	for len(n.Kids) == 0 || p.accept(",") && p.token.Kind == Name {
		name := p.name()
		n.add(p.imported(node(Attribute, name, module), name))
	}
	if inBrackets {
		p.expect(")")
	}
}
