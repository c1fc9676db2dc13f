package sound

import (
	"math"
	"slices"
	"testing"
	"time"
)

type tones []int

func (t *tones) Tone(hz int) { *t = append(*t, hz) }

func TestJitteringEdgesGiveOnePitchANote(t *testing.T) {
	var ear Ear
	var heard tones
	at := time.Second
	for _, hz := range []time.Duration{200, 212, 400} {
		for i := range hz / 5 {
			at += time.Second / hz
			ear.Edge(at+i%3*10*time.Microsecond, &heard)
		}
	}
	ear.Edge(at+time.Second, &heard)
	if want := (tones{200, 212, 400, 0}); !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

func TestSamplesGiveTheirPitch(t *testing.T) {
	const rate, batch = 40000, 200
	for name, shape := range map[string]func(phase float64) float64{
		"sine":     func(p float64) float64 { return 100 * math.Sin(2*math.Pi*p) },
		"square":   func(p float64) float64 { return 3 * math.Round(p) },
		"sawtooth": func(p float64) float64 { return 150 * p },
	} {
		var ear Ear
		var heard tones
		for start := 0; start < rate/2; start += batch {
			samples := make([]uint16, batch)
			for i := range samples {
				if samples[i] = 181; start < rate/4 {
					samples[i] = uint16(181 + shape(float64((start+i)%80)/80))
				}
			}
			ear.Samples(time.Duration(start)*time.Second/rate, batch*time.Second/rate, samples, &heard)
		}
		if len(heard) != 2 || heard[0] < 495 || heard[0] > 505 || heard[1] != 0 {
			t.Errorf("%s: heard %v, want 500 within 1%% and then silence", name, heard)
		}
	}
}
