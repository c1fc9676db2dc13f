package symbols

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"bitcade/internal/translator/check/reach"
	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/emit"
	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
	"bitcade/internal/translator/tree"
	"bitcade/internal/translator/tree/kind"
)

// A Builder fills in a table as a program is printed.
type Builder struct {
	*Table
	facts emit.Facts
	names *names.Table

	variables map[*types.Var]*Variable
	types     map[types.Type]*Type
	functions map[*reach.Function]*function
	uses      map[sourceLine][]*types.Var
}

type function struct {
	name     string
	locals   []*types.Var
	literals int
}

type sourceLine struct {
	file string
	line int
}

func lineOf(at token.Position) sourceLine { return sourceLine{at.Filename, at.Line} }

// NewBuilder starts a table with what does not depend on how the program is split into files.
func NewBuilder(facts emit.Facts, program emit.Program) *Builder {
	b := &Builder{
		Table: &Table{Lines: map[string][]Line{}, Functions: map[string]string{}, Shared: program.Shared, Runner: program.Runner},
		facts: facts, names: program.Names, variables: map[*types.Var]*Variable{}, types: map[types.Type]*Type{},
		functions: map[*reach.Function]*function{nil: {}}, uses: map[sourceLine][]*types.Var{},
	}
	b.Entry = facts.Src.Written(facts.Game.Entry.Node.Pos()).Filename
	for _, f := range facts.Game.Functions {
		b.functions[f] = &function{name: b.nameOf(f)}
	}
	for name, bearers := range program.Definitions {
		if len(collect.Distinct(bearers)) == 1 && !facts.Src.IsSupport(bearers[0].Node.Pos()) {
			b.Functions[name] = b.functions[bearers[0]].name
		}
	}
	for name := range reach.Each[*ast.Ident](facts.Game) {
		v := facts.Src.VariableOf(name)
		if v == nil || b.names.Of[v] == "" || tree.IsBlank(name) || kind.IsErased(v.Type()) || facts.Src.IsMadeUp(v) || facts.Src.IsSupport(name.Pos()) {
			continue
		}
		if facts.Src.Declares(name) {
			owner := b.functions[facts.Game.Owner[v]]
			owner.locals = append(owner.locals, v)
		} else if line := lineOf(facts.Src.Written(name.Pos())); !b.isOnlyAssigned(name) && !kind.IsFunc(v.Type()) {
			b.uses[line] = append(b.uses[line], v)
		}
	}
	b.Globals = collect.Map(collect.Filter(b.functions[nil].locals, b.isGlobal), b.variable)
	slices.SortFunc(b.Globals, func(v, w *Variable) int { return strings.Compare(v.Name, w.Name) })
	return b
}

// nameOf numbers the literals that have no name as Go does.
func (b *Builder) nameOf(f *reach.Function) string {
	outer, name := b.functions[f.Outer], ""
	if tree.Is[*ast.FuncLit](f.Node) && b.facts.Src.IsSupport(f.Node.Pos()) { // it has a part of the function around it
		return outer.name
	}
	if tree.Is[*ast.FuncLit](f.Node) {
		outer.literals++
		name = fmt.Sprint("func", outer.literals)
	}
	if f.Object != nil {
		name = b.facts.Src.AsWritten(f.Object.Name())
	}
	if receiver := f.Signature.Recv(); receiver != nil {
		return strings.TrimPrefix(b.facts.Src.TypeName(types.Unalias(kind.Dereferenced(receiver.Type()))), "*") + "." + name
	}
	return strings.TrimPrefix(outer.name+"."+name, ".")
}

func (b *Builder) isGlobal(v *types.Var) bool { return v.Parent() == b.facts.Src.Types.Scope() }

func (b *Builder) isOnlyAssigned(name *ast.Ident) bool {
	assignment, ok := b.facts.Src.Parent[name].(*ast.AssignStmt)
	return ok && b.facts.Src.Operation[assignment] == nil && name.Pos() < assignment.TokPos
}

