// Package spreadsheet reads and writes CSV as spreadsheets do.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"bitcade/internal/support/plaintext"
)

// A Table is rows of cells under their headings.
type Table struct {
	Headings []string // nil if no row looks like them
	Rows     [][]string
	HasTitle bool // it was read from a file with rows above the headings
}

// Cell is "" for a column that is -1, or past the end of the row.
func Cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

// Read takes commas, semicolons or tabs, whichever gives a row with the most
// known headings. It leaves out the titles above that row, and empty rows.
func Read(data []byte, isHeading func(string) bool) (Table, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return Table{}, errors.New("this is a workbook; save it as CSV UTF-8, and give that")
	}
	text := plaintext.Decode(data)
	if err := plaintext.Check(text); err != nil {
		return Table{}, err
	}
	best, most := Table{Rows: split(text, ',')}, 0
	for _, separator := range ",;\t" {
		rows := split(text, separator)
		for i, row := range rows {
			known := len(slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return !isHeading(cell) }))
			if known > most || known == most && known > 0 && len(row) > len(best.Headings) {
				best, most = Table{row, rows[i+1:], i > 0}, known
			}
		}
	}
	return best, nil
}

func split(text string, separator rune) [][]string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, true, -1, separator != '\t'
	rows, _ := reader.ReadAll() // with lazy quotes and rows of any length, all text is CSV
	return slices.DeleteFunc(rows, func(row []string) bool { return strings.TrimSpace(strings.Join(row, "")) == "" })
}

// Write writes a table that Excel and Google Sheets open as it is.
func (t Table) Write(w io.Writer) error {
	// Without a byte order mark, Excel takes UTF-8 for the system's old encoding.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(append([][]string{t.Headings}, t.Rows...))
}

// Text makes a cell of one line that a spreadsheet will not take for a formula. Where
// the list separator is a semicolon, Excel starts a cell after each of those too.
func Text(text string) string {
	parts := strings.Split(plaintext.OneLine(text), ";")
	for i, part := range parts {
		if start := strings.TrimLeft(part, ` "`); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
