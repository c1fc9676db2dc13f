package syntax

import (
	"fmt"
	"slices"
)

// statements reads the lines that are indented so far, or further.
func (p *parser) statements(block *Node, indent int) {
	for lines := p.file.Lines; p.next < len(lines) && lines[p.next].Indent >= indent; {
		if line := lines[p.next]; line.Indent > indent {
			p.report(Error{At: line.Tokens[0], Reason: misplaced(lines[:p.next], line)})
		}
		p.statement(block)
	}
}

func misplaced(above []Line, line Line) (reason string) {
	if len(above) == 0 {
		return "is indented, but the first line of code must start at the left edge."
	}
	previous := above[len(above)-1]
	if previous.Indent > line.Indent {
		return "does not line up with any block above it. The lines of one block must start equally far from the left edge."
	}
	return fmt.Sprintf("starts further right than line %d, which does not end in a colon. The two must line up.", previous.Tokens[0].Line)
}

func (p *parser) statement(block *Node) {
	defer func(depth int) {
		p.depth = depth
		if r := recover(); r != nil && r != (abandoned{}) {
			panic(r)
		}
	}(p.depth)
	indent := p.file.Lines[p.next].Indent
	p.startLine()
	p.descend()
	p.skipAsync()
	switch p.token.Text {
	case "if":
		n := node(If, p.token)
		for block.add(n); len(n.Kids) == 0 || p.continues(indent, "elif"); {
			n.add(p.condition(), p.suite(indent))
		}
		p.clause(n, indent, "else")
	case "while":
		n := node(While, p.token)
		n.add(p.condition(), p.suite(indent))
		block.add(n)
		p.clause(n, indent, "else")
	case "for":
		n := node(For, p.running())
		n.add(p.loopHead(func() *Node { return p.tuple(p.test) }), p.suite(indent))
		block.add(n)
		p.clause(n, indent, "else")
	case "try":
		p.try(block, indent)
	case "with":
		n := node(Statement, p.running())
		for p.take(); len(n.Kids) == 0 || p.accept(","); {
			n.add(p.aliased(p.test(), func() *Node { return p.target(p.arithmetic()) }))
		}
		n.add(p.suite(indent))
		block.add(n)
	case "def", "class", "@":
		block.add(p.definition(indent))
	case "else", "elif":
		p.fail("has an `" + p.token.Text + "` that belongs to no `if`. It must come straight after the block of one, and line up with the `if`.")
	case "except", "finally":
		p.fail("has `" + p.token.Text + "`, but it belongs to no `try`. It must come straight after the block of one, and line up with the `try`.")
	default:
		p.simpleStatements(block)
	}
}

func (p *parser) skipAsync() {
	if p.is("async") && len(p.rest) > 0 && slices.Contains([]string{"def", "for", "with"}, p.rest[0].Text) {
		p.needsV2("`async`")
		p.take()
	}
}

// running notes that the token's line holds code.
func (p *parser) running() Token {
	p.file.Runs = append(p.file.Runs, p.token.Line)
	return p.token
}

// continues starts the next line, if that is a further clause of the statement.
func (p *parser) continues(indent int, keywords ...string) bool {
	lines := p.file.Lines
	found := p.next < len(lines) && lines[p.next].Indent == indent && slices.Contains(keywords, lines[p.next].Tokens[0].Text)
	if found {
		p.startLine()
	}
	return found
}

func (p *parser) clause(n *Node, indent int, keyword string) {
	if p.continues(indent, keyword) {
		p.take()
		n.add(p.suite(indent))
	}
}

func (p *parser) condition() *Node {
	keyword := p.take()
	test := p.namedTest()
	// A constant needs no code, and the compiler gives a line to an elif only by way of its test.
	if test.Op != Literal && (keyword.Text != "elif" || test.Op != Load) {
		p.file.Runs = append(p.file.Runs, keyword.Line)
	}
	return node(Condition, keyword, test)
}

