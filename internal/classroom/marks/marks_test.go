package marks

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/roster"
	"bitcade/internal/program"
)

// dice passes a program on "rolls" if it has that word, and leaves "demo" to the teacher.
var dice = &assignment.Assignment{
	Title: "Dice", Name: "Dice", HandIn: []string{"py", "png"},
	Rubric: assignment.Rubric{{Name: "rolls", Points: 2}, {Name: "demo", Points: 1, ByEye: true}},
}

func init() {
	dice.Judge = func(_ context.Context, p *program.Program, _ program.Options) assignment.Report {
		if source, _ := p.Python(); bytes.Contains(source, []byte("rolls")) {
			return dice.Rubric.Unplayed(assignment.Pass, "It rolls.")
		}
		return dice.Rubric.Unplayed(assignment.Fail, "It does not roll.")
	}
}

// A desk is a class that a teacher is working on.
type desk struct {
	*testing.T
	files     []string // each NAME=TEXT, a day after the last; with a leading space, on the same day
	roster    string
	decisions []Decision
}

func (d *desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// book takes the decisions by way of their file.
func (d *desk) book() *Book {
	var given []intake.Given
	date, kept := time.Date(2025, 12, 1, 10, 0, 0, 0, time.UTC), map[string][]byte{}
	for _, file := range d.files {
		if file[0] != ' ' {
			date = date.AddDate(0, 0, 1)
		}
		name, text, _ := strings.Cut(strings.TrimSpace(file), "=")
		given = append(given, intake.Given{Path: "class/" + name, Modified: date, Data: io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))})
	}
	listing, err := intake.Unpack(dice, given, func(sum string, data []byte) { kept[sum] = data })
	d.check(err)
	class := intake.Assemble(dice, []intake.Listing{listing}, func(sum string) ([]byte, error) { return kept[sum], nil })
	var listed []roster.Pupil
	if d.roster != "" {
		listed, err = roster.Parse([]byte("Name,Period\n" + d.roster))
		d.check(err)
	}
	saved, err := json.Marshal(file{version, dice.Name, d.decisions})
	d.check(err)
	decisions, err := Parse(dice, saved)
	d.check(err)
	return NewBook(dice, class.Submissions, listed, decisions)
}

func (d *desk) rows() (rows []Row) {
	for _, p := range d.book().Pupils {
		rows = append(rows, p.Settle(grade.One(d.Context(), p.Submission, program.Options{})))
	}
	return rows
}

// want takes "LABEL SCORE STATUS" for each pupil, with xN for several versions and ? for a question.
func (d *desk) want(want string) {
	d.Helper()
	var got []string
	for _, r := range d.rows() {
		row := fmt.Sprint(r.Pupil.Label, " ", r.Score(), " ", r.Status())
		if len(r.Pupil.Versions) > 1 {
			row += fmt.Sprint(" x", len(r.Pupil.Versions))
		}
		if r.Pupil.Question != nil {
			row += " ?"
		}
		got = append(got, row)
	}
	if strings.Join(got, " | ") != want {
		d.Fatalf("\n got %s\nwant %s", strings.Join(got, " | "), want)
	}
}

func (d *desk) pupil(i int) *Pupil { return d.book().Pupils[i] }

func (d *desk) decide(decision Decision) {
	decision.Time = time.Unix(int64(len(d.decisions)+1), 0)
	d.decisions = append(d.decisions, decision)
}

func (d *desk) rule(pupil int, check, value string) {
	d.decide(Decision{Ref: d.pupil(pupil).Ref, About: Verdict, Check: check, Value: value})
}

func (d *desk) aboutVersion(topic Topic, pupil, version int) {
	decision := Decision{Ref: d.pupil(pupil).Versions[version].Ref, About: topic, Other: d.pupil(pupil).ListedAs()}
	for _, v := range d.pupil(pupil).Versions {
		decision.Among = append(decision.Among, v.Ref.Program)
	}
	d.decide(decision)
}

