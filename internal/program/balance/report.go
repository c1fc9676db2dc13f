package balance

import (
	"encoding/json"
	"fmt"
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
	fmt.Fprintf(&out, "--cost %s --growth %s --period %s --one-each=%t --goal %d\n\n",
		commas(r.Rules.Cost), commas(r.Rules.Growth), commas(r.Rules.Period), r.Rules.OneEach, r.Rules.Goal)
	r.row(&out, "", func(p Result) string { return p.Name })
	r.row(&out, "A presses a minute", func(p Result) string { return fmt.Sprint(p.ClicksPerMinute) })
	r.row(&out, "B pressed every", func(p Result) string { return clock(&p.BuysEvery) })
	for i := range clicker.Levels {
		r.row(&out, fmt.Sprint("first level ", i+1), func(p Result) string { return clock(p.FirstOfLevel[i]) })
	}
	r.row(&out, "a row at 99,999", func(p Result) string { return clock(p.RowFull) })
	r.row(&out, "ending", func(p Result) string { return clock(p.Ending) })
	r.row(&out, "longest wait to buy", func(p Result) string { return clock(&p.LongestWait) })
	for _, result := range r.Results {
		if result.Name == charted {
			fmt.Fprintf(&out, "\nGrowth for the %s player (. points, 1-4 generators)\n%s", charted, chart(result.history))
		}
	}
	return out.String()
}

func (r Report) row(out *strings.Builder, label string, cell func(Result) string) {
	fmt.Fprintf(out, "%-20s", label)
	for _, result := range r.Results {
		fmt.Fprintf(out, "%9s", cell(result))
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
