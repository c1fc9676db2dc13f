// Package jit turns one function, written a statement at a time, into code that the host
// runs directly: machine code on x86-64 and ARM64, and WebAssembly in a browser. Elsewhere there is none.
//
// The function works on a Go value in place, and all its numbers have 32 bits. Nothing checks
// its addresses, so it must itself keep within that value, and off the value's pointers.
// Nothing can interrupt it either, so it must return soon.
package jit

import "unsafe"

// A Function is a run of statements, and then sections, which are numbered from 0. Each of
// these must end by going elsewhere. Where a condition is nil, it always holds.
type Function interface {
	// Section starts the next section. It must be told if that will go to its own start.
	Section(loops bool)

	Set(variable, value *Expr)
	Store(to Place, value *Expr)
	// If has the statements of one function or the other run. The second is the quicker way.
	// No more than three may lie each in the first function of the last.
	If(condition *Expr, then, otherwise func())

	Goto(section int, condition *Expr)
	Switch(section *Expr)
	Return(result uint32, condition *Expr)

	// Compile ends the function.
	Compile() (Code, error)
}

// Code calls a compiled function.
type Code func(value unsafe.Pointer) (result uint32)

// A Variable is a word of the value, which may be kept in a register until the function returns.
// The earlier ones have the better claim. There can be 19, for which ARM64 has registers.
type Variable struct {
	Offset    uint32
	Temporary bool // nobody needs what it holds before or after
}

// A Host starts a function.
type Host func(variables []Variable, sections int) Function

// A Place is the bytes at Index + Offset in the value.
type Place struct {
	Width  Width
	Index  *Expr // a variable or nil
	Offset int32
}

// A Width is the size of a place, and how a narrow one is widened.
type Width uint8

// The widths.
const (
	Word Width = iota
	Half
	SignedHalf
	Byte
	SignedByte
	SignedLong // is only stored: a word, and then copies of its sign
)
