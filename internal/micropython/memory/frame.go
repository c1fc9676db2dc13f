package memory

import "bitcade/internal/emulator/arm"

// A Frame is the address of an mp_code_state_t: a function that is running, its ip, and its slots.
type Frame uint32

// Function returns the function that a frame runs.
func (h *Heap) Function(f Frame) Object { return Object(h.Word(uint32(f))) }

// IP is the address of the bytecode that a frame is at.
func (h *Heap) IP(f Frame) uint32 { return h.Word(uint32(f) + 4) }

// Globals returns the dict in which a function finds its globals.
func (h *Heap) Globals(function Object) Object { return Object(h.field(function, 1)) }

// Local returns the value in a slot, or 0 if it has none yet. Locals fill the slots from the last.
func (h *Heap) Local(f Frame, code Code, n int) Object {
	const firstSlot = 5
	o := Object(h.field(Object(f), uint32(firstSlot+code.Slots-1-n)))
	if t := h.typeOf(o); t != 0 && !t.InRAM() && h.nameOfType(t) == "" { // a cell, shared with an inner function
		return Object(h.field(o, 1))
	}
	return o
}

// Dispatched is for a processor at Dispatch. It returns the frame, and the ip that it is about to get.
func (b *Build) Dispatched(cpu *arm.CPU) (Frame, uint32) {
	return Frame(cpu.Reg(b.frameRegister)), cpu.Reg(b.ipRegister)
}

// A Buffer is the address of an nlr_buf_t: the one before, an exception, and saved registers.
type Buffer uint32

// TopBuffer is the innermost buffer, or 0.
func (h *Heap) TopBuffer() Buffer { return Buffer(h.Word(h.context + h.nlrTop)) }

// Raising is for a processor at Raise, where the innermost buffer has been taken off the chain.
func (h *Heap) Raising(cpu *arm.CPU) (top Buffer, exception Object) {
	top = Buffer(cpu.Reg(arm.SP) + h.bufferAboveSP)
	return top, Object(h.Word(uint32(top) + 4))
}

// HasTraceback reports whether an exception has passed through a frame before.
func (h *Heap) HasTraceback(exception Object) bool {
	if h.typeOf(exception).InRAM() {
		exception = Object(h.field(exception, 4)) // the built-in one within the program's own
	}
	return h.field(exception, 2) != 0 && h.field(exception, 1)>>16 != 0
}

// AppendFrames adds the frames of a chain of buffers, innermost first. It fails unless they
// lie in order above the stack pointer, which they do not while a V2 runs another fiber.
func (h *Heap) AppendFrames(frames []Frame, top Buffer, sp uint32) ([]Frame, bool) {
	const bufferSize = 48
	for at := uint32(top); at != 0; at = h.Word(at) {
		if at < max(sp, arm.RAMBase) || h.Bytes(at, bufferSize) == nil {
			return frames, false
		}
		if from := h.Word(at + 8); from == h.pushedFrom[0] || from == h.pushedFrom[1] && from != 0 {
			frames = append(frames, Frame(h.Word(at+uint32(h.frameInBuffer))))
		}
		sp = at + bufferSize
	}
	return frames, true
}

// WorkingWords returns the registers, and the stack of the C code that the innermost frame has called.
func (h *Heap) WorkingWords(cpu *arm.CPU) (words []uint32) {
	for r := range arm.SP {
		words = append(words, cpu.Reg(r))
	}
	for at := cpu.Reg(arm.SP); at < uint32(h.TopBuffer()) && h.Bytes(at, 4) != nil; at += 4 {
		words = append(words, h.Word(at))
	}
	return words
}

// Generators returns the frames of the generators in a list that have not finished.
func (h *Heap) Generators(list Object) (frames []Frame) {
	const frameInGenerator = 8
	if !h.is(list, "list") {
		return nil
	}
	items, _ := h.words(h.field(list, 3), h.field(list, 2))
	for i := range items.len() {
		if frame := Frame(items.at(i) + frameInGenerator); h.is(items.at(i), "generator") && h.IP(frame) != 0 {
			frames = append(frames, frame)
		}
	}
	return frames
}
