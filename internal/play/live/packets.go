package live

import (
	"fmt"
	"slices"
	"time"
	"unsafe"

	"bitcade/internal/support/radio"
	"bitcade/sim"
)

const keptPackets = 200

// A LoggedPacket is a packet, and what became of it.
type LoggedPacket struct {
	At     time.Duration
	From   int // the board, or 0 if it came from outside
	Packet *sim.Packet
	Fates  radio.Fates // nil while it is on the air, and if there is no other board
}

// String is one line, as in `board 1 sent "hi" on group 7: board 2 is on group 8`.
func (l LoggedPacket) String() string {
	line := fmt.Sprintf("board %d sent %s on group %d", l.From, l.Packet.Says(), l.Packet.Group)
	if l.From == 0 {
		line = fmt.Sprintf("%s came from outside on group %d", l.Packet.Says(), l.Packet.Group)
	}
	if l.Fates != nil {
		line += ": " + l.Fates.String()
	}
	return line
}

// A PacketLog is what has gone over the radio, among all the boards.
type PacketLog struct {
	Latest  []LoggedPacket // oldest first
	Count   int            // with those that are no longer kept
	Changes int            // grows with each packet, and again with its fates
}

// Clone returns a log that goes its own way.
func (l PacketLog) Clone() PacketLog {
	l.Latest = slices.Clone(l.Latest)
	return l
}

// Size is about the bytes that a clone refers to, and does not share with an earlier one.
func (l *PacketLog) Size(earlier *PacketLog) int {
	size := len(l.Latest) * int(unsafe.Sizeof(LoggedPacket{}))
	for _, logged := range l.Latest[max(len(l.Latest)-(l.Count-earlier.Count), 0):] {
		size += int(unsafe.Sizeof(*logged.Packet)) + len(logged.Packet.Data) + len(logged.Fates)*int(unsafe.Sizeof(radio.Fate{}))
	}
	return size
}

func (l *PacketLog) add(logged LoggedPacket) {
	l.Latest, l.Count, l.Changes = keepLast(l.Latest, logged, keptPackets), l.Count+1, l.Changes+1
}

// NoteEvent takes each event of every board.
func (l *PacketLog) NoteEvent(event sim.Event) {
	switch event.Kind {
	case sim.RadioEvent:
		l.add(LoggedPacket{At: event.At, From: max(event.Board, 1), Packet: event.Packet})
	case sim.HeardEvent:
		if i := slices.IndexFunc(l.Latest, func(logged LoggedPacket) bool { return logged.Packet == event.Packet }); i >= 0 {
			l.Latest[i].Fates = *event.Fates
			l.Changes++
		}
	}
}

// NoteInput takes each input, just before the boards do.
func (l *PacketLog) NoteInput(at time.Duration, input sim.Input, boards []sim.Machine) {
	if !input.IsPacket() {
		return
	}
	logged := LoggedPacket{At: at}
	for i, board := range boards {
		if input.IsFor(i + 1) {
			receiver := sim.ReceiverOf(board)
			packet, _ := input.Arrival(receiver)
			logged.Packet, logged.Fates = &packet, append(logged.Fates, receiver.Fate(i+1, packet))
		}
	}
	if logged.Packet != nil {
		l.add(logged)
	}
}
