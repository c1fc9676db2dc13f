package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bitcade/internal/micropython/api"
	"bitcade/internal/micropython/syntax"
)

func (c *checker) load(n *syntax.Node) {
	switch f := c.findName(c.scope, n.Text); {
	case strings.HasPrefix(n.Text, "__"):
	case f.found:
		c.readTooSoon(n)
	case f.elsewhere != 0:
		c.lacks(n, n.Text, f.elsewhere, "NameError")
	case n.Text == "const" && c.release == api.V2: // its compiler knows the word
	case !c.isCaught(n, "NameError"):
		c.undefined(n)
	}
}

func (c *checker) undefined(n *syntax.Node) {
	p := Problem{At: n.Token, Fact: n.Text + " is not defined.", Raises: "NameError", Clue: "'" + n.Text + "'"}
	if stray, found := strayIn(n.Token); found {
		p.Fact, p.Advice = "", onLine(stray, describeStray(stray))
		c.report(p)
		return
	}
	needed, cure := c.forgottenImport(n)
	if needed != nil && needed.In&c.release == 0 {
		c.lacks(n, n.Text, needed.In, "NameError")
		return
	}
	p.once = cure != ""
	p.Advice = cmp.Or(c.fromMakeCode(n), cure, c.localElsewhere(n), c.misspeltName(n))
	c.report(p)
}

// suits reports whether a name is used in a way that something of this meaning can be.
func (c *checker) suits(n *syntax.Node, m meaning) bool {
	switch parent := c.parents[n]; {
	case m.entry == nil:
		return !m.isFunction() || parent == nil || parent.Op == syntax.Call
	case parent == nil:
		return m.entry.Signature == "" && api.Modules().Member(m.entry.Name) == nil
	case parent.Op == syntax.Call:
		return m.entry.Signature != ""
	default:
		return m.kind != nil && (m.kind.Member(parent.Text) != nil || slipFor(parent.Text, c.namesIn(m)) != "")
	}
}

// forgottenImport finds the name of MicroPython's that an undefined one is, and says how to reach it.
func (c *checker) forgottenImport(n *syntax.Node) (needed *api.Entry, cure string) {
	name := n.Text
	fits := func(e *api.Entry) bool { return e != nil && c.suits(n, meaningOfEntry(e)) }
	if e := api.Modules().Member(name); fits(e) {
		return e, fmt.Sprintf("%[1]s is a module. Add `import %[1]s` at the top of the program.", name)
	}
	if own := c.findModule(name); own.home != nil && c.parents[n] != nil && c.parents[n].Op != syntax.Call {
		return nil, fmt.Sprintf("%[1]s.py is one of the program's files. Add `import %[1]s` at the top of this one.", name)
	}
	if e := api.Named("microbit").Member(name); fits(e) {
		return e, "It comes from the microbit module. Start the file with `from microbit import *`."
	}
	for _, m := range c.modules {
		if m.defined(name) != nil && c.mentions[m.name] > 0 {
			return nil, fmt.Sprintf("%[1]s.py has it. Add `from %[1]s import %[2]s` at the top of this file.", m.name, name)
		}
	}
	for _, module := range api.Modules().Members {
		if module.Type == nil || !fits(module.Type.Member(name)) || module.Name == "builtins" {
			continue
		}
		e := module.Type.Member(name)
		switch imported := c.findGlobal(module.Name).entry == module; {
		case imported && (e.Signature != "" || name == strings.ToUpper(name) || name == "pi"):
			return e, fmt.Sprintf("It is in the module %[1]s, so write %[1]s.%[2]s.", module.Name, name)
		case slices.Contains(unmistakable, name):
			return e, fmt.Sprintf("Add `import %[1]s` at the top of the program, and write %[1]s.%[2]s.", module.Name, name)
		}
	}
	return nil, ""
}

// unmistakable are functions of modules that a program is unlikely to have meant as its own.
var unmistakable = strings.Fields("randint randrange choice sqrt sin cos atan2 floor ceil sleep_ms sleep_us ticks_ms ticks_us ticks_diff NeoPixel const")

func (c *checker) localElsewhere(n *syntax.Node) string {
	for _, s := range c.Scopes[1:] {
		v := c.variables[variableKey{s, n.Text}]
		if s.Node.Op == syntax.Function && v != nil && slices.ContainsFunc(v.stores, use.isPlain) && !s.Variable(n.Text).IsParameter {
			return fmt.Sprintf("The %[1]s that gets a value in %[2]s() belongs to that function alone, unless it says `global %[1]s`.", n.Text, s.Name)
		}
	}
	return ""
}

