package terminal

import (
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

func TestKeys(t *testing.T) {
	const a, b, both = "hold a; release a", "hold b; release b", "hold a; hold b; release a; release b"
	p, board := playingPuppet(t, model.V2)
	for r, want := range map[rune]string{
		'a': a, 'A': a, tea.KeyLeft: a, 'b': b, 'B': b, tea.KeyRight: b, ' ': both, tea.KeyDown: both,
		's': "shake", 'S': "shake", tea.KeyUp: "shake", 't': "hold logo; release logo", 'x': "", '\x01': "",
	} {
		p.hit(r)
		board.want(p, want)
	}
	p.tell(tea.KeyPressMsg{Code: 'ф', BaseCode: 'a', Text: "ф"})
	board.want(p, a)
}

func TestAV1HasNoLogo(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.hit('t')
	board.want(p, "")
	p.seesNo("logo")
}

func TestTilt(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.types("jjo")
	board.want(p, "tilt -265 0 -989; tilt -512 0 -887; tilt 0 0 -1024")
	p.types(strings.Repeat("K", 20))
	p.sees("Tilt x 0, y 1024")
}

func TestRealKeyUps(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.tell(tea.KeyboardEnhancementsMsg{Flags: ansi.KittyAllFlags})
	p.types("a ")
	p.tell(tea.KeyPressMsg{Code: 'a', IsRepeat: true})
	board.want(p, "hold a; hold b")
	p.tell(tea.KeyReleaseMsg{Code: ' '})
	board.want(p, "release b") // the A key still holds A
	p.tell(tea.BlurMsg{})
	board.want(p, "release a")

	p.hit('p')
	p.tell(tea.KeyPressMsg{Code: 'p', IsRepeat: true}, tea.KeyReleaseMsg{Code: 'p'})
	p.sees("PAUSED")
}

func TestTheMouseHoldsAButton(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.clickOn("B  │")
	board.want(p, "hold b")
	p.sees("██B██")
	p.tell(tea.MouseReleaseMsg{})
	board.want(p, "release b")
	p.seesNo("██B██")
}

func TestPauseAndHelpStopTheClock(t *testing.T) {
	for _, keys := range []string{"pP", "?x", "H\x1b"} {
		p, board := playingPuppet(t, model.V1)
		before := board.now
		p.hit(rune(keys[0]))
		p.sees("(?i)paused")
		p.wait(time.Minute)
		p.hit(rune(keys[1]))
		p.wait(time.Second)
		if passed := board.now - before; passed != time.Second {
			t.Errorf("%q: %v passed", keys, passed)
		}
	}
}

func TestQuitting(t *testing.T) {
	for keys, quits := range map[string]bool{
		"q": true, "Q": true, "\x03": true, "pq": true, "?q": true, "\x1b": false, "\tq": false, "\t\x03": false, "\t\x1bq": true,
	} {
		p, _ := playingPuppet(t, model.V1)
		if p.types(keys); p.quit != quits {
			t.Errorf("%q: quit is %v", keys, p.quit)
		}
	}
}

func TestTypingToTheSerialPort(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.tell(tea.PasteMsg{Content: "not yet"})
	p.sees("Tab to type")
	p.hit('\t', 'Q', '\t', tea.KeyBackspace, tea.KeyUp, '\r', '\x03', '\x04')
	p.tell(tea.PasteMsg{Content: "a\r\nb\n"})
	p.sees("Esc to leave", "Ctrl-C stop", "Ctrl-D run")
	board.want(p, `type "Q"; type "\t"; type "\x7f"; type "\x1b[A"; type "\r"; type "\x03"; type "\x04"; type "a\rb\r"`)

	p.tell(tea.KeyPressMsg{Code: 'a', Mod: tea.ModAlt}) // Esc, then A at once
	board.want(p, "hold a; release a")
}

func TestASlowBoardLeavesTheKeysTheirTurn(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	board.onRun = func(length time.Duration) { p.clock = p.clock.Add(2 * length) }
	p.clock = p.clock.Add(time.Second)
	for range 400 {
		before := p.clock
		if p.tell(tickMsg{}); p.clock.Sub(before) > 2*play.TickWork {
			t.Fatalf("a tick took %v", p.clock.Sub(before))
		}
	}
	p.sees(`Running at (49|50|51)% speed`)
	before := p.clock
	if p.hit('a'); p.clock != before || len(board.inputs) != 1 {
		t.Errorf("a key took %v and sent %v", p.clock.Sub(before), board.inputs)
	}
}

func TestTimeAsleepIsNotMadeUp(t *testing.T) {
	p, board := playingPuppet(t, model.V1)
	p.clock = p.clock.Add(time.Hour)
	if p.wait(time.Second); board.now > 2*time.Second {
		t.Errorf("the board raced to %v", board.now)
	}
}
