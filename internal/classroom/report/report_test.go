package report

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/emulator/model"
	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/sim"
)

const hostile = "=1;@2 </script><img src=x onerror=alert(1)>\"\x1b[2J\n"

// sample has a pupil who fails one criterion, and one with hostile text wherever a pupil can put it.
func sample(t *testing.T) (*intake.Class, *marks.Book, []marks.Row) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"P3_Núñez de la Torre y Montenegro_Bug.py", "P3_Núñez de la Torre y Montenegro_Bug.png", "=main.py"} {
		must(t, os.WriteFile(name, nil, 0o644))
	}
	class, err := intake.Open(catchthebug.Assignment, ".")
	must(t, err)
	book := marks.NewBook(catchthebug.Assignment, class.Submissions, nil, nil)
	var rows []marks.Row
	for i, p := range book.Pupils {
		m := grade.One(context.Background(), p.Submission, program.Options{})
		text := []string{"Pressing A and B together moved left, not down, which is a sentence that needs two lines.", hostile}[i]
		for j := range m.Results {
			m.Results[j].Verdict, m.Results[j].Note = assignment.Pass, "Fine."
		}
		m.Results[3] = assignment.Result{Criterion: catchthebug.Assignment.Rubric[3], Verdict: assignment.Fail, Note: text, Hint: "Try this. " + text, Script: "seed 2\npress ab\n"}
		m.Results[13].Verdict = assignment.Fail
		m.Board, m.Code = model.V1, []program.File{{Name: "main.py", Data: []byte(strings.Repeat("pass\n", 42) + text + strings.Repeat("\npass", 200))}}
		m.Demo = assignment.Demo{
			Length: 2 * time.Second,
			Events: []sim.Event{{At: time.Second, Kind: sim.FrameEvent, Frame: sim.Frame{{3, 9}}}, {At: time.Second, Kind: sim.TextEvent, Text: text}},
			Inputs: []record.Input{{At: time.Second / 2, Input: sim.Input{Kind: sim.Hold, Button: sim.B}}},
		}
		m.Results[3].Play, m.Results[3].Line = m.Demo, 43
		m.Demo.Events = nil
		rows = append(rows, p.Settle(m))
	}
	rows[1].Remarks, rows[1].Comment = []string{hostile}, hostile
	class.Strays = []intake.Stray{{Path: hostile, Reason: hostile}}
	return class, book, rows
}

