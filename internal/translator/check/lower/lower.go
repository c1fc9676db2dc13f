// Package lower rewrites a game in the smaller Go that the later passes know.
//
// Each step edits the text, which is then parsed and checked again. So what a step gets wrong shows as a
// mistake of type, and the analyses need not know of generics, interfaces or the library's own Go.
// Every byte keeps its origin, for refusals and the debugger. A game that needs no step is left as it is.
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
)

const mark = tree.Mark

type lowerer struct {
	src    *tree.Package
	entry  string
	reload func([]*tree.Text)

	needed []ast.Node // the declarations of the game and of the library that may run
	parent map[ast.Node]ast.Node

	made  map[string]string // the name of each helper and instance, by what it is for
	taken collect.Set[string]

	refusals       []Refusal
	sharesBuilders bool // so that a strings.Builder cannot be a plain string

	step
}

// A step is the changes that are being gathered.
type step struct {
	*edits
	at      ast.Node // what is being lowered, which helpers count as needed by
	added   tree.Text
	pending []func()                     // add more
	imports map[string]string            // names by path
	locals  collect.Set[*types.TypeName] // types that were needed outside their functions
}

// Game lowers what may run. reload replaces the package's files.
func Game(entry string, src *tree.Package, reload func([]*tree.Text)) []Refusal {
	l := &lowerer{src: src, entry: entry, reload: reload, made: map[string]string{}, taken: collect.Set[string]{}}
	l.survey()
	l.each(l.checkSeed)
	l.each(l.checkMember)
	l.each(l.noteBuilder)
	for l.apply(l.instantiate) {
	}
	if l.apply(l.libraryCalls) {
		for l.apply(l.instantiate) {
		}
	}
	l.apply(l.functionValues)
	l.apply(l.structConversions)
	l.apply(l.defers) // before a loop's body, which may have one, becomes a function
	for l.apply(l.iterators) {
	}
	l.apply(l.interfaces)
	l.apply(l.pointers)
	return l.refusals
}

func (l *lowerer) survey() {
	roots := reach.Roots(l.entry, l.src)
	for _, declaration := range l.src.Declarations() {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.CONST {
			roots = append(roots, group)
		}
	}
	l.needed = reach.Needed(l.src, slices.Concat(l.src.Files, l.src.Library), roots, "Error", "String", "WriteString") // which fmt calls
	l.parent = map[ast.Node]ast.Node{}
	for _, file := range slices.Concat(l.src.Files, l.src.Library) {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				l.parent[n] = stack[len(stack)-1]
			}
			return true
		})
	}
}

// apply runs a step, and reports whether it changed anything.
// If the step's helpers would not mean the same at the top of the package, it first sees to that.
func (l *lowerer) apply(gather func()) bool {
	for {
		made, taken := maps.Clone(l.made), maps.Clone(l.taken)
		if !l.gather(gather) {
			return false
		}
		obstacles := l.obstacles()
		if len(obstacles) > 0 {
			l.made, l.taken = made, taken
			l.gather(func() { l.moveAside(obstacles) })
		}
		l.reload(l.texts())
		if l.survey(); len(obstacles) == 0 {
			return true
		}
	}
}

func (l *lowerer) gather(gather func()) bool {
	l.step = step{edits: l.newEdits(), imports: map[string]string{}, locals: collect.Set[*types.TypeName]{}}
	gather()
	for ; len(l.pending) > 0; l.pending = l.pending[1:] {
		l.pending[0]()
	}
	return len(l.replaced)+len(l.wrapped)+len(l.added.Data) > 0
}