func (c *checker) misspeltName(n *syntax.Node) string {
	choices := slices.Concat(c.visibleNames(c.scope), []string{"True", "False", "None"})
	for _, e := range slices.Concat(api.Named("microbit").Members, api.Modules().Members) {
		if strings.EqualFold(e.Name, n.Text) && c.suits(n, meaningOfEntry(e)) {
			choices = append(choices, e.Name)
		}
	}
	meant := slipFor(n.Text, slices.DeleteFunc(choices, func(choice string) bool {
		isPlural := choice+"s" == n.Text || choice == n.Text+"s" // notes and note are two things
		return isPlural || slipFor(n.Text, []string{choice}) == "" || !c.suits(n, c.findName(c.scope, choice).meaning)
	}))
	if meant == "" {
		return ""
	}
	// The slip may as well be where the other is defined, if that is no commoner.
	if line := c.definitionOf(meant); line > 0 && c.mentions[meant] <= c.mentions[n.Text] {
		return fmt.Sprintf("Line %d defines %s. If the two are meant to be the same, spelling and capitals must match exactly.", line, meant)
	}
	// A slip of the fingers is seldom made twice, so a name that is used often is likely to be a variable of its own.
	if c.mentions[n.Text] > 2 && plain(meant) != plain(n.Text) {
		return ""
	}
	return didYouMean(meant)
}

// definitionOf gives the line that first defines a name, or 0 if the program did not choose it.
func (c *checker) definitionOf(name string) (line int) {
	switch v := c.variable(c.scope, name); {
	case v.owner.Parent != nil && v.owner.Variable(name).IsParameter:
		return v.owner.Line
	case len(v.stores) == 0 || v.stores[0].by != nil && v.stores[0].by.Text == "import":
		return 0
	default:
		return v.stores[0].Line
	}
}

func didYouMean(name string) string {
	return "Did you mean " + name + "? Spelling and capitals must match exactly."
}

func (c *checker) importOf(n *syntax.Node) {
	switch f := c.findModule(n.Text); {
	case f.found:
	case f.elsewhere != 0:
		c.lacks(n, "the module "+n.Text, f.elsewhere, "ImportError")
	case !c.isCaught(n, "ImportError", "Exception", "") && !c.asksWhereItRuns():
		p := Problem{At: n.Token, Raises: "ImportError", Clue: "'" + n.Text + "'"}
		p.Fact = fmt.Sprintf("The micro:bit has no module called %[1]s, and the program's files have no %[1]s.py.", n.Text)
		if meant := slipFor(n.Text, c.moduleNames()); meant != "" {
			p.Advice = didYouMean(meant)
		}
		c.report(p)
	}
}

func (m *module) moduleNames() (names []string) {
	for _, other := range m.modules {
		if other != m && other.name != "main" {
			names = append(names, other.name)
		}
	}
	return append(names, m.namesIn(meaning{kind: api.Modules()})...)
}

func (c *checker) attribute(n *syntax.Node) {
	before, raises := n.Last(), "AttributeError"
	if before.Op == syntax.Module {
		raises = "ImportError"
	}
	owner := c.meaningOf(c.scope, before)
	switch f := c.findMember(owner, n.Text); {
	case f.found:
	case f.elsewhere != 0:
		c.lacks(n, dotted(before, n.Text), f.elsewhere, raises)
	case owner.isModule() && c.asksWhereItRuns():
	case !c.isCaught(n, raises) && !c.quoted[n.Text]:
		p := Problem{At: n.Token, Fact: fmt.Sprintf("%s has nothing called %s.", describe(before, owner), n.Text), Raises: raises, Clue: n.Text}
		if meant := slipFor(n.Text, c.namesIn(owner)); meant != "" {
			p.Advice = didYouMean(dotted(before, meant))
		} else if isMakeCodeName(before.Text, n.Text) {
			p.Advice = c.fromMakeCode(before)
		} else if owner.kind != nil && strings.HasSuffix(owner.kind.Name, "Pin") {
			p.Advice = otherPins[n.Text]
		}
		c.report(p)
	}
}

var otherPins = map[string]string{
	"is_touched":  "Of the numbered pins, only 0, 1 and 2 can feel a touch.",
	"read_analog": "Only pins 0, 1, 2, 3, 4 and 10 can read an analog signal.",
}

// dotted writes a member with its owner, where that is a plain name.
func dotted(owner *syntax.Node, member string) string {
	if owner.Op == syntax.Load || owner.Op == syntax.Attribute {
		return owner.Text + "." + member
	}
	return member
}

func describe(n *syntax.Node, m meaning) string {
	switch {
	case m.entry != nil && m.kind != nil && m.entry.Name == n.Text, m.home != nil && m.def == nil:
		return n.Text
	case m.isClass():
		return "The class " + m.def.Name
	}
	return "On a micro:bit, the type " + m.kind.Name
}
