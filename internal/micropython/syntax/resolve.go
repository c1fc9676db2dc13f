package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// A resolver finds the scopes. It follows the first pass of MicroPython's compiler step for step,
// leaving out the code that that leaves out, since a variable's slot depends on when it is first met.
type resolver struct {
	file      *File
	onV1      bool
	scope     *Scope
	loops     int
	constants map[string]bool // whether each name that a V2's const() defines is true
}

func resolve(f *File, onV1 bool) {
	r := resolver{file: f, onV1: onV1, constants: map[string]bool{}}
	f.Body.LastLine = strings.Count(f.Source, "\n") + 1
	r.open(f.Body, "<module>")
	for i := 0; i < len(f.Scopes); i++ {
		r.scope = f.Scopes[i]
		r.enter(r.scope.Node)
		for _, v := range r.scope.Variables {
			if v.Storage == ByName && !onV1 {
				r.scope.closeOver(v)
			}
		}
	}
}

func (r *resolver) refuse(n *Node, reason string) {
	r.file.Err = cmp.Or(r.file.Err, &Error{At: n.Token, Reason: reason})
}

// open queues a scope, whose inside is read once the scope around it is complete.
func (r *resolver) open(n *Node, name string) {
	r.file.Scopes = append(r.file.Scopes, &Scope{Name: name, Line: n.Line, LastLine: n.LastLine, Node: n, Parent: r.scope, byName: map[string]*Variable{}})
}

func (r *resolver) enter(n *Node) {
	switch n.Op {
	case Function:
		r.parameters(n.Kids[:len(n.Kids)-1])
		r.walk(n.Last())
	case Class:
		class, _ := r.scope.variable("__class__")
		class.Storage = Local
		r.walk(n.Last())
	case Comprehension:
		r.parameter("")
		r.walk(n.Kids[0].Last())
		r.walk(n.Kids[1:]...)
	default:
		r.walk(n)
	}
}

func (r *resolver) parameter(name string) {
	v, _ := r.scope.variable(name)
	v.Storage, v.IsParameter, v.IsSet = Local, true, true
}

// parameters come in their own order, except that *args changes places with the last plain one after it.
func (r *resolver) parameters(list []*Node) {
	list = slices.Clone(list)
	if star := slices.IndexFunc(list, func(n *Node) bool { return n.Text == "*" && len(n.Kids) > 0 }); star >= 0 {
		last := len(list) - 1
		if list[last].Text == "**" {
			last--
		}
		list[star], list[last] = list[last], list[star]
	}
	for _, n := range list {
		if n.Op == Parameter {
			r.parameter(n.Text)
		} else if len(n.Kids) > 0 {
			r.parameter(n.Kids[0].Text)
		}
	}
}

func (r *resolver) load(name string) {
	if v, isNew := r.scope.variable(name); isNew && r.onV1 {
		r.scope.closeOver(v)
	}
}

func (*resolver) store(s *Scope, name string) {
	v, _ := s.variable(name)
	if v.IsSet = true; v.Storage == ByName && s.isFunction() {
		v.Storage = Local
	}
}

func (r *resolver) walk(nodes ...*Node) {
	for _, n := range nodes {
		r.scope.Nodes = append(r.scope.Nodes, n)
		switch n.Op {
		case Load:
			r.load(n.Text)
		case Store:
			r.store(r.scope, n.Text)
		case Assign:
			r.assign(n)
		case Call:
			r.call(n)
		case Starred:
			r.refuse(n, "has a star before a value, where the micro:bit's Python takes none.")
		case Logic:
			r.logic(n)
		case Yield:
			if !r.scope.isFunction() {
				r.refuse(n, "has `"+n.Text+"` outside any function.")
			}
			r.walk(n.Kids...)
		case Function, Class, Comprehension:
			r.define(n)
		case Decorated:
			r.decorated(n)
		case If:
			r.branches(n.Kids)
		case While, For:
			r.loop(n)
		case ImportAll:
			if r.scope.Parent != nil && !r.onV1 {
				r.refuse(n, "has `import *` inside a function or a class. Move it to the top of the program.")
			}
		case Statement:
			r.statement(n)
		default:
			r.walk(n.Kids...)
		}
	}
}

func (r *resolver) assign(n *Node) {
	value, target := n.Kids[0], n.Last()
	r.walk(value)
	if n.Text == ":=" && r.scope.Node.Op == Comprehension {
		r.store(r.scope.Parent, target.Text)
		r.scope.Parent.Nodes = append(r.scope.Parent.Nodes, target)
		return
	}
	if !r.onV1 && value.Op == Call && len(value.Kids) == 2 && value.Kids[0].IsName("const") {
		if truth, known := r.truth(value.Last()); known {
			r.constants[target.Text] = truth
		}
	}
	r.walk(n.Kids[1:]...)
}

func (r *resolver) arguments(list []*Node) {
	for _, n := range list {
		if n.Op == Starred {
			n = n.Last()
		}
		r.walk(n)
	}
}

func (r *resolver) call(n *Node) {
	r.walk(n.Kids[0])
	if n.Kids[0].IsName("super") && len(n.Kids) == 1 && r.scope.Node.Op == Function {
		r.load("__class__")
	}
	r.arguments(n.Kids[1:])
}

