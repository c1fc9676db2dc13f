package terminal

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

const shadowed = `from microbit import *
score = 0
def catch(points):
    score = points + 1
    display.show(score)
while True:
    if button_a.was_pressed():
        catch(score)
    sleep(100)
`

// steps gives each key the ticks that it needs.
func (p *player) steps(keys string) {
	for _, r := range keys {
		for p.hit(r); p.game.Behind(); {
			p.tell(tickMsg{})
		}
		p.screen()
	}
}

func TestRewinding(t *testing.T) {
	p := playingGame(t, "clicker")
	for range 3 {
		p.types("al")
		p.wait(time.Second)
	}
	p.steps("[[")
	p.sees(`Points +1$`, "PAUSED", `at 1.100 s of 3.1 s`, "Tilt x 512")
	p.steps("]")
	p.sees(`Points +2$`)
	p.steps("[[[[")
	p.sees(`Points +0$`, `at 0.000 s`)
	p.seesNo("Tilt x")
	p.types("pb")
	p.wait(time.Second)
	if script := p.game.Script(); strings.Contains(script, "hold a") || !strings.Contains(script, "hold b") {
		t.Errorf("the recording is not of the new play:\n%s", script)
	}
}

func TestAGameWithoutLinesSaysSoAndStepsByPictures(t *testing.T) {
	p := playingGame(t, "asteroids")
	p.steps("d.")
	p.sees("compiled Go", "--board v2", `at 1.000 s`)
}

func TestSteppingThroughAFunction(t *testing.T) {
	p, _ := playingPython(t, shadowed)
	p.steps("dpr")
	p.sees(`> +1 from microbit`)
	p.steps(".../")
	p.sees(`> +7 +if button_a`, `^.*  score = 0$`)
	p.hit('a')
	for range 10 {
		if !strings.Contains(p.screen(), "* score = 1") {
			p.steps(".")
		}
	}
	p.sees(`> +5 +display.show`, `catch ─`, `  points = 0$`, `\* score = 1$`, `Globals ─+ line 8$`, `  score = 0$`)

	manual, err := os.ReadFile("../../../docs/terminal.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(p.screen(), "\n")[:13] {
		if pane := string([]rune(row + strings.Repeat(" ", 80))[37:]); !strings.Contains(string(manual), strings.TrimSpace(pane)) {
			t.Fatalf("docs/terminal.md should show the pane of:\n%s", p.screen())
		}
	}
	p.steps(",,")
	p.sees(`> +8 +catch\(score\)`)
	p.seesNo("points = 0")
}

func TestAnErrorShowsItsValuesAndStopsThePane(t *testing.T) {
	const source = "from microbit import *\nsleep(500)\nx = 5\ndisplay.set_pixel(x, 0, 9)\n"
	p, _ := playingPython(t, source)
	p.wait(2 * time.Second)
	p.sees("main.py line 4: ValueError", "x was 5")
	p.seesNo("PAUSED")
	p.types("dr")
	p.wait(2 * time.Second)
	p.sees("PAUSED", "x was 5", `> +4 display.set_pixel`)
}

func TestCodeAndValuesStayTextAtEverySize(t *testing.T) {
	p, _ := playingPython(t, "s = '\x1b]0;title\x07\\x1b[2J' + 'x' * 90  # \x1b[?1049l 世界\nwhile True:\n\tn = 1\n")
	p.wait(time.Second)
	p.steps(".")
	for _, size := range [][2]int{{80, 24}, {1, 1}, {20, 8}, {40, 12}, {61, 19}, {250, 70}} {
		p.tell(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		rest := regexp.MustCompile(`\x1b\[[0-9;]*m|\n`).ReplaceAllString(p.View().Content, "")
		if strings.ContainsFunc(rest, unicode.IsControl) || strings.Count(p.screen(), "\n") >= size[1] {
			t.Errorf("at %v: %q", size, rest)
		}
	}
	p.sees("␛]0;title", `s = '\\x1b]0;title`)
}
