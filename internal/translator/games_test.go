package translator_test

import (
	"flag"
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bitcade/games/asteroids"
	"bitcade/games/bug"
	"bitcade/games/clicker"
	"bitcade/games/deep"
	"bitcade/internal/emulator/model"
	"bitcade/internal/support/simtest"
	"bitcade/internal/translator"
	"bitcade/internal/translator/testdata/games/life"
	"bitcade/internal/translator/testdata/games/pong"
	"bitcade/internal/translator/testdata/games/snake"
	"bitcade/internal/translator/testdata/games/tetris"
	"bitcade/sim"
)

var (
	plays   = flag.Int("plays", 1, "seeded plays of each game on each firmware")
	ballast = flag.Int("ballast", 1000, "bytes of heap to take away from each game, to show that it has them to spare")
)

var games = []struct {
	name, folder, entry string
	native              sim.Game
	play                func(*player)
}{
	{"asteroids", "../../games/asteroids", "Play", asteroids.Play, turnByTurn(35 * time.Second)},
	{"bug", "../../games/bug", "Play", bug.Play, playBug},
	{"clicker", "../../games/clicker", "Play", clicker.Play, playClicker},
	{"clicker-ending", "../../games/clicker", "Play", clicker.Play, winClicker},
	{"clicker-original", "../../games/clicker", "PlayOriginal", clicker.PlayOriginal, playClicker},
	{"clicker-deep", "../../games/deep", "Play", deep.Play, playDeep},
	{"clicker-deep-ending", "../../games/deep", "Play", deep.Play, winDeep},
	{"life", "testdata/games/life", "Play", life.Play, turnByTurn(6 * time.Second)},
	{"pong", "testdata/games/pong", "Play", pong.Play, turnByTurn(10 * time.Second)},
	{"snake", "testdata/games/snake", "Play", snake.Play, turnByTurn(12 * time.Second)},
	{"tetris", "testdata/games/tetris", "Play", tetris.Play, turnByTurn(20 * time.Second)},
}

func TestGamesPlayTheSameOnFirmware(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, r runtime) {
		for _, game := range games {
			python := translated(t, readFolder(t, game.folder), game.entry).Modules
			for seed := uint32(1); seed <= uint32(*plays); seed++ {
				t.Run(fmt.Sprint(game.name, "/", seed), func(t *testing.T) {
					t.Parallel()
					p := &player{t: t, game: game.native, model: r.model, seed: seed * 2654435761 >> 2, choices: rand.New(rand.NewPCG(uint64(seed), 0))}
					script, native := p.playNatively(game.play)
					onBoard := simtest.Run(t, r.start(t, 1, p.boardFiles(python, r.clockSettles)...), fmt.Sprintf("wait %v\n%s", r.clockSettles, script))
					wantSamePlay(t, native, onBoard)
				})
			}
		}
	})
}

// A player writes a script, looking at the native game to see what it comes to.
// A board runs a little late, so the script waits for pictures rather than for set times.
type player struct {
	t       *testing.T
	game    sim.Game
	model   model.Board
	seed    uint32
	saved   map[string]int
	choices *rand.Rand
	script  []string
}

// nativePlay is held for each, since pong's package variables are shared by all of them.
var nativePlay sync.Mutex

func (p *player) playNatively(play func(*player)) (script string, events []sim.Event) {
	nativePlay.Lock()
	defer nativePlay.Unlock()
	play(p)
	script = strings.Join(p.script, "\n")
	return script, simtest.Run(p.t, p.native(), script+"\nwait 200ms")
}

func (p *player) native() sim.Machine {
	return sim.NewNative(p.game, sim.Options{Saved: p.saved, Random: firmwareRandom(p.model, p.seed)})
}

func (p *player) boardFiles(python translator.Python, delay time.Duration) []translator.File {
	files := slices.Clone(python.Files)
	files[0].Data = fmt.Appendf(nil, "_ballast = bytearray(%d); import microbit, random; microbit.sleep(%d); random.seed(%d)\n%s",
		*ballast, delay.Milliseconds(), p.seed, files[0].Data)
	for _, name := range slices.Sorted(maps.Keys(p.saved)) {
		files = append(files, translator.SavedFile(name, p.saved[name]))
	}
	return files
}

func (p *player) do(commands ...string) { p.script = append(p.script, commands...) }

func (p *player) doOneOf(commands ...string) { p.do(commands[p.choices.IntN(len(commands))]) }

