package arm

import "math/bits"

// flags is N, Z, C and V, each in the form that is cheapest to produce.
type flags struct {
	nz     int64 // N is its sign; Z is set when its low word is zero
	c      bool
	vx, vy uint32 // V is set when vx - vy overflows
}

// flagsOf takes the flags from the top four bits of a status register.
func flagsOf(psr word) flags {
	return flags{nz: int64(psr.bit(31))<<63 | int64(psr.bit(30)^1), c: psr.has(29), vx: psr.bit(28) << 31, vy: 1}
}

func (f flags) negative() bool { return f.nz < 0 }
func (f flags) zero() bool     { return uint32(f.nz) == 0 }
func (f flags) carry() uint32  { return bitOf(f.c) }
func (f flags) overflow() bool { return int32((f.vx^f.vy)&(f.vx^(f.vx-f.vy))) < 0 }
func (f flags) less() bool     { return f.negative() != f.overflow() }

// nzcv returns the flags as a four-bit number.
func (f flags) nzcv() uint32 {
	return uint32(f.nz>>63&8) | bitOf(f.zero())<<2 | f.carry()<<1 | bitOf(f.overflow())
}

// nzOf returns flags.nz for a result.
func nzOf(result uint32) int64 { return int64(int32(result)) }

// addWithCarry is the adder. A subtraction is addWithCarry(x, ^y, 1).
func addWithCarry(x, y, carry uint32) (uint32, flags) {
	wide := uint64(x) + uint64(y) + uint64(carry)
	sum := uint32(wide)
	return sum, flags{nz: nzOf(sum), c: wide>>32 != 0, vx: (x ^ sum) & (y ^ sum) & signBit, vy: 1}
}

// condition is the cond field of a branch or an IT block. Flipping bit 0 negates it.
type condition uint8

const (
	condEQ condition = iota
	condNE
	condCS
	condCC
	condMI
	condPL
	condVS
	condVC
	condHI
	condLS
	condGE
	condLT
	condGT
	condLE
	condAL
)

func (f flags) satisfy(cond condition) bool {
	var holds bool
	switch cond &^ 1 {
	case condEQ:
		holds = f.zero()
	case condCS:
		holds = f.c
	case condMI:
		holds = f.negative()
	case condVS:
		holds = f.overflow()
	case condHI:
		holds = f.c && !f.zero()
	case condGE:
		holds = !f.less()
	case condGT:
		holds = !f.less() && !f.zero()
	default:
		return true
	}
	return holds == (cond&1 == 0)
}

// itState is ITSTATE: the current condition, then a mask for the rest of the block.
type itState uint8

func (it itState) active() bool         { return it&15 != 0 }
func (it itState) condition() condition { return condition(it >> 4) }

func (it itState) advance() itState {
	if it&7 == 0 {
		return 0
	}
	return it&0xE0 | it<<1&0x1F
}

type shiftType uint8

const (
	lsl shiftType = iota
	lsr
	asr
	ror
	rrx
)

// shiftWithCarry is the barrel shifter (Shift_C), for any amount up to 255.
func shiftWithCarry(x uint32, kind shiftType, amount, carry uint32) (result, carryOut uint32) {
	if amount == 0 {
		return x, carry
	}
	switch kind {
	case lsl:
		return x << amount, x << (amount - 1) >> 31
	case lsr:
		return x >> amount, x >> (amount - 1) & 1
	case asr:
		return uint32(int32(x) >> amount), uint32(int32(x)>>(amount-1)) & 1
	case ror:
		result = bits.RotateLeft32(x, -int(amount))
		return result, result >> 31
	default:
		return carry<<31 | x>>1, x & 1
	}
}
