package tab

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/frontend/web/rooms"
	"bitcade/internal/program"
	"bitcade/sim"
)

// caller sends on A, floods on B, and lights an LED for each packet that it gets.
const caller = `from microbit import *
import radio
radio.config(group=7)
radio.on()
heard = 0
while True:
    if button_a.was_pressed():
        radio.send("hi")
    while button_b.is_pressed():
        radio.send("flood")
    if radio.receive():
        display.set_pixel(heard % 5, 0, 9)
        heard += 1
    sleep(20)
`

func python(name, text string) named { return named{Name: name, Files: []file{{name, []byte(text)}}} }

// openBoards gives each program a board, and chooses the first.
func (p *page) openBoards(first named, others ...named) {
	seats := []seat{{}}
	for i := range others {
		seats = append(seats, seat{Program: i + 1})
	}
	p.send("open", fields{"id": 1, "name": first.Name, "files": first.Files, "others": others, "seats": seats, "chosen": 1, "seed": 3})
	p.wait(300 * time.Millisecond)
}

// log is the radio's, as the page would put it together.
func (p *page) log() (log []packet) {
	for _, body := range p.replies["packets"] {
		var news packets
		if err := json.Unmarshal(body, &news); err != nil {
			p.t.Fatal(err)
		}
		log = append(log[:min(news.First, len(log))], news.Packets...)
	}
	return log
}

func (p *page) topRows() (rows []string) {
	for _, g := range latest[[]glance](p, "boards") {
		rows = append(rows, g.Frame[:5])
	}
	return rows
}

// wantReplay runs the play's script on new boards, which must end with the same pictures.
func (p *page) wantReplay(heading string, loss float64) {
	p.t.Helper()
	p.send("export", fields{"format": "script"})
	text := string(latest[download](p, "download").Data)
	if !strings.HasPrefix(text, heading) {
		p.t.Errorf("the script is:\n%s", text)
	}
	for i := range p.tab.boards {
		text += fmt.Sprintf("on %d; expect frame %v within 1ms\n", i+1, p.tab.play.StateOf(i+1).Frame)
	}
	script, err := sim.ParseScript(text)
	if err != nil {
		p.t.Fatal(err)
	}
	machine, _, err := program.StartWorld(p.tab.boards, program.Options{Seed: 3}, loss)
	if err != nil {
		p.t.Fatal(err)
	}
	defer machine.Close()
	if err := script.Run(machine, 0, func(sim.Event) {}); err != nil {
		p.t.Errorf("%v\n%s", err, text)
	}
}

func TestSeveralBoardsAreLoggedRewoundAndReplayed(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t), Loss: 0.5})
	p.openBoards(python("a.py", caller), python("b.py", caller), python("c.py", strings.Replace(caller, "=7", "=8", 1)))
	p.press("a", 1)
	heardOnce := p.tab.play.Now().Milliseconds() - 1
	p.send("place", fields{"on": 2, "x": 1 << 40})
	p.press("a", 1)
	p.send("place", fields{"on": 2, "x": 100})
	p.send("choose", fields{"id": 1, "chosen": 2})
	p.press("a", 1)
	p.send("packet", fields{"text": "7"})
	p.wait(200 * time.Millisecond)

	var fates []string
	for _, logged := range p.log() {
		fates = append(fates, logged.Says+": "+logged.Fate)
	}
	if want := []string{
		`"hi": board 2 heard it at -42 dBm; board 3 is on group 8`,
		`"hi": board 2 is too far away; board 3 is on group 8`,
		`"hi": board 1 heard it at -62 dBm; board 3 is on group 8`,
		`"7": board 2 heard it at -42 dBm`,
	}; !slices.Equal(fates, want) {
		t.Errorf("the log is %q", fates)
	}
	if rows := p.topRows(); !slices.Equal(rows, []string{"90000", "99000", "00000"}) {
		t.Errorf("the boards show %v", rows)
	}
	p.wantReplay(`# bitcade run "a.py" "b.py" "c.py" --loss 0.5 --script`, 0.5)

	p.send("seek", fields{"ms": heardOnce})
	if second := latest[[]glance](p, "boards")[1]; len(p.log()) != 1 || second.X != 0 || second.Frame[:5] != "90000" {
		t.Errorf("after a rewind: %+v and %+v", p.log(), second)
	}
}

