package check

import (
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
)

// makeCodeNames has the starts of the commonest names in MakeCode's namespaces, as [plain] writes them.
var makeCodeNames = map[string]string{
	"basic":   "forever pause clearscreen show",
	"input":   "on buttonispressed acceleration temperature lightlevel soundlevel runningtime compassheading isgesture pinispressed logoispressed rotation",
	"led":     "plot unplot toggle point setbrightness",
	"game":    "createsprite ledsprite addscore setscore gameover setlife removelife startcountdown",
	"pins":    "digitalwritepin digitalreadpin analogwritepin analogreadpin servowritepin",
	"radio":   "setgroup sendnumber sendstring sendvalue onreceived",
	"music":   "playtone playmelody ringtone startmelody beginmelody builtinmelody",
	"serial":  "writeline writevalue writenumber writestring",
	"control": "inbackground waitmicros",
	"loops":   "everyinterval",
}

func isMakeCodeName(namespace, name string) bool {
	return slices.ContainsFunc(strings.Fields(makeCodeNames[namespace]), func(start string) bool { return strings.HasPrefix(plain(name), start) })
}

// isMakeCode reports a file that uses MakeCode's names, defines none of them and imports nothing. It
// goes by the tokens, since a V1 cannot parse what MakeCode writes.
func (c *checker) isMakeCode() bool {
	if slices.ContainsFunc(c.Lines, func(line syntax.Line) bool { return line.Has("import") }) {
		return false
	}
	for _, line := range c.Lines {
		for i, t := range line.Tokens[:max(len(line.Tokens)-2, 0)] {
			if line.Tokens[i+1].Text != "." || !isMakeCodeName(t.Text, line.Tokens[i+2].Text) || defines(c.File, t.Text) || i > 0 && line.Tokens[i-1].Text == "." {
				continue
			}
			language := "Python"
			if c.mentions["function"]+c.mentions["let"] > 0 && c.Err != nil {
				language = "JavaScript"
			}
			c.report(Problem{At: t, Raises: AnyError, Advice: "This is MakeCode's " + language +
				", which MicroPython cannot run. Download the project's .hex from MakeCode, and use that."})
			return true
		}
	}
	return false
}

func defines(f *syntax.File, name string) bool {
	return slices.ContainsFunc(f.Scopes, func(s *syntax.Scope) bool { return s.Variable(name) != nil && s.Variable(name).IsSet })
}

// fromMakeCode explains a name of MakeCode's in a program that is otherwise MicroPython.
func (c *checker) fromMakeCode(namespace *syntax.Node) string {
	if member := c.parents[namespace]; member != nil && isMakeCodeName(namespace.Text, member.Text) {
		return dotted(namespace, member.Text) + " is from MakeCode's Python, which has other names than MicroPython."
	}
	return ""
}
