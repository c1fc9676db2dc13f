package report

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/micropython/highlight"
)

var (
	//go:embed page/*.html
	templateFiles embed.FS
	//go:embed page/page.css
	styles string
	//go:embed page/replay.js
	script string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"heading": heading, "label": label, "period": period, "passed": passed, "playedOn": playedOn,
		"symbol": symbol, "standing": standing, "command": command, "listings": listings, "replay": replayOf,
		"withoutRepeats": withoutRepeats, "preparation": preparation,
		"spaced": func(name string) string { return strings.ReplaceAll(name, "_", " ") },
	}).ParseFS(templateFiles, "page/*.html"))
})

// A Page is one self-contained web page. It takes each mark as it comes, and
// keeps only that pupil's section, compressed to a few kilobytes.
type Page struct {
	assignment *assignment.Assignment
	sections   map[int][]byte
	compressor *flate.Writer
}

// NewPage returns a page with nobody on it.
func NewPage(a *assignment.Assignment) *Page {
	compressor, _ := flate.NewWriter(nil, flate.DefaultCompression) // fails only for a wrong level
	return &Page{a, map[int][]byte{}, compressor}
}

type section struct {
	grade.Mark
	Index int
}

// Add takes the whole of the mark that will be at an index in Write's marks.
func (p *Page) Add(index int, m grade.Mark) error {
	var packed bytes.Buffer
	p.compressor.Reset(&packed)
	if err := templates().ExecuteTemplate(p.compressor, "pupil", section{m, index}); err != nil {
		return err
	}
	err := p.compressor.Close()
	p.sections[index] = bytes.Clone(packed.Bytes())
	return err
}

// Write writes the page. Brief marks are enough.
func (p *Page) Write(w io.Writer, marks []grade.Mark, strays []intake.Stray) error {
	digest := sha256.Sum256([]byte(script))
	data := map[string]any{
		"Assignment": p.assignment, "Marks": marks, "Strays": strays, "Tally": tallyOf(marks), "Passes": passes(p.assignment.Rubric, marks),
		"Styles": template.CSS(styles + codeStyles()), "Script": template.JS(script),
		"ScriptHash": base64.StdEncoding.EncodeToString(digest[:]),
	}
	if err := templates().ExecuteTemplate(w, "top", data); err != nil {
		return err
	}
	for i := range marks {
		if _, err := io.Copy(w, flate.NewReader(bytes.NewReader(p.sections[i]))); err != nil {
			return err
		}
	}
	return templates().ExecuteTemplate(w, "bottom", data)
}

// passes counts the pupils who pass each criterion.
func passes(rubric assignment.Rubric, marks []grade.Mark) []int {
	counts := make([]int, len(rubric))
	for _, m := range marks {
		for i, r := range m.Results {
			if r.Verdict == assignment.Pass {
				counts[i]++
			}
		}
	}
	return counts
}

func codeStyles() string {
	var css strings.Builder
	for _, class := range slices.Sorted(maps.Keys(highlight.Colours)) {
		if c := highlight.Colours[class]; class != highlight.Plain {
			fmt.Fprintf(&css, ".code .%s { color: #%02x%02x%02x; }\n", class, c.R, c.G, c.B)
		}
	}
	return css.String()
}

type listing struct {
	Name  string
	Lines [][]highlight.Span
	Cut   bool
}

// listings highlights the code, up to more than fits on a board.
func listings(m grade.Mark) (all []listing) {
	room := 48 << 10
	for i, f := range m.Code {
		if room == 0 || i > 0 && !strings.HasSuffix(f.Name, ".py") && !strings.HasSuffix(f.Name, ".ts") {
			continue
		}
		shown, name := f.Data[:min(len(f.Data), room)], f.Name
		room -= len(shown)
		if i == 0 && m.Graded.Kind != intake.Hex {
			name = m.Graded.Name()
		}
		all = append(all, listing{oneLine(name), highlight.Lines(strings.ToValidUTF8(string(shown), "\uFFFD")), len(shown) < len(f.Data)})
	}
	return all
}
