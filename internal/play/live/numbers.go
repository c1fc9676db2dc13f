package live

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/support/sheet"
)

const mostSeries = 8

// printedNumber is a number at the start of some text, with the name that may come before it.
var printedNumber = regexp.MustCompile(`^(?:(\pL[\pL\d_ .]{0,30}?)\s*[:=]\s*)?(-?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?)(?:[\s,;]+|$)`)

// Numbers makes a table of the lines that are nothing but numbers, as "7", "(1, 2.5)" and "x:1" are.
// A row ends when a column comes again, since MakeCode prints a line for each name.
func (c *Console) Numbers() (table sheet.Table) {
	var row []string
	for _, line := range c.done {
		names, values := numbersIn(line)
		for i, name := range names {
			column := slices.Index(table.Columns, name)
			if column < 0 && len(table.Columns) == mostSeries {
				continue
			} else if column < 0 {
				column, table.Columns = len(table.Columns), append(table.Columns, name)
			}
			if row == nil || row[column] != "" {
				row = make([]string, mostSeries)
				table.Rows = append(table.Rows, row)
			}
			row[column] = values[i]
		}
	}
	for i, row := range table.Rows {
		table.Rows[i] = row[:len(table.Columns)]
	}
	return table
}

func numbersIn(line string) (names, values []string) {
	for rest := strings.Trim(line, " ()[]"); rest != ""; {
		found := printedNumber.FindStringSubmatch(rest)
		if found == nil {
			return nil, nil
		}
		if found[1] == "" {
			found[1] = fmt.Sprint("Number ", len(names)+1)
		}
		names, values, rest = append(names, found[1]), append(values, found[2]), rest[len(found[0]):]
	}
	return names, values
}