func (d *desk) aboutTwo(topic Topic, one, other int) {
	d.decide(Decision{Ref: d.pupil(one).Ref, About: topic, Other: d.pupil(other).Ref})
}

func TestDecisionsOutlastLateWork(t *testing.T) {
	d := desk{T: t, files: []string{"P3_Li_Dice.py=a", " P3_Li_Dice.png"}}
	d.want("Li 0–1/3 open")
	d.rule(0, "demo", "pass")
	d.decide(Decision{Ref: d.pupil(0).Ref, About: Comment, Value: "Nearly."})
	d.want("Li 1/3 final")

	d.files = append(d.files, "P3_Al_Dice.py=rolls", "P3_Li_Dice (1).py=rolls")
	d.want("Al 2–3/3 open | Li 3/3 check x2")
	if r := d.rows()[1]; r.Comment != "Nearly." || r.Slots()[1].File == nil || !slices.Contains(r.Remarks, "The program has changed since you decided on demo, the comment.") {
		t.Errorf("%q, %v, %q", r.Comment, r.Slots(), r.Remarks)
	}
	d.rule(1, "demo", auto)
	d.want("Al 2–3/3 open | Li 2–3/3 open x2")

	d.aboutVersion(Choose, 1, 0)
	d.want("Al 2–3/3 open | Li 1/3 final x2")
	d.files = append(d.files, "P3_Li_Dice_v3.py=rolls again")
	d.want("Al 2–3/3 open | Li 1/3 check x3")
}

func TestAProgramChangedInPlaceIsFlagged(t *testing.T) {
	d := desk{T: t, files: []string{"P3_Li_Dice.py=a\r\n"}}
	d.rule(0, "demo", "fail")
	d.files[0] = "Ann Li/P3_Li_Dice.py=a"
	d.want("Li 0/3 final")
	d.files[0] = "P3_Li_Dice.py=rolls"
	d.want("Li 2/3 check")

	d.rule(0, "renamed", "pass")
	if got := d.book().OrphanNames(); !slices.Equal(got, []string{`the check "renamed"`}) {
		t.Errorf("the orphans are %q", got)
	}

	d.files[0] = "P4_Li_Dice.py=a"
	d.want("Li 0–1/3 open")
	if got := d.book().OrphanNames(); !slices.Equal(got, []string{"P3 Li"}) {
		t.Errorf("the orphans are %q", got)
	}
}

func TestJoiningAndParting(t *testing.T) {
	d := desk{T: t, files: []string{"P3_Li_Dice.py=a", " P3_Li_Dice(1).py=rolls", " main.py=rolls too"}}
	d.want("Li #1 0–1/3 open | Li #2 2–3/3 open ? | main.py 2–3/3 open")
	d.rule(1, "demo", "pass")
	d.aboutTwo(Join, 1, 0)
	d.want("Li 3/3 final x2 | main.py 2–3/3 open")
	d.aboutVersion(Part, 0, 1)
	d.want("Li #1 0–1/3 open | Li #2 3/3 final | main.py 2–3/3 open")

	// A third could be either's.
	d.files = append(d.files, "P3_Li_Dice_v2.py=b")
	d.want("Li #1 0–1/3 open | Li #2 0–1/3 open ? | Li #3 3/3 check ? | main.py 2–3/3 open")
	d.aboutTwo(Join, 1, 0)
	d.aboutTwo(Join, 2, 1)
	d.want("Li #1 0–1/3 open x2 | Li #2 3/3 final x2")
}

