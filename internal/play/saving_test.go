package play

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/simtest"
	"bitcade/microbit"
	"bitcade/sim"
)

// press holds buttons for a time, lets go, and saves as a tick would.
func (p *Player) press(buttons sim.Button, times int, length time.Duration) {
	for range times {
		p.give(sim.Input{Kind: sim.Hold, Button: buttons})
		p.idle(length)
		p.give(sim.Input{Kind: sim.Release, Button: buttons})
		p.idle(200 * time.Millisecond)
	}
}

func (p *Player) idle(length time.Duration) {
	for end := (p.Now() + length).Truncate(time.Millisecond); p.Now() < end; {
		p.wait(min(50*time.Millisecond, end-p.Now()))
		p.saving.due = time.Time{}
		p.saveIfDue()
	}
}

func (p *Player) click(button sim.Button, times int) { p.press(button, times, 100*time.Millisecond) }
func (p *Player) startOver()                         { p.press(sim.AB, 1, 3500*time.Millisecond) }

func clickerOn(t simtest.TB, o Options) *Player {
	source, err := program.Open("clicker")
	if err != nil {
		t.Fatalf("%v", err)
	}
	return begin(t, source, o)
}

func (h *held) want(t *testing.T, when string, points, generators int) {
	t.Helper()
	if h.numbers["row0"] != points || h.numbers["row1"] != generators {
		t.Errorf("%s, the save is %v, want %d points and %d generators", when, h.numbers, points, generators)
	}
}

func TestAStartOverOutlastsACopyThatIsLeftRunning(t *testing.T) {
	save := &held{map[string]int{"row0": 500, "row1": 3}}
	first, second := clickerOn(t, Options{Saves: save}), clickerOn(t, Options{Saves: save})
	second.idle(10 * time.Second)
	first.startOver()
	second.idle(2 * time.Second)
	save.want(t, "after the start-over", 0, 0)
	first.click(sim.A, 2)
	second.idle(2 * time.Second)
	save.want(t, "in the new game", 2, 0)
	second.click(sim.A, 1)
	save.want(t, "once the old game is played", 543, 3)
	if first.click(sim.A, 1); !first.Outdone() || second.Outdone() {
		t.Error("it is the new game that should be told")
	}
}

func TestARewindLosesNoProgressUnlessTheGameIsStartedOver(t *testing.T) {
	save := &held{}
	p := clickerOn(t, Options{Saves: save})
	p.click(sim.A, 12)
	p.click(sim.B, 1)
	bought := save.numbers
	p.goTo(t, time.Second)
	p.click(sim.A, 1)
	save.want(t, "after a rewind", bought["row0"], 1)
	p.startOver()
	p.Close()
	save.want(t, "after the start-over", 0, 0)
}

// An ownGame is a game that the catalogue knows nothing of.
type ownGame sim.Game

func (ownGame) About() catalogue.Game { return catalogue.Game{} }

func (ownGame) Lines(model.Board) []Place { return nil }

func (g ownGame) Start(o program.Options) (sim.Machine, program.Target, error) {
	return sim.NewNative(sim.Game(g), sim.Options{Seed: o.Seed, Saved: o.Saved}), program.Target{}, nil
}

// shop earns a coin with A, and spends them all with B. It remembers the most that it has held.
func shop(b *microbit.Board) {
	for coins := b.Load("coins"); ; b.Sleep(10) {
		earned, spent := b.ButtonA.Presses(), b.ButtonB.WasPressed()
		if coins += earned; spent {
			b.Save("spent", b.Load("spent")+coins)
			coins = 0
		}
		b.Save("coins", coins)
		b.Save("most", max(coins, b.Load("most")))
	}
}

func TestASaveIsAlwaysAStateThatOneGameHadAndItsRecordNeverFalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		save := &held{}
		copies := []*Player{begin(t, ownGame(shop), Options{Saves: save}), begin(t, ownGame(shop), Options{Saves: save})}
		had, record := []map[string]int{nil}, 0
		for range 30 {
			p := rapid.SampledFrom(copies).Draw(t, "copy")
			switch rapid.IntRange(0, 5).Draw(t, "move") {
			case 0:
				p.goTo(t, milliseconds(t, 0, p.End()))
			case 1:
				if err := p.Restart(); err != nil {
					t.Fatal(err)
				}
			case 2:
				p.click(sim.B, 1)
			default:
				p.click(sim.A, 1)
			}
			had = append(had, p.State().Saved)
			if save.numbers["most"] < record || !slices.ContainsFunc(had, func(state map[string]int) bool { return sameNumbers(state, save.numbers) }) {
				t.Fatalf("the save is %v, after a record of %d and the states %v", save.numbers, record, had)
			}
			record = save.numbers["most"]
		}
		copies[0].Close()
		copies[1].Close()
	})
}

func sameNumbers(a, b map[string]int) bool { return len(lower(a, b))+len(lower(b, a)) == 0 }

