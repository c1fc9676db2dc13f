package memory

import (
	"iter"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/board/console"
)

// Rings gives the places where a V1 may keep its serial input. The addresses
// of the ring's three variables lie together after the interrupt handler.
func Rings(flash []byte) iter.Seq[console.Ring] {
	const size = 64
	pointer := func(at int) uint32 { return View{Flash: flash}.Word(uint32(at)) - arm.RAMBase }
	return func(yield func(console.Ring) bool) {
		for at := 0; at+12 <= len(flash); at += 4 {
			r := console.Ring{Head: pointer(at), Tail: pointer(at + 4), Buffer: pointer(at + 8), Size: size}
			if (r.Head-r.Tail == 2 || r.Tail-r.Head == 2) && !yield(r) {
				return
			}
		}
	}
}
