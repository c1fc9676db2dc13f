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
// Traces in flash that have become hot are compiled, all together, into a unit: one function
// that package jit turns into the host's own code. It does what their ops would, and keeps
// the same budget of time. Wherever an op would give up, and at a branch to any other trace,
// it leaves with all the state in place, and the ops take over. For a device it leaves too,
// but is entered again at the next instruction. A library hands a unit on to later processors
// that have the same flash wherever it was made from.
//
// A hook is an op that leaves the trace and comes back, so code that has none pays nothing.
//
// Names follow the ARMv7-M Architecture Reference Manual.
package arm
