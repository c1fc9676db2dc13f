package check

import (
	"fmt"
	"slices"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/plaintext"
)

// tested looks at the parts of a condition.
func (c *checker) tested(n *syntax.Node) {
	if n.Op != syntax.Logic {
		c.uncalled(n, "so it always counts as true", "")
		return
	}
	for _, operand := range n.Kids {
		c.tested(operand)
	}
}

// operands leaves alone the comparison of a function with a variable, which may hold one.
func (c *checker) operands(n *syntax.Node) {
	if n.Op == syntax.Arithmetic && n.Text != "%" || slices.Contains([]string{"<", ">", "<=", ">="}, n.Text) ||
		slices.ContainsFunc(n.Kids, func(operand *syntax.Node) bool { return operand.Op == syntax.Literal && operand.Text != "None" }) && n.Text != "%" {
		for _, operand := range n.Kids {
			c.uncalled(operand, "so this is the function itself and not its result", "TypeError")
		}
	}
}

// uncalled reports a function that is named where its result is wanted.
func (c *checker) uncalled(n *syntax.Node, consequence, raises string) {
	if n.Op != syntax.Load && n.Op != syntax.Attribute {
		return
	}
	if m := c.meaningOf(c.scope, n); m.isFunction() && (m.entry != nil && m.entry.Name == n.Text || m.def != nil && m.def.Name == n.Text) {
		name, clue := n.Text, "'function'"
		if n.Op == syntax.Attribute {
			name = dotted(n.Last(), name)
			if owner := c.meaningOf(c.scope, n.Last()); m.bound || owner.kind != nil && !owner.isModule() {
				clue = "'bound_method'"
			}
		}
		c.report(Problem{At: n.Token, Advice: fmt.Sprintf("%[1]s is not called, %[2]s. It needs brackets, as in %[1]s().", name, consequence), Raises: raises, Clue: clue})
	}
}

func (c *checker) call(n *syntax.Node) {
	name, arguments := n.Kids[0], n.Kids[1:]
	callee := c.meaningOf(c.scope, name)
	if callee.isClass() && !callee.bound {
		callee.bound = true
		callee = findInClass(callee, "__init__").meaning
	}
	switch e := callee.entry; {
	case name.Op != syntax.Load && name.Op != syntax.Attribute:
	case e != nil && e.Signature == "" && e.Name == name.Text:
		c.report(Problem{At: name.Token, Advice: name.Text + " is not a function, so it takes no brackets.", Raises: "TypeError", Clue: "callable"})
	case e != nil && e.Signature != "":
		if len(arguments) > 0 && slices.Contains([]string{"show", "scroll", "str", "sleep"}, e.Name) {
			c.uncalled(arguments[0], "so this is the function itself and not its result", "TypeError")
		}
		c.arguments(name, signatureOf(c.function(e.Signature)), arguments)
	case callee.isFunction() && len(callee.def.Node.Kids) < tooMany:
		s := signatureOf(callee.def.Node)
		if !callee.bound || s.anyNumber && len(s.positional) == 0 {
			c.arguments(name, s, arguments)
		} else if len(s.positional) == 0 {
			c.wrongArguments(name, fmt.Sprintf("The method %s needs `self` as its first parameter, on line %d.", callee.def.Name, callee.def.Line))
		} else {
			s.positional = s.positional[1:]
			c.arguments(name, s, arguments)
		}
	}
}

// function parses the parameters of one of MicroPython's functions.
func (p *program) function(parameters string) *syntax.Node {
	if p.signatures[parameters] == nil {
		p.signatures[parameters] = syntax.Parse("def f"+parameters+": pass", p.board).Scopes[1].Node
	}
	return p.signatures[parameters]
}

type signature struct {
	positional, byName []*syntax.Node
	anyNumber, anyName bool
}

func signatureOf(function *syntax.Node) (s signature) {
	list := &s.positional
	for _, n := range function.Kids[:len(function.Kids)-1] {
		switch n.Text {
		case "*":
			list, s.anyNumber = &s.byName, len(n.Kids) > 0
		case "**":
			s.anyName = true
		default:
			*list = append(*list, n)
		}
	}
	return s
}

func (c *checker) arguments(function *syntax.Node, s signature, arguments []*syntax.Node) {
	parameters := slices.Concat(s.positional, s.byName)
	var names, missing []string
	for _, parameter := range parameters {
		names = append(names, parameter.Text)
	}
	given, named := 0, map[string]bool{}
	for _, argument := range arguments {
		switch {
		case argument.Op == syntax.Starred:
			return
		case argument.Op != syntax.Named:
			given++
		case !s.anyName && !slices.Contains(names, argument.Text):
			advice := fmt.Sprintf("%s() has no parameter called %s.", function.Text, argument.Text)
			if meant := slipFor(argument.Text, names); meant != "" {
				advice += " Did you mean " + meant + "?"
			}
			c.wrongArguments(argument, advice)
			return
		default:
			named[argument.Text] = true
		}
	}
	for i, parameter := range parameters {
		switch inPlace := i < min(given, len(s.positional)); {
		case inPlace && named[parameter.Text]:
			c.wrongArguments(function, fmt.Sprintf("%s() is given %s twice: by its place and by its name.", function.Text, parameter.Text))
			return
		case !inPlace && !named[parameter.Text] && len(parameter.Kids) == 0:
			missing = append(missing, parameter.Text)
		}
	}
	if given > len(s.positional) && !s.anyNumber {
		c.wrongArguments(function, fmt.Sprintf("%s() takes %s, but is given %d.", function.Text, s.most(), given))
	} else if len(missing) > 0 {
		c.wrongArguments(function, fmt.Sprintf("%s() is given no value for %s.", function.Text, plaintext.List(missing, "or")))
	}
}

func (s signature) most() string {
	count, text := len(s.positional), ""
	switch count {
	case 0:
		text = "no arguments"
	case 1:
		text = "1 argument"
	default:
		text = fmt.Sprintf("%d arguments", count)
	}
	if count > 0 && len(s.positional[count-1].Kids) > 0 {
		text = "at most " + text
	}
	if len(s.byName) > 0 || s.anyName {
		text += " without a name"
	}
	return text
}

func (c *checker) wrongArguments(at *syntax.Node, advice string) {
	if !c.isCaught(at, "TypeError") {
		c.report(Problem{At: at.Token, Advice: advice, Raises: "TypeError", Clue: "argument"})
	}
}
