package arm

import (
	"errors"
	"fmt"
	"strings"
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

// causes has an @ for the address.
var causes = [...]string{
	Undefined:     "undefined instruction",
	BadRead:       "read from invalid address @",
	BadWrite:      "write to invalid address @",
	BadFetch:      "jump to invalid address @",
	Forbidden:     "jump to @, in code that is not emulated",
	Unaligned:     "unaligned access to @",
	NotThumb:      "jump to @, which is not marked as Thumb code",
	BadReturn:     "invalid return from an exception, with @",
	Breakpoint:    "breakpoint instruction",
	FPUDisabled:   "floating-point instruction while the FPU is off",
	DivideByZero:  "division by zero",
	SVCNotAllowed: "supervisor call at too high a priority",
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s (PC 0x%08X)", strings.ReplaceAll(causes[f.Kind], "@", fmt.Sprintf("0x%08X", f.Address)), f.PC)
}

// fault records the first thing to go wrong. The instruction then runs to its end,
// which spares every caller a check, but can no longer reach the bus.
func (c *CPU) fault(kind FaultKind, address uint32) {
	if c.err == nil {
		c.err = &Fault{Kind: kind, PC: c.pc, Address: address}
	}
}
