package tab

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/checker"
	"bitcade/internal/classroom/checklist"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/classroom/pack"
	"bitcade/internal/frontend/web/project"
	"bitcade/internal/play/record"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

// Questions about an assignment may take many seconds, so the page asks those of a second tab,
// which has no board to keep waiting and can be closed to cancel them. page/task.d.ts has the same types.

// A taskRequest is the part of a request that is about an assignment.
type taskRequest struct {
	Task     task    `json:"task"`
	Period   string  `json:"period"`   // handIn
	LastName string  `json:"lastName"` // handIn
	Script   string  `json:"script"`   // expect
	Moments  []int64 `json:"moments"`  // expect, in ms
}

// A task is the name of a ready-made assignment, or else an assignment's file and those beside it.
type task struct {
	Name  string   `json:"name"`
	Files []source `json:"files"`
}

// A brief is an assignment as the page shows it.
type brief struct {
	Task     task        `json:"task"`
	Title    string      `json:"title"`
	Summary  string      `json:"summary"`
	Text     string      `json:"text"`
	Checks   []criterion `json:"checks"`
	OutOf    int         `json:"outOf"`
	Partner  []source    `json:"partner"`
	File     string      `json:"file"`     // its text; "" for Catch the Bug
	Mistakes []finding   `json:"mistakes"` // in that
}

type criterion struct {
	Says   string `json:"says"`
	Points int    `json:"points"`
	Bonus  bool   `json:"bonus"`
	ByEye  bool   `json:"byEye"`
}

// marks have a result for each of a brief's checks.
type marks struct {
	Results []result `json:"results"`
	Points  int      `json:"points"`
	Bonus   int      `json:"bonus"`
}

type result struct {
	Verdict assignment.Verdict `json:"verdict"`
	Note    string             `json:"note"`
	Hint    string             `json:"hint"`
	File    string             `json:"file"`
	Line    int                `json:"line"`
	Replay  *replay            `json:"replay"`
}

type progress struct {
	Done int `json:"done"`
	Of   int `json:"of"`
}

type handIn struct {
	Files []file   `json:"files"`
	Zip   file     `json:"zip"` // of them all
	Notes []string `json:"notes"`
}

// taskQuestions are by the type of their request.
var taskQuestions = map[string]func(*Tab, request) (any, error){
	"lessons": (*Tab).lessons, "brief": (*Tab).brief, "readTask": (*Tab).readTask, "mark": (*Tab).mark, "handIn": (*Tab).handIn,
	"heading": (*Tab).heading, "played": (*Tab).played, "blankCheck": (*Tab).blankCheck,
	"draft": (*Tab).draft, "expect": (*Tab).expect, "testChecks": (*Tab).testChecks,
}

// place gives what package lessons takes. A tab never reads a path that the page has named.
func (k task) place() (string, checklist.Reader) {
	if len(k.Files) == 0 {
		return k.Name, nil
	}
	return k.Files[0].Name, lessons.Among(withEdits(nil, k.Files))
}

// A link and the page's editor hold only text.
var errPartnerHex = errors.New("in the page, an assignment's partner must be Python or Go, and not a hex")

func (t *Tab) lessons(request) (any, error) {
	var all []brief
	for _, name := range lessons.Names() {
		b, err := task{Name: name}.brief()
		if err != nil {
			return nil, err
		}
		all = append(all, b)
	}
	return append(all[1:], all[0]), nil // in the order of a course, which ends with Catch the Bug
}

func (t *Tab) brief(r request) (any, error) { return r.Task.brief() }

// brief gives as much as can be read of a file with mistakes.
func (k task) brief() (brief, error) {
	b := brief{Task: k, Checks: []criterion{}, Mistakes: []finding{}}
	a, err := lessons.Open(k.place())
	if mistakes, ok := errors.AsType[*checklist.Mistakes](err); ok {
		if b.File, b.Mistakes = k.Files[0].Text, findingsIn(k.Files[0], mistakes); mistakes.Partial == nil {
			b.Task.Files = k.Files[:1]
			return b, nil
		}
		a = checker.Assignment(mistakes.Partial)
	} else if err != nil {
		return b, err
	}
	b.Task.Name, b.Title, b.Summary, b.Text, b.OutOf = a.Name, a.Title, a.Summary(), a.Brief, a.Rubric.OutOf()
	for _, c := range a.Rubric {
		b.Checks = append(b.Checks, criterion{c.Description, c.Points, c.Bonus, c.ByEye})
	}
	if len(a.Files) > 0 {
		b.File = string(a.Files[0].Data)
	}
	if len(k.Files) > 0 { // and no others, such as the model
		b.Task.Files = slices.DeleteFunc(slices.Clone(k.Files), func(f source) bool {
			return !slices.ContainsFunc(a.Files, func(used program.File) bool { return used.Name == f.Name })
		})
	}
	if a.Partner != nil {
		if a.Partner.Kind == program.Hex {
			return b, errPartnerHex
		}
		files, _ := a.Partner.Source() // only a hex can have none
		b.Partner = []source{{files[0].Name, string(files[0].Data)}}
	}
	return b, nil
}

