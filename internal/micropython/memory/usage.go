package memory

import "bitcade/internal/emulator/arm"

// The collector's pool is in blocks, and its table has two bits for each.
const (
	blockSize     = 16
	blocksPerByte = 4
	freeBlock     = 0
	tailBlock     = 2 // the other two kinds begin an allocation
)

// A pool is the memory that the collector hands out.
type pool struct {
	start uint32
	table []byte
}

func (p pool) blocks() uint32 { return uint32(len(p.table)) * blocksPerByte }

func (p pool) kind(block uint32) byte {
	return p.table[block/blocksPerByte] >> (2 * (block % blocksPerByte)) & 3
}

// findPool looks for the collector's state, which follows the roots in mp_state_ctx: the table
// and its length, in some builds a table of finalisers, and then the pool's start and end.
func (h *Heap) findPool() (p pool, endOfRoots uint32, ok bool) {
	const farthest = 1024
	for at := h.context + h.mainDict; at < h.context+farthest; at += 4 {
		table, length := h.Word(at), h.Word(at+4)
		for _, bounds := range []uint32{at + 8, at + 12} {
			start, end := h.Word(bounds), h.Word(bounds+4)
			fits := length > 0 && Object(start).InRAM() && table < start && h.Bytes(start, end-start) != nil && h.Bytes(table, length) != nil
			if fits && end-start == length*blocksPerByte*blockSize {
				return pool{start, h.Bytes(table, length)}, at, true
			}
		}
	}
	return pool{}, 0, false
}

// Usage returns the bytes that would stay if garbage were collected now, and the size of the
// heap. It marks as py/gc.c does: any word that points at an allocation keeps it, starting
// from the roots, the registers and the stack. The size is 0 if they cannot be known.
func (h *Heap) Usage(cpu *arm.CPU) (live, size int) {
	p, endOfRoots, found := h.findPool()
	sp, top := cpu.Reg(arm.SP), h.Word(h.context+h.stackTop)
	if _, ownStack := h.AppendFrames(nil, h.TopBuffer(), sp); !found || !ownStack || h.Bytes(sp, top-sp) == nil {
		return 0, 0
	}
	type span struct{ from, to uint32 }
	unscanned := []span{{h.context, endOfRoots}, {sp, top}}
	marked := make([]bool, p.blocks())
	mark := func(word uint32) {
		first := (word - p.start) / blockSize
		if word%blockSize != 0 || first >= p.blocks() || marked[first] || p.kind(first) == freeBlock || p.kind(first) == tailBlock {
			return
		}
		end := first + 1
		for end < p.blocks() && p.kind(end) == tailBlock {
			end++
		}
		marked[first] = true
		live += int(end-first) * blockSize
		unscanned = append(unscanned, span{word, p.start + end*blockSize})
	}
	for r := range arm.SP {
		mark(cpu.Reg(r))
	}
	for i := 0; i < len(unscanned); i++ {
		for at := unscanned[i].from; at < unscanned[i].to; at += 4 {
			mark(h.Word(at))
		}
	}
	return live, int(p.blocks()) * blockSize
}
