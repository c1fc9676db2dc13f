package memory

import (
	"strings"

	"bitcade/internal/emulator/arm"
)

// A Heap reads MicroPython's objects. It trusts nothing that it finds, since a program
// can write anywhere. A collection is no obstacle: that moves and changes no object.
type Heap struct {
	View
	*Build

	// InHand are words that the firmware is working with, while it may be halfway through changing
	// a table, or with Shifting a list too. What one of them points at is then not known.
	InHand   []uint32
	Shifting bool
}

// An Object is MicroPython's word for a value: a small one itself, or else its address. 0 is none.
type Object uint32

// field returns an object's word number n. The first is its type.
func (h *Heap) field(o Object, n uint32) uint32 { return h.Word(uint32(o) + 4*n) }

// words returns count words, or false unless all are in memory.
func (h *Heap) words(address, count uint32) (wordList, bool) {
	if count > uint32(len(h.Flash)) || address%4 != 0 {
		return nil, false
	}
	list := h.Bytes(address, 4*count)
	return list, count == 0 || address != 0 && list != nil
}

type wordList []byte

func (l wordList) len() int        { return len(l) / 4 }
func (l wordList) at(i int) Object { return Object(le.Uint32(l[4*i:])) }

// InRAM tells an object that the program made from a small value or a constant of the firmware.
func (o Object) InRAM() bool { return o%4 == 0 && o >= arm.RAMBase }

// qstr returns an interned string by its number. A pool is: the one before, the
// number of strings in those, its room, its count, and the strings' addresses.
func (h *Heap) qstr(number uint32) ([]byte, bool) {
	const mostPools = 32 // each is twice as large as the last
	pool := Object(h.Word(h.context + h.lastPool))
	for i := 0; number < h.field(pool, 1) && i < mostPools; i++ {
		pool = Object(h.field(pool, 0))
	}
	index := number - h.field(pool, 1)
	if pool == 0 || number == 0 || index >= h.field(pool, 3) {
		return nil, false
	}
	length := h.field(pool, 4+index) + 2 // after the hash
	if h.old {
		length--
	}
	text := h.Bytes(length+1, h.Word(length)&0xFF+1)
	if text == nil || text[len(text)-1] != 0 {
		return nil, false
	}
	return text[:len(text)-1], true
}

// name returns a qstr as text, or "" if it cannot be read.
func (h *Heap) name(number uint32) string {
	text, _ := h.qstr(number)
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

func (h *Heap) isQstr(o Object) bool {
	if h.old {
		return o&0xFF800007 == 6
	}
	return o&7 == 2
}

// nameIn returns the text of an object that is a qstr, or else "".
func (h *Heap) nameIn(o Object) string {
	if !h.isQstr(o) {
		return ""
	}
	return h.name(uint32(o >> 3))
}

// The words of an mp_obj_type_t.
const typeIterNext, typeParent, typeLocals, typeWords = 10, 13, 14, 15

// typeOf returns the type of an object that has an address, or 0. A type's own type is
// "type", which is in flash and is its own type.
func (h *Heap) typeOf(o Object) Object {
	t := Object(h.field(o, 0))
	meta := Object(h.field(t, 0))
	if o == 0 || o%4 != 0 || t%4 != 0 || meta == 0 || meta.InRAM() || h.field(meta, 0) != uint32(meta) {
		return 0
	}
	return t
}

func (h *Heap) nameOfType(t Object) string {
	if h.old {
		return h.name(h.field(t, 1))
	}
	return h.name(h.field(t, 1) >> 16)
}

// TypeName is the name of an object's type. It is "" for a small value, or if it cannot be read.
func (h *Heap) TypeName(o Object) string {
	if t := h.typeOf(o); t != 0 {
		return h.nameOfType(t)
	}
	return ""
}

// is reports whether an object is of the firmware's own type of that name.
func (h *Heap) is(o Object, typeName string) bool {
	return !h.typeOf(o).InRAM() && h.TypeName(o) == typeName
}

// IsModule reports whether an object is a module.
func (h *Heap) IsModule(o Object) bool { return h.is(o, "module") }

// DefinedAs returns the name in the def or class statement that made an object, or else "".
func (h *Heap) DefinedAs(o Object) string {
	t := h.typeOf(o)
	if t.InRAM() || !o.InRAM() {
		return ""
	}
	switch name := h.TypeName(o); {
	case name == "type":
		return h.nameOfType(o)
	case name == "generator" && h.field(t, typeIterNext) != 0:
		return "" // one that has been called
	case name == "closure" && h.old && h.is(Object(h.field(o, 1)), "generator"):
		return h.DefinedAs(Object(h.field(o, 1)))
	case name == "closure", name == "generator" && h.old:
		return h.functionName(Object(h.field(o, 1)))
	case name == "function", name == "generator":
		return h.functionName(o)
	}
	return ""
}

func (h *Heap) functionName(function Object) string {
	code, _ := h.Code(function)
	return code.Name
}
