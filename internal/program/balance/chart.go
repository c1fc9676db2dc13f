package balance

import (
	"bytes"
	"fmt"
	"math"
	"strings"
)

const (
	chartWidth     = 68
	linesPerDecade = 3
	marks          = ".1234" // by row of the display
)

var decades = []string{"1", "10", "100", "1,000", "10,000", "99,999"}

// chart plots the largest value of each row so far, on a logarithmic scale.
// The values themselves fall with every purchase, which would hide the growth.
func chart(history []Rows) string {
	lines := make([][]byte, (len(decades)-1)*linesPerDecade+1)
	for i := range lines {
		lines[i] = bytes.Repeat([]byte(" "), chartWidth)
	}
	var peak Rows
	next := 0
	for x := range chartWidth {
		for ; next < (x+1)*len(history)/chartWidth; next++ {
			for row, value := range history[next] {
				peak[row] = max(peak[row], value)
			}
		}
		for row, value := range peak {
			if value > 0 {
				lines[int(math.Round(math.Log10(float64(value))*linesPerDecade))][x] = marks[row]
			}
		}
	}
	var out strings.Builder
	for y := len(lines) - 1; y >= 0; y-- {
		label := ""
		if y%linesPerDecade == 0 {
			label = decades[y/linesPerDecade]
		}
		fmt.Fprintf(&out, "%6s |%s\n", label, bytes.TrimRight(lines[y], " "))
	}
	fmt.Fprintf(&out, "%7s+%s\n", "", strings.Repeat("-", chartWidth))
	fmt.Fprintf(&out, "%8s%-4s%*s%*s\n", "", "0:00",
		chartWidth/2-2, clock(new(len(history)/2)), chartWidth/2-2, clock(new(len(history))))
	return out.String()
}