func TestAScriptTellsProgramsOfOneNameApart(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	p.openBoards(python("main.py", caller), python("main.py", "pass"))
	p.wantReplay(`# bitcade run "main.py" "board2/main.py" --script`, 0)
	if note := latest[download](p, "download").Note; !strings.HasSuffix(note, "in a folder called board2.") {
		t.Errorf("the note is %q", note)
	}
}

func TestABoardThatCannotStartIsNamed(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	p.openBoards(python("a.py", caller), python("b.go", "package main\nfunc {"))
	if problems := latest[opened](p, "opened").Problems; len(problems) != 1 || !strings.HasPrefix(problems[0].Text, "Board 2 cannot start") || problems[0].Line != 0 {
		t.Errorf("%+v", problems)
	}
}

func TestAnImpossibleLineupChangesNothing(t *testing.T) {
	p := playingGame(t, "clicker", nil)
	for want, f := range map[string]fields{
		"up to 64 boards": {"seats": make([]seat, sim.MaxBoards+1), "chosen": 1},
		"has no program":  {"seats": []seat{{Program: 1}}, "chosen": 1},
		"no board 3":      {"seats": make([]seat, 2), "chosen": 3},
	} {
		f["game"] = "bug"
		if p.send("open", f); !strings.Contains(latest[refused](p, "refused").Problem.Text, want) || len(p.replies["opened"]) != 1 {
			t.Errorf("%s: %s", want, p.replies["refused"])
		}
	}
}

func TestWhatIsTypedBecomesOnePacket(t *testing.T) {
	for typed, want := range map[string]string{
		`hello there`: `radio "hello there"`, `7`: `radio 7`, `-2.5`: `radio -2.5`, `007`: `radio "007"`, `NaN`: `radio "NaN"`,
		`"7"`: `radio "7"`, `"x" 7`: `radio "x" 7`, `"x" y`: `radio "\"x\" y"`, `7; press a`: `radio "7; press a"`,
		`bytes 01 FF`: `radio bytes 01ff`, `bytes xyz`: ``, strings.Repeat("a", 253): ``, "bytes " + strings.Repeat("00", 256): ``,
	} {
		if input, err := inputOf(request{Type: "packet", Text: typed}); (err != nil) != (want == "") || err == nil && input.String() != want {
			t.Errorf("%s gives %v and %v", typed, input, err)
		}
	}
}

func TestTabsInARoomHearEachOtherAndReplayAlone(t *testing.T) {
	var hall rooms.Hall
	set := debianFirmware(t)
	guest := func(room, source string) *page {
		p := newPage(t, Options{Firmware: set, Guest: hall.NewGuest()})
		p.send("join", fields{"text": room})
		p.openBoards(python("a.py", source))
		return p
	}
	sender, hearer, outsider, mistuned := guest("Blue", caller), guest("blue", caller), guest("", caller), guest("blue", strings.Replace(caller, "=7", "=8", 1))
	sender.press("a", 1)
	for p, want := range map[*page]int{hearer: 1, outsider: 0, mistuned: 0} {
		if p.wait(100 * time.Millisecond); len(p.log()) != want || strings.Count(p.view().Frame, "9") != want {
			t.Errorf("want %d packets: %+v and %s", want, p.log(), p.view().Frame)
		}
	}
	if got, want := latest[room](mistuned, "room"), (room{"blue", 2, "Another tab sent on group 7, but this board is on group 8."}); got != want {
		t.Errorf("%+v", got)
	}

	hearer.send("pause", nil)
	sender.press("a", 1)
	hearer.send("resume", nil)
	if hearer.wait(100 * time.Millisecond); len(hearer.log()) != 1 {
		t.Errorf("it heard while it was paused: %+v", hearer.log())
	}
	hearer.wantReplay(`# bitcade run "a.py" --script`, 0)

	sender.send("seek", fields{"ms": 0})
	sender.send("seek", fields{"ms": 10_000})
	if hearer.wait(100 * time.Millisecond); len(hearer.log()) != 1 {
		t.Errorf("it heard a replay: %+v", hearer.log())
	}

	sender.send("resume", nil)
	sender.press("b", 1)
	if hearer.wait(100 * time.Millisecond); !strings.HasPrefix(latest[room](sender, "room").Trouble, "Too fast") || len(hearer.log()) > 70 {
		t.Errorf("a flood: %+v, and %d packets", latest[room](sender, "room"), len(hearer.log()))
	}
}
