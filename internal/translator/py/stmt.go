package py

import (
	"go/token"
	"strings"
	"text/scanner"
)

const indentation = "    "

// A Stmt is a statement, a comment on a line of its own, or with neither a blank line.
type Stmt struct {
	code     Expr // of a statement with a block, the line that opens it
	opens    bool
	Comments []string // each with its #
	Body     Block
	Origin   token.Pos // of the Go that it stands for, if any
}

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
	return &Stmt{code: row(conditional, Simple(keyword, operands...).code, glue(":")), opens: true}
}

func For(targets, items Expr) *Stmt {
	return Compound("for", row(conditional, targets, glue(" in "), items))
}

func Def(name string, parameters ...Expr) *Stmt { return Compound("def", Call(name, parameters...)) }

func ImportFrom(module string, names ...Expr) *Stmt {
	return Simple("from", row(conditional, word(module), glue(" import "), Commas(names...)))
}

func (s *Stmt) IsCode() bool  { return s.code.size > 0 }
func (s *Stmt) IsBlank() bool { return !s.IsCode() && s.Comments == nil }

// Announces reports whether the line ends in a colon, so that no gap belongs after it.
func (s *Stmt) Announces() bool {
	return s.opens && s.Comments == nil || strings.HasSuffix(beside(s.Comments), ":")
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
	for _, s := range b {
		names = append(s.code.appendNames(names), s.Body.Names()...)
	}
	return names
}

// Renamed is a copy with each name as rename has it.
func (b Block) Renamed(rename func(string) string) (renamed Block) {
	for _, s := range b {
		twin := *s
		twin.code, twin.Body = s.code.renamed(rename), s.Body.Renamed(rename)
		renamed = append(renamed, &twin)
	}
	return renamed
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

// Read makes a tree of Python of our own, which has a statement to a line, only double quotes, and no # in them.
func Read(source string) Block {
	blocks := []*Block{{}} // those that are open, outermost first
	for line := range strings.SplitSeq(source, "\n") {
		code, comment, hasComment := strings.Cut(line, "#")
		s := Do(readTokens(strings.TrimSpace(code)))
		if hasComment {
			s.Comments = []string{"#" + comment}
		}
		depth := (len(line) - len(strings.TrimLeft(line, " "))) / len(indentation)
		*blocks[depth] = append(*blocks[depth], s)
		blocks = append(blocks[:depth+1], &s.Body)
	}
	return *blocks[0]
}

func readTokens(code string) Expr {
	var parts []Expr
	tokens := new(scanner.Scanner).Init(strings.NewReader(code))
	tokens.Mode, tokens.Whitespace = scanner.ScanIdents|scanner.ScanInts|scanner.ScanStrings, 0
	for kind := tokens.Scan(); kind != scanner.EOF; kind = tokens.Scan() {
		switch text := tokens.TokenText(); kind {
		case '.':
			tokens.Scan()
			parts = append(parts, word("."+tokens.TokenText()))
		case scanner.Ident:
			parts = append(parts, Name(text))
		case scanner.Int, scanner.String:
			parts = append(parts, word(text))
		default:
			parts = append(parts, glue(text))
		}
	}
	return row(conditional, parts...)
}
