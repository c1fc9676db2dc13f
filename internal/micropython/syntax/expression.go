package syntax

func (p *parser) startsValue() bool {
	return p.token.Kind != Newline && p.token.Kind != Sign && p.token.Kind != Keyword ||
		p.is("(", "[", "{", "-", "+", "~", "*", "...", "True", "False", "None", "not", "lambda", "await")
}

// tuple reads one item, or several with commas.
func (p *parser) tuple(item func() *Node) *Node {
	start := p.token
	first := item()
	if !p.is(",") {
		return first
	}
	n := node(Tuple, start, first)
	for p.accept(",") && p.startsValue() {
		n.add(item())
	}
	return n
}

func (p *parser) starredOr(item func() *Node) func() *Node {
	return func() *Node {
		if p.is("*") {
			return node(Starred, p.take(), p.arithmetic())
		}
		return item()
	}
}

func (p *parser) yieldOr(item func() *Node) *Node {
	if !p.is("yield") {
		return p.tuple(item)
	}
	n := node(Yield, p.take())
	if p.accept("from") {
		n.add(p.test())
	} else if p.startsValue() {
		n.add(p.tuple(p.test))
	}
	return n
}

func (p *parser) namedTest() *Node {
	n := p.test()
	if !p.is(":=") {
		return n
	}
	if p.needsV2(":="); n.Op != Load {
		p.refuse(p.token, notATarget)
	}
	return node(Assign, p.take(), p.test(), p.target(n))
}

func (p *parser) test() *Node {
	if p.is("lambda") {
		return p.lambda(p.test)
	}
	p.descend()
	n := p.or()
	if keyword := p.token; p.accept("if") {
		condition := node(Condition, keyword, p.or())
		p.expect("else")
		n = node(Choice, keyword, condition, n, p.test())
	}
	p.depth--
	return n
}

func (p *parser) lambda(body func() *Node) *Node {
	p.descend()
	n := node(Function, p.take())
	p.parameters(n, ":")
	n.add(body())
	n.LastLine = p.line
	p.depth--
	return n
}

// chain reads operands for as long as an operator is taken between them.
func (p *parser) chain(op Op, operand func(*parser) *Node, takeOperator func(*parser) bool) *Node {
	n := operand(p)
	if operator := p.token; takeOperator(p) {
		for n = node(op, operator, n, operand(p)); takeOperator(p); {
			n.add(operand(p))
		}
	}
	return n
}

func (p *parser) or() *Node {
	return p.chain(Logic, (*parser).and, func(p *parser) bool { return p.accept("or") })
}

func (p *parser) and() *Node {
	return p.chain(Logic, (*parser).not, func(p *parser) bool { return p.accept("and") })
}

func (p *parser) not() *Node {
	if p.is("not") {
		return p.prefixed(Logic, p.not)
	}
	return p.chain(Comparison, (*parser).arithmetic, (*parser).takeComparison)
}

func (p *parser) prefixed(op Op, operand func() *Node) *Node {
	p.descend()
	n := node(op, p.take(), operand())
	p.depth--
	return n
}

func (p *parser) takeComparison() bool {
	switch p.token.Text {
	case "<", ">", "==", ">=", "<=", "!=", "in":
		p.take()
	case "not":
		p.take()
		p.expect("in")
	case "is":
		p.take()
		p.accept("not")
	default:
		return false
	}
	return true
}

func (p *parser) arithmetic() *Node {
	return p.chain(Arithmetic, (*parser).factor, func(p *parser) bool {
		switch p.token.Text {
		case "@":
			p.needsV2("@ between two values")
		case "+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^":
		default:
			return false
		}
		p.take()
		return true
	})
}

func (p *parser) factor() *Node {
	switch {
	case p.is("-", "+", "~"):
		return p.prefixed(Arithmetic, p.factor)
	case p.is("await") && p.token.Kind == Keyword:
		p.needsV2("`await`")
		return p.prefixed(Yield, p.factor)
	}
	depth := p.depth
	n := p.atom()
	for ; p.is(".", "(", "["); p.descend() {
		switch {
		case p.accept("."):
			n = node(Attribute, p.name(), n)
		case p.is("("):
			n = p.call(n)
		default:
			n = p.index(n)
		}
	}
	p.depth = depth
	return n
}

