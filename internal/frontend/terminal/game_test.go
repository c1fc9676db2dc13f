package terminal

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play"
	"bitcade/internal/play/saves"
	"bitcade/internal/program"
	"bitcade/sim"
)

func savedPoints(t *testing.T) int {
	return saves.Open("clicker", func(warning string) { t.Error(warning) }).Numbers()["row0"]
}

func TestTheClickersNumbersAreInDigits(t *testing.T) {
	p := playingGame(t, "clicker")
	p.types(strings.Repeat("a", 137))
	p.wait(3 * time.Second)
	p.sees(`Points +137$`, `Level 1 +0 +B buys`, `needs \d+ points`, `Level 4 +0$`)
}

func TestProgressIsSaved(t *testing.T) {
	p := playingGame(t, "clicker")
	p.types("aaa")
	p.wait(61 * time.Second)
	if got := savedPoints(t); got != 3 {
		t.Errorf("after a minute, %d points are saved", got)
	}

	p.types("aa")
	p.wait(time.Second)
	p.hit('r')
	p.wait(time.Second)
	p.sees(`Points +5$`, "Restarted")
	if script := p.game.Script(); !strings.Contains(script, "saved row0 5\n") {
		t.Errorf("the recording does not start from the save:\n%s", script)
	}

	p.types(strings.Repeat("a", 20)) // and no time for them before quitting
	clicker := p.game.program()
	p.leaveGame()
	playing(t, "clicker", play.Options{}).sees(`Points +25$`)
	p.start(clicker, play.Options{}, true)
	p.sees(`Points +0$`)
	if got := savedPoints(t); got != 0 {
		t.Errorf("a fresh start left %d points", got)
	}
}

func TestAFreshStartThatFailsLosesNothing(t *testing.T) {
	p := playingGame(t, "clicker")
	p.hit('a')
	p.wait(time.Second)
	clicker := p.game.program()
	p.leaveGame()
	if _, err := Start([]*program.Program{clicker}, play.Options{Board: model.V2}, true); err == nil || savedPoints(t) != 1 {
		t.Errorf("with no firmware: error %v, %d points", err, savedPoints(t))
	}
}

func TestHoldingSpaceStartsTheClickerOverWithoutKeyUps(t *testing.T) {
	p := playingGame(t, "clicker")
	p.types("aaa")
	p.wait(time.Second)
	p.hit(' ')
	p.wait(500 * time.Millisecond)
	for range 70 {
		p.hit(' ')
		p.wait(50 * time.Millisecond)
	}
	p.wait(time.Second)
	p.sees(`Points +0$`)
}

func TestAHeldKeyIsOneMoveInCatchTheBugWithoutKeyUps(t *testing.T) {
	for key, want := range map[rune]sim.Frame{
		'a': {0: {2: 9}, 2: {1: 3}},
		' ': {0: {2: 9}, 3: {2: 3}},
		's': {0: {2: 9}, 1: {2: 3}},
	} {
		p := playingGame(t, "bug")
		p.hit(key)
		p.wait(500 * time.Millisecond)
		for range 20 {
			p.hit(key)
			p.wait(50 * time.Millisecond)
		}
		if p.wait(time.Second); p.game.State().Frame != want {
			t.Errorf("holding %q:\n%s", key, p.game.State().Frame.Grid())
		}
	}
}

func TestTroubleWithTheSaveIsShown(t *testing.T) {
	dir := filepath.Join(freshHome(t), "saves")
	writeFile(t, dir, "a file, where the folder should be")
	p := playing(t, "clicker", play.Options{})
	p.sees("Progress is not being", `Level 4 +0`)
	if p.leaveGame(); len(p.warnings) != 1 {
		t.Errorf("left to read: %q", p.warnings)
	}
}

func TestARestartKeepsOnlyAGivenSeed(t *testing.T) {
	freshHome(t)
	given, random := playing(t, "bug", play.Options{Seed: new(int64(7))}), playing(t, "bug", play.Options{})
	seeds := map[int64]bool{}
	for range 4 {
		given.hit('r')
		random.hit('r')
		given.sees("seed 7$")
		seeds[random.game.Seed] = true
	}
	if len(seeds) == 1 {
		t.Errorf("every round had the seed %v", seeds)
	}
}

func TestTheMenu(t *testing.T) {
	freshHome(t)
	p := newPlayer(t)
	p.menu = newMenu()
	p.sees("Asteroids.*Star Clicker.*Catch the Bug", "██")
	if strings.Contains(p.screen(), "saved game") {
		t.Errorf("a new player is offered a former game:\n%s", p.screen())
	}
	p.hit(tea.KeyRight, tea.KeyEnter, 'a')
	p.wait(time.Second)
	p.sees(`Points +1$`, "Esc menu")
	p.hit(tea.KeyEscape)
	if got := saves.Open("clicker-deep", nil).Numbers()["row0"]; got != 1 {
		t.Errorf("going back to the menu saved %d points", got)
	}
	p.hit(tea.KeyLeft, tea.KeyLeft, ' ')
	p.sees("Catch the bright bug")
	p.types("m1")
	p.sees("Dodge the rocks")
	p.hit('m')
	p.clickOn("Clicker")
	p.sees("Points")
}

func TestTheMenuOffersAFormerGameThatHasASave(t *testing.T) {
	freshHome(t)
	saves.Open("clicker", nil).Keep(map[string]int{"row0": 77}, nil)
	p := newPlayer(t)
	p.menu = newMenu()
	p.sees("██", "4 Clicker, your saved game")
	p.clickOn("your saved game")
	p.wait(time.Second)
	p.sees(`Points +77$`, "Level 4")
}

func TestAPowerIsExplainedOnceItIsFound(t *testing.T) {
	freshHome(t)
	saves.Open("clicker-deep", nil).Keep(map[string]int{"row0": 99999, "row4": 1}, nil)
	p := playing(t, "clicker-deep", play.Options{})
	p.wait(time.Second)
	p.sees("Drum: keep", `Stars +1 +B buys`)
	if p.hit('?'); strings.Contains(p.screen(), "Shake:") {
		t.Errorf("the help gives a power away:\n%s", p.screen())
	}
	p.hit('?', 'b')
	p.wait(10 * time.Second)
	p.sees("Shake: when the next", `Stars +2$`)
	p.hit('?')
	p.sees("Drum: keep", "Shake: when the next")
}
