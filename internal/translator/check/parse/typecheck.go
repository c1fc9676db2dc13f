package parse

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/support/suggest"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// maxMistakes stops go/types. It is more than a report holds, since some mistakes are left out of that.
const maxMistakes = 1000

func (l *loader) checkTypes() {
	work := l.weigh()
	if l.weighOrdering(); l.reloads > 0 { // the first check has a limit of its own
		l.src.Spend(work / 4)
	}
	l.mistakes = nil
	config := types.Config{Importer: l, Sizes: kind.Sizes, Error: func(err error) {
		if mistake := (types.Error{}); errors.As(err, &mistake) && !strings.HasPrefix(mistake.Msg, "\t") {
			l.mistakes = append(l.mistakes, mistake)
			l.src.Spend(len(mistake.Msg))
		}
		if len(l.mistakes) > maxMistakes {
			l.report.Add(l.src.Written(l.mistakes[0].Pos), l.mistakes[0].Msg, "")
			l.report.Stop(l.src.Written(l.mistakes[maxMistakes].Pos), "there are too many mistakes to list", "Mend those before this, and try again.")
		}
	}}
	l.src.Types, _ = config.Check(kind.GamePath, l.src.Fset, l.src.Files, l.src.Info) // every error has gone to mistakes
	l.src.Microbit = l.library[tree.MicrobitPath]
}

// unknownMembers finds the names after a dot that stand for nothing.
func (l *loader) unknownMembers() map[token.Pos]*ast.SelectorExpr {
	unknown := map[token.Pos]*ast.SelectorExpr{}
	for _, file := range l.src.Files {
		for selector := range tree.All[*ast.SelectorExpr](file) {
			if l.src.Info.Uses[selector.Sel] == nil {
				unknown[selector.Sel.Pos()] = selector
			}
		}
	}
	return unknown
}

// ownMistakes leaves what a board's library lacks to package subset, since only the code that runs there matters.
func (l *loader) ownMistakes() []types.Error {
	unknown := l.unknownMembers()
	return slices.DeleteFunc(slices.Clone(l.mistakes), func(mistake types.Error) bool {
		selector := unknown[mistake.Pos]
		return strings.HasPrefix(mistake.Msg, "could not import") || selector != nil && l.src.IsMissingFromLibrary(selector)
	})
}

// reportMistakes reports what the Go compiler would.
func (l *loader) reportMistakes() {
	unknown := l.unknownMembers()
	for _, mistake := range l.ownMistakes() {
		advice := ""
		if selector := unknown[mistake.Pos]; selector != nil {
			advice = l.memberAdvice(selector)
		}
		l.report.Add(l.src.Position(mistake.Pos), mistake.Msg, advice)
	}
}

// memberAdvice is the way forward from a name after a dot that does not exist. It may be "".
func (l *loader) memberAdvice(selector *ast.SelectorExpr) string {
	name, members := selector.Sel.Name, l.src.Members(selector.X)
	_, isPackage := l.src.ObjectOf(selector.X).(*types.PkgName)
	ofBoard := strings.HasPrefix(kind.LibraryType(kind.Dereferenced(l.src.TypeOf(selector.X))), "microbit.")
	l.src.Spend(len(name) * len(strings.Join(members, "")) / 16)
	meant := suggest.Misspelt(name, members)
	if (isPackage || ofBoard) && l.src.Microbit != nil {
		meant = cmp.Or(l.placeOnBoard(name), meant)
	}
	switch {
	case ofBoard && strings.HasPrefix(name, "Pin") && slices.Contains(members, "Pin0"):
		return "The pins are Pin0, Pin1, Pin2, Pin8 and Pin12 to Pin16. The others serve the display, the buttons and the sensors."
	case meant != "":
		return "Did you mean " + meant + "?"
	case ofBoard && len(members) > 0:
		return l.src.Spelt(selector.X) + " has " + strings.Join(members, ", ") + "."
	}
	return ""
}

// placeOnBoard finds the part of the board that has a member: b.Display.Clear for Clear. It gives "" if none has.
func (l *loader) placeOnBoard(name string) string {
	board := l.src.Microbit.Scope().Lookup("Board").Type()
	if slices.Contains(l.src.MembersOfType(board), name) {
		return "b." + name
	}
	for part := range kind.As[*types.Struct](board).Fields() {
		if slices.Contains(l.src.MembersOfType(part.Type()), name) {
			return "b." + part.Name() + "." + name
		}
	}
	return ""
}
