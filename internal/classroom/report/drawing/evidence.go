package drawing

import (
	"cmp"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/micropython/highlight"
	"bitcade/internal/support/plaintext"
	"bitcade/sim"
)

// Evidence is the plays behind one program's verdicts.
type Evidence struct {
	Plays       []Replay  `json:"plays"`
	Best        int       `json:"best"`     // the play that shows the program best, or -1
	Exhibits    []Exhibit `json:"exhibits"` // one for each result
	Board       string    `json:"board"`
	Preparation string    `json:"preparation,omitempty"` // for the commands
}

// An Exhibit is what to look at for one result.
type Exhibit struct {
	Play int    `json:"play"` // or -1
	At   int64  `json:"at"`   // ms
	Seed int64  `json:"seed"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`

	// The caller sets one of these, to show the same elsewhere.
	Command string `json:"command,omitempty"`
	Script  string `json:"script,omitempty"`
}

// EvidenceOf takes a whole mark. Results with the same script share a play.
func EvidenceOf(m grade.Mark) Evidence {
	e, known := Evidence{Plays: []Replay{}}, map[string]int{}
	if m.Board != 0 {
		e.Board = strings.ToLower(m.Board.String())
	}
	add := func(demo assignment.Demo, script string) int {
		if demo.Length == 0 && len(demo.Events) == 0 {
			return -1
		}
		if _, ok := known[script]; !ok || script == "" {
			known[script], e.Plays = len(e.Plays), append(e.Plays, ReplayOf(demo))
		}
		return known[script]
	}
	for _, r := range m.Results {
		e.Exhibits = append(e.Exhibits, Exhibit{Play: add(r.Play, r.Script), At: cmp.Or(r.At, r.Play.Length).Milliseconds(), Seed: seedOf(r.Script), File: r.File, Line: r.Line})
	}
	e.Best = add(m.Demo, m.Demo.Script)
	return e
}

func seedOf(script string) int64 {
	parsed, err := sim.ParseScript(script)
	if err != nil {
		return 0
	}
	return parsed.Seed
}

// A Listing is one file of a program, highlighted.
type Listing struct {
	File  string        `json:"file"`  // as the board knows it
	Name  string        `json:"name"`  // as the pupil does
	Lines [][][2]string `json:"lines"` // of spans, each a text and its class
	IsCut bool          `json:"isCut"`
}

// CodeOf highlights a mark's code, up to more than fits on a board.
func CodeOf(m grade.Mark) []Listing {
	all, room := []Listing{}, 48<<10
	for i, f := range m.Code {
		if room == 0 || i > 0 && !strings.HasSuffix(f.Name, ".py") && !strings.HasSuffix(f.Name, ".ts") {
			continue
		}
		shown := f.Data[:min(len(f.Data), room)]
		room -= len(shown)
		listing := Listing{File: f.Name, Name: plaintext.OneLine(f.Name), IsCut: len(shown) < len(f.Data)}
		if i == 0 && m.Graded.Kind != intake.Hex {
			listing.Name = m.Graded.Name()
		}
		for _, line := range highlight.Lines(strings.ToValidUTF8(string(shown), "\uFFFD")) {
			spans := [][2]string{}
			for _, span := range line {
				spans = append(spans, [2]string{span.Text, string(span.Class)})
			}
			listing.Lines = append(listing.Lines, spans)
		}
		all = append(all, listing)
	}
	return all
}
