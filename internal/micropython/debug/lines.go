package debug

import (
	"slices"
	"strings"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/micropython/memory"
	"bitcade/internal/micropython/syntax"
)

// findLines gives each instruction its line, and finds where lines start.
//
// The firmware's table can only count upwards, and the compiler leaves some lines out of it.
// So the test of a loop, which comes after the body, passes for the body's last line, and an
// `except` for the line above it. Those are put right here.
func (f *function) findLines(arguments []string) {
	f.followMarks()
	last := f.marks[len(f.marks)-1].Line
	if last == 1 {
		last = 0 // which is also what code with no table has
	}
	scopes := f.scopes(arguments, last)
	f.mendOpening(scopes)
	f.mendLoops()
	if len(scopes) == 1 {
		f.mendStatements(scopes[0].Node)
	}
	if f.Address < arm.RAMBase || strings.HasPrefix(f.File, "<") { // the firmware's own, or in no file
		clear(f.starts)
	}
}

func (f *function) setStart(i int, s start) { f.starts[f.instructions[i].Address-f.Start] = s }

func (f *function) startOf(i int) start { return f.starts[f.instructions[i].Address-f.Start] }

// claim makes instructions a line of their own, which starts at the first.
func (f *function) claim(from, to, line int) {
	for i := from; i < to; i++ {
		f.lines[i] = line
		f.setStart(i, never)
	}
	f.setStart(from, always)
}

func (f *function) followMarks() {
	for n, mark := range f.marks {
		from, to := f.index(mark.Address), len(f.instructions)
		if n+1 < len(f.marks) {
			to = f.index(f.marks[n+1].Address)
		}
		if from < to {
			f.claim(from, to, mark.Line)
		}
	}
}

// mendOpening is for the code before the table's first mark, which passes for line 1. That is
// how a class begins, and on a V1 a lambda or a comprehension.
func (f *function) mendOpening(scopes []*syntax.Scope) {
	isClass := f.instructions[0].Op == memory.LoadName
	if f.lines[0] != 1 || f.Name == moduleName || !isClass && !strings.HasPrefix(f.Name, "<") {
		return
	}
	end, line := len(f.lines), 0
	if marked := slices.IndexFunc(f.lines, func(line int) bool { return line != 1 }); marked >= 0 {
		end, line = marked, f.lines[marked]
	}
	if len(scopes) == 1 {
		line = scopes[0].Line
	} else if isClass {
		line = 0
	}
	if f.claim(0, end, line); isClass {
		f.setStart(0, never)
	} else if end < len(f.lines) && f.lines[end] == line {
		f.setStart(end, never)
	}
}

func (f *function) mendLoops() {
	for i, in := range f.instructions {
		switch {
		case in.Op == memory.ForNext && f.startOf(i) == never:
			f.setStart(i, nextTurn)
		case in.Op == memory.Jump && in.Target > in.Address:
			f.mendTestAtEnd(i)
		}
	}
}

// mendTestAtEnd is for a loop that begins with a jump to its test, as `while` and a count over a range do.
func (f *function) mendTestAtEnd(jump int) {
	top, test, end := jump+1, f.index(f.instructions[jump].Target), 0
	for i := test; i < len(f.instructions); i++ {
		if in := f.instructions[i]; in.Op == memory.Branch && in.Target == f.instructions[top].Address {
			end = i + 1
		}
	}
	switch {
	case end == 0:
	case f.instructions[top].Op == memory.Duplicate && test-2 > top: // the counter, which two instructions advance
		f.claim(test-2, end, f.lines[jump])
	default:
		f.claim(test, end, f.lines[jump])
		f.setStart(jump, never)
	}
}

// mendStatements is for what only the source can tell.
func (f *function) mendStatements(parent *syntax.Node) {
	for i, n := range parent.Kids {
		switch {
		case n.Op == syntax.Function || n.Op == syntax.Class:
			continue
		case n.Op == syntax.Except, n.Op == syntax.Condition && n.Text == "elif":
			f.mendClause(n.Line)
		case parent.Op == syntax.Block && isIdle(n) && (i == 0 || parent.Kids[i-1].Line < n.Line):
			f.mendIdle(n.Line, parent.Kids[i:])
		}
		if f.mendStatements(n); parent.Op == syntax.Block {
			f.mendFirstLine(n)
		}
	}
}

func (f *function) isTarget(i int) bool {
	return slices.ContainsFunc(f.instructions, func(in memory.Instruction) bool {
		return in.Target == f.instructions[i].Address && in.Target > in.Address
	})
}

// mendClause finds a clause after the jump that ends the block above it.
func (f *function) mendClause(line int) {
	end := slices.IndexFunc(f.lines, func(l int) bool { return l >= line })
	for i := end; i > 0; i-- {
		if before := f.instructions[i-1].Op; (before == memory.Jump || before == memory.Leave) && f.isTarget(i) {
			if f.claim(i, end, line); i < end && f.lines[end] == line {
				f.setStart(end, never)
			}
			return
		}
		if i < end && f.startOf(i) != never {
			return
		}
	}
}

// isIdle knows the statements that make no code.
func isIdle(n *syntax.Node) bool {
	return n.Op == syntax.Literal || n.Op == syntax.Statement && slices.Contains([]string{"pass", "global", "nonlocal"}, n.Text)
}

// mendIdle is for a line with no code, which the table credits with what comes after
// its block. If other paths lead there too, reaching that does not show that the line ran.
func (f *function) mendIdle(line int, statements []*syntax.Node) {
	if slices.ContainsFunc(statements, func(n *syntax.Node) bool { return n.Line == line && !isIdle(n) }) {
		return
	}
	if i := slices.Index(f.lines, line); i >= 0 && f.isTarget(i) {
		f.setStart(i, never)
	}
}

// mendFirstLine is for a statement whose code is all on its later lines, such as `while True`
// or a list with an item on each line. Its first line borrows the first instruction.
func (f *function) mendFirstLine(statement *syntax.Node) {
	line := statement.Line
	mark := slices.IndexFunc(f.marks, func(mark memory.LineMark) bool { return mark.Line == line })
	if mark < 0 || slices.Contains(f.lines, line) || !f.holds(f.marks[mark].Address) {
		return
	}
	top := f.at(f.marks[mark].Address)
	// Two endless loops that begin together turn by the same jump, which is taken for the inner one's.
	isShared := f.lent[top] != 0 && statement.Op == syntax.While && statement.Kids[1].Kids[0].Op == syntax.While
	isEmpty := f.instructions[top].Target == f.instructions[top].Address
	if f.lines[top] <= lastLine(statement) && !isShared && (isEmpty || f.startOf(top) == never || f.postpone(top)) {
		f.lend(top, line)
	}
}

func lastLine(n *syntax.Node) int {
	line := n.Line
	for _, kid := range n.Kids {
		line = max(line, lastLine(kid))
	}
	return line
}

// postpone has a line start at its second instruction, if its first changes nothing that can be seen.
func (f *function) postpone(i int) bool {
	if op := f.instructions[i].Op; op != memory.Push && op != memory.LoadLocal && op != memory.LoadName && op != memory.LoadGlobal {
		return false
	}
	isLoop := slices.ContainsFunc(f.instructions, func(in memory.Instruction) bool { return in.Target == f.instructions[i+1].Address })
	if isLoop || f.startOf(i+1) != never && !f.postpone(i+1) {
		return false
	}
	f.lend(i+1, f.lineAt(f.instructions[i].Address))
	return true
}

func (f *function) lend(i, line int) {
	f.lent[i] = line
	f.setStart(i, always)
}
