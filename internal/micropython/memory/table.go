package memory

import (
	"iter"
	"slices"
)

// A table is the hash table of a set, whose places are a word each, or of a map, whose places are two.
type table struct {
	places wordList
	stride int
}

// This key stands for a place whose entry was deleted, as 0 does for one that is empty.
const deleted = 4

func (t table) all() iter.Seq2[Object, Object] {
	return func(yield func(key, value Object) bool) {
		for i := 0; i < t.places.len(); i += t.stride {
			if key := t.places.at(i); key != 0 && key != deleted && !yield(key, t.places.at(i+t.stride-1)) {
				return
			}
		}
	}
}

// mapAt reads an mp_map_t: three flags and the count, the room, and the table.
func (h *Heap) mapAt(address uint32) (table, bool) {
	const ordered = 4
	flags, room := h.Word(address), h.Word(address+4)
	if flags&ordered != 0 {
		room = flags >> 3
	}
	return h.tableOf(address, flags>>3, room, 2)
}

// setAt reads an mp_set_t: the room, the count, and the table.
func (h *Heap) setAt(address uint32) (table, bool) {
	return h.tableOf(address, h.Word(address+4), h.Word(address), 1)
}

func (h *Heap) tableOf(address, count, room uint32, stride int) (table, bool) {
	places, ok := h.words(h.Word(address+8), room*uint32(stride))
	t := table{places, stride}
	if !ok || count > room || mayBeGrowing(count, room) && (h.inHand(address) || h.inHand(address-4)) {
		return t, false
	}
	for range t.all() {
		count--
	}
	return t, count == 0
}

// A full table grows to the next of these sizes, and is then filled again one entry at a time.
var tableSizes = []uint32{0, 2, 4, 6, 8, 10, 12, 17, 23, 29, 37, 47, 59, 73, 97, 127, 167, 223, 293, 389, 521, 691, 919, 1223, 1627, 2161, 3229, 4831}

func mayBeGrowing(count, room uint32) bool {
	next, _ := slices.BinarySearch(tableSizes, room)
	return next > 0 && count <= tableSizes[next-1]
}

func (h *Heap) inHand(address uint32) bool { return slices.Contains(h.InHand, address) }

func (h *Heap) isShifting(o Object) bool { return h.Shifting && h.inHand(uint32(o)) }

// A Namespace is the globals of a module.
type Namespace map[string]Object

// Namespace reads a dict of globals. It leaves out keys that are no names.
func (h *Heap) Namespace(dict Object) (Namespace, bool) {
	if !h.is(dict, "dict") {
		return nil, false
	}
	return h.namesAt(uint32(dict) + 4)
}

func (h *Heap) namesAt(address uint32) (Namespace, bool) {
	entries, ok := h.mapAt(address)
	if !ok {
		return nil, false
	}
	names := make(Namespace, entries.places.len()/2)
	for key, value := range entries.all() {
		if name := h.nameIn(key); name != "" {
			names[name] = value
		}
	}
	return names, true
}

// MainDict is the dict of the main program's globals.
func (h *Heap) MainDict() Object { return Object(h.context + h.mainDict) }

// BuiltInModules gives the dict of each module of the firmware, by its name.
func (h *Heap) BuiltInModules() Namespace { return h.dictsOfModules(h.modules) }

// LoadedModules is the same for those that have been imported from files.
func (h *Heap) LoadedModules() Namespace { return h.dictsOfModules(h.context + h.loadedModules + 4) }

func (h *Heap) dictsOfModules(address uint32) Namespace {
	modules, _ := h.namesAt(address)
	for name, module := range modules {
		modules[name] = Object(h.field(module, 1))
	}
	delete(modules, "__main__")
	return modules
}
