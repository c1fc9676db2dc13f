package translator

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
)

func words(text string) set[string] { return setOf(strings.Fields(text)...) }

var (
	// reservedEverywhere is Python's keywords, and the names that translated code itself relies on.
	reservedEverywhere = words(`False None True and as assert async await break class continue def del
		elif else except finally for from global if import in is lambda nonlocal not or pass raise
		return try while with yield self range str Image`)

	reservedNames = words(`abs all any bin bool bytearray bytes callable chr dict dir divmod enumerate eval exec
		filter float format hash help hex id input int isinstance iter len list map max min next object oct
		open ord pow print repr reversed round set slice sorted sum super tuple type zip
		Exception IndexError OSError RuntimeError ValueError
		accelerometer button_a button_b display microbit music random running_time sleep`)
)

var wordBreak = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)

func snakeCase(name string) string {
	return strings.ToLower(wordBreak.ReplaceAllString(inASCII(name), "${1}${3}_${2}${4}"))
}

func upperCase(name string) string { return strings.ToUpper(snakeCase(name)) }

func capitalised(name string) string {
	name = inASCII(name)
	return strings.ToUpper(name[:1]) + name[1:]
}

// inASCII spells a name so that every MicroPython can read it, and none takes it for private.
func inASCII(name string) string {
	var ascii strings.Builder
	for _, r := range norm.NFD.String(strings.ReplaceAll(name, "ß", "ss")) {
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
func claim(taken set[string], wanted string) string {
	name := unique(wanted, isReserved, func(name string) bool { return taken[name] })
	taken[name] = true
	return name
}

// names gives each Go object its name in Python.
type names struct {
	*game
	split   bool
	classes []*class
	nameOf  map[types.Object]string
	globals set[string]
	locals  map[ast.Node]set[string] // for each declaration
	every   set[string]
	ours    map[string]string // the support functions and modules
}

// chooseNames names all that is reached. If the game is split, structs become lists where they can, and methods functions.
func (g *game) chooseNames(split bool) *names {
	n := &names{game: g, split: split, nameOf: map[types.Object]string{}, globals: set[string]{}, locals: map[ast.Node]set[string]{}, ours: map[string]string{}}
	n.nameGlobals()
	n.nameClasses()
	n.nameMethods()
	n.every = maps.Clone(n.globals)
	for _, declaration := range n.declarations {
		n.nameLocals(declaration)
		n.every.addAll(n.locals[declaration])
	}
	return n
}

// ourName names something that translation adds. It gives way to all of the game's names.
func (n *names) ourName(wanted string) string {
	if n.ours[wanted] == "" {
		n.ours[wanted] = claim(n.every, wanted)
		n.globals[n.ours[wanted]] = true
	}
	return n.ours[wanted]
}

func wantedName(object types.Object) string {
	if _, ok := object.(*types.Const); ok {
		return upperCase(object.Name())
	}
	return snakeCase(object.Name())
}

func (n *names) nameGlobals() {
	var globals []types.Object
	for _, declaration := range n.declarations {
		f, isFunction := declaration.(*ast.FuncDecl)
		if is[*ast.ValueSpec](declaration) || isFunction && f.Recv == nil {
			globals = append(globals, mapped(declaredNames(declaration), n.info.ObjectOf)...)
		}
	}
	for _, global := range append(globals, n.packageConstants()...) {
		n.nameOf[global] = claim(n.globals, wantedName(global))
	}
}

func (n *names) packageConstants() (constants []types.Object) {
	for used := range n.uses {
		if _, ok := used.(*types.Const); ok && used.Parent() == n.pkg.Scope() {
			constants = append(constants, used)
		}
	}
	return inSourceOrder(slices.Values(constants))
}

func (n *names) nameMethods() {
	for _, f := range n.functions {
		receiver := f.signature.Recv()
		if receiver == nil {
			continue
		}
		name, t := snakeCase(f.object.Name()), dereferenced(receiver.Type())
		if n.isInClass(f) {
			class := n.classOf(t)
			n.nameOf[f.object], n.nameOf[receiver] = class.claim(name), "self"
			class.methods = append(class.methods, f)
			continue
		}
		if n.globals[name] || isReserved(name) || !n.split {
			name = snakeCase(n.typeName(types.Unalias(t))) + "_" + name
		}
		n.nameOf[f.object] = claim(n.globals, name)
	}
}

// nameLocals renames a variable only where Python, whose variables last for
// the whole function, would take it for another.
func (n *names) nameLocals(declaration ast.Node) {
	locals, outer := n.scopeOf(declaration)
	holders := map[string][]types.Object{}
	for _, local := range inSourceOrder(maps.Keys(locals)) {
		if n.nameOf[local] == "" && !isErased(local.Type()) {
			name := unique(wantedName(local), isReserved, func(name string) bool {
				return outer[name] || slices.ContainsFunc(holders[name], func(other types.Object) bool { return n.mayClash(other, local) })
			})
			n.nameOf[local], holders[name] = name, append(holders[name], local)
		}
	}
	n.locals[declaration] = setOf(slices.Collect(maps.Keys(holders))...)
}

// scopeOf finds what a declaration declares inside itself, and the outer names that those must not hide.
func (n *names) scopeOf(declaration ast.Node) (locals set[types.Object], outer set[string]) {
	locals, outer = set[types.Object]{}, set[string]{}
	for _, class := range n.classes {
		outer[class.name] = true
	}
	for node := range all[ast.Node](declaration) {
		if f := n.functionAt[node]; f != nil {
			for _, parameter := range f.parameters() {
				locals[parameter] = true
			}
		}
		if name, ok := node.(*ast.Ident); ok {
			object := n.info.ObjectOf(name)
			_, isConstant := object.(*types.Const)
			if f := n.functionNamed[object]; n.nameOf[object] != "" && (f == nil || !n.isInClass(f)) {
				outer[n.nameOf[object]] = true
			} else if n.declares(name) && (isConstant || n.variableOf(name) != nil) && (!isBlank(name) || n.uses[object] != nil) {
				locals[object] = true
			}
		}
	}
	return locals, outer
}

// mayClash reports whether an earlier variable may still be needed once a later one is declared.
func (n *names) mayClash(earlier, later types.Object) bool {
	v, isVariable := earlier.(*types.Var)
	w, _ := later.(*types.Var)
	switch {
	case earlier.Parent() == nil || later.Pos() < earlier.Parent().End(): // it is still in scope
		return true
	case !isVariable && n.owner[w] != nil: // the capture of a constant is not tracked
		return true
	}
	// A closure keeps its variable past its scope, and a loop brings the earlier one round again.
	return n.owner[v] == n.owner[w] && (n.captured[v] || n.captured[w] && n.loopDeclaring(w) != nil)
}

// unused finds a name for a variable that translation adds to a declaration.
func (n *names) unused(wanted string, in ast.Node, isTaken func(string) bool) string {
	return unique(wanted, isReserved, func(name string) bool { return n.globals[name] || n.locals[in][name] || isTaken(name) })
}
