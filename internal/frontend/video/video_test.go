package video

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/games/asteroids"
	"bitcade/microbit"
	"bitcade/sim"
)

const ms = time.Millisecond

// A cue is a scene with its start.
type cue struct {
	at time.Duration
	Scene
}

func filmOf(t *testing.T, o Options, end time.Duration, cues ...cue) *gif.GIF {
	t.Helper()
	var file bytes.Buffer
	g := NewGIF(&file, o)
	for _, c := range cues {
		g.Show(c.at, c.Scene)
	}
	if err := g.End(end); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func lit(level uint8) Scene { return Scene{Frame: sim.Frame{{level}}} }

func TestDelays(t *testing.T) {
	for name, test := range map[string]struct {
		cues []cue
		end  time.Duration
		want []int
	}{
		"no time at all":          {nil, 0, []int{2}},
		"rounding":                {[]cue{{0, lit(1)}, {33 * ms, lit(2)}, {66 * ms, lit(3)}, {99 * ms, lit(4)}}, 132 * ms, []int{3, 4, 3, 3}},
		"a glimpse gives way":     {[]cue{{100 * ms, lit(1)}, {104 * ms, lit(2)}}, time.Second, []int{10, 90}},
		"a repeat is one picture": {[]cue{{0, lit(1)}, {500 * ms, lit(1)}}, time.Second, []int{100}},
		"the last moment is seen": {[]cue{{time.Second, lit(1)}}, time.Second, []int{98, 2}},
		"over 16 bits":            {nil, 20 * time.Minute, []int{65535, 54465}},
		"just over 16 bits":       {nil, 65536 * tick, []int{65534, 2}},
	} {
		if got := filmOf(t, Options{}, test.end, test.cues...).Delay; !slices.Equal(got, test.want) {
			t.Errorf("%s: delays %v, want %v", name, got, test.want)
		}
	}
}

// Played as a viewer would, the changed rectangles add up to the right scene at the right time.
func TestPicturesFollowTheScenes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cues := []cue{{}}
	for len(cues) < 150 {
		next := cues[len(cues)-1]
		next.at += time.Duration(1+random.IntN(90)) * ms
		next.Frame[random.IntN(5)][random.IntN(5)] = uint8(random.IntN(10))
		next.Pressed, next.Swing, next.Tone = sim.Button(random.IntN(8)), random.IntN(3)-1, random.IntN(2)*440
		next.Caption = []string{"", "SCORE: 3"}[random.IntN(2)]
		cues = append(cues, next)
	}
	look, end := Options{Mark: "emulated"}, cues[len(cues)-1].at+time.Second
	film, p := filmOf(t, look, end, cues...), newPainter(look)
	screen, want := image.NewRGBA(film.Image[0].Rect), image.NewRGBA(film.Image[0].Rect)
	now := time.Duration(0)
	for i, picture := range film.Image {
		if film.Delay[i] < minDelay {
			t.Fatalf("picture %d has a delay of %d", i, film.Delay[i])
		}
		draw.Draw(screen, picture.Rect, picture, picture.Rect.Min, draw.Over)
		for len(cues) > 1 && cues[1].at < now+15*ms {
			cues = cues[1:]
		}
		if i%10 == 0 {
			draw.Draw(want, want.Rect, p.whole(cues[0].Scene), image.Point{}, draw.Src)
			if !bytes.Equal(screen.Pix, want.Pix) {
				t.Fatalf("at %v the picture is not the scene of %v", now, cues[0].at)
			}
		}
		now += time.Duration(film.Delay[i]) * tick
	}
	if now != end.Round(tick) {
		t.Errorf("lasts %v, want %v", now, end)
	}
}

func TestOnlyTheChangeIsStored(t *testing.T) {
	film := filmOf(t, Options{}, 2*time.Second, cue{time.Second, lit(9)})
	if got := film.Image[1].Rect.Size(); got != image.Pt(ledPitch, ledPitch) {
		t.Errorf("one LED takes %v", got)
	}
}

