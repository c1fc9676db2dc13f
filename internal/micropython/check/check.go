// Package check finds likely mistakes in a MicroPython program without running it, and
// completes names. A false alarm teaches people to ignore the true ones, so it speaks only
// of what it can follow: wherever it cannot tell what a name stands for, it says nothing.
package check

import (
	"cmp"
	"slices"
	"strings"

	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
	"bitcade/internal/support/userfile"
)

const (
	mostProblems = 100 // of one file
	// tooMany is more parameters, values for one variable or words in an except than a real program
	// has. What has more is passed over, so that no file takes long.
	tooMany = 200
)

// AnyError is what a problem raises if it spoils the whole file.
const AnyError = "any"

// A Problem is a likely mistake.
type Problem struct {
	File   string
	At     syntax.Token
	Fact   string // what the exception would say too, if anything
	Advice string // the cause or the cure, if there is evidence for one

	// The type of exception that it leads to, if any, and a part of that one's message.
	Raises, Clue string
	NeedsV2      bool

	once bool // one cure serves wherever the same words are said
}

// Message gives the problem in whole sentences.
func (p Problem) Message() string { return strings.TrimSpace(p.Fact + " " + p.Advice) }

// All gives every problem that one release has with the .py files. Offsets are into their text once it is decoded.
func All(files []userfile.File, release api.Releases) (problems []Problem) {
	for _, m := range load(files, release).modules {
		c := checker{module: m}
		c.file()
		problems = append(problems, c.problems...)
	}
	return problems
}

// Distinct gives the problems on any of some releases, in the order of the files and
// their lines. It leaves out those that the cure for an earlier one would end.
func Distinct(files []userfile.File, releases ...api.Releases) (problems []Problem) {
	for _, release := range releases {
		problems = append(problems, All(files, release)...)
	}
	place := func(p Problem) int {
		return slices.IndexFunc(files, func(f userfile.File) bool { return f.Name == p.File })
	}
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a.At.Offset, b.At.Offset))
	})
	type key struct {
		file, advice string
		offset       int
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(problems, func(p Problem) bool {
		here, cure := key{file: p.File, offset: p.At.Offset}, key{file: p.File, advice: p.Advice}
		repeats := seen[here] || p.once && seen[cure]
		seen[here], seen[cure] = true, seen[cure] || p.once
		return repeats
	})
}

// A checker gathers the problems of one module.
type checker struct {
	*module
	scope    *syntax.Scope
	problems []Problem
}

func (c *checker) report(p Problem) {
	p.File = c.name + ".py"
	c.problems = append(c.problems, p)
}

func (c *checker) file() {
	if c.isMakeCode() {
		return
	}
	if c.newerSyntax != nil {
		c.report(Problem{At: c.newerSyntax.At, Advice: onLine(c.newerSyntax.At, c.newerSyntax.Reason), Raises: "SyntaxError", NeedsV2: true})
	}
	if c.Err != nil {
		at, advice := diagnose(c.File, c.board)
		c.report(Problem{At: at, Advice: advice, Raises: "SyntaxError"})
		return
	}
	for _, c.scope = range c.Scopes {
		for _, n := range c.scope.Nodes {
			if len(c.problems) >= mostProblems {
				return
			}
			c.node(n)
		}
	}
}

func (c *checker) node(n *syntax.Node) {
	switch n.Op {
	case syntax.Load:
		c.load(n)
	case syntax.Store:
		c.store(n)
	case syntax.Attribute:
		c.attribute(n)
	case syntax.Module:
		c.importOf(n)
	case syntax.ImportAll:
		c.importOf(n.Last())
	case syntax.Call:
		c.call(n)
	case syntax.Condition:
		c.tested(n.Last())
	case syntax.Comparison, syntax.Arithmetic:
		c.operands(n)
	case syntax.Block:
		for _, statement := range n.Kids {
			c.uncalled(statement, "so it does nothing here", "")
		}
	default:
	}
}

// isCaught reports whether a node is under a try with an except for one of the types. "" stands for a bare except.
func (c *checker) isCaught(n *syntax.Node, types ...string) bool {
	for _, try := range c.tries {
		if body := try.Kids[0]; n.Offset < body.Offset || n.Line > body.LastLine {
			continue
		}
		for _, handler := range try.Kids {
			line := c.LineAt(handler.Line)
			if handler.Op == syntax.Except && slices.ContainsFunc(types, func(name string) bool {
				return name == "" && len(handler.Kids) == 1 || len(line.Tokens) < tooMany && line.Has(name)
			}) {
				return true
			}
		}
	}
	return false
}

// asksWhereItRuns reports whether the module may have branches for other boards than this one.
func (c *checker) asksWhereItRuns() bool {
	return c.mentions["uname"] > 0 || c.mentions["sys"] > 0 && c.mentions["platform"]+c.mentions["implementation"] > 0
}

// lacks reports a name that another release has, unless the program looks ready to do without it.
func (c *checker) lacks(n *syntax.Node, name string, in api.Releases, raises string) {
	if c.isCaught(n, raises, "Exception", "") || c.quoted[n.Text] || c.asksWhereItRuns() {
		return
	}
	advice := "Only a micro:bit V2 has " + name + ", so a V1 stops here."
	if in&api.V2 == 0 {
		advice = "Only a micro:bit V1 has " + name + ", so a V2 stops here."
	} else if in&api.V1 != 0 {
		advice = "A V1 has " + name + " only from MicroPython 1.1 on."
	}
	c.report(Problem{At: n.Token, Advice: advice, Raises: raises, Clue: n.Text, NeedsV2: in&api.V2 != 0, once: true})
}
