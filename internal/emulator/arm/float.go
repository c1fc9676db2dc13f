package arm

import "math"

// fpscr is the floating-point status and control register. Its methods are the
// arithmetic, on the bit patterns of single-precision numbers.
//
// Each works in float64 and rounds once. A product of two singles is exact there,
// a quotient or root is too close to mislead the rounding, and sum sees to the rest.
type fpscr uint32

const (
	fpscrIOC = 1 << 0 // invalid operation
	fpscrDZC = 1 << 1 // division by zero
	fpscrOFC = 1 << 2 // overflow
	fpscrUFC = 1 << 3 // underflow
	fpscrIXC = 1 << 4 // inexact
	fpscrIDC = 1 << 7 // input denormal
	fpscrFZ  = 1 << 24
	fpscrDN  = 1 << 25
	fpscrAHP = 1 << 26

	fpscrModes    = 0x07C00000
	fpscrWritable = 0xF7C0009F
)

const (
	signBit    = 1 << 31
	infinity   = 0x7F800000
	quietBit   = 1 << 22
	defaultNaN = infinity | quietBit
	minNormal  = 0x1p-126
)

type roundingMode uint32

const (
	toNearest roundingMode = iota
	toPlusInfinity
	toMinusInfinity
	toZero
)

func (f *fpscr) mode() roundingMode { return roundingMode(*f >> 22 & 3) }

var toInteger = [...]func(float64) float64{
	toNearest: math.RoundToEven, toPlusInfinity: math.Ceil, toMinusInfinity: math.Floor, toZero: math.Trunc,
}

func isNaN(x uint32) bool        { return x&^signBit > infinity }
func isSignalling(x uint32) bool { return isNaN(x) && x&quietBit == 0 }
func signOf(x float64) uint32    { return bitOf(math.Signbit(x)) << 31 }

// unpack widens an operand, flushing a denormal to zero if that is the mode.
func (f *fpscr) unpack(x uint32) float64 {
	if *f&fpscrFZ != 0 && x&infinity == 0 && x&^signBit != 0 {
		*f |= fpscrIDC
		x &= signBit
	}
	return float64(math.Float32frombits(x))
}

// result finishes an operation whose true value is x.
func (f *fpscr) result(x float64, operands ...uint32) uint32 {
	if math.IsNaN(x) {
		return f.chooseNaN(operands...)
	}
	return f.round(x, f.mode())
}

// chooseNaN prefers a signalling operand to a quiet one. With neither, the operation was invalid.
func (f *fpscr) chooseNaN(operands ...uint32) uint32 {
	var nan uint32
	for _, x := range operands {
		if isNaN(x) && nan == 0 || isSignalling(x) && !isSignalling(nan) {
			nan = x
		}
	}
	if nan&quietBit == 0 {
		*f |= fpscrIOC
	}
	if nan == 0 || *f&fpscrDN != 0 {
		return defaultNaN
	}
	return nan | quietBit
}

// round is FPRound to single precision.
func (f *fpscr) round(x float64, mode roundingMode) uint32 {
	switch size := math.Abs(x); {
	case size >= minNormal && size <= math.MaxFloat32 && mode == toNearest:
		if float64(float32(x)) != x {
			*f |= fpscrIXC
		}
		return math.Float32bits(float32(x))
	case size == 0 || size > math.MaxFloat64:
		return math.Float32bits(float32(x))
	case size < minNormal && *f&fpscrFZ != 0:
		*f |= fpscrUFC
		return signOf(x)
	default:
		return signOf(x) | f.limit(f.roundMagnitude(x, mode, 23, -126), infinity, x, mode)
	}
}

// roundMagnitude returns the exponent and fraction fields of a finite, non-zero x
// in a format with so many fraction bits, as if its exponent had no upper limit.
func (f *fpscr) roundMagnitude(x float64, mode roundingMode, fractionBits, minExponent int) uint64 {
	exponent := max(math.Ilogb(x), minExponent)
	scaled := math.Ldexp(x, fractionBits-exponent)
	rounded := toInteger[mode](scaled)
	if rounded != scaled {
		*f |= fpscrIXC
		if math.Ilogb(x) < minExponent {
			*f |= fpscrUFC
		}
	}
	// The mantissa's leading one carries into the exponent.
	return uint64(exponent-minExponent)<<fractionBits + uint64(math.Abs(rounded))
}

// limit turns a magnitude that overflows into infinity or the largest number below it.
func (f *fpscr) limit(magnitude uint64, infinite uint32, x float64, mode roundingMode) uint32 {
	if magnitude < uint64(infinite) {
		return uint32(magnitude)
	}
	*f |= fpscrOFC | fpscrIXC
	if mode == toNearest || mode == toPlusInfinity && x > 0 || mode == toMinusInfinity && x < 0 {
		return infinite
	}
	return infinite - 1
}

// sum returns x + y rounded to odd, which can be rounded again without harm
// (Boldo and Melquiond). The error of the addition comes from Knuth's TwoSum.
func (f *fpscr) sum(x, y float64) float64 {
	s := x + y
	if s == 0 && f.mode() == toMinusInfinity && (math.Signbit(x) || math.Signbit(y)) {
		return math.Copysign(0, -1)
	}
	yPart := s - x
	if lost := (x - (s - yPart)) + (y - yPart); math.Abs(lost) > 0 && math.Float64bits(s)&1 == 0 {
		return math.Nextafter(s, math.Copysign(math.MaxFloat64, lost))
	}
	return s
}

func (f *fpscr) add(a, b uint32) uint32      { return f.result(f.sum(f.unpack(a), f.unpack(b)), a, b) }
func (f *fpscr) subtract(a, b uint32) uint32 { return f.result(f.sum(f.unpack(a), -f.unpack(b)), a, b) }
func (f *fpscr) multiply(a, b uint32) uint32 { return f.result(f.unpack(a)*f.unpack(b), a, b) }
func (f *fpscr) squareRoot(a uint32) uint32  { return f.result(math.Sqrt(f.unpack(a)), a) }

func (f *fpscr) divide(a, b uint32) uint32 {
	x, y := f.unpack(a), f.unpack(b)
	if y == 0 && math.Abs(x) > 0 && !math.IsInf(x, 0) {
		*f |= fpscrDZC
	}
	return f.result(x/y, a, b)
}

// multiplyAdd returns addend + a×b with a single rounding.
func (f *fpscr) multiplyAdd(addend, a, b uint32) uint32 {
	product, z := f.unpack(a)*f.unpack(b), f.unpack(addend)
	if math.IsNaN(product) && !isNaN(a) && !isNaN(b) && !isSignalling(addend) {
		return f.chooseNaN() // zero times infinity is invalid, even beside a quiet NaN
	}
	return f.result(f.sum(z, product), addend, a, b)
}

func (f *fpscr) compare(a, b uint32, quietIsInvalid bool) {
	var nzcv fpscr
	switch x, y := f.unpack(a), f.unpack(b); {
	case x == y:
		nzcv = 0b0110
	case x < y:
		nzcv = 0b1000
	case x > y:
		nzcv = 0b0010
	default:
		nzcv = 0b0011
		if quietIsInvalid || isSignalling(a) || isSignalling(b) {
			*f |= fpscrIOC
		}
	}
	*f = *f&0x0FFFFFFF | nzcv<<28
}
