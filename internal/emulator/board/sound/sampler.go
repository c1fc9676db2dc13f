package sound

import (
	"math"
	"slices"
	"time"

	"bitcade/sim"
)

const (
	sampleTime = time.Second / sim.SampleRate

	// FullSwing is a step from 0 V to the supply.
	FullSwing = 1 << 14

	fineBits = 16 // are kept below a sample's lowest
	leakBits = 7  // the cone returns to rest by this power of a half at each sample, which passes all above 40 Hz
)

// A Sampler turns the steps of a voltage into the samples that a loudspeaker would give.
//
// A step is spread over three samples, so that a carrier too fast to hear leaves
// no whistle. Steps add up, and so may come from several sources and in any order.
type Sampler struct {
	hear    func(time.Duration, []int16)
	first   int64   // the number of the next sample to give
	steps   []int64 // from that one on
	cone    int64
	stretch []int16
}

// NewSampler returns one that is at rest at a time, and that gives its sound to hear.
func NewSampler(now time.Duration, hear func(time.Duration, []int16)) *Sampler {
	return &Sampler{hear: hear, first: int64(now / sampleTime)}
}

// Step takes a rise, or if it is negative a fall. One from before the last Flush is lost.
func (s *Sampler) Step(at time.Duration, height int) {
	i := int(int64(at/sampleTime) - s.first)
	if i < 0 || height == 0 {
		return
	}
	if missing := i + 3 - len(s.steps); missing > 0 {
		s.steps = append(s.steps, make([]int64, missing)...)
	}
	// The shares are a quadratic B-spline's.
	const one = 1 << fineBits
	late := int64(at%sampleTime) * one / int64(sampleTime)
	before, after := (one-late)*(one-late)/(2*one), late*late/(2*one)
	s.steps[i] += int64(height) * before
	s.steps[i+1] += int64(height) * (one - before - after)
	s.steps[i+2] += int64(height) * after
}

// Flush gives the sound up to a time, before which there will be no more steps.
func (s *Sampler) Flush(until time.Duration) {
	count := int(max(int64(until/sampleTime)-s.first, 0))
	s.stretch = s.stretch[:0]
	for i := 0; i < count && (i < len(s.steps) || s.cone != 0); i++ {
		if i < len(s.steps) {
			s.cone += s.steps[i]
		}
		sample := s.cone / (1 << fineBits)
		if s.cone -= s.cone >> leakBits; sample == 0 && i >= len(s.steps) {
			s.cone = 0
		}
		s.stretch = append(s.stretch, int16(min(max(sample, math.MinInt16), math.MaxInt16)))
	}
	start := time.Duration(s.first) * sampleTime
	s.first, s.steps = s.first+int64(count), slices.Delete(s.steps, 0, min(count, len(s.steps)))
	if len(s.stretch) > 0 {
		s.hear(start, s.stretch)
	}
}
