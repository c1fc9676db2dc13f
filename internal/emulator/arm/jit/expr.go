package jit

// An Expr is a value. As a condition it holds unless it is 0.
type Expr struct {
	op    operator
	width Width  // of a load
	n     uint32 // a constant, the number of a variable, or the offset of a load
	x, y  *Expr
}

type operator uint8

const (
	constant operator = iota
	variable
	load
	leadingZeros

	add
	sub
	mul
	and
	or
	xor
	shiftLeft
	shiftRight
	shiftSigned
	rotateRight
	mulHigh
	mulHighSigned
	div
	divSigned

	compare // plus a Relation
)

// A Relation is a way to compare. Flipping bit 0 negates it.
type Relation uint8

// The first six take numbers as unsigned.
const (
	Equal Relation = iota
	NotEqual
	AtLeast
	Below
	Above
	AtMost
	AtLeastSigned
	BelowSigned
	AboveSigned
	AtMostSigned
)

// Const is a constant.
func Const(n uint32) *Expr { return &Expr{op: constant, n: n} }

// Var is a function's variable, by its number.
func Var(number int) *Expr { return &Expr{op: variable, n: uint32(number)} }

// Load is what a place holds.
func Load(from Place) *Expr {
	return &Expr{op: load, width: from.Width, x: from.Index, n: uint32(from.Offset)}
}

func (x *Expr) place() Place { return Place{x.width, x.x, int32(x.n)} }

func (x *Expr) with(op operator, y *Expr) *Expr {
	if y.op == constant && y.n == 0 && (op == add || op == sub || op >= or && op <= rotateRight) {
		return x
	}
	return &Expr{op: op, x: x, y: y}
}

// Plus is x + n.
func (x *Expr) Plus(n uint32) *Expr { return x.Add(Const(n)) }

// Masked is x & n.
func (x *Expr) Masked(n uint32) *Expr { return x.And(Const(n)) }

// Add is x + y.
func (x *Expr) Add(y *Expr) *Expr { return x.with(add, y) }

// Sub is x - y.
func (x *Expr) Sub(y *Expr) *Expr { return x.with(sub, y) }

// Mul is the low word of x × y.
func (x *Expr) Mul(y *Expr) *Expr { return x.with(mul, y) }

// MulHigh is the high word of x × y.
func (x *Expr) MulHigh(y *Expr, signed bool) *Expr { return x.with(mulHigh.signedIf(signed), y) }

// Div is x / y. The divisor must not be 0, nor -1 if it is signed.
func (x *Expr) Div(y *Expr, signed bool) *Expr { return x.with(div.signedIf(signed), y) }

// And is x & y.
func (x *Expr) And(y *Expr) *Expr { return x.with(and, y) }

// Or is x | y.
func (x *Expr) Or(y *Expr) *Expr { return x.with(or, y) }

// Xor is x ^ y.
func (x *Expr) Xor(y *Expr) *Expr { return x.with(xor, y) }

// Not is ^x.
func (x *Expr) Not() *Expr {
	if x.op == constant {
		return Const(^x.n)
	}
	return x.Xor(Const(^uint32(0)))
}

// Left is x << y, for y below 32.
func (x *Expr) Left(y *Expr) *Expr { return x.with(shiftLeft, y) }

// Right is x >> y, for y below 32.
func (x *Expr) Right(y *Expr, signed bool) *Expr { return x.with(shiftRight.signedIf(signed), y) }

// Rotate turns x to the right, for y below 32.
func (x *Expr) Rotate(y *Expr) *Expr { return x.with(rotateRight, y) }

// LeadingZeros is from 0 to 32.
func (x *Expr) LeadingZeros() *Expr { return &Expr{op: leadingZeros, x: x} }

// Is gives 1 if the relation holds, or else 0.
func (x *Expr) Is(r Relation, y *Expr) *Expr { return x.with(compare+operator(r), y) }

func (op operator) signedIf(signed bool) operator {
	if signed {
		return op + 1
	}
	return op
}
