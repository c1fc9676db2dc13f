package translator

import (
	"go/ast"
	"go/token"
	"slices"

	"bitcade/internal/translator/py"
)

// A frame is a Python loop being written. Python can only break out of the
// innermost, so a jump that goes further sets a flag, which is tested after each
// loop on the way.
type frame struct {
	statement ast.Stmt
	post      ast.Stmt // must run before each continue
	escapes   []*escape
}

// An escape is a jump that passes through a frame.
type escape struct {
	flag   py.Expr
	jump   token.Token
	target *frame
}

func (e *emitter) jump(s *ast.BranchStmt) {
	if s.Tok == token.FALLTHROUGH || s.Tok == token.BREAK && e.endsCase(s) {
		return
	}
	at := slices.IndexFunc(e.frames, func(f *frame) bool { return f.statement == e.jumpTarget(s) })
	target, crossed := e.frames[at], e.frames[at+1:]
	if len(crossed) == 0 {
		e.jumpFromInnermost(s.Tok, target)
		return
	}
	way := e.escapeFor(s, target, crossed[0])
	for _, f := range crossed {
		if !slices.Contains(f.escapes, way) {
			f.escapes = append(f.escapes, way)
		}
	}
	e.write(py.Assign(way.flag, py.True), py.Simple("break"))
}

func (e *emitter) escapeFor(s *ast.BranchStmt, target, outermost *frame) *escape {
	for _, way := range outermost.escapes {
		if way.target == target && way.jump == s.Tok {
			return way
		}
	}
	name := s.Tok.String() + "_loop"
	if s.Label != nil {
		name = s.Tok.String() + "_" + snakeCase(s.Label.Name)
	}
	name = e.unusedName(name)
	e.flags[name] = true
	return &escape{py.Name(name), s.Tok, target}
}

func (e *emitter) jumpFromInnermost(jump token.Token, f *frame) {
	if jump == token.CONTINUE {
		e.statement(f.post)
	}
	e.write(py.Simple(jump.String()))
}

// loop writes a loop, with the flags of the jumps out of it set up before and tested after.
func (e *emitter) loop(f *frame, header *py.Stmt, brace token.Pos, body func()) {
	e.frames = append(e.frames, f)
	lines := e.aside(func() { e.open(header, brace, body) })
	e.frames = e.frames[:len(e.frames)-1]
	arrives := func(way *escape) bool { return way.target == e.frames[len(e.frames)-1] }
	for _, way := range f.escapes {
		if arrives(way) {
			e.write(py.Assign(way.flag, py.False))
		}
	}
	e.place(lines)
	for _, way := range f.escapes {
		e.open(py.Compound("if", way.flag), token.NoPos, func() {
			if arrives(way) {
				e.jumpFromInnermost(way.jump, way.target)
			} else {
				e.write(py.Simple("break"))
			}
		})
	}
}
