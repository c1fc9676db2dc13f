// Package sheet writes CSV that a spreadsheet opens as it was meant, and in which it runs nothing.
// It also reads CSV as spreadsheets save it.
package sheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"

	"bitcade/internal/support/plaintext"
)

// A Table is rows under headings. A row may lack its last cells.
type Table struct {
	Columns []string
	Rows    [][]string
}

// CSV gives the table with every row in full. Each cell is a plain number, or text on one line.
func (t Table) CSV() []byte { return t.harmless().verbatim() }

func (t Table) harmless() Table {
	var rows [][]string
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		cells := make([]string, max(len(row), len(t.Columns)))
		for i, text := range row {
			cells[i] = cell(text)
		}
		rows = append(rows, cells)
	}
	return Table{rows[0], rows[1:]}
}

func (t Table) verbatim() []byte {
	// Without a byte order mark, Excel takes UTF-8 for the system's old encoding.
	file := bytes.NewBufferString("\uFEFF")
	out := csv.NewWriter(file)
	out.UseCRLF = true
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		if len(row) > 0 {
			_ = out.Write(row) // a buffer takes everything
		}
	}
	out.Flush()
	return file.Bytes()
}

var number = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d+)?$`)

// cell keeps a spreadsheet from taking text for a formula. Where the list
// separator is a semicolon, Excel starts a cell after each of those too.
func cell(text string) string {
	text = plaintext.OneLine(text)
	if number.MatchString(text) {
		return text
	}
	parts := strings.Split(text, ";")
	for i, part := range parts {
		if start := strings.TrimLeft(part, ` "`); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
