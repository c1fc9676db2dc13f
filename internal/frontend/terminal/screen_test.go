package terminal

import (
	"fmt"
	"image"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/catalogue"
	"bitcade/sim"
)

var profiles = []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256, colorprofile.ANSI, colorprofile.ASCII}

func TestTheManualShowsTheRealScreen(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/terminal.md")
	if err != nil {
		t.Fatal(err)
	}
	p := playingGame(t, "asteroids")
	p.wait(2 * time.Second)
	if screen := regexp.MustCompile(`(?m) +$`).ReplaceAllString(p.screen(), ""); !strings.Contains(string(manual), screen) {
		t.Errorf("docs/terminal.md should show:\n%s", screen)
	}
}

func TestTenLevelsLookDifferent(t *testing.T) {
	for _, profile := range profiles {
		for s := tiny; s <= largest; s++ {
			seen := map[string]uint8{}
			for level := range uint8(10) {
				c := newCanvas(s.boardSize().X, s.boardSize().Y)
				newTheme(profile).drawBoard(c, image.Point{}, s, look{frame: sim.Frame{{level}}}, false)
				var shown strings.Builder // as the terminal gets it
				fmt.Fprint(&colorprofile.Writer{Forward: &shown, Profile: profile}, c.cells.Render())
				if other, same := seen[shown.String()]; same {
					t.Errorf("%v at scale %d: level %d looks like level %d", profile, s, level, other)
				}
				seen[shown.String()] = level
			}
		}
	}
}

func TestEachLevelIsClearlyBrighterThanTheLast(t *testing.T) {
	brightness := func(style uv.Style) int { // Rec. 601 luma of the two colours mixed, out of 255
		r1, g1, b1, _ := style.Fg.RGBA()
		r2, g2, b2, _ := style.Bg.RGBA()
		return int(299*(r1+r2)+587*(g1+g2)+114*(b1+b2)) / 2000 >> 8
	}
	for _, profile := range profiles[:2] {
		leds := newTheme(profile).leds
		for level := 2; level < len(leds); level++ {
			if step := brightness(leds[level].style) - brightness(leds[level-1].style); step < 5 {
				t.Errorf("%v: level %d is only %d brighter", profile, level, step)
			}
		}
	}
}

func TestEveryScreenFitsEverySize(t *testing.T) {
	screens := map[string]*player{"clicker": playingGame(t, "clicker"), "help": playingGame(t, "bug"), "menu": newPlayer(t)}
	screens["help"].hit('?')
	screens["menu"].menu = newMenu()
	for name, keys := range map[string]string{"serial": "", "typing": "\t"} {
		p, board := playingPuppet(t, model.V2)
		long := strings.Repeat("世界 and more\n", 60)
		board.does(p, sim.Event{Kind: sim.SerialEvent, Text: long + "世界"}, sim.Event{Kind: sim.ErrorEvent, Text: long, Hint: long})
		p.types(keys)
		screens[name] = p
	}
	for name, p := range screens {
		for i, width := range []int{1, 2, 17, 20, 36, 42, 61, 79, 80, 100, 250} {
			p.colours(profiles[i%len(profiles)])
			for _, height := range []int{1, 2, 5, 8, 12, 19, 23, 24, 30, 70} {
				p.tell(tea.WindowSizeMsg{Width: width, Height: height})
				rows := strings.Split(p.screen(), "\n")
				for _, row := range rows {
					if len(rows) > height || ansi.StringWidth(row) > width {
						t.Fatalf("%s overflows %d×%d:\n%s", name, width, height, p.screen())
					}
				}
			}
		}
	}
}

func TestTheLEDsAreTheLastToGo(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	board.does(p, sim.Event{Kind: sim.FrameEvent, Frame: sim.Frame{{8, 8, 8, 8, 8}, 4: {7, 7, 7, 7, 7}}})
	for width := 15; width < 130; width += 3 {
		for height := 5; height < 40; height += 2 {
			p.tell(tea.WindowSizeMsg{Width: width, Height: height})
			if screen := p.screen(); strings.Count(screen, "8") != 5 || strings.Count(screen, "7") != 5 {
				t.Fatalf("%d×%d:\n%s", width, height, screen)
			}
		}
	}
}

