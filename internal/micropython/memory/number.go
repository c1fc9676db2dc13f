package memory

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
)

// bigInt prints an mpz_t: the sign and the room, the count of 16-bit digits, and their address.
func (p *printer) bigInt(o Object) bool {
	count := p.field(o, 2)
	digits := slices.Clone(p.Bytes(p.field(o, 3), 2*count))
	if digits == nil || count > p.field(o, 1)>>2 {
		return false
	}
	slices.Reverse(digits)
	number := new(big.Int).SetBytes(digits)
	if p.field(o, 1)&1 != 0 {
		number.Neg(number)
	}
	text := number.String()
	if len(text) > longestRepr {
		text = text[:longestRepr] + cut
	}
	return p.print(text)
}

// itemSizes is by an array's type code. A capital letter is unsigned.
var itemSizes = map[byte]uint32{'b': 1, 'B': 1, 'h': 2, 'H': 2, 'i': 4, 'I': 4, 'l': 4, 'L': 4, 'f': 4}

func (p *printer) array(code byte, address, count uint32) bool {
	size := itemSizes[code]
	items := p.Bytes(address, count*size)
	if size == 0 || items == nil || count > uint32(len(items)) {
		return false
	}
	if p.print("array('", string(code), "'"); count == 0 {
		return p.print(")")
	}
	p.print(", [")
	for i := uint32(0); i < count && p.separate(i == 0); i++ {
		var item [4]byte
		copy(item[4-size:], items[i*size:])
		switch bits, spare := le.Uint32(item[:]), 32-8*size; {
		case code == 'f':
			p.float(math.Float32frombits(bits))
		case code >= 'a':
			p.out = fmt.Append(p.out, int32(bits)>>spare)
		default:
			p.out = fmt.Append(p.out, bits>>spare)
		}
	}
	return p.print("])")
}

// float rounds as the board does. That works in single precision, so its last digit is often not strconv's.
func (p *printer) float(f float32) bool {
	if math.IsNaN(float64(f)) {
		return p.print("nan")
	}
	if math.Signbit(float64(f)) {
		p.print("-")
		f = -f
	}
	switch {
	case f == 0:
		return p.print("0.0")
	case f > math.MaxFloat32:
		return p.print("inf")
	}
	f, exponent := scaled(f)
	digits := 0
	for range p.floatDigits {
		digits = 10*digits + int(f)
		f = float32(f-float32(int(f))) * 10
	}
	if f >= 5 {
		digits++
	}
	return p.print(layOut(digits, p.floatDigits, exponent))
}

var powersOfTen = [...]struct {
	exponent int
	up, down float32
}{{32, 1e32, 1e-32}, {16, 1e16, 1e-16}, {8, 1e8, 1e-8}, {4, 1e4, 1e-4}, {2, 1e2, 1e-2}, {1, 1e1, 1e-1}}

// scaled brings a positive number near the range from 1 to 10. The conversions keep Go from fusing steps.
func scaled(f float32) (mantissa float32, exponent int) {
	small := f < 1
	for _, power := range powersOfTen {
		if small && f < power.down {
			f, exponent = float32(f*power.up), exponent-power.exponent
		} else if !small && f >= power.up {
			f, exponent = float32(f*power.down), exponent+power.exponent
		}
	}
	switch {
	case f >= 10:
		return float32(f * 0.1), exponent + 1
	case !small || f >= 1:
		return f, exponent
	case f >= 0.9999995:
		return 1, exponent
	}
	return float32(f * 10), exponent - 1
}

// layOut places the point in count digits, which rounding may have made one more.
func layOut(digits, count, exponent int) string {
	text := fmt.Sprintf("%0*d", count, digits)
	carried := len(text) - count
	if exponent < -4 || exponent >= count {
		return strings.TrimSuffix(text[:1]+"."+strings.TrimRight(text[1:], "0"), ".") + fmt.Sprintf("e%+03d", exponent+carried)
	}
	point := exponent + carried + 1
	if point < 1 {
		text, point = strings.Repeat("0", 1-point)+text, 1
	}
	return text[:point] + "." + cmp.Or(strings.TrimRight(text[point:], "0"), "0")
}
