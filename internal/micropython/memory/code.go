package memory

// Code is what the prelude of a function's bytecode says about it.
type Code struct {
	Name  string // "<module>" for a file's own code
	File  string
	Slots int // for its locals and the values that it is working on

	Address uint32 // of the prelude
	Start   uint32 // of the first instruction

	arguments  int
	lineTable  uint32
	lineOrigin uint32 // the address from which the table counts
}

// A cursor reads bytes in order, and gives zeros where there is no memory.
type cursor struct {
	View
	at uint32
}

func (c *cursor) byte() uint32 {
	c.at++
	if b := c.Bytes(c.at-1, 1); b != nil {
		return uint32(b[0])
	}
	return 0
}

func (c *cursor) half() uint32 { return c.byte() | c.byte()<<8 }

// number reads seven bits from each byte, the highest first.
func (c *cursor) number() (n uint32) {
	for i, b := 0, uint32(0x80); b >= 0x80 && i < 5; i++ {
		b = c.byte()
		n = n<<7 | b&0x7F
	}
	return n
}

// Bytecode is the address of a function's prelude.
func (h *Heap) Bytecode(function Object) uint32 { return h.field(function, 2) }

// Code reads a function's prelude.
func (h *Heap) Code(function Object) (Code, bool) {
	code := Code{Address: h.Bytecode(function)}
	if !h.is(h.Globals(function), "dict") {
		return Code{}, false
	}
	if c := (&cursor{h.View, code.Address}); h.old {
		h.readPrelude192(c, &code)
	} else {
		h.readPrelude118(c, &code)
	}
	if code.File == "__main__" { // as a V1 calls it
		code.File = MainFile
	}
	if code.Name == "" || code.File == "" || code.arguments > code.Slots || code.Start < code.lineTable || h.Bytes(code.Start, 1) == nil {
		return Code{}, false
	}
	return code, true
}

// MainFile is the program that a board starts.
const MainFile = "main.py"

func (h *Heap) readPrelude192(c *cursor, code *Code) {
	const endOfCells = 255
	code.Slots = int(c.number() & 0xFFFF)
	c.number() // the depth of try blocks
	c.byte()   // flags
	code.arguments = int(c.byte() + c.byte())
	c.byte() // how many have defaults
	code.lineOrigin = c.at
	code.lineOrigin += c.number()
	code.Name, code.File = h.name(c.number()), h.name(c.number())
	code.lineTable = c.at
	for c.at = code.lineOrigin; c.byte() != endOfCells && c.at-code.lineOrigin < endOfCells; {
	}
	code.Start = c.at
}

// readPrelude118 unpicks two numbers whose bits are interleaved, as py/bc.h draws them.
func (h *Heap) readPrelude118(c *cursor, code *Code) {
	const more, mostBytes = 0x80, 6
	b := c.byte()
	slots, positional, keyword := b>>3&15, b&3, uint32(0)
	for n := 0; b&more != 0 && n < mostBytes; n++ {
		b = c.byte()
		slots |= b >> 4 & 3 << (4 + 2*n)
		positional |= b >> 2 & 1 << (2 + n)
		keyword |= b >> 3 & 1 << n
	}
	code.Slots, code.arguments = int(slots+1), int(positional+keyword)
	var info, cells uint32
	for n, b := 0, uint32(more); b&more != 0 && n < mostBytes; n++ {
		b = c.byte()
		info |= b >> 1 & 63 << (6 * n)
		cells |= b & 1 << n
	}
	code.Start = c.at + info + cells
	code.Name, code.File = h.name(c.half()), h.name(c.half())
	code.lineTable, code.lineOrigin = c.at, code.Start
}

// Arguments names a function's first slots. Those for what it shares with an outer function are "*".
func (h *Heap) Arguments(function Object, code Code) []string {
	names := make([]string, code.arguments)
	for i := range names {
		names[i] = h.nameIn(Object(h.field(Object(h.field(function, 3)), uint32(i))))
	}
	return names
}

// A LineMark says that the code from an address on belongs to a line. Several may share an address.
type LineMark struct {
	Address uint32
	Line    int
}

// LineMarks reads the table by which a traceback finds its lines. The first mark is line 1.
func (h *Heap) LineMarks(code Code) []LineMark {
	mark := LineMark{code.lineOrigin, 1}
	marks := []LineMark{{code.Start, 1}}
	c := cursor{h.View, code.lineTable}
	for b := c.byte(); b != 0 && c.at <= code.Start; b = c.byte() {
		length, lines := b&31, b>>5
		if b >= 0x80 {
			length, lines = b&15, b>>4&7<<8|c.byte()
		}
		mark.Address += length
		if mark.Line += int(lines); lines > 0 {
			marks = append(marks, LineMark{max(mark.Address, code.Start), mark.Line})
		}
	}
	return marks
}
