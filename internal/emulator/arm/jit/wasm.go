package jit

import (
	"encoding/binary"
	"slices"
)

// WebAssembly is a host that hands each function to an engine, as a module. That imports
// the memory "go" "memory", and exports "run", which takes the value's address in it.
func WebAssembly(engine func(module []byte) (Code, error)) Host {
	return func(variables []Variable, sections int) Function {
		w := &wasm{engine: engine, variables: variables, sections: make([]int, sections)}
		w.begin()
		return w
	}
}

// wasm writes a function by the WebAssembly 1.0 specification, which has no goto. Each section
// follows the end of a block, so a branch forward leaves that block. One backward goes round a
// loop that holds them all, and through the table at its start.
type wasm struct {
	engine    func([]byte) (Code, error)
	variables []Variable
	code      []byte

	// A label is the number of blocks that are open, with its own.
	depth         int
	out, dispatch int
	sections      []int
	current       int // the number of the next section
	loops         bool
}

// Locals.
const (
	valueLocal  = iota
	numberLocal // of the section to go to, or the result
	firstVariable
)

const (
	wasmBlock, wasmLoop, wasmIf, wasmElse, wasmEnd = 0x02, 0x03, 0x04, 0x05, 0x0B
	wasmBr, wasmBrIf, wasmBrTable                  = 0x0C, 0x0D, 0x0E
	wasmGet, wasmSet, wasmConst                    = 0x20, 0x21, 0x41
	wasmEqz, wasmWiden, wasmWidenSigned            = 0x45, 0xAD, 0xAC
	wasmI32, wasmNoResult                          = 0x7F, 0x40
)

var (
	wasmLoads     = [...]byte{Word: 0x28, Half: 0x2F, SignedHalf: 0x2E, Byte: 0x2D, SignedByte: 0x2C}
	wasmStores    = [...]byte{Word: 0x36, Half: 0x3B, Byte: 0x3A, SignedLong: 0x37}
	wasmOperators = [...]byte{
		leadingZeros: 0x67, add: 0x6A, sub: 0x6B, mul: 0x6C, divSigned: 0x6D, div: 0x6E, and: 0x71, or: 0x72, xor: 0x73,
		shiftLeft: 0x74, shiftSigned: 0x75, shiftRight: 0x76, rotateRight: 0x78,
		compare: 0x46, 0x47, 0x4F, 0x49, 0x4B, 0x4D, 0x4E, 0x48, 0x4A, 0x4C,
	}
)

func (w *wasm) emit(code ...byte) { w.code = append(w.code, code...) }

func (w *wasm) emitWith(op byte, n int) {
	w.code = binary.AppendUvarint(append(w.code, op), uint64(n))
}

func (w *wasm) open(op byte) (label int) {
	w.emit(op, wasmNoResult)
	w.depth++
	return w.depth
}

func (w *wasm) end() {
	w.emit(wasmEnd)
	w.depth--
}

// begin enters the loop with the number after the last section's, which stands for the first statements.
func (w *wasm) begin() {
	for i, v := range w.variables {
		if !v.Temporary {
			w.Set(Var(i), Load(Place{Offset: int32(v.Offset)}))
		}
	}
	w.setNumber(Const(uint32(len(w.sections))))
	w.out, w.dispatch = w.open(wasmBlock), w.open(wasmLoop)
	for i := range slices.Backward(w.sections) {
		w.sections[i] = w.open(wasmBlock)
	}
	start := w.open(wasmBlock)
	w.emitWith(wasmGet, numberLocal)
	w.emitWith(wasmBrTable, len(w.sections))
	for _, label := range append(w.sections, start) {
		w.code = binary.AppendUvarint(w.code, uint64(w.depth-label))
	}
	w.end()
}