func TestALoneGameSavesWhatItSpends(t *testing.T) {
	save := &held{}
	p := begin(t, ownGame(shop), Options{Saves: save})
	defer p.Close()
	p.click(sim.A, 3)
	p.click(sim.B, 1)
	if want := map[string]int{"coins": 0, "most": 3, "spent": 3}; !maps.Equal(save.numbers, want) {
		t.Errorf("the save is %v, want %v", save.numbers, want)
	}
}

func TestAnEditedClickerSaysThatItCannotSaveOnQuitting(t *testing.T) {
	original, _ := program.Open("clicker")
	files, _ := original.Source()
	edited, err := original.Edited(files)
	if err != nil {
		t.Fatal(err)
	}
	o := Options{Firmware: firmware.Set{hextest.LoadFirmware(t, firmwares["1.0.1"](t))}}
	if p := begin(t, edited, o); len(p.State().Notices) != 1 {
		t.Errorf("it says %q", p.State().Notices)
	}
}

// watched is a keeper that notes each time that it is told to go back.
type watched struct {
	held
	setBack []string
}

func (w *watched) Keep(numbers map[string]int, mayReplace func(map[string]int) bool) {
	if mayReplace == nil {
		w.setBack = append(w.setBack, fmt.Sprint(w.numbers, " to ", numbers))
	}
	w.held.Keep(numbers, mayReplace)
}

func TestTheClickerOnABoardKeepsWhatItsDisplayShows(t *testing.T) {
	for version, path := range firmwares {
		t.Run(version, func(t *testing.T) {
			microPython := hextest.LoadFirmware(t, path(t))
			save := &watched{held: held{map[string]int{"row0": 8, "seconds": 100}}}
			p := clickerOn(t, Options{Saves: save, Board: microPython.Board, Firmware: firmware.Set{microPython}})
			p.idle(3 * time.Second)
			p.click(sim.A, 3)
			save.want(t, "after three presses", 11, 0)
			p.click(sim.B, 1)
			p.idle(time.Minute) // with carries, and the game's own save, which stops the display
			rows := p.State().Readout.Rows()
			if seconds := save.numbers["seconds"]; len(save.setBack) > 0 || seconds < 161 || seconds > 164 || rows[0].Value-save.numbers["row0"] > 1 {
				t.Errorf("the display has %v and the save %v, which went back from %v", rows, save.numbers, save.setBack)
			}
			p.startOver()
			p.click(sim.A, 1)
			save.want(t, "after a start-over", 1, 0)
			p.give(sim.Input{Kind: sim.Type, Text: "\x03display.show(Image.HEART)\r"})
			p.idle(time.Second)
			p.Close()
			save.want(t, "after a picture from the prompt", 1, 0)
		})
	}
}

func TestAStarIsProgressThoughItCostsEverything(t *testing.T) {
	source, _ := program.Open("clicker-deep")
	play := func(t *testing.T, o Options) {
		save := &watched{held: held{map[string]int{"row0": 40000, "row1": 80, "row2": 2, "row4": 1, "seconds": 500}}}
		o.Saves = save
		p, leftRunning := begin(t, source, o), begin(t, source, Options{Saves: save})
		want := func(when string, stars int) {
			t.Helper()
			if n := save.numbers; n["row4"] != stars || n["row2"] != 0 || n["row0"] > 99 || len(save.setBack) > 0 {
				t.Fatalf("%s, the save is %v, and went back from %v", when, n, save.setBack)
			}
		}
		p.idle(3 * time.Second)
		p.click(sim.B, 1)
		p.idle(time.Second)
		for range 24 {
			p.idle(500 * time.Millisecond)
			if want("during the announcement", 2); len(p.State().Readout.Found()) != 2 {
				t.Fatalf("at %v the panel has %q", p.Now(), p.State().Readout.Found())
			}
		}
		if save.numbers["row0"] == 0 {
			t.Error("nothing has been saved since the announcement")
		}
		leftRunning.click(sim.A, 1)
		want("after a press in another copy", 2)
		p.goTo(t, 2*time.Second)
		p.click(sim.A, 1)
		if want("after a rewind", 2); !p.Outdone() || !leftRunning.Outdone() || len(p.State().Readout.Found()) != 1 {
			t.Error("the games that are behind should be told, and know of one power")
		}
		p.startOver() // which buys the star first
		p.idle(10 * time.Second)
		p.startOver()
		p.Close()
		leftRunning.Close()
		save.want(t, "after a start-over", 0, 0)
	}
	t.Run("natively", func(t *testing.T) { play(t, Options{}) })
	for version, path := range firmwares {
		t.Run(version, func(t *testing.T) {
			microPython := hextest.LoadFirmware(t, path(t))
			play(t, Options{Board: microPython.Board, Firmware: firmware.Set{microPython}})
		})
	}
}
