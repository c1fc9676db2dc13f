package balance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"bitcade/games/clicker"
)

// A Report is how a set of rules plays for each of the [Players].
type Report struct {
	Rules   clicker.Rules
	Results []Result
}

// NewReport plays the rules, which must have passed [Check].
func NewReport(rules clicker.Rules) Report {
	report := Report{Rules: rules}
	for _, player := range Players {
		report.Results = append(report.Results, Play(rules, player))
	}
	return report
}

// JSON gives the rules, and each player's milestones and rows at each minute.
func (r Report) JSON() ([]byte, error) {
	type player struct {
		Result
		EachMinute []Rows `json:"rows_each_minute"`
	}
	var players []player
	for _, result := range r.Results {
		p := player{result, []Rows{}}
		for second := 60; second <= result.Played; second += 60 {
			p.EachMinute = append(p.EachMinute, result.history[second-1])
		}
		players = append(players, p)
	}
	return json.Marshal(map[string]any{
		"rules": map[string]any{
			"cost": r.Rules.Cost, "growth": r.Rules.Growth, "period": r.Rules.Period,
			"one_each": r.Rules.OneEach, "goal": r.Rules.Goal,
		},
		"players": players,
	})
}

// Text gives the rules as flags, a table of milestones, and a chart of one player's game.
func (r Report) Text(charted string) string {
	var out strings.Builder
	row := func(label string, cell func(Result) string) { writeRow(&out, label, r.Results, cell) }
	fmt.Fprintf(&out, "--cost %s --growth %s --period %s --one-each=%t --goal %d\n\n",
		commas(r.Rules.Cost), commas(r.Rules.Growth), commas(r.Rules.Period), r.Rules.OneEach, r.Rules.Goal)
	row("", func(p Result) string { return p.Name })
	row("A presses a minute", func(p Result) string { return fmt.Sprint(p.ClicksPerMinute) })
	row("B pressed every", func(p Result) string { return clock(&p.BuysEvery) })
	for i := range clicker.Levels {
		row(fmt.Sprint("first level ", i+1), func(p Result) string { return clock(p.FirstOfLevel[i]) })
	}
	row("a row at 99,999", func(p Result) string { return clock(p.RowFull) })
	row("ending", func(p Result) string { return clock(p.Ending) })
	row("longest wait to buy", func(p Result) string { return clock(&p.LongestWait) })
	for _, result := range r.Results {
		if result.Name == charted {
			fmt.Fprintf(&out, "\nGrowth for the %s player (. points, 1-4 generators)\n%s", charted, chart(result.history))
		}
	}
	return out.String()
}

func writeRow[Player any](out *strings.Builder, label string, players []Player, cell func(Player) string) {
	fmt.Fprintf(out, "%-20s", label)
	for _, player := range players {
		fmt.Fprintf(out, "%9s", cell(player))
	}
	out.WriteString("\n")
}

func commas(values [clicker.Levels]int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ",")
}

// clock gives minutes and seconds.
func clock(seconds *int) string {
	if seconds == nil {
		return "never"
	}
	return fmt.Sprintf("%d:%02d", *seconds/60, *seconds%60)
}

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
