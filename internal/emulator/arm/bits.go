package arm

// word is a value whose bits are read by number, as in ARM's encoding diagrams.
type word uint32

// bits returns w<hi:lo>.
func (w word) bits(hi, lo uint32) uint32 { return uint32(w) >> lo & ones(hi-lo+1) }

// bit returns w<n>.
func (w word) bit(n uint32) uint32 { return uint32(w) >> n & 1 }

// has reports whether w<n> is set.
func (w word) has(n uint32) bool { return w.bit(n) != 0 }

// reg returns the four-bit register number that starts at bit lo.
func (w word) reg(lo uint32) uint8 { return uint8(w >> lo & 15) }

// lowReg returns the three-bit register number that starts at bit lo.
func (w word) lowReg(lo uint32) uint8 { return uint8(w >> lo & 7) }

// ones returns a mask of the n lowest bits, for n up to 32.
func ones(n uint32) uint32 { return uint32(uint64(1)<<(n&63) - 1) }

// signExtend widens the n lowest bits of x, for n from 1 to 32.
func signExtend(x, n uint32) uint32 { return uint32(int32(x<<(-n&31)) >> (-n & 31)) }

// merge returns old with the bits under mask taken from value.
func merge(old, value, mask uint32) uint32 { return old&^mask | value&mask }

func bitOf(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