func TestRoster(t *testing.T) {
	d := desk{T: t, roster: "Ann Li,3\nBo Li,3\nJo Martinez,3\nAl Martines,3\nCy Wu,3\nDi Okafor,3\n", files: []string{
		"P3_Li_Dice.py=a", "P3_Li_Dice(1).py=rolls", "P3_Martinez_Dice.py=a", "P3_Martines_Dice.png", "P3_Okafro_Dice.py=a", "P3_Zed_Dice.py=a",
	}}
	d.want("Li #1 0–1/3 open ? | Li #2 2–3/3 open ? | Ann Li - nothing handed in | Bo Li - nothing handed in | Al Martines 0–3/3 open | Jo Martinez 0–1/3 open | " +
		"Di Okafor - nothing handed in | Okafro 0–1/3 open ? | Cy Wu - nothing handed in | Zed 0–1/3 open")
	d.rule(8, "rolls", "pass") // shown in class
	d.aboutTwo(Join, 7, 6)
	d.aboutTwo(Join, 1, 3)
	d.aboutTwo(Differs, 0, 2)
	d.aboutTwo(Join, 0, 1)
	d.want("Ann Li 0–1/3 open | Bo Li 2–3/3 open | Al Martines 0–3/3 open | Jo Martinez 0–1/3 open | Di Okafor 0–1/3 open | Cy Wu 2–3/3 open | Zed 0–1/3 open")

	d.files = append(d.files, "Cy Wu - main.py=a")
	d.aboutVersion(Part, 3, 0)
	d.want("Ann Li 0–1/3 open | Bo Li 2–3/3 open | Al Martines 0–3/3 open | Martinez 0–1/3 open | Jo Martinez - nothing handed in | " +
		"Di Okafor 0–1/3 open | Cy Wu 2–3/3 open | Zed 0–1/3 open")
}

func TestOneNameOnTheRosterIsOnePupil(t *testing.T) {
	d := desk{T: t, roster: "Ann Li,\n", files: []string{"P3_Li_Dice.py=a", " P3_Li_Dice(1).py=rolls"}}
	d.want("Ann Li 2–3/3 open x2")
	d.files[1] = "P4_Li_Dice.py=rolls"
	d.want("Li 0–1/3 open ? | Li 2–3/3 open ? | Ann Li - nothing handed in")
}

func TestGradebook(t *testing.T) {
	d := desk{T: t, roster: "Ann Li,3\nBo Ng,3\nCy Wu,3\n", files: []string{"P3_Li_Dice.py=rolls", "P3_Ng_Dice.py=rolls"}}
	d.rule(0, "demo", "fail")
	d.decide(Decision{Ref: d.pupil(0).Ref, About: Comment, Value: "=A1;\n+2"})
	got := string(Gradebook(dice, d.rows()).CSV())
	want := "\uFEFFperiod,student,full_name,mark,out_of,points,open,bonus_points,status,comment,date,email,rolls,demo,file,to_check\r\n" +
		"3,Li,Ann Li,2,3,2,0,0,final,'=A1;' +2,2025-12-02 10:00,,2,0,P3_Li_Dice.py,\r\n" +
		"3,Ng,Bo Ng,,3,2,1,0,open,,2025-12-03 10:00,,2,open,P3_Ng_Dice.py,\r\n" +
		"3,Wu,Cy Wu,,3,,,,nothing handed in,,,,,,,\r\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// The first version, which must always open.
func TestFileOfVersion1(t *testing.T) {
	const text = `{"version": 1, "assignment": "Dice", "decisions": [
		{"pupil": "P3 Li", "program": "ca978112ca1bbdcafac2", "about": "verdict", "check": "demo", "value": "pass", "time": "2025-12-03T10:00:00Z"},
		{"pupil": "p3\u00a0li", "about": "verdict", "check": "rolls", "value": "pass"}]}`
	d := desk{T: t, files: []string{"P3_Li_Dice.py=a"}}
	var err error
	d.decisions, err = Parse(dice, []byte("\uFEFF"+text))
	d.check(err)
	d.want("Li 3/3 final")

	for change, want := range map[[2]string]string{
		{`"version": 1`, `"version": 2`}: "newer bitcade",
		{`"Dice"`, `"Bug"`}:              "for the assignment Bug, not Dice",
		{`"pass"}`, `"yes"}`}:            `li: a verdict is pass, fail, unknown or auto, not "yes"`,
		{`"rolls",`, `"rolls"`}:          "line 3: the marks file is damaged",
		{text, "period,student"}:         "not a marks file",
	} {
		if _, err := Parse(dice, []byte(strings.Replace(text, change[0], change[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