// ahead gives the time at the end of the script so far, the picture then, and those to come if nothing more is done.
func (p *player) ahead() (now time.Duration, showing sim.Frame, coming []sim.Event) {
	const horizon = 5 * time.Second
	m := p.native()
	frames := simtest.Only(sim.FrameEvent, simtest.Run(p.t, m, strings.Join(p.script, "\n")+"\nwait "+horizon.String()))
	now = m.Now() - horizon
	for ; len(frames) > 0 && frames[0].At <= now && len(p.script) > 0; frames = frames[1:] {
		showing = frames[0].Frame
	}
	return now, showing, frames
}

// awaitChange waits for the next picture that stays long enough to answer. It returns the time, or ok false if none comes.
func (p *player) awaitChange() (now time.Duration, ok bool) {
	_, _, coming := p.ahead()
	for i, next := range coming {
		lasts := i == len(coming)-1 || coming[i+1].At-next.At >= steady
		if lasts {
			p.do(fmt.Sprintf("expect frame %v within 8s", next.Frame))
		}
		if i == len(coming)-1 || coming[i+1].At-next.At >= 380*time.Millisecond {
			return next.At, i < len(coming)-1 || len(coming) > 1
		}
	}
	return 0, false
}

func turnByTurn(length time.Duration) func(*player) {
	return func(p *player) {
		for now, ok := p.awaitChange(); ok && now < length; now, ok = p.awaitChange() {
			if _, _, coming := p.ahead(); len(coming) > 0 && coming[0].At-now >= 380*time.Millisecond {
				p.doOneOf("press a 80ms", "press b 80ms", "press ab 80ms", "wait 1ms")
			}
		}
	}
}

// playBug plays a round, mostly towards the bug, and then much of a hard one.
func playBug(p *player) {
	p.awaitChange()
	for range 4 + p.choices.IntN(30) {
		_, showing, _ := p.ahead()
		bugAt, cursorAt := strings.Index(showing.String(), "9"), strings.Index(showing.String(), "3")
		switch {
		case p.choices.IntN(6) == 0:
			p.do("press a")
		case bugAt/6 != cursorAt/6:
			p.do("press ab")
		default:
			p.do("press b")
		}
		p.do("wait 250ms")
	}
	p.do("shake", "wait 2s", `expect text "BEST" within 40s`, "wait 500ms", "press b", "wait 100ms")
	for range 5 {
		p.awaitChange()
		p.doOneOf("press a", "press b", "press ab")
		p.do("wait 250ms")
	}
}

// playClicker presses between the ticks of a game that is under way.
func playClicker(p *player) {
	p.saved = map[string]int{"row0": 5 + p.choices.IntN(30), "row1": 1 + p.choices.IntN(12), "seconds": p.choices.IntN(100)}
	p.awaitChange()
	p.awaitChange()
	for range 8 {
		p.doOneOf("press a", "press b")
		p.doOneOf("press a", "wait 200ms")
		p.awaitChange()
	}
}

// winClicker plays past a save to the ending, and starts again.
func winClicker(p *player) {
	p.saved = map[string]int{"row0": 500, "row1": 1, "row3": 40, "row4": 9, "seconds": 1700 + p.choices.IntN(100)}
	for range 63 {
		p.awaitChange()
	}
	p.do("press b", `expect text "You won" within 40s`, "wait 1s", "press ab", "wait 200ms", "press a", "wait 300ms")
}

// playDeep buys the star that brings tilting, and then drums, leans both ways and buys.
func playDeep(p *player) {
	p.saved = map[string]int{"row0": deep.Most, "row1": 9, "row4": deep.Shake}
	p.awaitChange()
	p.do("press b", `expect text "TILT" within 20s`)
	for _, lean := range []int{0, 0, 0, 0, -500, -500, 0, 0} {
		p.awaitChange()
		p.do(fmt.Sprint("tilt ", lean, " 0 -900"))
		p.doOneOf("press a", "press b")
	}
}

// winDeep naps, shakes a ripe star, plays past a save to the ending, and starts again.
func winDeep(p *player) {
	p.saved = map[string]int{"row0": 80000, "row1": 20, "row2": 3, "row3": 1, "row4": deep.Nap, "seconds": 1700 + p.choices.IntN(100)}
	for range 60 {
		p.awaitChange()
	}
	p.do("press b", `expect text "You won" within 40s`, "wait 1s", "press ab", "wait 200ms", "press a", "wait 300ms")
}

// steady is the time for which a picture must stay to be sure of being seen on both machines.
const steady = 140 * time.Millisecond