// readTask gives the brief of the .toml among some files as they were saved.
func (t *Tab) readTask(r request) (any, error) {
	var k task
	for _, f := range r.Files {
		text := source{f.Name, plaintext.Decode(f.Data)}
		isReadable := isText(program.File{Data: []byte(text.Text)}) && len(f.Data) <= checklist.MaxSize
		switch isOwn := strings.EqualFold(path.Ext(f.Name), ".toml"); {
		case isOwn && !isReadable: // so it cannot be mended in the editor either
			return lessons.Open(f.Name, lessons.Among([]program.File{program.File(f)}))
		case isOwn:
			k.Files = slices.Insert(k.Files, 0, text)
		case isReadable:
			k.Files = append(k.Files, text)
		}
	}
	return k.brief()
}

// toMark returns the program that a request names, and how it is to be played.
func (t *Tab) toMark(r request) (*program.Program, program.Options, error) {
	s, err := t.find(r.named)
	if err != nil {
		return nil, program.Options{}, err
	}
	o := program.Options{Firmware: s.firmware}
	if s.unusable != nil {
		return nil, o, s.unusable
	}
	machine, _, err := s.program.Start(o)
	if err == nil {
		machine.Close()
	} else if !errors.As(err, new(*firmware.MissingError)) { // the checks tell of the program's own faults
		err = nil
	}
	return s.program, o, err
}

func (t *Tab) mark(r request) (any, error) {
	p, o, err := t.toMark(r)
	if err != nil {
		return nil, err
	}
	list, err := lessons.Checklist(r.Task.place())
	switch {
	case errors.Is(err, lessons.ErrNoChecklist):
		a, _ := lessons.Open(r.Task.place()) // which has a judge of its own
		return marksOf(a.Judge(t.options.Context, p, o)), nil
	case err != nil:
		return nil, err
	}
	return marksOf(checker.Judge(t.options.Context, list, p, o, func(i int, _ assignment.Result) bool {
		t.send("progress", progress{i + 1, len(list.Checks)})
		return true
	})), nil
}

func marksOf(report assignment.Report) marks {
	m := marks{Points: report.Points(assignment.Pass, false), Bonus: report.Points(assignment.Pass, true)}
	for _, r := range report.Results {
		shown := result{Verdict: r.Verdict, Note: r.Note, Hint: r.Hint, File: r.File, Line: r.Line}
		if r.Script != "" {
			shown.Replay = &replay{r.Script, record.Next(r.At).Milliseconds(), report.Board}
		}
		m.Results = append(m.Results, shown)
	}
	return m
}

func (t *Tab) handIn(r request) (any, error) {
	a, err := lessons.Open(r.Task.place())
	if err != nil {
		return nil, err
	}
	base, err := pack.BaseName(a, r.Period, r.LastName)
	if err != nil {
		return nil, err
	}
	s, err := t.find(r.named)
	if err != nil {
		return nil, err
	}
	files, notes, err := s.handIn(a, base)
	if err != nil {
		return nil, err
	}
	if a.AsksFor("mp4") {
		notes = append(notes, fmt.Sprintf("The assignment also asks for a video, %s.mp4, which this page does not make.", base))
	}
	if a.Reminder != "" {
		notes = append(notes, a.Reminder)
	}
	h := handIn{Zip: file{Name: base + ".zip"}, Notes: notes}
	for _, f := range files {
		h.Files = append(h.Files, file(f))
	}
	h.Zip.Data, err = project.Zip(files, t.options.Now())
	return h, err
}

// handIn gives what it can: a hex with no Python in it is all that there is of such a program.
func (s *subject) handIn(a *assignment.Assignment, base string) (files []program.File, notes []string, err error) {
	if s.unusable != nil {
		return nil, nil, s.unusable
	}
	if s.program.Kind == program.Hex && (len(s.files) == 0 || ownFirmware(s.program) == nil) {
		hex, err := s.hex()
		return []program.File{{Name: base + ".hex", Data: hex.Data}}, []string{"This hex holds no MicroPython program, so it is the only file."}, err
	}
	code := s.files[0].Data
	if s.files[0].Name != hexfile.MainPy {
		if code, err = s.program.Python(); err != nil {
			return nil, nil, err
		}
	}
	made, err := pack.Make(a, s.program, code, base, program.Options{Firmware: s.firmware})
	if err != nil {
		return nil, nil, err
	}
	if made.Build != nil && made.Build.Note != "" {
		notes = append(notes, fmt.Sprintf("The hex is only for %v.", made.Build))
	}
	return made.Files, notes, nil
}
