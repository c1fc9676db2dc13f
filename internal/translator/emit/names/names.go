// Package names chooses the Python name of everything in a game, and the class of each struct.
package names

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/translator/analyse/cell"
	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

func words(text string) collect.Set[string] { return collect.SetOf(strings.Fields(text)...) }

var (
	// reservedEverywhere is Python's keywords, and the names that translated code itself relies on.
	reservedEverywhere = words(strings.Join(syntax.Keywords, " ") + ` self range str Image`)

	reservedNames = words(`abs all any bin bool bytearray bytes callable chr dict dir divmod enumerate eval exec
		filter float format hash help hex id input int isinstance iter len list map max min next object oct
		open ord pow print repr reversed round set slice sorted sum super tuple type zip
		Exception IndexError OSError RuntimeError ValueError
		accelerometer button_a button_b display math microbit music random running_time sleep`)
)

var wordBreak = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)

func SnakeCase(name string) string {
	return strings.ToLower(wordBreak.ReplaceAllString(inASCII(name), "${1}${3}_${2}${4}"))
}

func UpperCase(name string) string { return strings.ToUpper(SnakeCase(name)) }

var respelling = strings.NewReplacer("ß", "ss", tree.Mark, "_")

// inASCII spells a name so that every MicroPython can read it, and none takes it for private.
func inASCII(name string) string {
	var ascii strings.Builder
	for _, r := range norm.NFD.String(respelling.Replace(strings.TrimSuffix(name, tree.Mark))) {
		if r <= unicode.MaxASCII {
			ascii.WriteRune(r)
		} else if !unicode.IsMark(r) {
			fmt.Fprintf(&ascii, "u%x", r)
		}
	}
	name = strings.TrimLeft(ascii.String(), "_")
	if name == "" || unicode.IsDigit(rune(name[0])) {
		return "unused" + name
	}
	return name
}

// unique is the first of name, name2, name3… that is free. A reserved word becomes name_.
func unique(name string, isReserved, isTaken func(string) bool) string {
	candidate := name
	if isReserved(name) {
		candidate += "_"
	}
	if unicode.IsDigit(rune(name[len(name)-1])) {
		name += "_"
	}
	for n := 2; isTaken(candidate); n++ {
		candidate = name + strconv.Itoa(n)
	}
	return candidate
}

func isReserved(name string) bool { return reservedEverywhere[name] || reservedNames[name] }

// claim adds a name like the one wanted to a set that does not have it yet.
func claim(taken collect.Set[string], wanted string) string {
	return claimUnless(taken, wanted, isReserved)
}

func claimUnless(taken collect.Set[string], wanted string, isReserved func(string) bool) string {
	name := unique(wanted, isReserved, func(name string) bool { return taken[name] })
	taken[name] = true
	return name
}

// A Table gives each Go object its name in Python.
type Table struct {
	src     *tree.Package
	game    *reach.Game
	cells   *cell.Map
	split   bool
	Classes []*Class
	Of      map[types.Object]string
	globals collect.Set[string]
	locals  map[ast.Node]collect.Set[string] // for each declaration
	every   collect.Set[string]
	ours    map[string]string // the support functions and modules

	Borrowed collect.Set[string] // MicroPython's names that only some games need
}

// Choose names all that is reached. If the game is split, structs become lists where they can, and methods functions.
func Choose(src *tree.Package, game *reach.Game, cells *cell.Map, split bool) *Table {
	n := &Table{
		src: src, game: game, cells: cells, split: split,
		Of: map[types.Object]string{}, globals: collect.Set[string]{}, locals: map[ast.Node]collect.Set[string]{}, ours: map[string]string{},
	}
	n.borrow()
	n.nameGlobals()
	n.nameClasses()
	n.nameMethods()
	n.every = maps.Clone(n.globals)
	for _, declaration := range n.game.Declarations {
		n.nameLocals(declaration)
		n.every.AddAll(n.locals[declaration])
	}
	return n
}

// Ours names something that translation adds. It gives way to all of the game's names.
func (n *Table) Ours(wanted string) string {
	if n.ours[wanted] == "" {
		n.ours[wanted] = claim(n.every, wanted)
		n.globals[n.ours[wanted]] = true
	}
	return n.ours[wanted]
}

func wantedName(object types.Object) string {
	if _, ok := object.(*types.Const); ok {
		return UpperCase(object.Name())
	}
	return SnakeCase(object.Name())
}

