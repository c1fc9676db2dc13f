package arm

import "math"

func (f *fpscr) toFixed(a uint32, in *instruction) uint32 {
	if isNaN(a) {
		*f |= fpscrIOC
		return 0
	}
	mode := toZero
	if in.round {
		mode = f.mode()
	}
	x := f.unpack(a) * float64(uint64(1)<<in.amount)
	rounded := toInteger[mode](x)
	// Go leaves the conversion of a number beyond int64 to the host.
	result := saturate(int64(min(max(rounded, -1<<62), 1<<62)), uint32(in.width), in.unsigned)
	if float64(result) != rounded {
		*f |= fpscrIOC
	} else if rounded != x {
		*f |= fpscrIXC
	}
	return uint32(result)
}

func (f *fpscr) fromFixed(a uint32, in *instruction) uint32 {
	mode := toNearest
	if in.round {
		mode = f.mode()
	}
	return f.round(float64(lane(a, 0, uint32(in.width), in.unsigned))/float64(uint64(1)<<in.amount), mode)
}

// With FPSCR.AHP, half precision uses its highest exponent for ordinary numbers.
const (
	halfInfinity       = 0x7C00
	halfAlternativeMax = 0x7FFF
)

func (f *fpscr) toHalf(a uint32) uint32 {
	x, sign, alternative := f.unpack(a), a&signBit>>16, *f&fpscrAHP != 0
	switch {
	case x == 0:
		return sign
	case isNaN(a) && alternative:
		*f |= fpscrIOC
		return sign
	case isNaN(a):
		nan := word(f.chooseNaN(a))
		return nan.bit(31)<<15 | halfInfinity | nan.bits(22, 13)
	case alternative:
		return sign | f.alternativeHalf(x)
	case math.IsInf(x, 0):
		return sign | halfInfinity
	default:
		return sign | f.limit(f.roundMagnitude(x, f.mode(), 10, -14), halfInfinity, x, f.mode())
	}
}

func (f *fpscr) alternativeHalf(x float64) uint32 {
	before := *f
	if !math.IsInf(x, 0) {
		if magnitude := f.roundMagnitude(x, f.mode(), 10, -14); magnitude <= halfAlternativeMax {
			return uint32(magnitude)
		}
	}
	*f = before | fpscrIOC // and not inexact
	return halfAlternativeMax
}

func (f *fpscr) fromHalf(h word) uint32 {
	sign, exponent, fraction := h.bit(15)<<31, h.bits(14, 10), h.bits(9, 0)
	switch {
	case exponent == 0:
		return sign | math.Float32bits(float32(fraction)*0x1p-24)
	case exponent < 31 || *f&fpscrAHP != 0:
		return sign | (exponent-15+127)<<23 | fraction<<13
	case fraction == 0:
		return sign | infinity
	default:
		return f.chooseNaN(sign | infinity | fraction<<13)
	}
}
