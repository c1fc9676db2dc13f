package radio

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A Place is where a board is, in centimetres.
type Place struct{ X, Y int }

const (
	// Farthest bounds both parts of a Place.
	Farthest = 100_000

	// Nearby is the signal in dBm of a packet that is sent with the usual power from 10 cm or less.
	Nearby = -42
)

// signal falls with the square of the distance, as in free space.
func signal(power int, from, to Place) int {
	const near = 10
	distance := max(math.Hypot(float64(from.X-to.X), float64(from.Y-to.Y)), near)
	return power + Nearby - int(math.Round(20*math.Log10(distance/near)))
}

// faintest is the nRF51822's sensitivity at each rate, in dBm.
var faintest = map[uint16]int{250: -96, 1000: -90, 2000: -85}

// Air holds the packets that are on their way. Boards are numbered from 1.
type Air struct {
	Seed   int64
	Loss   float64 // the chance, from 0 to 1, that a board misses a packet for no reason
	Places []Place // one for each board

	flights []flight // in the order that they began
}

type flight struct {
	packet     *Packet
	from       int
	start, end time.Duration
	landed     bool // it is kept only for those that it may overlap
}

// deafUntil is when its sender listens again.
func (f flight) deafUntil() time.Duration { return f.end + RampTime }

// Clone returns air that goes its own way.
func (a Air) Clone() Air {
	a.Places, a.flights = slices.Clone(a.Places), slices.Clone(a.flights)
	return a
}

// Send takes each packet as it begins, in time order.
func (a *Air) Send(from int, at time.Duration, p *Packet) {
	a.flights = append(a.flights, flight{packet: p, from: from, start: at, end: at + p.AirTime()})
}

// Land settles each packet that nothing sent after now can disturb. The packet is the one that Send was given.
func (a *Air) Land(now time.Duration, receiver func(board int) Receiver, landed func(from int, p *Packet, fates Fates)) {
	oldest := now
	for i := range a.flights {
		f := &a.flights[i]
		switch {
		case f.landed:
		case f.deafUntil() > now:
			oldest = min(oldest, f.start)
		default:
			f.landed = true
			landed(f.from, f.packet, a.fates(f, receiver))
		}
	}
	a.flights = slices.DeleteFunc(a.flights, func(f flight) bool { return f.landed && f.deafUntil() <= oldest })
}

func (a *Air) fates(f *flight, receiver func(board int) Receiver) Fates {
	var near []flight // in time
	for _, other := range a.flights {
		if other.from != f.from && other.start-RampTime < f.end && f.start < other.deafUntil() {
			near = append(near, other)
		}
	}
	fates := make(Fates, 0, len(a.Places)-1)
	luck := rand.New(rand.NewPCG(uint64(a.Seed), uint64(f.start)<<8|uint64(f.from)))
	for board := 1; board <= len(a.Places); board++ {
		if unlucky := luck.Float64() < a.Loss; board != f.from {
			fates = append(fates, a.fate(f, near, board, receiver(board), unlucky))
		}
	}
	return fates
}

func (a *Air) fate(f *flight, near []flight, board int, r Receiver, unlucky bool) Fate {
	arriving := *f.packet
	arriving.Strength = a.signalAt(board, *f)
	fate := r.Fate(board, arriving)
	collided := slices.IndexFunc(near, func(other flight) bool {
		return other.packet.Channel == f.packet.Channel && other.start < f.end && f.start < other.end &&
			a.signalAt(board, other) >= faintest[f.packet.Rate]
	})
	switch {
	case fate.Outcome == Mistuned:
	case fate.Signal < faintest[f.packet.Rate]:
		fate.Outcome, fate.why = TooFar, "is too far away"
	case slices.ContainsFunc(near, func(other flight) bool { return other.from == board }):
		fate.Outcome, fate.why = Deaf, "was sending at the same time"
	case collided >= 0:
		fate.Outcome, fate.why = Collided, fmt.Sprintf("had a packet from board %d at the same time", near[collided].from)
	case unlucky:
		fate.Outcome, fate.why = Dropped, "lost it by chance"
	}
	return fate
}

func (a *Air) signalAt(board int, f flight) int {
	return signal(f.packet.Strength, a.Places[f.from-1], a.Places[board-1])
}
