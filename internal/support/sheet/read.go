package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"bitcade/internal/support/plaintext"
)

// Cell is "" for a column that is -1, or past the end of the row.
func Cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

// Read takes commas, semicolons or tabs, whichever gives a row with the most
// known headings; with none, Columns is nil. It leaves out the titles above that row, and empty rows.
func Read(data []byte, isHeading func(string) bool) (best Table, hasTitle bool, err error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return Table{}, false, errors.New("this is a workbook; save it as CSV UTF-8, and give that")
	}
	text := plaintext.Decode(data)
	if err := plaintext.Check(text); err != nil {
		return Table{}, false, err
	}
	best, most := Table{Rows: split(text, ',')}, 0
	for _, separator := range ",;\t" {
		rows := split(text, separator)
		for i, row := range rows {
			known := len(slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return !isHeading(cell) }))
			if known > most || known == most && known > 0 && len(row) > len(best.Columns) {
				best, hasTitle, most = Table{row, rows[i+1:]}, i > 0, known
			}
		}
	}
	return best, hasTitle, nil
}

func split(text string, separator rune) [][]string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, true, -1, separator != '\t'
	rows, _ := reader.ReadAll() // with lazy quotes and rows of any length, all text is CSV
	return slices.DeleteFunc(rows, func(row []string) bool { return strings.TrimSpace(strings.Join(row, "")) == "" })
}
