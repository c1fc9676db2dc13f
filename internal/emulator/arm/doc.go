// Package arm emulates the Cortex-M0 and the Cortex-M4F, with their flash, RAM,
// interrupt controller and system timer.
//
// There are two ways to run code, and they must never be told apart.
//
// The plain path, CPU.step, defines the processor. It decodes one instruction into
// a form that all its encodings share, and executes it much as ARM's manual reads.
// The M0 is the same code, with a filter on what decodes. Tests hold it to Unicorn.
//
// The fast path translates code, when it is first reached, into traces: runs of
// small ops that go straight on past conditional branches and are linked to one
// another. CPU.runOps runs them with no program counter, no look at interrupts, and
// time counted only at taken branches. That is exact for three reasons:
//
//   - An op touches only registers, RAM and flash. For a device, a fault or any rare
//     instruction it gives up before changing anything, and that instruction is done
//     on its own, at its exact time. So no op can make an interrupt due.
//   - A trace is entered only if it must end before the deadline. The last few
//     cycles are left to the plain path, which stops at the very instruction.
//   - Writing flash that a trace was made from drops all traces, and a trace of code
//     in RAM compares each instruction with memory before it runs.
//
// The fast path also skips calls that repeat. An observer watches the plain path run
// a call, and notes in a memo the registers and memory that it depended on, what it
// changed and how long it took. When all that it depended on is the same again, and it
// would end before the deadline, the memo is applied in place of the call. A call that
// touches a device or the processor's own state gets no memo.
//
// A hook is an op that leaves the trace and comes back, so code that has none pays nothing.
// A call that meets a hook gets no memo.
//
// Names follow the ARMv7-M Architecture Reference Manual.
package arm