func (p *parser) call(function *Node) *Node {
	n := node(Call, p.take(), function)
	var starred []*Node // they run last
	named := false
	p.list(")", func() {
		if p.is("*", "**") {
			if len(starred) == 2 || len(starred) == 1 && p.is(starred[0].Text) {
				p.refuse(p.token, "has two arguments with "+p.token.Text+" in one call, which the micro:bit's Python cannot take.")
			}
			starred = append(starred, node(Starred, p.take(), p.test()))
			return
		}
		start := p.token
		argument := p.namedTest()
		switch {
		case p.is("="):
			if argument.Op != Load {
				p.refuse(p.token, "has = in a call, where only the name of a parameter can come before it.")
			}
			p.take()
			argument, named = node(Named, argument.Token, p.test()), true
		case p.is("for"):
			argument = p.comprehension(n.Token, argument)
		case named || len(starred) > 0:
			p.refuse(start, "has a plain argument after one with a name or a star, where none may be.")
		}
		n.add(argument)
	})
	n.add(starred...)
	return n
}

func (p *parser) index(owner *Node) *Node {
	n := node(Index, p.take(), owner)
	if p.is("]") {
		p.fail("")
	}
	p.list("]", func() {
		if !p.is(":") {
			n.add(p.test())
		}
		for colons := 0; colons < 2 && p.accept(":"); colons++ {
			if p.startsValue() {
				n.add(p.test())
			}
		}
	})
	return n
}

func (p *parser) atom() *Node {
	switch {
	case p.token.Kind == Name:
		return node(Load, p.take())
	case p.token.Kind == Number:
		return p.number()
	case p.token.Kind == String:
		return p.strings()
	case p.is("True", "False", "None", "..."):
		return node(Literal, p.take())
	case p.is("("):
		return p.parenthesised()
	case p.is("["):
		return p.items(node(Collection, p.take()), "]", p.starredOr(p.namedTest))
	case p.is("{"):
		return p.braced()
	}
	p.fail("")
	return nil
}

func (p *parser) parenthesised() *Node {
	n := node(Tuple, p.take())
	if p.is("yield") {
		n = p.yieldOr(nil)
		p.expect(")")
		return n
	}
	hasComma := false
	n = p.items(n, ")", func() *Node {
		item := p.starredOr(p.namedTest)()
		hasComma = hasComma || p.is(",")
		return item
	})
	if n.Op == Tuple && len(n.Kids) == 1 && !hasComma {
		return n.Kids[0]
	}
	return n
}

func (p *parser) braced() *Node {
	n := p.items(node(Collection, p.take()), "}", func() *Node {
		key := p.test()
		if p.is(":") {
			return node(Pair, p.take(), p.test(), key)
		}
		return key
	})
	for _, item := range n.Kids {
		if n.Op == Collection && (item.Op == Pair) != (n.Kids[0].Op == Pair) {
			p.refuse(item.Token, "mixes `key: value` pairs with plain values in one pair of braces.")
		}
	}
	return n
}

// items fills n with what is in its brackets, or else gives the comprehension that is there.
func (p *parser) items(n *Node, closing string, item func() *Node) *Node {
	p.descend()
	p.list(closing, func() {
		if n.add(item()); len(n.Kids) == 1 && p.is("for") {
			if n = p.comprehension(n.Token, n.Kids[0]); !p.is(closing) {
				p.fail("")
			}
		}
	})
	p.depth--
	return n
}

func (p *parser) comprehension(bracket Token, item *Node) *Node {
	n := node(Comprehension, bracket)
	for p.is("for", "if") {
		if p.is("for") {
			n.add(p.loopHead(p.or))
		} else {
			n.add(node(Condition, p.take(), p.filter()))
		}
	}
	n.add(item)
	n.LastLine = p.line
	return n
}

func (p *parser) filter() *Node {
	if p.is("lambda") {
		return p.lambda(p.filter)
	}
	return p.or()
}
