//go:build (amd64 && (unix || windows)) || (arm64 && unix)

package jit

// Native is this host's way to run a function, or nil if it has none.
var Native Host = newMachine

// machine writes a function as machine code. Its other methods are in a file for each processor.
type machine struct {
	layout
	variables []Variable
	sections  []label
	current   int
	table     label // of the sections
	out       label
}

func newMachine(variables []Variable, sections int) Function {
	a := &machine{variables: variables}
	a.table, a.out = a.newLabel(), a.newLabel()
	for range sections {
		a.sections = append(a.sections, a.newLabel())
	}
	a.moveVariables(false)
	return a
}

func (a *machine) moveVariables(store bool) {
	for i, v := range a.variables {
		if !v.Temporary {
			a.moveVariable(i, store)
		}
	}
}

func (a *machine) Compile() (Code, error) {
	a.mark(a.out)
	a.moveVariables(true)
	a.finish()
	code, err := a.link()
	if err != nil {
		return nil, err
	}
	return executable(code)
}

func (a *machine) Section(bool) {
	a.mark(a.sections[a.current])
	a.current++
}

func (a *machine) If(condition *Expr, then, otherwise func()) {
	end := a.newLabel()
	a.branchAside(condition, func() {
		then()
		a.branch(end, nil)
	})
	otherwise()
	a.mark(end)
}

func (a *machine) Goto(section int, condition *Expr) { a.branch(a.sections[section], condition) }

func (a *machine) Return(result uint32, condition *Expr) {
	a.branchAside(condition, func() {
		a.setResult(result)
		a.branch(a.out, nil)
	})
}

func (a *machine) branchAside(condition *Expr, write func()) {
	start := a.newLabel()
	a.branch(start, condition)
	a.aside(start, write)
}
