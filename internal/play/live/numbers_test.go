package live

import (
	"strings"
	"testing"
)

func TestPrintedNumbersMakeATable(t *testing.T) {
	for printed, want := range map[string]string{
		"7\r\n-2.5\r\n1e-05\r\n3":                      "Number 1 | 7 | -2.5 | 1e-05",
		"(1, 2)\n(3,)\n[4, 5]\n6 7\n":                  "Number 1,Number 2 | 1,2 | 3, | 4,5 | 6,7",
		"x:1      \r\ny:2      \r\nx:3      \r\n":      "x,y | 1,2 | 3,",
		"room temp: 21, é = 4\n":                       "room temp,é | 21,4",
		"line 3\n3 cats\n12:30\n1.2.3\nnan\n>>> 5\n\n": "",
		"1 2 3 4 5 6 7 8 9\n":                          "Number 1,Number 2,Number 3,Number 4,Number 5,Number 6,Number 7,Number 8 | 1,2,3,4,5,6,7,8",
	} {
		var c Console
		c.Print(printed)
		table := c.Numbers()
		got := strings.Join(table.Columns, ",")
		for _, row := range table.Rows {
			got += " | " + strings.Join(row, ",")
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", printed, got, want)
		}
	}
}
