package report

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/classroom/report/drawing"
)

// A Page is one self-contained web page, which package drawing's scripts draw. It takes
// each mark as it comes, and keeps only that pupil's evidence, compressed to a few kilobytes.
type Page struct {
	assignment *assignment.Assignment
	evidence   map[int][]byte
	compressor *flate.Writer
}

// NewPage returns a page with nobody on it.
func NewPage(a *assignment.Assignment) *Page {
	compressor, _ := flate.NewWriter(nil, flate.DefaultCompression) // fails only for a wrong level
	return &Page{a, map[int][]byte{}, compressor}
}

// Add takes the whole of the mark that will be at an index in Write's rows.
func (p *Page) Add(index int, m grade.Mark) error {
	var packed bytes.Buffer
	p.compressor.Reset(&packed)
	evidence := drawing.EvidenceOf(m)
	for i, r := range m.Results {
		if r.Script != "" {
			evidence.Exhibits[i].Command, evidence.Preparation = m.Command(r.Script), m.Preparation()
		}
	}
	if err := writeData(p.compressor, "code-"+strconv.Itoa(index), drawing.CodeOf(m)); err != nil {
		return err
	}
	if err := writeData(p.compressor, "evidence-"+strconv.Itoa(index), evidence); err != nil {
		return err
	}
	err := p.compressor.Close()
	p.evidence[index] = bytes.Clone(packed.Bytes())
	return err
}

// writeData is safe for pupils' text because package json escapes every <.
func writeData(w io.Writer, id string, value any) error {
	data, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(w, "<script type=\"application/json\" id=%q>%s</script>\n", id, data)
	}
	return err
}

const pageTop = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s: marks</title>
<style>%s</style>
</head>
<body>
<noscript><p>Open this file in a browser for the code, the replays and the sheets.</p><pre>%s</pre></noscript>
`

// Write writes the page. Rows of brief marks are enough.
func (p *Page) Write(w io.Writer, class *intake.Class, book *marks.Book, rows []marks.Row) error {
	script, styles := drawing.Inline()
	digest := sha256.Sum256([]byte(script))
	var table strings.Builder // for a preview, which runs no script
	Table(&table, p.assignment, rows)
	_, err := fmt.Fprintf(w, pageTop, base64.StdEncoding.EncodeToString(digest[:]), html.EscapeString(p.assignment.Title), styles, html.EscapeString(ansi.Strip(table.String())))
	if err != nil {
		return err
	}
	view := drawing.ClassOf(p.assignment, class, book, rows)
	for i := range rows {
		view.Pupils[i].Work = strconv.Itoa(i)
		if _, err := io.Copy(w, flate.NewReader(bytes.NewReader(p.evidence[i]))); err != nil {
			return err
		}
	}
	if err := writeData(w, "marks", view); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "<script type=\"module\">%s</script>\n</body>\n</html>\n", script)
	return err
}
