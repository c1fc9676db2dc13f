package spreadsheet

import (
	"slices"
	"strings"
)

// Over returns the table to write in place of an earlier file, with the columns that somebody
// added to that. Rows are matched by the key columns, or by as few of the first as tell them apart.
// It reports whether every cell of the earlier file is then in the new one.
func (t Table) Over(earlier []byte, keys []string, leastKeys int) (merged Table, whole bool) {
	old, err := Read(earlier, func(cell string) bool { return slices.Contains(t.Headings, cell) })
	if err != nil || old.Headings == nil {
		return t, strings.TrimSpace(string(earlier)) == ""
	}
	merged.Headings = slices.Clone(t.Headings)
	columns := merged.placeColumns(old)
	for _, row := range t.Rows {
		merged.Rows = append(merged.Rows, append(slices.Clone(row), make([]string, len(merged.Headings)-len(row))...))
	}
	whole = !old.HasTitle
	for _, row := range old.Rows {
		home := t.match(old, row, keys, leastKeys)
		if home < 0 {
			whole = false
			continue
		}
		for i, cell := range row {
			if columns[i] >= len(t.Headings) {
				merged.Rows[home][columns[i]] = cell
			}
			whole = whole && (cell == "" || merged.Rows[home][columns[i]] == cell)
		}
	}
	return merged, whole
}

// placeColumns returns where each column of the old table goes, and adds those that are new.
func (t *Table) placeColumns(old Table) (columns []int) {
	width := len(old.Headings)
	for _, row := range old.Rows {
		width = max(width, len(row))
	}
	for i := range width {
		at := 0 // a heading may come twice, as when a check is called "date"
		for at < len(t.Headings) && (t.Headings[at] != Cell(old.Headings, i) || slices.Contains(columns, at)) {
			at++
		}
		if at == len(t.Headings) {
			t.Headings = append(t.Headings, Cell(old.Headings, i))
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
		key += Cell(row, slices.Index(t.Headings, heading)) + "\x00"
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
