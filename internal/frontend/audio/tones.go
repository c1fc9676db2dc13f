package audio

import (
	"encoding/binary"
	"io"
	"math"
	"time"

	"bitcade/sim"
)

const (
	loudness = 0.2 * math.MaxInt16
	fadeStep = 1.0 / (0.002 * sim.SampleRate) // 2 ms from silence to full, against clicks
)

type tone struct {
	start int64 // in samples
	pitch int   // Hz, or 0 for silence
}

// Tone takes the pitch from a time on, which matters only if the machine gives no samples.
func (t *Track) Tone(at time.Duration, pitch int) {
	if n := len(t.tones); !t.sampled && (n == 0 || t.tones[n-1].pitch != pitch) {
		t.tones = append(t.tones, tone{samples(at), pitch})
	}
}

// A synthesiser makes samples of tones.
type synthesiser struct {
	tones    []tone
	now, end int64
	on       bool
	step     float64 // of the phase, in radians a sample
	phase    float64
	volume   float64
}

func (s *synthesiser) Read(p []byte) (n int, err error) {
	if s.now == s.end {
		return 0, io.EOF
	}
	for ; n+2 <= len(p) && s.now < s.end; n, s.now = n+2, s.now+1 {
		binary.LittleEndian.PutUint16(p[n:], uint16(int16(loudness*s.sample())))
	}
	return n, nil
}

func (s *synthesiser) sample() float64 {
	for ; len(s.tones) > 0 && s.tones[0].start <= s.now; s.tones = s.tones[1:] {
		pitch := s.tones[0].pitch
		if s.on = pitch > 0 && pitch < sim.SampleRate/2; s.on {
			s.step = 2 * math.Pi * float64(pitch) / sim.SampleRate
		}
	}
	if s.on {
		s.volume = min(s.volume+fadeStep, 1)
	} else if s.volume = max(s.volume-fadeStep, 0); s.volume == 0 {
		return 0
	}
	// The board makes a square wave. Its first harmonics sound like it, without the aliasing.
	s.phase = math.Mod(s.phase+s.step, 2*math.Pi)
	wave := 0.0
	for harmonic := 1.0; harmonic <= 7 && harmonic*s.step < math.Pi; harmonic += 2 {
		wave += math.Sin(harmonic*s.phase) / harmonic
	}
	return s.volume * wave
}
