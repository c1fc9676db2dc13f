// Package symbols relates a translation's Python to its Go, line by line and name by name, for errors and the debugger.
package symbols

import "go/token"

// A Table has all that is known of one form of a game.
type Table struct {
	Entry     string            // the file of Go that the game starts in
	Lines     map[string][]Line // of each file of Python
	Globals   []*Variable       // in the order of their names
	Functions map[string]string // the Go name of each function whose Python name is its alone

	// Shared is the module that holds the package variables, if that is not the main one.
	Shared string
	// Runner is the support function that keeps the unfinished calls in a list, if functions are generators.
	Runner string
}

// A Line is a line of Python. That of a comment or of support code is the zero Line.
type Line struct {
	Pos      token.Position
	First    int    // the line of Python on which its statement starts
	IsStep   bool   // the line of Go starts when this statement does
	Function string // such as "Play", "ship.move" or "Play.func1"; "" outside any

	Locals []*Variable // that Go has in scope: the function's own, and then those around it
	Lost   []*Variable // those of them whose object has gone to another, which may have changed it
	Uses   []*Variable // the locals and globals that the line of Go mentions
}

// A Variable is a variable or a field.
type Variable struct {
	Name, Python string
	Type         *Type
}

// A Type says where a value has structs and functions in it. A pointer has the type of what it points to.
type Type struct {
	Name         string // of a struct, which is an object or a list of its fields
	Fields       []*Variable
	Key, Element *Type // of a map, an array or a slice
	IsFunction   bool
	IsSlot       bool // a list of one that stands for its element, or of none for a nil pointer
	IsWindow     bool // a slice that is an object, with its list in items

	// Variants has each type that an interface may hold, under the name that Python pairs the value with.
	Variants map[string]*Type
}

// Line looks up a line of Python, counting from 1.
func (t *Table) Line(file string, line int) Line {
	if lines := t.Lines[file]; line >= 1 && line <= len(lines) {
		return lines[line-1]
	}
	return Line{}
}

// Locate finds the Go that a line of Python came from.
func (t *Table) Locate(file string, line int) (position token.Position, ok bool) {
	position = t.Line(file, line).Pos
	return position, position.IsValid()
}
