package bounds

import (
	"go/token"
	"go/types"
	"math"
	"math/bits"
	"slices"

	"bitcade/internal/translator/tree/kind"
)

// An interval is the whole numbers from low to high. Bounds are floats so that
// they can be infinite; they are exact up to exactLimit and rounded outwards past it.
type interval struct{ low, high float64 }

const exactLimit = 1 << 52

var (
	infinity    = math.Inf(1)
	anyNumber   = interval{-infinity, infinity}
	noNumber    = interval{infinity, -infinity}
	nonNegative = interval{0, infinity}
)

func exactly(n float64) interval { return between(n, n) }

func between(low, high float64) interval {
	if low < -exactLimit {
		low = -infinity
	}
	if high > exactLimit {
		high = infinity
	}
	return interval{min(low, exactLimit), max(high, -exactLimit)}
}

func (a interval) isEmpty() bool { return a.low > a.high }

func (a interval) within(b interval) bool {
	return a.isEmpty() || b.low <= a.low && a.high <= b.high
}

func (a interval) join(b interval) interval {
	return interval{min(a.low, b.low), max(a.high, b.high)}
}

func (a interval) meet(b interval) interval {
	if both := (interval{max(a.low, b.low), min(a.high, b.high)}); !both.isEmpty() {
		return both
	}
	return noNumber
}

// landmarks are the bounds that a growing interval jumps to, so that it soon stops growing.
var landmarks = []float64{0, 1, 2, 3, 4, 5, 9, 10, 25, 127, 255, math.MaxUint16, math.MaxUint32, infinity}

func (a interval) widen(b interval) interval {
	wider := a.join(b)
	if a.isEmpty() {
		return wider
	}
	if wider.high > a.high {
		wider.high = nextLandmark(wider.high)
	}
	if wider.low < a.low {
		wider.low = -nextLandmark(-wider.low)
	}
	return wider
}

func nextLandmark(n float64) float64 {
	if n <= -1 {
		return -1
	}
	return landmarks[slices.IndexFunc(landmarks, func(landmark float64) bool { return landmark >= n })]
}

func limitsOf(t types.Type) interval {
	width := kind.BitsOf(t)
	switch {
	case width == 0:
		return anyNumber
	case kind.HasInfo(t, types.IsUnsigned):
		return between(0, math.Ldexp(1, width)-1)
	}
	return between(-math.Ldexp(1, width-1), math.Ldexp(1, width-1)-1)
}

// fits reports whether every number in a is surely a t.
func (a interval) fits(t types.Type) bool {
	return a.within(limitsOf(t)) && (kind.BitsOf(t) == 0 || a.high < infinity)
}

// apply bounds the result of one of Go's operators, before any wrapping round.
func (a interval) apply(op token.Token, b interval) interval {
	if a.isEmpty() || b.isEmpty() {
		return noNumber
	}
	natural := a.low >= 0 && b.low >= 0
	switch op {
	case token.ADD:
		return between(a.low+b.low, a.high+b.high)
	case token.SUB:
		return between(a.low-b.high, a.high-b.low)
	case token.MUL:
		return a.times(b)
	case token.QUO:
		return a.over(b)
	case token.REM:
		most := max(-b.low, b.high, 1) - 1
		return between(max(min(a.low, 0), -most), min(max(a.high, 0), most))
	case token.SHL:
		return a.times(between(1, math.Pow(2, max(b.high, 0))))
	case token.SHR, token.AND_NOT:
		if a.low >= 0 || op == token.SHR {
			return between(min(a.low, 0), max(a.high, 0))
		}
	case token.AND:
		return a.masked().meet(b.masked())
	case token.OR, token.XOR:
		if natural {
			return between(0, math.Ldexp(1, bits.Len64(uint64(min(max(a.high, b.high), 2*exactLimit))))-1) // all ones
		}
	}
	return anyNumber
}

func (a interval) times(b interval) interval {
	product := func(x, y float64) float64 {
		if x == 0 || y == 0 {
			return 0 // even times infinity
		}
		return x * y
	}
	corners := []float64{product(a.low, b.low), product(a.low, b.high), product(a.high, b.low), product(a.high, b.high)}
	return between(slices.Min(corners), slices.Max(corners))
}

func (a interval) over(b interval) interval {
	if b.low < 0 {
		most := max(-a.low, a.high)
		return between(-most, most)
	}
	least := max(b.low, 1)
	return between(min(math.Floor(a.low/least), 0), max(math.Floor(a.high/least), 0))
}

// masked bounds a & anything.
func (a interval) masked() interval {
	if a.low < 0 {
		return anyNumber
	}
	return interval{0, a.high}
}

// given narrows a to the numbers for which `a op b` can be true.
func (a interval) given(op token.Token, b interval) interval {
	switch op {
	case token.LSS:
		return a.meet(interval{-infinity, b.high - 1})
	case token.LEQ:
		return a.meet(interval{-infinity, b.high})
	case token.GTR:
		return a.meet(interval{b.low + 1, infinity})
	case token.GEQ:
		return a.meet(interval{b.low, infinity})
	case token.EQL:
		return a.meet(b)
	}
	if b.low == b.high && a.low == b.low {
		return a.given(token.GTR, b)
	}
	if b.low == b.high && a.high == b.low {
		return a.given(token.LSS, b)
	}
	return a
}

var (
	negated = map[token.Token]token.Token{
		token.LSS: token.GEQ, token.LEQ: token.GTR, token.GTR: token.LEQ, token.GEQ: token.LSS,
		token.EQL: token.NEQ, token.NEQ: token.EQL,
	}
	mirrored = map[token.Token]token.Token{
		token.LSS: token.GTR, token.LEQ: token.GEQ, token.GTR: token.LSS, token.GEQ: token.LEQ,
		token.EQL: token.EQL, token.NEQ: token.NEQ,
	}
)
