package pack

import (
	"slices"

	"bitcade/internal/translator/emit"
	"bitcade/internal/translator/py"
)

// holdingFirstBlock puts an empty list in the heap's first block, if that is free, before main.py's last line starts the game.
//
// When a V1's allocator has had to collect, it takes free blocks at the heap's end and at its start
// for one run, and writes outside the heap (MicroPython's pull request 4044, which the V1 lacks).
// In one file a function gets the first block for good, but imports leave it to garbage.
func holdingFirstBlock(main py.Block, p emit.Program) py.Block {
	hold := py.Read("__import__(\"gc\").collect()\n" + p.Names.Ours("held") + " = []  # a V1 can crash if the start of its heap is free")
	return slices.Insert(main, len(main)-1, hold...)
}
