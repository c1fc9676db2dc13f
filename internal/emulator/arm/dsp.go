package arm

import "math/bits"

func (c *CPU) executeDSP(in *instruction) {
	switch x, y := c.r[in.n], c.r[in.m]; in.mnemonic {
	case opSMLALxy:
		c.setLong(in, c.long(in)+uint64(half(x, in.nTop)*half(y, in.mTop)))
	case opSMLALD, opSMLSLD:
		c.setLong(in, c.long(in)+uint64(dualProduct(x, y, in.mTop, in.mnemonic == opSMLSLD)))
	case opSMLAxy, opSMLAWy, opSMLAD, opSMLSD, opSMMLA, opSMMLS:
		c.r[in.d] = c.multiplySigned(in, x, y)
	case opParallel:
		c.r[in.d] = c.parallel(in, x, y)
	case opSEL, opPKH, opXTAB16, opUSADA8:
		c.r[in.d] = c.pack(in, x)
	default:
		c.r[in.d] = c.saturating(in, x)
	}
}

// lane returns the field of x that is width bits wide and starts at bit lo.
func lane(x, lo, width uint32, unsigned bool) int64 {
	if unsigned {
		return int64(x >> lo & ones(width))
	}
	return whole(signExtend(x>>lo, width))
}

func whole(x uint32) int64          { return int64(int32(x)) }
func half(x uint32, top bool) int64 { return lane(x, 16*bitOf(top), 16, false) }

// saturate returns the nearest number to x that fits in width bits.
func saturate(x int64, width uint32, unsigned bool) int64 {
	if unsigned {
		return min(max(x, 0), 1<<width-1)
	}
	return min(max(x, -1<<(width-1)), 1<<(width-1)-1)
}

// saturateQ is saturate, setting the Q flag if it changes x.
func (c *CPU) saturateQ(x int64, width uint32, unsigned bool) uint32 {
	result := saturate(x, width, unsigned)
	c.q = c.q || result != x
	return uint32(result)
}

func (c *CPU) saturating(in *instruction, x uint32) uint32 {
	y, _ := c.operand(in)
	width := uint32(in.width)
	if in.mnemonic == opQDADD || in.mnemonic == opQDSUB {
		x = c.saturateQ(2*whole(x), 32, false)
	}
	switch in.mnemonic {
	case opSAT:
		return c.saturateQ(whole(y), width, in.unsigned)
	case opSAT16:
		return c.saturateQ(half(y, true), width, in.unsigned)<<16 | c.saturateQ(half(y, false), width, in.unsigned)&0xFFFF
	case opQADD, opQDADD:
		return c.saturateQ(whole(y)+whole(x), 32, false)
	default: // QSUB, QDSUB
		return c.saturateQ(whole(y)-whole(x), 32, false)
	}
}

func (c *CPU) pack(in *instruction, x uint32) (result uint32) {
	y, _ := c.operand(in)
	switch in.mnemonic {
	case opSEL:
		for i := range uint32(4) {
			y = merge(y, x, c.ge>>i&1*0xFF<<(8*i))
		}
		return y
	case opPKH:
		if in.shift == lsl { // PKHBT
			return merge(y, x, 0xFFFF)
		}
		return merge(x, y, 0xFFFF)
	case opXTAB16:
		return (x>>16+uint32(lane(y, 16, 8, in.unsigned)))<<16 | (x+uint32(lane(y, 0, 8, in.unsigned)))&0xFFFF
	default: // USADA8
		for lo := uint32(0); lo < 32; lo += 8 {
			difference := lane(x, lo, 8, true) - lane(y, lo, 8, true)
			result += uint32(max(difference, -difference))
		}
		return result + c.r[in.a]
	}
}

func dualProduct(x, y uint32, swap, subtract bool) int64 {
	bottom, top := half(x, false)*half(y, swap), half(x, true)*half(y, !swap)
	if subtract {
		return bottom - top
	}
	return bottom + top
}

func (c *CPU) multiplySigned(in *instruction, x, y uint32) uint32 {
	sum := whole(c.r[in.a])
	switch in.mnemonic {
	case opSMMLA:
		return uint32((sum<<32 + whole(x)*whole(y) + int64(bitOf(in.round))<<31) >> 32)
	case opSMMLS:
		return uint32((sum<<32 - whole(x)*whole(y) + int64(bitOf(in.round))<<31) >> 32)
	case opSMLAxy:
		sum += half(x, in.nTop) * half(y, in.mTop)
	case opSMLAWy:
		sum += whole(x) * half(y, in.mTop) >> 16
	default:
		sum += dualProduct(x, y, in.mTop, in.mnemonic == opSMLSD)
	}
	c.q = c.q || sum != whole(uint32(sum))
	return uint32(sum)
}

// The imm of a parallel addition or subtraction is its op1 field, then two bits of op2.
const (
	parallelADD8, parallelASX                = 0b000, 0b010 // ADD16 lies between
	parallelSUB8, parallelSUB16, parallelSAX = 0b100, 0b101, 0b110

	parallelModular, parallelSaturating, parallelHalving = 0b00, 0b01, 0b10
)

func (c *CPU) parallel(in *instruction, x, y uint32) (result uint32) {
	op, style := in.imm>>2, in.imm&3
	width := uint32(16)
	switch op {
	case parallelADD8, parallelSUB8:
		width = 8
	case parallelASX, parallelSAX:
		y = bits.RotateLeft32(y, 16)
	}
	for lo := uint32(0); lo < 32; lo += width {
		subtract := op == parallelSUB8 || op == parallelSUB16 || op == parallelASX && lo == 0 || op == parallelSAX && lo != 0
		term := lane(y, lo, width, in.unsigned)
		if subtract {
			term = -term
		}
		sum := lane(x, lo, width, in.unsigned) + term
		switch style {
		case parallelModular:
			ge := sum >= 0
			if in.unsigned && !subtract {
				ge = sum >= 1<<width
			}
			c.ge = merge(c.ge, -bitOf(ge), ones(width/8)<<(lo/8))
		case parallelSaturating:
			sum = saturate(sum, width, in.unsigned)
		case parallelHalving:
			sum >>= 1
		}
		result |= uint32(sum) & ones(width) << lo
	}
	return result
}