func TestAnOrdinaryTerminalShowsEverything(t *testing.T) {
	for _, game := range catalogue.Menu() {
		p := playingGame(t, game.Name)
		p.sees(game.Title, regexp.QuoteMeta(game.HowTo), "seed 1", "GND", `A\+B`, "shake", "tilt", "pause", "restart", "quit")
		p.hit('?')
		p.sees(regexp.QuoteMeta(game.Rules[0]), "Ctrl-C")
	}
}

func TestWhatTheBoardDoesIsShown(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.screen() // from here on, only a change is drawn
	board.does(p, sim.Event{Kind: sim.TextEvent, Text: "Score: 3"})
	p.sees("“Score: 3”")
	board.does(p, sim.Event{Kind: sim.ToneEvent, Value: 880}, sim.Event{Kind: sim.ToneEvent})
	p.sees("♪ 880 Hz")
	p.wait(time.Second)
	p.seesNo("♪")
	board.does(p, sim.Event{Kind: sim.NoticeEvent, Text: "no radio here"})
	p.sees("no radio here")
	board.does(p, sim.Event{Kind: sim.FinishedEvent})
	p.sees("has ended")
	board.does(p, sim.Event{Kind: sim.ErrorEvent, Text: "main.py line 3: MemoryError", Hint: "The program is too big."})
	p.sees("main.py line 3: MemoryError", "The program is too big.")
}

func TestTheNoteAboutTheBoardMakesWay(t *testing.T) {
	p, _ := playingPuppet(t, model.V1)
	p.game.note = "Running on a V1"
	p.sees("Running on a V1")
	p.wait(noteShown)
	p.seesNo("Running on a V1")
	if got := p.game.Warnings(); len(got) != 1 {
		t.Errorf("left to read afterwards: %q", got)
	}
}

func TestAProgramCannotDriveTheTerminal(t *testing.T) {
	const attack = "\x1b]0;title\a\x1b[2J\x1b[?1049l\x1bP+q\x1b\\\u009b6n\x9b\x05\r\u202e"
	for _, kind := range []sim.EventKind{sim.SerialEvent, sim.TextEvent, sim.NoticeEvent, sim.ErrorEvent} {
		p, board := playingPuppet(t, model.V1)
		p.game.About.Title = attack
		board.does(p, sim.Event{Kind: kind, Text: attack, Hint: attack})
		rest := regexp.MustCompile(`\x1b\[[0-9;]*m|\n`).ReplaceAllString(p.View().Content, "")
		if strings.ContainsFunc(rest, unicode.IsControl) || strings.Count(rest, "␛") < 4 {
			t.Errorf("event kind %d gave %q", kind, rest)
		}
	}
}

func TestTheSerialPaneScrollsAndPlacesItsCursor(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	for i := range 50 {
		board.does(p, sim.Event{Kind: sim.SerialEvent, Text: fmt.Sprintf("line %d\r\n", i)})
	}
	board.does(p, sim.Event{Kind: sim.SerialEvent, Text: ">>> " + strings.Repeat("x", 50) + "世界Z!\b\b"})
	p.hit('\t')
	cursor := p.View().Cursor
	if under := ansi.Cut(strings.Split(p.screen(), "\n")[cursor.Y], cursor.X, cursor.X+1); under != "Z" {
		t.Errorf("the cursor is on %q:\n%s", under, p.screen())
	}
	for range 20 {
		p.hit(tea.KeyPgUp)
	}
	p.sees("line 0$", "PgDn for more")
	p.hit('x')
	p.sees("line 49$")
}

func BenchmarkDrawing(b *testing.B) {
	p := playingGame(b, "clicker")
	p.colours(colorprofile.TrueColor)
	for b.Loop() {
		p.View()
	}
}