func (n *Table) nameGlobals() {
	var globals []types.Object
	for _, declaration := range n.game.Declarations {
		f, isFunction := declaration.(*ast.FuncDecl)
		if tree.Is[*ast.ValueSpec](declaration) || isFunction && f.Recv == nil {
			globals = append(globals, collect.Map(tree.DeclaredNames(declaration), n.src.Info.ObjectOf)...)
		}
	}
	constants := collect.Filter(tree.InSourceOrder(maps.Keys(n.game.Uses)), func(used types.Object) bool {
		_, isConstant := used.(*types.Const)
		return isConstant && used.Parent() == n.src.Types.Scope()
	})
	for _, global := range append(globals, constants...) {
		n.Of[global] = claim(n.globals, wantedName(global))
	}
}

func (n *Table) nameMethods() {
	for _, f := range n.game.Functions {
		receiver := f.Signature.Recv()
		if receiver == nil {
			continue
		}
		name, t := SnakeCase(f.Object.Name()), kind.Dereferenced(receiver.Type())
		if n.IsInClass(f) {
			class := n.ClassOf(t)
			n.Of[f.Object], n.Of[receiver] = class.claim(name), "self"
			class.Methods = append(class.Methods, f)
			continue
		}
		if n.globals[name] || isReserved(name) || !n.split {
			name = SnakeCase(types.Unalias(t).(*types.Named).Obj().Name()) + "_" + name
		}
		n.Of[f.Object] = claim(n.globals, name)
	}
}

// nameLocals renames a variable only where Python, whose variables last for
// the whole function, would take it for another.
func (n *Table) nameLocals(declaration ast.Node) {
	locals, outer := n.scopeOf(declaration)
	holders := map[string][]types.Object{}
	for _, local := range tree.InSourceOrder(maps.Keys(locals)) {
		if n.Of[local] == "" && !kind.IsErased(local.Type()) {
			name := unique(wantedName(local), isReserved, func(name string) bool {
				n.src.Spend(2)
				return outer[name] || slices.ContainsFunc(holders[name], func(other types.Object) bool { return n.mayClash(other, local) })
			})
			n.Of[local], holders[name] = name, append(holders[name], local)
		}
	}
	n.locals[declaration] = collect.SetOf(slices.Collect(maps.Keys(holders))...)
}

// scopeOf finds what a declaration declares inside itself, and the outer names that those must not hide.
func (n *Table) scopeOf(declaration ast.Node) (locals collect.Set[types.Object], outer collect.Set[string]) {
	locals, outer = collect.Set[types.Object]{}, maps.Clone(n.Borrowed)
	n.src.Spend(len(n.Classes))
	for _, class := range n.Classes {
		outer[class.Name] = true
	}
	for node := range tree.All[ast.Node](declaration) {
		if f := n.game.FunctionAt[node]; f != nil {
			for _, parameter := range f.Parameters() {
				locals[parameter] = true
			}
		}
		if name, ok := node.(*ast.Ident); ok {
			object := n.src.Info.ObjectOf(name)
			_, isConstant := object.(*types.Const)
			if f := collect.At(n.game.FunctionNamed, object); collect.At(n.Of, object) != "" && (f == nil || !n.IsInClass(f)) {
				outer[n.Of[object]] = true
			} else if n.src.Declares(name) && (isConstant || n.src.VariableOf(name) != nil) && (!tree.IsBlank(name) || n.game.Uses[object] != nil) {
				locals[object] = true
			}
		}
	}
	return locals, outer
}

// mayClash reports whether an earlier variable may still be needed once a later one is declared.
func (n *Table) mayClash(earlier, later types.Object) bool {
	n.src.Spend(4)
	v, isVariable := earlier.(*types.Var)
	w, _ := later.(*types.Var)
	switch {
	case earlier.Parent() == nil || later.Pos() < earlier.Parent().End(): // it is still in scope
		return true
	case !isVariable && n.game.Owner[w] != nil: // the capture of a constant is not tracked
		return true
	}
	// A closure keeps its variable past its scope, and a loop brings the earlier one round again.
	return n.game.Owner[v] == n.game.Owner[w] && (n.game.Captured[v] || n.game.Captured[w] && n.game.LoopDeclaring(w) != nil)
}

// Unused finds a name for a variable that translation adds to a declaration.
func (n *Table) Unused(wanted string, in ast.Node, isTaken func(string) bool) string {
	return unique(wanted, isReserved, func(name string) bool { return n.globals[name] || n.locals[in][name] || isTaken(name) })
}