func sampleRows(t *testing.T) []marks.Row {
	_, _, rows := sample(t)
	return rows
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestJSON(t *testing.T) {
	var out bytes.Buffer
	must(t, JSON(&out, sampleRows(t)))
	var rows []struct {
		File, Student  string
		Period         *int
		Points         int
		OutOf          int `json:"out_of"`
		Results, Notes map[string]string
	}
	decoder := json.NewDecoder(&out)
	decoder.DisallowUnknownFields()
	must(t, decoder.Decode(&rows))
	first, second := rows[0], rows[1]
	if first.File != "P3_"+first.Student+"_Bug.py" || *first.Period != 3 || first.Points != 10 || first.OutOf != 11 || len(first.Results) != 14 || len(first.Notes) != 14 || first.Results["down"] != "fail" {
		t.Errorf("%+v", first)
	}
	if second.Student != "" || second.Period != nil || second.Notes["down"] != hostile || second.Notes["hand_in"] != hostile {
		t.Errorf("%+v", second)
	}
}

func TestCSV(t *testing.T) {
	var out strings.Builder
	out.Write(marks.Verdicts(catchthebug.Assignment, sampleRows(t)).CSV())
	text, marked := strings.CutPrefix(out.String(), "\uFEFF")
	if !marked || strings.Count(text, "\r\n") != 3 || strings.Count(text, "\n") != 3 {
		t.Errorf("want a byte order mark and three lines: %q", out.String())
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	for column, want := range map[string]string{"period": "3", "passed": "10", "failed": "1", "bonuses": "2", "down": "fail", "png": "yes", "hex": "no"} {
		if got := rows[1][slices.Index(rows[0], column)]; got != want {
			t.Errorf("%s is %q, want %q", column, got, want)
		}
	}
	for _, cell := range rows[2] {
		for part := range strings.SplitSeq(cell, ";") {
			if strings.IndexAny(part, "=+-@") == 0 {
				t.Errorf("%q would be a formula", cell)
			}
		}
	}
}

func TestTerminal(t *testing.T) {
	rows := sampleRows(t)
	var out strings.Builder
	Table(&out, catchthebug.Assignment, rows)
	for _, r := range rows {
		Pupil(&out, r)
		Scripts(&out, r.Mark)
	}
	if strings.Contains(out.String(), "\x1b[2J") {
		t.Error("a pupil can clear the screen")
	}
	text := ansi.Strip(out.String())
	for line := range strings.Lines(text) {
		if ansi.StringWidth(line) > 80 && !strings.Contains(line, "bitcade run") {
			t.Errorf("too wide: %s", line)
		}
	}
	for _, want := range []string{
		" 3 Núñez de la Torre … ✓ ✓ ✓ ✗ ✓ ✓ ✓ ✓ ✓ ✓ ✓  ✓ ✓ · 10/11   py -   -   png -\n",
		"needs two lines.\n                Hint: Try this.",
		"bitcade run 'P3_Núñez de la Torre y Montenegro_Bug.py' --board v1 --do 'seed 2; press ab'\n",
		"The commonest failure, with 2 pupils, is down: A and B",
		"Not here:  .txt .hex .mp4\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestOneScriptIsGivenOnce(t *testing.T) {
	m := sampleRows(t)[0].Mark
	m.Results[5].Verdict, m.Results[5].Script = assignment.Unknown, m.Results[3].Script
	var out strings.Builder
	Scripts(&out, m)
	if text := out.String(); !strings.Contains(text, "To see down, catch for") || strings.Count(text, "bitcade run") != 1 {
		t.Error(text)
	}
}

func writePage(t *testing.T) string {
	class, book, rows := sample(t)
	page := NewPage(catchthebug.Assignment)
	for i, r := range slices.Backward(rows) {
		must(t, page.Add(i, r.Mark))
		rows[i].Mark = r.Brief()
	}
	var out bytes.Buffer
	must(t, page.Write(&out, class, book, rows))
	path := filepath.Join(t.TempDir(), "marks.html")
	must(t, os.WriteFile(path, out.Bytes(), 0o644))
	return path
}

func TestPageKeepsTextAsText(t *testing.T) {
	data, err := os.ReadFile(writePage(t))
	must(t, err)
	const scripts = 6 // each pupil's code and evidence, the class, and what draws them
	if page := string(data); strings.Contains(page, "<img") || strings.Count(page, "</script>") != scripts {
		t.Error("a pupil's text became markup")
	}
}

func TestAFailDoesNotHideAnUnknownFromTheTally(t *testing.T) {
	rows := sampleRows(t)
	rows[0].Results[5].Verdict = assignment.Unknown
	rows[1].Results[3].Verdict = assignment.Pass
	if got, want := marks.TallyOf(rows), (marks.Tally{HandedIn: 2, Passing: 1, Failing: 1, Unsure: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnotherAssignmentIsMarkedInItsOwnTerms(t *testing.T) {
	dice := &assignment.Assignment{Title: "Dice", Name: "Dice", HandIn: []string{"hex", "py"}, Rubric: assignment.Rubric{{Name: "rolls_on_a_shake", Points: 2}}}
	dice.Judge = func(context.Context, *program.Program, program.Options) assignment.Report {
		return assignment.Report{Results: []assignment.Result{{Criterion: dice.Rubric[0], Verdict: assignment.Pass, Note: "It rolls."}}}
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("P3_Li_Dice.py", []byte("pass\n"), 0o644))
	class, err := intake.Open(dice, ".")
	must(t, err)
	book, page := marks.NewBook(dice, class.Submissions, nil, nil), NewPage(dice)
	rows := []marks.Row{book.Pupils[0].Settle(grade.One(t.Context(), book.Pupils[0].Submission, program.Options{}))}
	var out strings.Builder
	Table(&out, dice, rows)
	Pupil(&out, rows[0])
	out.Write(marks.Verdicts(dice, rows).CSV())
	must(t, errors.Join(page.Add(0, rows[0].Mark), page.Write(&out, class, book, rows)))
	text := ansi.Strip(out.String())
	for _, want := range []string{" 3 Li    ✓    2/2   -   py\n", "✓ rolls_on_a_shake It rolls.", ",rolls_on_a_shake,hex,py,", ",pass,no,yes,", "That is 2 of the 2 points.", `"title":"Dice"`} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%.1500s", want, text)
		}
	}
	if strings.Contains(text, "Bug") {
		t.Error("the reports speak of another assignment")
	}
}
