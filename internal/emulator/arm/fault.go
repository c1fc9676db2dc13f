package arm

import (
	"errors"
	"fmt"
)

// ErrReset is returned by Run when the program asks for a system reset.
var ErrReset = errors.New("the program asked for a reset")

// FaultKind says what a program did wrong.
type FaultKind int

// What a real core would escalate to HardFault, and Forbidden.
const (
	Undefined     FaultKind = iota // an instruction that this model lacks
	BadRead                        // nothing answers at Address
	BadWrite                       // nothing accepts a write at Address
	BadFetch                       // Address is neither flash nor RAM
	Forbidden                      // Address is in Config.NoExecute
	Unaligned                      // Address is not a multiple of the access's size
	NotThumb                       // bit 0 of the branch target Address is clear
	BadReturn                      // Address is an EXC_RETURN value that does not fit
	Breakpoint                     // BKPT, with no debugger
	FPUDisabled                    // floating point without access in CPACR
	DivideByZero                   // only with CCR.DIV_0_TRP
	SVCNotAllowed                  // SVC where its handler cannot preempt
)

// Fault ends a run. The firmware's own fault handler is not entered: it could only hang.
type Fault struct {
	Kind    FaultKind
	PC      uint32 // the instruction at fault
	Address uint32 // what it tried to reach, or PC again
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s (PC 0x%08X)", f.cause(), f.PC)
}

func (f *Fault) cause() string {
	at := fmt.Sprintf("0x%08X", f.Address)
	switch f.Kind {
	case BadRead:
		return "read from invalid address " + at
	case BadWrite:
		return "write to invalid address " + at
	case BadFetch:
		return "jump to invalid address " + at
	case Forbidden:
		return "jump to " + at + ", in code that is not emulated"
	case Unaligned:
		return "unaligned access to " + at
	case NotThumb:
		return "jump to " + at + ", which is not marked as Thumb code"
	case BadReturn:
		return "invalid return from an exception, with " + at
	case Breakpoint:
		return "breakpoint instruction"
	case FPUDisabled:
		return "floating-point instruction while the FPU is off"
	case DivideByZero:
		return "division by zero"
	case SVCNotAllowed:
		return "supervisor call at too high a priority"
	default:
		return "undefined instruction"
	}
}

// fault records the first thing to go wrong. The instruction then runs to its end,
// which spares every caller a check, but can no longer reach the bus.
func (c *CPU) fault(kind FaultKind, address uint32) {
	if c.err == nil {
		c.err = &Fault{Kind: kind, PC: c.pc, Address: address}
	}
}
