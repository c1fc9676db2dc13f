package sheet

import (
	"slices"
	"strings"
)

// A Rewrite is CSV to take the place of an earlier file.
type Rewrite struct {
	CSV      []byte
	HasAdded bool // it has columns that somebody added to that file, just as they were typed
	IsWhole  bool // it has every cell of that file
}

// Over gives the table in place of an earlier file. Rows are matched by the key columns, or by as few of the first as tell them apart.
func (t Table) Over(earlier []byte, keys []string, leastKeys int) Rewrite {
	merged, whole := t.harmless().merge(earlier, keys, leastKeys)
	return Rewrite{merged.verbatim(), len(merged.Columns) > len(t.Columns), whole}
}

func (t Table) merge(earlier []byte, keys []string, leastKeys int) (merged Table, whole bool) {
	old, hasTitle, err := Read(earlier, func(cell string) bool { return slices.Contains(t.Columns, cell) })
	if err != nil || old.Columns == nil {
		return t, strings.TrimSpace(string(earlier)) == ""
	}
	merged.Columns = slices.Clone(t.Columns)
	columns := merged.placeColumns(old)
	for _, row := range t.Rows {
		merged.Rows = append(merged.Rows, append(slices.Clone(row), make([]string, len(merged.Columns)-len(row))...))
	}
	whole = !hasTitle
	for _, row := range old.Rows {
		home := t.match(old, row, keys, leastKeys)
		if home < 0 {
			whole = false
			continue
		}
		for i, cell := range row {
			if columns[i] >= len(t.Columns) {
				merged.Rows[home][columns[i]] = cell
			}
			whole = whole && (cell == "" || merged.Rows[home][columns[i]] == cell)
		}
	}
	return merged, whole
}

// placeColumns returns where each column of the old table goes, and adds those that are new.
func (t *Table) placeColumns(old Table) (columns []int) {
	width := len(old.Columns)
	for _, row := range old.Rows {
		width = max(width, len(row))
	}
	for i := range width {
		at := 0 // a heading may come twice, as when a check is called "date"
		for at < len(t.Columns) && (t.Columns[at] != Cell(old.Columns, i) || slices.Contains(columns, at)) {
			at++
		}
		if at == len(t.Columns) {
			t.Columns = append(t.Columns, Cell(old.Columns, i))
		}
		columns = append(columns, at)
	}
	return columns
}

// match finds the row that an old one has become, or returns -1. It must be the only one in both tables.
func (t Table) match(old Table, row []string, keys []string, leastKeys int) int {
	for n := leastKeys; n <= len(keys); n++ {
		wanted := old.key(row, keys[:n])
		if before, now := old.find(wanted, keys[:n]), t.find(wanted, keys[:n]); len(before) == 1 && len(now) == 1 {
			return now[0]
		}
	}
	return -1
}

func (t Table) key(row []string, keys []string) (key string) {
	for _, heading := range keys {
		key += Cell(row, slices.Index(t.Columns, heading)) + "\x00"
	}
	return key
}

func (t Table) find(key string, keys []string) (rows []int) {
	for i, row := range t.Rows {
		if t.key(row, keys) == key {
			rows = append(rows, i)
		}
	}
	return rows
}
