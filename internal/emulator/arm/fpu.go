package arm

// fpu is the floating-point unit's registers.
type fpu struct {
	s      [32]uint32
	fpscr  fpscr
	fpdscr uint32 // the modes that a new context starts with
	fpccr  uint32
	cpacr  uint32
}

const (
	fpccrASPEN = 1 << 31
	fpccrLSPEN = 1 << 30
)

// useFPU is ExecuteFPCheck: it makes sure of access, and opens a context on first use.
func (c *CPU) useFPU() bool {
	if access := word(c.fpu.cpacr).bits(21, 20); access != 0b11 && (access != 0b01 || !c.privileged()) {
		c.fault(FPUDisabled, c.pc)
		return false
	}
	if c.control&controlFPCA == 0 && c.fpu.fpccr&fpccrASPEN != 0 {
		c.control |= controlFPCA
		c.fpu.fpscr = fpscr(merge(uint32(c.fpu.fpscr), c.fpu.fpdscr, fpscrModes))
	}
	return true
}

func (c *CPU) executeFloat(in *instruction) {
	if !c.useFPU() {
		return
	}
	s := &c.fpu.s
	switch in.mnemonic {
	case opVLDR, opVSTR, opVLDM, opVSTM:
		c.transferFloats(in)
	case opVMOVToCore:
		c.r[in.n] = s[in.d]
		if in.a != none {
			c.r[in.a] = s[in.d+1]
		}
	case opVMOVFromCore:
		s[in.d] = c.r[in.n]
		if in.a != none {
			s[in.d+1] = c.r[in.a]
		}
	case opVMRS:
		if in.n == PC { // APSR_nzcv
			c.flags = flagsOf(word(c.fpu.fpscr))
		} else {
			c.r[in.n] = uint32(c.fpu.fpscr)
		}
	case opVMSR:
		c.fpu.fpscr = fpscr(c.r[in.n] & fpscrWritable)
	case opVCMP:
		c.fpu.fpscr.compare(s[in.d], s[in.m], in.imm != 0)
	case opVCMPZero:
		c.fpu.fpscr.compare(s[in.d], 0, in.imm != 0)
	default:
		s[in.d] = c.fpu.compute(in)
	}
}

func (c *CPU) transferFloats(in *instruction) {
	addr, updated := c.address(in)
	for i := in.d; i < in.d+in.amount; i++ {
		if in.mnemonic == opVLDR || in.mnemonic == opVLDM {
			c.fpu.s[i] = c.load(addr, 4)
		} else {
			c.store(addr, 4, c.fpu.s[i])
		}
		addr += 4
	}
	if in.wback {
		c.r[in.n] = updated
	}
}

// compute returns the new value of Sd.
func (u *fpu) compute(in *instruction) uint32 {
	f, d, n, m := &u.fpscr, u.s[in.d], u.s[in.n], u.s[in.m]
	switch in.mnemonic {
	case opVMOVImm:
		return in.imm
	case opVMOV:
		return m
	case opVABS:
		return m &^ signBit
	case opVNEG:
		return m ^ signBit
	case opVADD:
		return f.add(n, m)
	case opVSUB:
		return f.subtract(n, m)
	case opVMUL:
		return f.multiply(n, m)
	case opVNMUL:
		return f.multiply(n, m) ^ signBit
	case opVDIV:
		return f.divide(n, m)
	case opVSQRT:
		return f.squareRoot(m)
	case opVMLA:
		return f.add(d, f.multiply(n, m))
	case opVMLS:
		return f.add(d, f.multiply(n, m)^signBit)
	case opVNMLA:
		return f.add(d^signBit, f.multiply(n, m)^signBit)
	case opVNMLS:
		return f.add(d^signBit, f.multiply(n, m))
	case opVFMA:
		return f.multiplyAdd(d, n, m)
	case opVFMS:
		return f.multiplyAdd(d, n^signBit, m)
	case opVFNMA:
		return f.multiplyAdd(d^signBit, n^signBit, m)
	case opVFNMS:
		return f.multiplyAdd(d^signBit, n, m)
	case opVCVTToFixed:
		return f.toFixed(m, in)
	case opVCVTFromFixed:
		return f.fromFixed(m, in)
	case opVCVTToHalf:
		lo := 16 * bitOf(in.mTop)
		return merge(d, f.toHalf(m)<<lo, 0xFFFF<<lo)
	default:
		return f.fromHalf(word(m >> (16 * bitOf(in.mTop))))
	}
}
