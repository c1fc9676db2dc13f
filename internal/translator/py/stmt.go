package py

import (
	"go/token"
	"strings"

	"bitcade/internal/micropython/syntax"
)

const indentation = "    "

// A Stmt is a statement, a comment on a line of its own, or with neither a blank line.
type Stmt struct {
	code     Expr     // of a statement with a block, the line that opens it
	keyword  string   // of a statement with a block
	Comments []string // each with its #
	Body     Block
	Origin   token.Pos // of the Go that it stands for, if any
	Step     Step
}

// A Step says when a debugger counts the start of a statement as the start of its line of Go.
type Step int

const (
	OnNewLine Step = iota // if the statement before it is from another line
	Always                // as for the turn of a loop
	Never                 // as for what only Python needs
)

// A Block is statements at one depth.
type Block []*Stmt

func Do(x Expr) *Stmt                 { return &Stmt{code: x} }
func Comment(text string) *Stmt       { return &Stmt{Comments: []string{text}} }
func Assign(target, value Expr) *Stmt { return Update(target, "", value) }

// Update is target += value and its kin.
func Update(target Expr, operator string, value Expr) *Stmt {
	return Do(row(conditional, target, glue(" "+operator+"= "), value))
}

// Simple is a keyword and what follows it, as in `return x, y`.
func Simple(keyword string, operands ...Expr) *Stmt {
	if len(operands) > 0 {
		keyword += " "
	}
	return Do(row(conditional, glue(keyword), Commas(operands...)))
}

// Compound is a statement with a block, such as `while x:`.
func Compound(keyword string, operands ...Expr) *Stmt {
	return &Stmt{code: row(conditional, Simple(keyword, operands...).code, glue(":")), keyword: keyword}
}

func For(targets, items Expr) *Stmt {
	return Compound("for", row(conditional, targets, glue(" in "), items))
}

func Def(name string, parameters ...Expr) *Stmt { return Compound("def", Call(name, parameters...)) }

func ImportFrom(module string, names ...Expr) *Stmt {
	return Simple("from", row(conditional, word(module), glue(" import "), Commas(names...)))
}

func (s *Stmt) IsDef() bool   { return s.keyword == "def" }
func (s *Stmt) IsCode() bool  { return s.code.size > 0 }
func (s *Stmt) IsBlank() bool { return !s.IsCode() && s.Comments == nil }

// Announces reports whether the line ends in a colon, so that no gap belongs after it.
func (s *Stmt) Announces() bool {
	return s.keyword != "" && s.Comments == nil || strings.HasSuffix(beside(s.Comments), ":")
}

func beside(comments []string) string { return strings.Join(append([]string{""}, comments...), "  ") }

// Last is what comes on the block's last line, or nil.
func (b Block) Last() *Stmt {
	if len(b) == 0 {
		return nil
	}
	if inner := b[len(b)-1].Body.Last(); inner != nil {
		return inner
	}
	return b[len(b)-1]
}

// Trimmed takes the blank lines off the end.
func (b Block) Trimmed() Block {
	for len(b) > 0 && b[len(b)-1].IsBlank() {
		b = b[:len(b)-1]
	}
	if len(b) > 0 {
		b[len(b)-1].Body = b[len(b)-1].Body.Trimmed()
	}
	return b
}

// Size counts the words, strings and signs, for which MicroPython needs heap while it compiles.
func (b Block) Size() (tokens int) {
	for _, s := range b {
		tokens += s.code.size + s.Body.Size()
	}
	return tokens
}

// Names lists each mention of a name, in order.
func (b Block) Names() (names []string) {
	b.eachName(func(name *string) { names = append(names, *name) })
	return names
}

// Rename changes each name to what rename makes of it.
func (b Block) Rename(rename func(string) string) {
	b.eachName(func(name *string) { *name = rename(*name) })
}

func (b Block) eachName(f func(*string)) {
	for _, s := range b {
		s.code.visit(func(x *Expr) {
			if x.isName {
				f(&x.token)
			}
		})
		s.Body.eachName(f)
	}
}

// Print hands over each line, with the statement that it is part of.
func (b Block) Print(line func(text string, of *Stmt)) { b.print("", line) }

func (b Block) print(margin string, line func(string, *Stmt)) {
	for _, s := range b {
		if s.IsBlank() {
			line("", s)
			continue
		}
		for text := range strings.SplitSeq(strings.TrimLeft(s.code.String()+beside(s.Comments), " "), "\n") {
			line(margin+text, s)
		}
		s.Body.print(margin+indentation, line)
	}
}

// Read makes a tree of Python that has a statement to a line.
func Read(source string) Block {
	blocks := []*Block{{}} // those that are open, outermost first
	for line := range strings.SplitSeq(source, "\n") {
		code := strings.TrimLeft(line, " ")
		s, depth := readLine(code), (len(line)-len(code))/len(indentation)
		*blocks[depth] = append(*blocks[depth], s)
		blocks = append(blocks[:depth+1], &s.Body)
	}
	return *blocks[0]
}

func readLine(line string) *Stmt {
	var parts []Expr
	end := 0
	for t := range syntax.Tokens(line) {
		part := word(t.Text)
		switch {
		case t.Kind == syntax.Comment:
			return &Stmt{code: row(conditional, parts...), Comments: []string{t.Text}}
		case t.Kind == syntax.Sign:
			part = glue(t.Text)
		case strings.HasSuffix(line[:end], "."):
			part.size = 0 // as in Dot, it is one with the dot
		case t.Kind == syntax.Name:
			part = Name(t.Text)
		}
		parts, end = append(parts, glue(line[end:t.Offset]), part), t.Offset+len(t.Text)
	}
	return Do(row(conditional, parts...))
}
