package board_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

// A tape is a board's samples from power-on.
type tape []int16

func sampleAt(t time.Duration) int { return int(t * sim.SampleRate / time.Second) }

func listenTo(t testing.TB, b *board.Board) *tape {
	heard := &tape{}
	b.Listen(func(at time.Duration, samples []int16) {
		if sampleAt(at) < len(*heard) {
			t.Fatalf("sound at %v overlaps what came before", at)
		}
		*heard = append(append(*heard, make(tape, sampleAt(at)-len(*heard))...), samples...)
	})
	return heard
}

// during returns a tenth of a second, from a little after a program printed a word.
func (s tape) during(t testing.TB, events trace, word string) tape {
	t.Helper()
	i := slices.IndexFunc(events, func(e sim.Event) bool { return e.Kind == sim.SerialEvent && e.Text[0] == word[0] })
	if i < 0 {
		t.Fatalf("%q was not printed: %q", word, events.serial())
	}
	part := make(tape, sim.SampleRate/10)
	copy(part, s[min(sampleAt(events[i].At+60*time.Millisecond), len(s)):])
	return part
}

// strongest finds the loudest pitch up to 5 kHz, to 10 Hz, and its amplitude.
func (s tape) strongest() (hz int, amplitude float64) {
	for try := 50; try <= 5000; try += 10 {
		sum, turn := 0i, cmplx.Rect(1, 2*math.Pi*float64(try)/sim.SampleRate)
		for _, sample := range s {
			sum = sum*turn + complex(float64(sample), 0)
		}
		if size := 2 * cmplx.Abs(sum) / float64(len(s)); size > amplitude {
			hz, amplitude = try, size
		}
	}
	return hz, amplitude
}

func wantPitch(t testing.TB, heard tape, events trace, word string, wanted int) {
	t.Helper()
	if hz, amplitude := heard.during(t, events, word).strongest(); 20*max(hz-wanted, wanted-hz) > wanted || amplitude < 2000 {
		t.Errorf("%s: %d Hz at %.0f, want %d Hz and loud", word, hz, amplitude, wanted)
	}
}

// Each part's word has a first letter of its own.
const soundsProgram = `
import audio, math, music
frame = audio.AudioFrame()
for i in range(32):
    frame[i] = int(128 + 120 * math.sin(math.pi * i / 4))
print("note")
music.pitch(440, 200)
print("wave")
audio.play([frame] * 50)
sleep(100)
print("buzzer")
pin0.write_analog(512)
pin0.set_analog_period(2)
sleep(200)`

func TestNotesSamplesAndBuzzersAreHeard(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		b := start(t, target.program(t, soundsProgram))
		heard := listenTo(t, b)
		events := playOn(t, b, untilItEnds)
		wantPitch(t, *heard, events, "note", 440)
		wantPitch(t, *heard, events, "wave", 7812/8) // the samples in a second, and in a cycle
		wantPitch(t, *heard, events, "buzzer", 500)
		wantNotices(t, events)
	})
}

func TestMakeCodeIsHeard(t *testing.T) {
	eachModel(t, func(t *testing.T, version model.Board) {
		b := start(t, makeCode(t, version, `serial.writeLine("note"); music.playTone(440, 300)`))
		heard := listenTo(t, b)
		events := playOn(t, b, "wait 700ms")
		wantPitch(t, *heard, events, "note", 440)
	})
}

func TestSoundEffectsAreHeard(t *testing.T) {
	b := start(t, python212.program(t, `
import audio
print("effect")
audio.play(audio.SoundEffect(1000, 1000, 300, 255, 255, audio.SoundEffect.WAVEFORM_SINE))`))
	heard := listenTo(t, b)
	events := playOn(t, b, untilItEnds)
	wantPitch(t, *heard, events, "effect", 1000)
}

func TestLampsServosAndPixelsMakeNoSound(t *testing.T) {
	eachPython(t, func(t *testing.T, target target) {
		b := start(t, target.program(t, `
import neopixel
for level in 1, 0, 1, 0:
    pin0.write_digital(level)
    sleep(40)
neopixel.NeoPixel(pin0, 8).clear()
sleep(40)
pin0.write_analog(77)
sleep(150)`))
		heard := listenTo(t, b)
		playOn(t, b, untilItEnds)
		if i := slices.IndexFunc(*heard, func(sample int16) bool { return sample != 0 }); i >= 0 {
			t.Errorf("sound after %d ms", i*1000/sim.SampleRate)
		}
	})
}

func TestSpeechIsTheSameHoweverTimeIsCutAndChangesNoEvent(t *testing.T) {
	const middle, end = 400 * time.Millisecond, 700 * time.Millisecond
	eachPython(t, func(t *testing.T, target target) {
		config := target.program(t, "import speech\nprint('say')\nspeech.pronounce('AAAAAAAAAA')")
		b := start(t, config)
		whole := listenTo(t, b)
		events := runUntil(b, end)
		want(t, "events with nobody listening", runUntil(start(t, config), end), events...)
		if hz, amplitude := whole.during(t, events, "say").strongest(); hz < 500 || hz > 1200 || amplitude < 500 {
			t.Errorf("the vowel is strongest at %d Hz, with %.0f", hz, amplitude)
		}

		b = start(t, config)
		ragged, random := listenTo(t, b), rand.New(rand.NewPCG(1, 2))
		for b.Now() < middle {
			b.RunUntil(min(b.Now()+time.Duration(random.Int64N(3e6)), middle))
		}
		snapshot := b.Snapshot()
		if b.RunUntil(end); !slices.Equal(*ragged, *whole) {
			t.Error("the samples differ in ragged steps")
		}

		*ragged = nil
		b.Restore(snapshot)
		b.RunUntil(end)
		settled := sampleAt(middle + 100*time.Millisecond)
		if !slices.EqualFunc((*ragged)[settled:], (*whole)[settled:], func(a, b int16) bool { return max(a-b, b-a) <= 1 }) {
			t.Error("the samples differ after a restore")
		}
	})
}
