package leds

import (
	"math/bits"
	"slices"
	"testing"
	"time"

	"bitcade/internal/support/font"
	"bitcade/sim"
)

type watcher struct {
	frames, texts []string
	memory        string
}

func (w *watcher) Frame(f sim.Frame) { w.frames = append(w.frames, f.String()) }
func (w *watcher) Text(text string)  { w.texts = append(w.texts, text) }
func (w *watcher) Flash() []byte     { return nil }
func (w *watcher) Memory() []byte    { return []byte(w.memory) }

// scanV2 drives a V2's matrix as CODAL does, with the brightness that picture gives at each turn.
func scanV2(r *Reader, w *watcher, length time.Duration, picture func(at time.Duration, x, y int) int) {
	d, columns := V2.drives[0], uint64(0)
	for _, pin := range V2.columns {
		columns |= 1 << pin
	}
	for turn := 0; time.Duration(turn)*d.period < length; turn++ {
		at, y := time.Duration(turn)*d.period, turn%5
		for passed := 0; passed <= 255; {
			high, next := columns|1<<V2.rows[y], 256
			for x, pin := range V2.columns {
				if b := picture(at, x, y); b > passed {
					high, next = high&^(1<<pin), min(next, b)
				}
			}
			r.Pins(at+d.full*time.Duration(passed)/255, V2.pins, high, w)
			passed = next
		}
		if turn%3 == 0 {
			r.Poll(at+d.full, w)
		}
	}
}

func TestBrightnessBecomesLevels(t *testing.T) {
	brightness := [2][5]int{{0, 1, 2, 4, 8}, {16, 32, 64, 128, 255}}
	byPowers := &Habits{Level: func(_ time.Duration, brightness int, _ bool) uint8 { return uint8(bits.Len(uint(brightness + 1))) }}
	for habits, want := range map[*Habits]string{byPowers: "02234:56789:02234:56789:02234", {}: "01111:11259:01111:11259:01111"} {
		r, w := NewReader(V2, habits), &watcher{}
		scanV2(&r, w, time.Second, func(_ time.Duration, x, y int) int { return brightness[y%2][x] })
		if !slices.Equal(w.frames, []string{want}) {
			t.Errorf("frames %q, want %s", w.frames, want)
		}
	}
}

func TestScrollIsRead(t *testing.T) {
	const text = `O0 "it's"  (1:0)`
	columns := font.Scroll(text)
	for _, step := range []time.Duration{6, 18, 42, 66, 150} {
		r, w := NewReader(V2, &Habits{Proportional: true, ClearsFirst: true}), &watcher{memory: "..." + text + "\x00"}
		step *= time.Millisecond
		scanV2(&r, w, step*time.Duration(len(columns))+time.Second, func(at time.Duration, x, y int) int {
			const start = 101 * time.Millisecond
			if i := int((at-start)/step) + x - 4; at >= start && i >= 0 && i < len(columns) && columns[i].Lit(y) {
				return 255
			}
			return 0
		})
		if !slices.Equal(w.texts, []string{text}) {
			t.Errorf("at %v a step: read %q", step, w.texts)
		}
	}
}

// spell settles zero and O. Any other two characters that looked alike would be misread.
func TestOnlyZeroAndOLookAlike(t *testing.T) {
	for i, a := range glyphs {
		for _, b := range glyphs[:i] {
			if slices.Equal(a.ink, b.ink) && (b.char != zero || a.char != capitalO) {
				t.Errorf("%c looks like %c", a.char, b.char)
			}
		}
	}
}

// Ada's driver lights one LED at a time, and takes over 20 ms to go round.
func TestSlowMultiplexingKeepsUpWithAnAnimation(t *testing.T) {
	const turn, step = 900 * time.Microsecond, 150 * time.Millisecond
	r, w := NewReader(V2, &Habits{}), &watcher{}
	var want []string
	for n := range 8 {
		want = append(want, []string{"20202:02020:20202:02020:20202", "22222:22222:00000:22222:22222"}[n%2])
	}
	for at := time.Duration(0); at < step*time.Duration(len(want)); at += 100 * time.Microsecond {
		if at%turn == 0 {
			x, y := int(at/turn)%5, int(at/turn)/5%5
			var driven uint64
			if want[at/step][6*y+x] != '0' {
				driven = 1<<V2.rows[y] | 1<<V2.columns[x]
			}
			r.Pins(at, driven, driven&(1<<V2.rows[y]), w)
		}
		if at%PollEvery == 0 {
			r.Poll(at, w)
		}
	}
	if !slices.Equal(w.frames, want) {
		t.Errorf("frames %q, want %q", w.frames, want)
	}
}
