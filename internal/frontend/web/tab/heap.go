package tab

import "time"

const heapInterval = 500 * time.Millisecond

// A heap is the bytes that MicroPython's heap has in use, and in all. Both are 0 if there is none to show.
type heap struct {
	Live int `json:"live"`
	Size int `json:"size"`
}

// shownHeap is what the page has been told of the heap, and when that was measured.
type shownHeap struct {
	heap
	at      time.Time
	atBoard time.Duration
}

// showHeap shows none after an error, when what had filled the heap may have become garbage.
func (p *playing) showHeap(now time.Time, settled bool) {
	s := &p.shown.heap
	first := s.at.IsZero()
	if !first && (p.Now() == s.atBoard || !settled && now.Sub(s.at) < heapInterval) {
		return
	}
	s.at, s.atBoard = now, p.Now()
	var h heap
	if debugger, err := p.Debugger(); err == nil && p.State().Error == nil {
		if h.Live, h.Size = debugger.Heap(); h.Size == 0 && !first {
			return // not known at this instant
		}
	}
	if first || h != s.heap {
		s.heap = h
		p.send("heap", h)
	}
}