func (b *Builder) variable(v *types.Var) *Variable {
	if b.variables[v] == nil {
		b.variables[v] = &Variable{b.facts.Src.AsWritten(v.Name()), b.names.Of[v], b.typeOf(v.Type())}
	}
	return b.variables[v]
}

func (b *Builder) typeOf(t types.Type) *Type {
	t = types.Unalias(kind.Dereferenced(t))
	if b.types[t] != nil {
		return b.types[t]
	}
	described := &Type{IsFunction: kind.IsFunc(t), IsSlot: kind.IsSlot(t) || kind.IsSlotPointer(t), IsWindow: b.facts.Cells.IsWindow(t)}
	b.types[t] = described
	if element := kind.ElementType(t); element != nil {
		described.Element = b.typeOf(element)
	}
	if keys := kind.As[*types.Map](t); keys != nil {
		described.Key = b.typeOf(keys.Key())
	}
	if kind.IsBox(t) {
		described.Variants = map[string]*Type{}
		for _, field := range kind.FieldsOf(t)[1:] {
			described.Variants[b.facts.Src.AsWritten(field.Name())] = b.typeOf(field.Type())
		}
	} else if kind.IsStruct(t) {
		class := b.names.ClassOf(t)
		described.Name = "struct"
		if named, ok := t.(*types.Named); ok {
			described.Name = b.facts.Src.AsWritten(named.Obj().Name())
		}
		described.Fields = collect.Map(class.Fields, func(field *types.Var) *Variable {
			return &Variable{b.facts.Src.AsWritten(field.Name()), class.Attributes[field.Name()], b.typeOf(field.Type())}
		})
	}
	return described
}

// Print gives the text of a file, and adds its lines to the table.
func (b *Builder) Print(file string, code py.Block) (text []byte) {
	steps := collect.Set[*py.Stmt]{}
	b.findSteps(code, sourceLine{}, steps)
	var line Line
	var last *py.Stmt
	code.Print(func(printed string, s *py.Stmt) {
		if s != last {
			line, last = Line{}, s
			if s.IsCode() && s.Origin.IsValid() && !b.facts.Src.IsSupport(s.Origin) {
				line = b.lineAt(s.Origin)
				line.First, line.IsStep = len(b.Lines[file])+1, steps[s]
			}
		}
		text, b.Lines[file] = append(text, printed+"\n"...), append(b.Lines[file], line)
	})
	return text
}

// findSteps makes one step of the statements that follow each other on a line of Go. It returns the line that it ends on.
func (b *Builder) findSteps(code py.Block, begun sourceLine, steps collect.Set[*py.Stmt]) sourceLine {
	for _, s := range code {
		if line := lineOf(b.facts.Src.Written(s.Origin)); s.IsCode() && s.Step != py.Never && !b.facts.Src.IsSupport(s.Origin) {
			steps[s], begun = s.Step == py.Always || line != begun, line
		}
		if s.IsDef() {
			b.findSteps(s.Body, sourceLine{}, steps)
		} else {
			begun = b.findSteps(s.Body, begun, steps)
		}
	}
	return begun
}

func (b *Builder) lineAt(pos token.Pos) Line {
	f, scope := b.facts.Game.FunctionHolding(pos), b.facts.Src.Types.Scope().Innermost(pos)
	depth := 0
	for outer := scope; outer != nil; outer = outer.Parent() {
		depth++
	}
	isVisible := func(v *types.Var) bool {
		b.facts.Src.Spend(depth)
		_, found := scope.LookupParent(v.Name(), pos)
		return found == v
	}
	line := Line{Pos: b.facts.Src.Written(pos), Function: b.functions[f].name}
	for ; f != nil; f = f.Outer {
		visible := collect.Filter(b.functions[f].locals, isVisible)
		lost := collect.Filter(visible, func(v *types.Var) bool { return b.facts.Sharing.IsLostAt(v, pos) })
		line.Locals, line.Lost = append(line.Locals, collect.Map(visible, b.variable)...), append(line.Lost, collect.Map(lost, b.variable)...)
	}
	line.Uses = collect.Map(collect.Distinct(collect.Filter(b.uses[lineOf(line.Pos)], isVisible)), b.variable)
	return line
}