func (w *wasm) Compile() (Code, error) {
	for w.depth > 0 {
		w.end()
	}
	for i, v := range w.variables {
		if !v.Temporary {
			w.Store(Place{Offset: int32(v.Offset)}, Var(i))
		}
	}
	w.emit(wasmGet, numberLocal, wasmEnd)
	sized := func(content string) string { return string(binary.AppendUvarint(nil, uint64(len(content)))) + content }
	locals := []byte{1, byte(firstVariable - 1 + len(w.variables)), wasmI32}
	return w.engine([]byte("\x00asm\x01\x00\x00\x00" +
		"\x01" + sized("\x01\x60\x01\x7F\x01\x7F") + // one type, from an i32 to an i32
		"\x02" + sized("\x01"+sized("go")+sized("memory")+"\x02\x00\x00") +
		"\x03" + sized("\x01\x00") + // one function, of that type
		"\x07" + sized("\x01"+sized("run")+"\x00\x00") +
		"\x0A" + sized("\x01"+sized(string(locals)+string(w.code)))))
}

func (w *wasm) Section(loops bool) {
	if w.loops {
		w.end()
	}
	w.end()
	if w.loops = loops; loops {
		w.sections[w.current] = w.open(wasmLoop)
	}
	w.current++
}

func (w *wasm) Set(v, value *Expr) {
	w.push(value)
	w.emitWith(wasmSet, firstVariable+int(v.n))
}

func (w *wasm) setNumber(value *Expr) {
	w.push(value)
	w.emitWith(wasmSet, numberLocal)
}

func (w *wasm) Store(to Place, value *Expr) {
	offset := w.pushAddress(to)
	if w.push(value); to.Width == SignedLong {
		w.emit(wasmWidenSigned)
	}
	w.access(wasmStores[to.Width], offset)
}

func (w *wasm) If(condition *Expr, then, otherwise func()) {
	w.push(condition)
	w.emit(wasmEqz)
	w.open(wasmIf)
	otherwise()
	w.emit(wasmElse)
	then()
	w.end()
}

func (w *wasm) Goto(section int, condition *Expr) {
	if section >= w.current-1 {
		w.branch(w.sections[section], condition)
		return
	}
	w.setNumber(Const(uint32(section)))
	w.branch(w.dispatch, condition)
}

func (w *wasm) Switch(section *Expr) {
	w.setNumber(section)
	w.branch(w.dispatch, nil)
}

func (w *wasm) Return(result uint32, condition *Expr) {
	w.setNumber(Const(result))
	w.branch(w.out, condition)
}

func (w *wasm) branch(label int, condition *Expr) {
	if condition == nil {
		w.emitWith(wasmBr, w.depth-label)
		return
	}
	w.push(condition)
	w.emitWith(wasmBrIf, w.depth-label)
}

// pushAddress returns the part of it that the access can add, which cannot be negative.
func (w *wasm) pushAddress(p Place) (offset int) {
	w.emitWith(wasmGet, valueLocal)
	if p.Index != nil {
		w.push(p.Index.Plus(uint32(min(p.Offset, 0))))
		w.emit(wasmOperators[add])
	}
	return int(max(p.Offset, 0))
}

func (w *wasm) access(op byte, offset int) {
	w.emit(op)
	w.emitWith(0, offset) // promises no alignment
}

func (w *wasm) push(e *Expr) {
	switch e.op {
	case constant:
		w.emit(wasmConst)
		n := int32(e.n)
		for ; n < -64 || n > 63; n >>= 7 { // signed LEB128
			w.emit(byte(n) | 0x80)
		}
		w.emit(byte(n) & 0x7F)
	case variable:
		w.emitWith(wasmGet, firstVariable+int(e.n))
	case load:
		w.access(wasmLoads[e.width], w.pushAddress(e.place()))
	case leadingZeros:
		w.push(e.x)
		w.emit(wasmOperators[e.op])
	case mulHigh, mulHighSigned:
		for _, factor := range []*Expr{e.x, e.y} {
			w.push(factor)
			w.emit([...]byte{wasmWiden, wasmWidenSigned}[e.op-mulHigh])
		}
		w.emit(0x7E, 0x42, 32, 0x88, 0xA7) // i64.mul, i64.const 32, i64.shr_u, i32.wrap_i64
	default:
		w.push(e.x)
		w.push(e.y)
		w.emit(wasmOperators[e.op])
	}
}
