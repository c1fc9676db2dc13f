package tab

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/classroom/lessons"
	"bitcade/internal/frontend/web/project"
	"bitcade/internal/program"
	"bitcade/internal/support/testenv"
)

// answerTo returns the value, or else the problem's text.
func answerTo[T any](p *page, kind string, f fields) (value T, problem string) {
	p.t.Helper()
	f["asked"] = 1
	p.send(kind, f)
	got := latest[struct {
		Value   json.RawMessage
		Problem struct{ Text string }
	}](p, "answer")
	if err := json.Unmarshal(got.Value, &value); err != nil {
		p.t.Fatal(err)
	}
	return value, got.Problem.Text
}

func TestAFailedCheckIsReplayedWithItsPartner(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	_, model, _ := lessons.ReadyMade("Pager")
	pager := task{Name: "Pager"}
	edits := []source{{"main.py", strings.Replace(string(model.Data), "HEART", "DUCK", 1)}}
	b, _ := answerTo[brief](p, "brief", fields{"task": pager})
	m, problem := answerTo[marks](p, "mark", fields{"task": pager, "edits": edits})
	if problem != "" || m.Points != 3 || m.Results[1].Verdict != "fail" || latest[progress](p, "progress") != (progress{5, 5}) {
		t.Fatalf("got %+v, %s", m, problem)
	}
	p.send("light", fields{"value": 3})
	p.send("open", fields{
		"name": "mine", "edits": edits, "replay": m.Results[1].Replay,
		"others": []named{{Edits: b.Partner}}, "seats": []seat{{}, {Program: 1}}, "chosen": 1,
	})
	p.wait(10 * time.Second)
	if clock := p.clock(); !clock.Paused || clock.Ms != m.Results[1].Replay.Until || p.view().Picture != "Duck" {
		t.Errorf("it came to %+v with %q, and the check failed at %d", clock, p.view().Picture, m.Results[1].Replay.Until)
	}
}

func TestCheckingAsksForFirmware(t *testing.T) {
	_, problem := answerTo[marks](newPage(t, Options{}), "mark", fields{"task": task{Name: "Heart"}, "edits": []source{{"main.py", "x = 1"}}})
	if !strings.Contains(problem, "This needs MicroPython") {
		t.Errorf("got %q", problem)
	}
}

func TestAButtonTakesOverAReplay(t *testing.T) {
	p := newPage(t, Options{})
	p.send("open", fields{"game": "clicker", "replay": replay{Script: "wait 1s; press a; wait 1s; press a; press a"}})
	p.wait(1500 * time.Millisecond)
	p.press("a", 1)
	p.wait(2 * time.Second)
	if points := p.view().Readout[0].Value; points != 2 || p.clock().Paused {
		t.Errorf("%d points, and %+v", points, p.clock())
	}
}

func TestHandInHasTheModulesToo(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	ask := fields{"task": task{Name: "Bug"}, "period": "3", "lastName": "Li", "edits": []source{{"main.py", "import pics\n"}, {"pics.py", "x = 1\n"}}}
	h, problem := answerTo[handIn](p, "handIn", ask)
	var names []string
	for _, f := range h.Files {
		names = append(names, f.Name)
	}
	if want := []string{"P3_Li_Bug.py", "P3_Li_Bug.txt", "P3_Li_Bug.hex", "P3_Li_Bug.png", "pics.py"}; !slices.Equal(names, want) {
		t.Errorf("got %q, %s", names, problem)
	}
	if !strings.Contains(strings.Join(h.Notes, " "), "P3_Li_Bug.mp4, which this page does not make") {
		t.Errorf("the notes are %q", h.Notes)
	}
}

func TestAMakeCodeHexIsCheckedAndHandedIn(t *testing.T) {
	hex, err := os.ReadFile(testenv.MakeCode(t, "basic.showIcon(IconNames.Heart)\n"))
	if err != nil {
		t.Fatal(err)
	}
	p, ask := newPage(t, Options{}), fields{"task": task{Name: "Heart"}, "period": "3", "lastName": "Li", "files": []file{{"mine.hex", hex}}}
	if m, problem := answerTo[marks](p, "mark", ask); m.Points != 1 {
		t.Errorf("got %+v, %s", m, problem)
	}
	if h, problem := answerTo[handIn](p, "handIn", ask); len(h.Files) != 1 || h.Files[0].Name != "P3_Li_Heart.hex" {
		t.Errorf("got %d files, %s", len(h.Files), problem)
	}
}

func TestATeachersProjectComesBackFromItsZip(t *testing.T) {
	p := newPage(t, Options{})
	edits := []source{{"main.py", "x = 1\n"}, {project.AssignmentFile, "version = 1\nname = 'A'\n[[check]]\nid = 'a'\nuses = 'x'\n"}}
	found, _ := answerTo[[]finding](p, "check", fields{"edits": edits})
	if len(found) != 1 || found[0].File != project.AssignmentFile || found[0].Line != 5 {
		t.Errorf("found %+v", found)
	}
	zip, _ := answerTo[download](p, "build", fields{"name": "A", "format": "zip", "edits": edits})
	if r, problem := answerTo[reading](p, "read", fields{"files": []file{zip.file}}); !slices.Equal(r.Sources, edits) || len(r.LeftOut) > 0 {
		t.Errorf("got %+v, %s", r, problem)
	}
}

func TestAnAssignmentsFilesAreOnlyThoseThatThePageGives(t *testing.T) {
	p := newPage(t, Options{})
	own := "version = 1\r\nname = 'A'\r\npartner = 'echo.py'\r\n[[check]]\r\nid = 'a'\r\nby_eye = true\r\n"
	b, problem := answerTo[brief](p, "readTask", fields{"files": []file{{"mine.py", []byte("x = 1")}, {"echo.py", []byte("y = 2")}, {"A.TOML", []byte(own)}}})
	if len(b.Task.Files) != 2 || b.Task.Files[1].Name != "echo.py" || len(b.Mistakes) > 0 || b.Partner[0].Text != "y = 2" {
		t.Errorf("got %+v, %s", b, problem)
	}
	if _, problem = answerTo[brief](p, "brief", fields{"task": task{Name: "../../../classroom/lessons/ready/dice.toml"}}); !strings.Contains(problem, "does not exist") {
		t.Errorf("a path gave %q", problem)
	}
	document, _ := project.Zip([]program.File{{Name: "word/document.xml"}}, time.Time{})
	if _, problem = answerTo[brief](p, "readTask", fields{"files": []file{{"A.toml", document}}}); !strings.Contains(problem, "not an assignment") {
		t.Errorf("a document gave %q", problem)
	}
}
