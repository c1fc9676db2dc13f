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
	nameOf  map[types.Object]string
	globals set[string]
	locals  map[ast.Node]set[string] // for each declaration
	every   set[string]
	ours    map[string]string // the support functions and modules
}

func (e *emitter) chooseNames() {
	e.names = names{nameOf: map[types.Object]string{}, globals: set[string]{}, locals: map[ast.Node]set[string]{}, ours: map[string]string{}}
	e.nameGlobals()
	e.nameClasses()
	e.nameMethods()
	e.every = maps.Clone(e.globals)
	for _, declaration := range e.declarations {
		e.nameLocals(declaration)
		e.every.addAll(e.locals[declaration])
	}
	for _, name := range slices.Sorted(maps.Keys(supportFunctions)) {
		e.ourName(name)
	}
}

// ourName names something that translation adds. It gives way to all of the game's names.
func (e *emitter) ourName(wanted string) string {
	if e.ours[wanted] == "" {
		e.ours[wanted] = claim(e.every, wanted)
		e.globals[e.ours[wanted]] = true
	}
	return e.ours[wanted]
}

func wantedName(object types.Object) string {
	if _, ok := object.(*types.Const); ok {
		return upperCase(object.Name())
	}
	return snakeCase(object.Name())
}

func (e *emitter) nameGlobals() {
	var globals []types.Object
	for _, declaration := range e.declarations {
		f, isFunction := declaration.(*ast.FuncDecl)
		if is[*ast.ValueSpec](declaration) || isFunction && f.Recv == nil {
			globals = append(globals, mapped(declaredNames(declaration), e.info.ObjectOf)...)
		}
	}
	for _, global := range append(globals, e.packageConstants()...) {
		e.nameOf[global] = claim(e.globals, wantedName(global))
	}
}

func (g *game) packageConstants() (constants []types.Object) {
	for used := range g.uses {
		if _, ok := used.(*types.Const); ok && used.Parent() == g.pkg.Scope() {
			constants = append(constants, used)
		}
	}
	return inSourceOrder(slices.Values(constants))
}

func (e *emitter) nameMethods() {
	for _, f := range e.functions {
		receiver := f.signature.Recv()
		if receiver == nil {
			continue
		}
		name, t := snakeCase(f.object.Name()), dereferenced(receiver.Type())
		if e.isInClass(f) {
			class := e.classOf(t)
			e.nameOf[f.object], e.nameOf[receiver] = class.claim(name), "self"
			class.methods = append(class.methods, f)
			continue
		}
		if e.globals[name] || isReserved(name) || !e.split {
			name = snakeCase(e.typeName(types.Unalias(t))) + "_" + name
		}
		e.nameOf[f.object] = claim(e.globals, name)
	}
}

// nameLocals renames a variable only where Python, whose variables last for
// the whole function, would take it for another.
func (e *emitter) nameLocals(declaration ast.Node) {
	locals, outer := e.scopeOf(declaration)
	holders := map[string][]types.Object{}
	for _, local := range inSourceOrder(maps.Keys(locals)) {
		if e.nameOf[local] == "" && !isErased(local.Type()) {
			name := unique(wantedName(local), isReserved, func(name string) bool {
				return outer[name] || slices.ContainsFunc(holders[name], func(other types.Object) bool { return e.mayClash(other, local) })
			})
			e.nameOf[local], holders[name] = name, append(holders[name], local)
		}
	}
	e.locals[declaration] = setOf(slices.Collect(maps.Keys(holders))...)
}

// scopeOf finds what a declaration declares inside itself, and the outer names that those must not hide.
func (e *emitter) scopeOf(declaration ast.Node) (locals set[types.Object], outer set[string]) {
	locals, outer = set[types.Object]{}, set[string]{}
	for _, class := range e.classes {
		outer[class.name] = true
	}
	for n := range all[ast.Node](declaration) {
		if f := e.functionAt[n]; f != nil {
			for _, parameter := range f.parameters() {
				locals[parameter] = true
			}
		}
		if name, ok := n.(*ast.Ident); ok {
			object := e.info.ObjectOf(name)
			_, isConstant := object.(*types.Const)
			if f := e.functionNamed[object]; e.nameOf[object] != "" && (f == nil || !e.isInClass(f)) {
				outer[e.nameOf[object]] = true
			} else if e.declares(name) && (isConstant || e.variableOf(name) != nil) && (!isBlank(name) || e.uses[object] != nil) {
				locals[object] = true
			}
		}
	}
	return locals, outer
}

// mayClash reports whether an earlier variable may still be needed once a later one is declared.
func (g *game) mayClash(earlier, later types.Object) bool {
	v, isVariable := earlier.(*types.Var)
	w, _ := later.(*types.Var)
	switch {
	case earlier.Parent() == nil || later.Pos() < earlier.Parent().End(): // it is still in scope
		return true
	case !isVariable && g.owner[w] != nil: // the capture of a constant is not tracked
		return true
	}
	// A closure keeps its variable past its scope, and a loop brings the earlier one round again.
	return g.owner[v] == g.owner[w] && (g.captured[v] || g.captured[w] && g.loopDeclaring(w) != nil)
}

// temporary names a variable that lasts until the current statement ends.
func (e *emitter) temporary(wanted string) string {
	name := e.unusedName(wanted)
	e.temporaries = append(e.temporaries, name)
	return name
}

func (e *emitter) unusedName(wanted string) string {
	return unique(wanted, isReserved, func(name string) bool {
		return e.globals[name] || e.locals[e.declaration][name] || slices.Contains(e.temporaries, name) || e.flags[name]
	})
}
