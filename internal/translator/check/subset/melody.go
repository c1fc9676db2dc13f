package subset

import (
	"go/ast"

	"bitcade/internal/support/hal"
)

// checkMelody refuses a constant that is no melody, since a board would play something without a word.
func (c *checker) checkMelody(notes ast.Expr) {
	text, _ := c.src.ConstantString(notes)
	c.src.Spend(len(text))
	if _, err := hal.ParseMelody(text); err != nil {
		c.refuse(notes, err.Error(), hal.NoteAdvice)
	}
}