// texts gives the files with their edits, and one of what was added.
func (l *lowerer) texts() (texts []*tree.Text) {
	imports, first := "", l.src.Files[0].Name
	for _, path := range slices.Sorted(maps.Keys(l.imports)) {
		imports += fmt.Sprintf("; import %s %q", l.imports[path], path)
	}
	for _, file := range l.src.Files {
		text := &tree.Text{}
		l.wrap(file.Name, "", imports)
		l.write(text, file.Name, stretch{file.FileStart, file.Pos()}, file, stretch{file.End(), file.FileEnd})
		texts = append(texts, text)
	}
	if len(l.added.Data) > 0 {
		text := &tree.Text{}
		l.write(text, first, support("package "+first.Name+imports+"\n\n"))
		texts = append(texts, &tree.Text{Data: append(text.Data, l.added.Data...), From: append(text.From, l.added.From...)})
	}
	return texts
}

// inspect goes through the game's code that may run. Generic code runs only as its instances.
func (l *lowerer) inspect(visit func(ast.Node) bool) {
	for _, declaration := range l.needed {
		if !l.isLibrary(declaration) && !l.isGeneric(declaration) {
			l.src.Scan(declaration)
			ast.Inspect(declaration, func(n ast.Node) bool {
				if n == nil || l.src.BuiltIn(n) == tree.OnQuit {
					return false
				}
				l.at = n
				return visit(n)
			})
		}
	}
}

func (l *lowerer) each(visit func(ast.Node)) {
	l.inspect(func(n ast.Node) bool {
		visit(n)
		return true
	})
}

func (l *lowerer) isLibrary(n ast.Node) bool {
	return slices.ContainsFunc(l.src.Library, func(file *ast.File) bool { return file.FileStart <= n.Pos() && n.Pos() < file.FileEnd })
}

// context is the node that e is part of, past any brackets, and the part.
func (l *lowerer) context(e ast.Expr) (parent ast.Node, part ast.Expr) {
	for tree.Is[*ast.ParenExpr](l.parent[e]) {
		e = l.parent[e].(ast.Expr)
	}
	return l.parent[e], e
}

// signatureAround is that of the innermost function with n in it.
func (l *lowerer) signatureAround(n ast.Node) *types.Signature {
	for ; ; n = l.parent[n] {
		l.src.Spend(1)
		switch f := n.(type) {
		case *ast.FuncDecl:
			signature, _ := l.src.TypeOf(f.Name).(*types.Signature)
			return signature
		case *ast.FuncLit:
			signature, _ := l.src.TypeOf(f).(*types.Signature)
			return signature
		}
	}
}

var notInName = regexp.MustCompile(`[^\pL\p{Nd}_]+`)

// newName makes up a name from some words, or from types as Go spells them.
func (l *lowerer) newName(words ...string) string {
	const longest = 40 // letters
	letters := []rune(notInName.ReplaceAllString(strings.ReplaceAll(strings.Join(words, " "), "[]", " list "), mark))
	stem := strings.Trim(string(letters[:min(len(letters), longest)]), mark) + mark
	name := stem
	for n := 2; l.taken[name]; n++ {
		l.src.Spend(1)
		name = stem + strconv.Itoa(n)
	}
	l.taken[name] = true
	return name
}

// once names the declaration that serves a purpose. The first time, it has that added.
func (l *lowerer) once(purpose, wantedName string, add func(name string)) string {
	if l.made[purpose] == "" {
		name, at := l.newName(wantedName), l.at
		l.made[purpose] = name
		l.pending = append(l.pending, func() {
			l.at = at
			add(name)
		})
	}
	return l.made[purpose]
}

// helper is once, for support code.
func (l *lowerer) helper(purpose, wantedName string, source func(name string) string) string {
	return l.once(purpose, wantedName, func(name string) { l.add(source(name)) })
}

func (l *lowerer) add(source string) { l.write(&l.added, l.at, support(source+"\n\n")) }

// qualified names a member of a package, in any file.
func (l *lowerer) qualified(path, member string) string {
	if l.imports[path] == "" {
		l.imports[path] = l.newName("package", path)
		l.src.StandsFor[l.imports[path]] = path
	}
	return l.imports[path] + "." + member
}