func wantSamePlay(t *testing.T, native, onBoard []sim.Event) {
	t.Helper()
	texts := func(events []sim.Event) (texts []string) {
		for _, event := range simtest.Only(sim.TextEvent, events) {
			texts = append(texts, event.Text)
		}
		return texts
	}
	if want, got := texts(native), texts(onBoard); !slices.Equal(want, got) {
		t.Errorf("natively the texts are %q, and on the board %q", want, got)
	}
	native, onBoard = simtest.Only(sim.FrameEvent, native), simtest.Only(sim.FrameEvent, onBoard)
	wantPicturesAmong(t, "natively", native[:len(native)-1], onBoard)
	wantPicturesAmong(t, "on the board", onBoard, native)
}

// wantPicturesAmong checks that each steady picture of one play comes, in order, in the other.
func wantPicturesAmong(t *testing.T, where string, frames, others []sim.Event) {
	t.Helper()
	compared := 0
	for i, frame := range frames[:len(frames)-1] {
		if frames[i+1].At-frame.At < steady {
			continue
		}
		found := slices.IndexFunc(others, func(other sim.Event) bool { return other.Frame == frame.Frame })
		if found < 0 {
			t.Fatalf("this picture is shown at %v only %s:\n%s", frame.At, where, frame.Frame.Grid())
		}
		others, compared = others[found:], compared+1
	}
	if compared < 5 {
		t.Errorf("only %d pictures were compared", compared)
	}
}

// firmwareRandom draws what random.randint does after random.seed(seed).
func firmwareRandom(version model.Board, seed uint32) func(low, high int) int {
	// A V1 takes bits from a shift register (microbit-dal, MicroBitDevice.cpp).
	draw := func(count int) (n int) {
		for range max(bits.Len(uint(count-1)), 1) {
			seed = (seed>>31^seed>>6^seed>>4^seed>>2^seed>>1^seed)<<31 | seed>>1
			n = n<<1 | int(seed&1)
		}
		return n
	}
	if version == model.V2 { // Yasmarang (MicroPython, extmod/modurandom.c)
		pad, n, d, dat := seed, uint32(69), uint32(233), uint8(0)
		draw = func(count int) int {
			pad = bits.RotateLeft32(pad+uint32(dat)+d*n, 3)
			n = pad | 2
			d ^= bits.RotateLeft32(pad, -1)
			dat ^= uint8(pad) ^ uint8(d>>8) ^ 1
			return int((pad ^ d<<5 ^ pad>>18 ^ uint32(dat)<<1) & (1<<bits.Len(uint(count)) - 1))
		}
	}
	return func(low, high int) int {
		for {
			if n := draw(high - low + 1); n <= high-low {
				return low + n
			}
		}
	}
}

// TestSimonPlays answers the cues that it hears, since math/rand is not the native board's.
func TestSimonPlays(t *testing.T) {
	python := translated(t, readFolder(t, "testdata/games/simon"), "").Modules
	answers := map[int]sim.Input{ // by the hundreds of the pitch
		3: {Kind: sim.Hold, Button: sim.A}, 4: {Kind: sim.Hold, Button: sim.B}, 5: {Kind: sim.Tilt, Y: -800, Z: -600}, 6: {Kind: sim.Tilt, Y: 800, Z: -600},
	}
	onEachRuntime(t, func(t *testing.T, r runtime) {
		m := r.start(t, 1, python.Files...)
		hear := func(count int) (tones []int) {
			for len(tones) < count {
				if m.RunUntil(m.Now() + 10*time.Millisecond); m.Now() > time.Minute {
					t.Fatal("the game has fallen silent")
				}
				for _, tone := range simtest.Only(sim.ToneEvent, m.Events()) {
					if tone.Value > 0 {
						tones = append(tones, tone.Value/100)
					}
				}
			}
			return tones
		}
		var cues []int
		for round := 1; round <= 3; round++ {
			before := cues
			if cues = hear(round); !slices.Equal(cues[:round-1], before) {
				t.Fatalf("round %d has the cues %v, after %v", round, cues, before)
			}
			for _, cue := range cues {
				m.RunUntil(m.Now() + 700*time.Millisecond)
				if m.Send(answers[cue]); hear(1)[0] != cue {
					t.Fatalf("round %d did not take its answer", round)
				}
				m.Send(sim.Input{Kind: sim.Release, Button: sim.AB})
				m.Send(sim.Input{Kind: sim.Tilt, Z: -1024})
			}
		}
		simtest.Run(t, m, `expect text "Score 3" within 15s`)
	})
}