func (r *resolver) define(n *Node) {
	head := n.Kids[:len(n.Kids)-1]
	switch {
	case n.Op == Class:
		r.open(n, n.Text)
		r.arguments(head)
	case n.Op == Function:
		for _, parameter := range head {
			if parameter.Op == Parameter {
				r.walk(parameter.Kids...)
			}
		}
		r.open(n, cmp.Or(unnamed[n.Text], n.Text))
	case n.Last().Op == Pair:
		r.open(n, "<dictcomp>")
		r.walk(head[0].Kids[0])
	default:
		r.open(n, unnamed[n.Text])
		r.walk(head[0].Kids[0])
	}
}

var unnamed = map[string]string{"lambda": "<lambda>", "[": "<listcomp>", "{": "<setcomp>", "(": "<genexpr>"}

// decorated leaves out a function in assembly language, whose names are registers and labels.
func (r *resolver) decorated(n *Node) {
	for _, decorator := range n.Kids {
		switch {
		case decorator.Op != Attribute || !decorator.Kids[0].IsName("micropython"):
			r.walk(decorator)
		case decorator.Text == "asm_thumb":
			return
		case decorator.Text != "bytecode":
			r.refuse(decorator, "has @micropython."+decorator.Text+", which the micro:bit's Python lacks.")
		}
	}
}

// truth gives the value of a condition that the compiler settles for itself.
func (r *resolver) truth(n *Node) (truth, known bool) {
	switch {
	case n.Op == Load:
		truth, known = r.constants[n.Text]
	case n.Op == Literal && n.Kind == Number:
		return strings.Trim(n.Text, "0xob") != "", !strings.Contains(n.Text, ".")
	case n.Op == Literal:
		return n.Text == "True", n.Text == "True" || n.Text == "False"
	case n.Op == Logic && !r.onV1:
		for _, operand := range n.Kids {
			if truth, known = r.truth(operand); !known || truth == (n.Text == "or") {
				break
			}
		}
		truth = truth != (n.Text == "not")
	}
	return truth, known
}

func (r *resolver) logic(n *Node) {
	for _, operand := range n.Kids {
		r.walk(operand)
		if truth, known := r.truth(operand); known && !r.onV1 && truth == (n.Text == "or") {
			return
		}
	}
}

func (r *resolver) branches(kids []*Node) {
	for ; len(kids) > 1; kids = kids[2:] {
		truth, known := r.truth(kids[0].Last())
		if truth || !known {
			r.walk(kids[:2]...)
		}
		if truth && known {
			return
		}
	}
	r.walk(kids...)
}

func (r *resolver) loop(n *Node) {
	head, body := n.Kids[0], n.Kids[1]
	r.loops++
	if n.Op == For {
		// A count over a range takes its end before its start.
		if over := head.Kids[0]; over.Op == Call && over.Kids[0].IsName("range") && head.Last().Op == Store &&
			(len(over.Kids) == 3 || len(over.Kids) == 4 && over.Last().Op != Load) {
			r.walk(over.Kids[0])
			r.arguments(slices.Concat(over.Kids[2:], over.Kids[1:2]))
			r.walk(head.Last(), body)
		} else {
			r.walk(head, body)
		}
	} else if truth, known := r.truth(head.Last()); truth || !known {
		r.walk(body, head)
	}
	r.loops--
	r.walk(n.Kids[2:]...)
}

func (r *resolver) statement(n *Node) {
	switch n.Text {
	case "break", "continue":
		if r.loops == 0 {
			r.refuse(n, "has `"+n.Text+"` outside any loop. It must be indented under a `for` or a `while`.")
		}
	case "return":
		if !r.scope.isFunction() {
			r.refuse(n, "has `return` outside any function. It must be indented under a `def`.")
		}
	case "global", "nonlocal":
		for _, name := range n.Kids {
			r.declare(name, n.Text)
		}
		return
	case ":":
		if name := n.Last(); name.Op == Load && r.scope.isFunction() && r.scope.byName[name.Text] == nil {
			r.store(r.scope, name.Text)
		}
		return
	}
	r.walk(n.Kids...)
}

func (r *resolver) declare(name *Node, keyword string) {
	v, isNew := r.scope.variable(name.Text)
	wanted := Free
	if keyword == "global" {
		wanted = Declared
	}
	switch {
	case !isNew && v.Storage != wanted && r.scope.Parent == nil:
		r.refuse(name, "has `"+keyword+"` outside any function. It belongs in the function that changes "+name.Text+".")
	case !isNew && v.Storage != wanted && v.IsParameter:
		r.refuse(name, "declares "+name.Text+" `"+keyword+"`, but that is one of the function's parameters.")
	case !isNew && v.Storage != wanted:
		r.refuse(name, "declares "+name.Text+" `"+keyword+"` after it has been used. Move the line to the top of the function.")
	case wanted == Declared:
		v.Storage = Declared
	default:
		if r.scope.closeOver(v); v.Storage != Free {
			r.refuse(name, "declares "+name.Text+" `nonlocal`, but no function around it has that variable. For one outside all functions, use `global`.")
		}
	}
}