func TestEveryLevelIsBrighterThanTheLast(t *testing.T) {
	p, before := newPainter(Options{}), uint32(0)
	for level := range uint8(10) {
		r, g, b, _ := p.whole(lit(level)).At(middleX-2*ledPitch, displayY-2*ledPitch).RGBA()
		sum := (r + g + b) >> 8
		if level > 0 && sum < before+8 {
			t.Errorf("level %d has brightness %d after %d", level, sum, before)
		}
		before = sum
	}
}

func TestEveryPartOfASceneIsVisible(t *testing.T) {
	p := newPainter(Options{})
	seen := map[string]Scene{}
	for _, scene := range []Scene{
		{}, {Pressed: sim.A}, {Pressed: sim.B}, {Pressed: sim.Logo}, {Swing: -1}, {Swing: 1}, {Tone: 440}, {Tone: 880},
		{Caption: "é"}, {Caption: "é", Failed: true}, {Caption: strings.Repeat("W", 1e5)}, {Caption: strings.Repeat("so long ", 30)},
	} {
		pixels := string(p.whole(scene).Pix)
		if other, ok := seen[pixels]; ok {
			t.Errorf("%.80v looks like %.80v", scene, other)
		}
		seen[pixels] = scene
	}
}

type cueList []cue

func (l *cueList) End(time.Duration) error { return nil }
func (l *cueList) Show(at time.Duration, s Scene) {
	if n := len(*l); n > 0 && (*l)[n-1].at == at {
		*l = (*l)[:n-1]
	}
	*l = append(*l, cue{at, s})
}

func (l cueList) at(t time.Duration) Scene {
	return l[slices.IndexFunc(append(l, cue{at: t + 1}), func(c cue) bool { return c.at > t })-1].Scene
}

func TestRecorder(t *testing.T) {
	game := func(b *microbit.Board) {
		b.Tone(440, 50)
		b.Display.Scroll("I")
		b.Sleep(9000)
		panic("oh dear")
	}
	script, err := sim.ParseScript("wait 100ms; press a; shake")
	if err != nil {
		t.Fatal(err)
	}
	play := func(m sim.Machine) (events []sim.Event) {
		defer m.Close()
		if err := script.Run(m, 20*time.Second, func(e sim.Event) { events = append(events, e) }); err != nil {
			t.Fatal(err)
		}
		return events
	}
	var cues cueList
	if !slices.Equal(play(Record(sim.NewNative(game, sim.Options{}), &cues)), play(sim.NewNative(game, sim.Options{}))) {
		t.Error("filming changed the events")
	}
	if !slices.IsSortedFunc(cues, func(a, b cue) int { return int(a.at - b.at) }) {
		t.Error("the scenes are out of order")
	}
	for at, want := range map[time.Duration]Scene{
		20 * ms: {Tone: 440}, 150 * ms: {Pressed: sim.A}, 250 * ms: {}, 350 * ms: {Swing: -1}, 450 * ms: {Swing: 1},
		3 * time.Second: {Caption: "I"}, 6 * time.Second: {},
	} {
		got := cues.at(at)
		if got.Frame = (sim.Frame{}); got != want {
			t.Errorf("at %v: %+v, want %+v", at, got, want)
		}
	}
	if last := cues.at(20 * time.Second); !last.Failed || !strings.Contains(last.Caption, "oh dear") {
		t.Errorf("the error is not shown: %+v", last)
	}
}

func TestWriteErrorIsReported(t *testing.T) {
	r, w := io.Pipe()
	_ = r.Close()
	if err := NewGIF(w, Options{}).End(time.Second); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkGIFOfAnHour(b *testing.B) {
	script, err := sim.ParseScript(strings.Repeat("press a; press ab; press b; wait 400ms\n", 3600))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		r := Record(sim.NewNative(asteroids.Play, sim.Options{}), NewGIF(io.Discard, Options{}))
		if err := errors.Join(script.Run(r, 0, nil), r.Finish()); err != nil {
			b.Fatal(err)
		}
		r.Close()
	}
}
