package tab

import (
	"encoding/binary"
	"time"

	"bitcade/sim"
)

const mostTones = 64 // in a tick; more is a buzz

type tone struct {
	Ms int64 `json:"ms"`
	Hz int   `json:"hz"`
}

// A stretch is sound with no silence in it.
type stretch struct {
	At   int64  `json:"at"`   // in samples since power-on
	Data []byte `json:"data"` // 16 bits each, little-endian
}

// sound is what the page has yet to be sent. It gets samples or tones, never both.
type sound struct {
	sampled   bool
	tones     []tone
	stretches []stretch
}

// chooseSound takes samples only at the board's own speed. At another they would change pitch, which tones do not.
func (p *playing) chooseSound() {
	speed, _ := p.Speed()
	if sampled := p.wanted.Sound && speed == 1 && p.Sampled(); sampled != p.sound.sampled {
		if p.sound = (sound{sampled: sampled}); sampled {
			p.Listen(p.sound.hear)
		} else {
			p.Listen(nil)
		}
	}
}

func (s *sound) hear(at time.Duration, samples []int16) {
	const sampleTime = time.Second / sim.SampleRate
	first := int64(at.Round(sampleTime) / sampleTime)
	if n := len(s.stretches); n == 0 || s.stretches[n-1].At+int64(len(s.stretches[n-1].Data)/2) != first {
		s.stretches = append(s.stretches, stretch{At: first})
	}
	last := &s.stretches[len(s.stretches)-1]
	last.Data, _ = binary.Append(last.Data, binary.LittleEndian, samples) // which takes any numbers
}

func (s *sound) hearTone(event sim.Event) {
	if !s.sampled {
		s.tones = append(s.tones[:min(len(s.tones), mostTones-1)], tone{event.At.Milliseconds(), event.Value})
	}
}

func (p *playing) sendSound() {
	s := &p.sound
	if len(s.tones) > 0 {
		p.send("tones", s.tones)
	}
	if len(s.stretches) > 0 {
		p.send("samples", s.stretches)
	}
	s.tones, s.stretches = nil, nil
}
