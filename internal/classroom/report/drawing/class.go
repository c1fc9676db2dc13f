package drawing

import (
	"cmp"
	"fmt"
	"slices"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/support/plaintext"
)

// A Class is all that is drawn of a class but the evidence.
type Class struct {
	Title     string         `json:"title"`
	Unchecked string         `json:"unchecked"`
	OutOf     int            `json:"outOf"`
	Checks    []check        `json:"checks"`
	Pupils    []Pupil        `json:"pupils"`
	Tally     marks.Tally    `json:"tally"`
	Commonest *commonest     `json:"commonest"`
	Strays    []intake.Stray `json:"strays"`
	Asides    []intake.Aside `json:"asides"`
	Orphans   []string       `json:"orphans"`
}

type check struct {
	ID     string `json:"id"`
	Says   string `json:"says"`
	Points int    `json:"points"`
	Bonus  bool   `json:"bonus"`
}

type commonest struct {
	Says   string `json:"says"`
	Pupils int    `json:"pupils"`
	Note   string `json:"note"`
}

// A Pupil is a row of marks.
type Pupil struct {
	Work      string `json:"work"`      // names the evidence; the caller sets it
	IsWaiting bool   `json:"isWaiting"` // to be played; the caller sets it

	Ref       marks.Ref    `json:"ref"`
	ListedAs  marks.Ref    `json:"listedAs,omitzero"`
	Heading   string       `json:"heading"`
	Label     string       `json:"label"`
	OwnName   string       `json:"ownName"` // for the sheet, which must say nothing of namesakes
	Period    string       `json:"period"`
	Status    marks.Status `json:"status"`
	Score     string       `json:"score"`
	Earned    int          `json:"earned"`
	Open      int          `json:"open"`
	Bonus     int          `json:"bonus"`
	Results   []result     `json:"results"`
	Comment   string       `json:"comment"`
	PlayedOn  string       `json:"playedOn"`
	Remarks   []string     `json:"remarks"`
	Flags     []string     `json:"flags"`
	Question  *question    `json:"question"`
	IsUnnamed bool         `json:"isUnnamed"`
	Slots     []slot       `json:"slots"`
	Versions  []Version    `json:"versions"`

	CommentIsStale bool `json:"commentIsStale"`
	HasNewer       bool `json:"hasNewer"`
}

type result struct {
	Verdict   assignment.Verdict `json:"verdict"`
	Note      string             `json:"note"`
	Hint      string             `json:"hint,omitempty"`
	Judged    assignment.Verdict `json:"judged"`
	Seen      string             `json:"seen,omitempty"` // the judge's note, where the teacher has overruled it
	ByTeacher bool               `json:"byTeacher,omitempty"`
	IsStale   bool               `json:"isStale,omitempty"`
}

type question struct {
	Text   string  `json:"text"`
	Others []other `json:"others"`
}

type other struct {
	Ref     marks.Ref `json:"ref"`
	Heading string    `json:"heading"`
}

type slot struct {
	Extension string `json:"extension"`
	IsThere   bool   `json:"isThere"`
}

// A Version is one of a pupil's submissions.
type Version struct {
	Score string `json:"score"` // as the judge has it; the caller sets it, if it is known

	Ref        marks.Ref `json:"ref"`
	Name       string    `json:"name"`
	Date       string    `json:"date"`
	Files      []string  `json:"files"`
	IsChosen   bool      `json:"isChosen"`
	HasProgram bool      `json:"hasProgram"`
}

// ClassOf describes a class, with a pupil for each row.
func ClassOf(a *assignment.Assignment, class *intake.Class, book *marks.Book, rows []marks.Row) Class {
	c := Class{
		Title: a.Title, Unchecked: a.Unchecked, OutOf: a.Rubric.OutOf(), Pupils: []Pupil{}, Tally: marks.TallyOf(rows),
		Strays: list(class.Strays), Asides: list(class.Asides), Orphans: list(book.OrphanNames()),
	}
	for _, criterion := range a.Rubric {
		c.Checks = append(c.Checks, check{criterion.Name, cmp.Or(criterion.Description, criterion.Name), criterion.Points, criterion.Bonus})
	}
	if worst := marks.Commonest(a.Rubric, rows); worst.Pupils > 0 {
		c.Commonest = &commonest{cmp.Or(worst.Description, worst.Name), worst.Pupils, plaintext.OneLine(worst.Note)}
	}
	for _, r := range rows {
		c.Pupils = append(c.Pupils, pupilOf(r))
	}
	return c
}

// list is never null in JSON.
func list[T any](items []T) []T { return append([]T{}, items...) }

func pupilOf(r marks.Row) Pupil {
	p := Pupil{
		Ref: r.Pupil.Ref, Heading: r.Pupil.Heading(), Label: r.Pupil.Label, OwnName: cmp.Or(r.FullName, r.Student), Period: r.Pupil.PeriodText(),
		Status: r.Status(), Score: r.Score(), Earned: r.Earned(), Open: r.Points(assignment.Unknown, false), Bonus: r.Points(assignment.Pass, true),
		Comment: r.Comment, CommentIsStale: r.CommentIsStale, HasNewer: r.Pupil.HasNewer, PlayedOn: r.PlayedOn(), IsUnnamed: r.Pupil.IsUnnamed,
		ListedAs: r.Pupil.ListedAs(), Flags: list(r.Flags()), Remarks: []string{}, Slots: []slot{}, Versions: []Version{},
	}
	if q := r.Pupil.Question; q != nil {
		p.Question = &question{Text: q.Text}
		for _, o := range q.Others {
			p.Question.Others = append(p.Question.Others, other{o.Ref, o.Heading()})
		}
	}
	for _, remark := range r.Remarks {
		if !slices.Contains(p.Flags, remark) && (p.Question == nil || remark != p.Question.Text) {
			p.Remarks = append(p.Remarks, plaintext.OneLine(remark))
		}
	}
	for i, given := range r.Results {
		ruling := r.Rulings[i]
		shown := result{given.Verdict, plaintext.OneLine(given.Note), plaintext.OneLine(given.Hint), ruling.Judged.Verdict, "", ruling.ByTeacher, ruling.IsStale}
		if given.Verdict != ruling.Judged.Verdict {
			shown.Seen = plaintext.OneLine(ruling.Judged.Note)
		}
		p.Results = append(p.Results, shown)
	}
	for _, s := range r.Slots() {
		p.Slots = append(p.Slots, slot{s.Extension, s.File != nil})
	}
	for _, v := range r.Pupil.Versions {
		p.Versions = append(p.Versions, versionOf(v, v == r.Pupil.Chosen))
	}
	return p
}

func versionOf(v *marks.Version, isChosen bool) Version {
	shown := Version{Ref: v.Ref, Name: v.Files[0].Name(), IsChosen: isChosen, HasProgram: v.Program != ""}
	if !v.Date.IsZero() {
		shown.Date = v.Date.Format("Mon 2 Jan 15:04")
	}
	for _, f := range slices.Concat(v.Files, v.Modules) {
		shown.Files = append(shown.Files, f.Path)
	}
	for _, f := range v.Copies {
		shown.Files = append(shown.Files, fmt.Sprint(f.Path, " (a copy)"))
	}
	return shown
}
