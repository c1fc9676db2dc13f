package hal

import "bitcade/internal/support/radio"

// MicroPython's defaults: it keeps 32 bytes of a packet and 6 about it, and has room for three such.
const (
	longestPacket = 32
	overhead      = 6
	queueRoom     = 3 * (longestPacket + overhead)
)

// A Radio is how a board's radio is set, and the packets that wait to be read.
type Radio struct {
	radio.Receiver
	queue []radio.Packet
	used  int // bytes
}

// Hear queues a packet, if there is room.
func (r *Radio) Hear(p radio.Packet) {
	p.Data = p.Data[:min(len(p.Data), longestPacket)]
	if size := len(p.Data) + overhead; r.used+size <= queueRoom {
		r.queue, r.used = append(r.queue, p), r.used+size
	}
}

// Take gives the oldest packet.
func (r *Radio) Take() (p radio.Packet, ok bool) {
	if len(r.queue) == 0 {
		return p, false
	}
	p, r.queue = r.queue[0], r.queue[1:]
	r.used -= len(p.Data) + overhead
	return p, true
}
