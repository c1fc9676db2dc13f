package debug

import (
	"slices"
	"strings"

	"bitcade/internal/micropython/memory"
	"bitcade/sim"
)

// ownGlobals gives the variables of the module that has a dict and a file. It leaves
// out what the module has imported, and the functions and classes that it has defined.
func (d *Debugger) ownGlobals(dict memory.Object, file string) (own []sim.Variable, ok bool) {
	globals, ok := d.heap.Namespace(dict)
	source := d.sources.named(file)
	var modules map[string]memory.Namespace
	for name, value := range globals {
		assigned := source != nil && source.assigned[name]
		if strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") || d.isBuiltIn(name, value, assigned) ||
			d.heap.IsModule(value) || d.heap.DefinedAs(value) == name {
			continue
		}
		if !assigned && modules == nil {
			modules = d.modulesOtherThan(dict)
		}
		if assigned || !isImported(name, value, source, modules) {
			own = append(own, d.heap.Variable(name, value))
		}
	}
	slices.SortFunc(own, func(a, b sim.Variable) int { return strings.Compare(a.Name, b.Name) })
	return own, ok
}

type member struct {
	name  string
	value memory.Object
}

// isBuiltIn reports whether a module of the firmware has that value under that name.
// A number could be a program's own by chance, so an assignment in the source counts for more.
func (d *Debugger) isBuiltIn(name string, value memory.Object, assigned bool) bool {
	if d.builtIn == nil {
		d.builtIn = map[member]bool{}
		for _, dict := range d.heap.BuiltInModules() {
			members, _ := d.heap.Namespace(dict)
			for name, value := range members {
				d.builtIn[member{name, value}] = true
			}
		}
	}
	return d.builtIn[member{name, value}] && (!assigned || d.heap.TypeName(value) != "")
}

func (d *Debugger) modulesOtherThan(dict memory.Object) map[string]memory.Namespace {
	modules := map[string]memory.Namespace{}
	for name, other := range d.heap.LoadedModules() {
		if other != dict && other.InRAM() {
			modules[name], _ = d.heap.Namespace(other)
		}
	}
	return modules
}

// isImported is for a global that the source does not assign, which may have been typed at the prompt.
func isImported(name string, value memory.Object, source *source, modules map[string]memory.Namespace) bool {
	for module, members := range modules {
		if theirs, has := members[name]; has && (theirs == value || source != nil && slices.Contains(source.takesAllFrom, module)) {
			return true
		}
	}
	return source != nil && source.bound[name]
}
