package memory

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"bitcade/sim"
)

// longestRepr is about how many bytes of a value are shown.
const longestRepr = 200

const cut = "…"

// Repr gives a value much as the board's repr would. No code can be run for that, so an
// instance of a class shows its attributes. What is long or circular is cut short.
func (h *Heap) Repr(o Object) string {
	p := printer{Heap: h}
	p.value(o)
	return string(p.out)
}

// A printer's methods that return false have printed nothing.
type printer struct {
	*Heap
	out    []byte
	inside []Object
}

func (p *printer) print(texts ...string) bool {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
	return true
}

func (p *printer) full() bool { return len(p.out) >= longestRepr }

func (p *printer) value(o Object) {
	if p.full() || slices.Contains(p.inside, o) {
		p.print(cut)
		return
	}
	p.inside = append(p.inside, o)
	if !p.small(o) && !p.object(o) {
		p.print(sim.NotKnown)
	}
	p.inside = p.inside[:len(p.inside)-1]
}

var constants118 = map[Object]string{6: "None", 14: "False", 30: "True"}

// small prints a value that is held in the word itself.
func (p *printer) small(o Object) bool {
	switch {
	case o%2 == 1:
		return p.print(strconv.Itoa(int(int32(o) >> 1)))
	case p.isQstr(o):
		text, ok := p.qstr(uint32(o >> 3))
		return ok && p.text(text)
	case p.old:
		return o%4 == 2 && p.float(math.Float32frombits(uint32(o-0x80800000)&^3))
	}
	return constants118[o] != "" && p.print(constants118[o])
}

func (p *printer) object(o Object) bool {
	t, name := p.typeOf(o), p.TypeName(o)
	field := func(n uint32) uint32 { return p.field(o, n) }
	switch {
	case name == "":
		return false
	case t.InRAM():
		return p.instance(o, t, name)
	case p.descendsFrom(t, "BaseException"):
		p.print(name)
		p.value(Object(field(3)))
		return true
	}
	switch name {
	case "NoneType":
		return p.print("None")
	case "bool":
		return field(1)&0xFF <= 1 && p.print([]string{"False", "True"}[field(1)&1])
	case "int":
		return p.bigInt(o)
	case "float":
		return p.float(math.Float32frombits(field(1)))
	case "str":
		text := p.Bytes(field(3), field(2))
		return text != nil && p.text(text)
	case "bytes":
		return p.bytes("", field(3), field(2), "")
	case "bytearray":
		return !p.isShifting(o) && p.bytes("bytearray(", field(3), field(2), ")")
	case "array":
		return !p.isShifting(o) && p.array(byte(field(1)), field(3), field(2))
	case "tuple":
		if field(1) == 1 {
			return p.sequence("(", uint32(o)+8, 1, ",)")
		}
		return p.sequence("(", uint32(o)+8, field(1), ")")
	case "list":
		return field(2) <= field(1) && !p.isShifting(o) && p.sequence("[", field(3), field(2), "]")
	case "dict":
		return p.dict("{", o, "}")
	case "OrderedDict":
		return p.dict("OrderedDict({", o, "})")
	case "set":
		return p.set("{", o, "}", "set()")
	case "frozenset":
		return p.set("frozenset({", o, "})", "frozenset()")
	case "range":
		if p.out = fmt.Appendf(p.out, "range(%d, %d", int32(field(1)), int32(field(2))); field(3) != 1 {
			p.out = fmt.Appendf(p.out, ", %d", int32(field(3)))
		}
		return p.print(")")
	case imageType:
		return p.image(o)
	case "type":
		return p.print("<class '", p.nameOfType(o), "'>")
	case "bound_method":
		o = Object(field(1))
	}
	if function := p.DefinedAs(o); function != "" {
		return p.print("<function ", function, ">")
	}
	return p.print("<", name, ">")
}

// descendsFrom follows a type's parents, as far as each has only one.
func (h *Heap) descendsFrom(t Object, ancestor string) bool {
	const longestLine = 32
	for range longestLine {
		if !h.is(t, "type") || !t.InRAM() && h.nameOfType(t) == ancestor {
			break
		}
		t = Object(h.field(t, typeParent))
	}
	return h.is(t, "type") && h.nameOfType(t) == ancestor
}

// separate goes before an item, and reports whether there is room for it.
func (p *printer) separate(first bool) bool {
	if !first {
		p.print(", ")
	}
	return !p.full() || !p.print(cut)
}

func (p *printer) sequence(open string, address, count uint32, end string) bool {
	items, ok := p.words(address, count)
	if !ok {
		return false
	}
	p.print(open)
	for i := 0; i < items.len() && p.separate(i == 0); i++ {
		p.value(items.at(i))
	}
	return p.print(end)
}

func (p *printer) dict(open string, o Object, end string) bool {
	entries, ok := p.mapAt(uint32(o) + 4)
	return ok && p.entries(open, entries, end)
}

func (p *printer) set(open string, o Object, end, empty string) bool {
	entries, ok := p.setAt(uint32(o) + 4)
	if ok && p.field(o, 2) == 0 {
		return p.print(empty)
	}
	return ok && p.entries(open, entries, end)
}

func (p *printer) entries(open string, entries table, end string) bool {
	first := p.print(open)
	for key, value := range entries.all() {
		if !p.separate(first) {
			break
		}
		first = false
		if p.value(key); entries.stride == 2 {
			p.print(": ")
			p.value(value)
		}
	}
	return p.print(end)
}

// instance prints an object of one of the program's classes, as in Ship(x=1, y=2).
func (p *printer) instance(o, class Object, className string) bool {
	attributes, names, ok := p.attributes(o, class)
	if !ok {
		return false
	}
	first := p.print(className, "(")
	// An instance of a built-in type's subclass holds one of that type after its attributes.
	inner := Object(p.field(o, 4))
	if name := p.TypeName(inner); !p.isNamedTuple(class) && name != "object" && name != "" && !p.typeOf(inner).InRAM() && p.descendsFrom(class, name) {
		p.value(inner)
		first = false
	}
	for _, name := range names {
		if !p.separate(first) {
			break
		}
		first = !p.print(name, "=")
		p.value(attributes[name])
	}
	return p.print(")")
}

func (h *Heap) isNamedTuple(class Object) bool { return h.field(class, typeLocals) == 0 }

func (h *Heap) attributes(o, class Object) (attributes Namespace, order []string, ok bool) {
	if !h.isNamedTuple(class) {
		attributes, ok = h.namesAt(uint32(o) + 4)
		return attributes, slices.Sorted(maps.Keys(attributes)), ok
	}
	count := h.field(class, typeWords)
	names, ok := h.words(uint32(class)+4*typeWords+4, count)
	if !ok || h.field(o, 1) != count {
		return nil, nil, false
	}
	attributes = Namespace{}
	for i := range names.len() {
		name := h.name(uint32(names.at(i)))
		attributes[name], order = Object(h.field(o, 2+uint32(i))), append(order, name)
	}
	return attributes, order, true
}
