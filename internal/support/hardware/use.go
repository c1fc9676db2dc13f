package hardware

// A Use is what a program has set an edge pin up for.
type Use uint8

// The uses. Touch by resistance is a read with no pull.
const (
	Unused Use = iota
	Written
	Sounded // but for pin 0 of a V2, which only repeats the speaker
	ReadPulledDown
	ReadPulledUp
	ReadFloating
	ReadAnalog
)

// Uses has the use of each edge pin, by its number.
type Uses [21]Use

// A PinUser is a machine that can say how its edge pins are being used. Asking changes nothing.
type PinUser interface{ PinUses() Uses }