func (p *parser) loopHead(iterable func() *Node) *Node {
	keyword := p.take()
	target := p.target(p.tuple(p.starredOr(p.arithmetic)))
	p.expect("in")
	return node(Assign, keyword, iterable(), target)
}

// suite reads from a header's colon to the end of its block.
func (p *parser) suite(indent int) *Node {
	colon := p.expect(":")
	block, lines := node(Block, colon), p.file.Lines
	switch {
	case p.token.Kind != Newline:
		p.simpleStatements(block)
	case p.next < len(lines) && lines[p.next].Indent > indent:
		p.statements(block, lines[p.next].Indent)
	default:
		p.report(Error{At: colon, Reason: "ends in a colon, so it needs code below it that starts further right, by four spaces."})
	}
	block.LastLine = p.line
	return block
}

func (p *parser) try(block *Node, indent int) {
	n := node(Try, p.running())
	p.take()
	n.add(p.suite(indent))
	block.add(n)
	for p.continues(indent, "except") {
		if last := n.Last(); last.Op == Except && len(last.Kids) == 1 {
			p.refuse(last.Token, "has an `except` that catches everything, so it must be the last one.")
		}
		handler := node(Except, p.take())
		if !p.is(":") {
			handler.add(p.aliased(p.test(), p.storedName))
		}
		handler.add(p.suite(indent))
		n.add(handler)
	}
	if len(n.Kids) > 1 {
		p.clause(n, indent, "else")
	}
	if p.clause(n, indent, "finally"); len(n.Kids) == 1 {
		p.report(Error{At: n.Token, Reason: "has a `try` with no `except` or `finally` lined up below it."})
	}
}

func (p *parser) storedName() *Node { return node(Store, p.name()) }

func (p *parser) aliased(value *Node, target func() *Node) *Node {
	if !p.is("as") {
		return value
	}
	return node(Assign, p.take(), value, target())
}

func (p *parser) definition(indent int) *Node {
	decorated := node(Decorated, p.running())
	for p.is("@") {
		at := p.take()
		decorator := node(Load, p.name())
		for p.accept(".") {
			p.descend()
			decorator = node(Attribute, p.name(), decorator)
		}
		if p.is("(") {
			decorator = p.call(decorator)
		}
		p.expect("")
		if decorated.add(decorator); !p.continues(indent, "@", "def", "class", "async") {
			p.token = at
			p.fail("")
		}
		p.skipAsync()
	}
	var value *Node
	keyword := p.token
	if p.accept("class") {
		if value = node(Class, p.name()); p.is("(") {
			value.Kids = p.call(nil).Kids[1:]
		}
	} else {
		p.expect("def")
		value = node(Function, p.name())
		p.expect("(")
		if p.parameters(value, ")"); p.accept("->") {
			p.test()
		}
	}
	value.add(p.suite(indent))
	value.LastLine = p.line
	name := node(Store, value.Token)
	if len(decorated.Kids) > 0 {
		decorated.add(value)
		value = decorated
	}
	return node(Assign, keyword, value, name)
}

func (p *parser) parameters(function *Node, closing string) {
	hasDefault, stars, seen := false, "", map[string]bool{}
	p.list(closing, func() {
		owner := function
		if stars == "**" || stars == "*" && p.is("*") {
			p.refuse(p.token, "has a parameter after the one with stars, where none may be.")
		}
		if p.is("*", "**") {
			owner = node(Starred, p.take())
			stars = owner.Text
			if function.add(owner); stars == "*" && p.token.Kind != Name {
				return
			}
		}
		n := node(Parameter, p.name())
		if owner.add(n); seen[n.Text] {
			p.refuse(n.Token, "has two parameters that are called "+n.Text+".")
		}
		if seen[n.Text] = true; closing == ")" && p.accept(":") {
			p.test()
		}
		if owner == function && p.accept("=") {
			n.add(p.test())
			hasDefault = true
		} else if hasDefault && stars == "" {
			p.refuse(n.Token, "has a parameter with no default after one that has a default. Put those with defaults last.")
		}
	})
}
