package balance

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"bitcade/games/deep"
)

// A DeepReport is how the deep rules play when idle, when busy, in the best fixed rhythm and with a plan.
type DeepReport struct {
	Idle, Busy, Rhythm, Planner DeepResult

	plan []move
}

// NewDeepReport plays the deep rules.
func NewDeepReport() DeepReport {
	plan := person.plan()
	return DeepReport{
		Idle: idle.play("idle", Limit), Busy: busy.play("busy", Limit), Rhythm: bestRhythm(),
		Planner: playDeep("planner", func(i int) move { return plan[i] }, Limit), plan: plan,
	}
}

func (r DeepReport) results() []DeepResult { return []DeepResult{r.Idle, r.Busy, r.Rhythm, r.Planner} }

// JSON gives each player's rhythm and milestones.
func (r DeepReport) JSON() ([]byte, error) {
	return json.Marshal(map[string]any{"rules": "deep", "players": r.results()})
}

// Text gives a table of milestones, and what effort and thought are worth.
func (r DeepReport) Text() string {
	var out strings.Builder
	row := func(label string, cell func(DeepResult) string) { writeRow(&out, label, r.results(), cell) }
	habit := func(label string, cell func(Rhythm) string) {
		row(label, func(p DeepResult) string {
			if p.Rhythm == nil {
				return "varies"
			}
			return cell(*p.Rhythm)
		})
	}
	row("", func(p DeepResult) string { return p.Name })
	habit("A presses a second", func(h Rhythm) string { return fmt.Sprint(h.Clicks) })
	habit("B pressed every", func(h Rhythm) string { return clock(&h.BuysEvery) })
	habit("shaken every", func(h Rhythm) string {
		if h.ShakesEvery == 0 {
			return clock(nil)
		}
		return clock(&h.ShakesEvery)
	})
	habit("leaning", func(h Rhythm) string { return [...]string{"left", "never", "right"}[h.Lean+1] })
	for _, name := range append([]string{levelName(1), levelName(2), levelName(3)}, starNames[1:]...) {
		row(name, func(p DeepResult) string { return clock(p.reached(name)) })
	}
	row("longest, nothing new", func(p DeepResult) string { return clock(&p.LongestGap) })
	out.WriteString("\n" + share(r.Busy, r.Idle, "idle player") + share(r.Planner, r.Rhythm, "best fixed rhythm"))
	return out.String()
}

func (r DeepResult) reached(milestone string) *int {
	if i := slices.IndexFunc(r.Milestones, func(m Milestone) bool { return m.Name == milestone }); i >= 0 {
		return &r.Milestones[i].At
	}
	return nil
}

func share(faster, slower DeepResult, of string) string {
	if faster.Ending == nil || slower.Ending == nil {
		return ""
	}
	return fmt.Sprintf("%s: %d%% of the time of the %s\n", faster.Name, 100**faster.Ending / *slower.Ending, of)
}

// Script gives the planner's game, a line for each second, with runs of the same line as a repeat.
func (r DeepReport) Script() string {
	var out strings.Builder
	var game deep.Game
	var lines []string
	lean := 0
	for _, m := range r.plan {
		if m.lean != lean {
			lean = m.lean
			lines = append(lines, [...]string{"tilt -512 0 -887", "tilt 0 0 -1024", "tilt 512 0 -887"}[m.lean+1])
		}
		if !m.make(&game) {
			lines = append(lines, m.line())
			continue
		}
		// The game's clock stands still until the announcement has gone by.
		word := [...]string{deep.Drum: "DRUM", deep.Shake: "SHAKE", deep.Tilt: "TILT", deep.Nap: "NAP", deep.Win: "You won"}[game.Rows[deep.Stars]]
		lines = append(lines, "wait 100ms; "+strings.Repeat("press a; ", m.clicks)+"press b", fmt.Sprintf("expect text %q within 30s", word))
	}
	for len(lines) > 0 {
		run := 1
		for run < len(lines) && lines[run] == lines[0] {
			run++
		}
		if run == 1 {
			fmt.Fprintln(&out, lines[0])
		} else {
			fmt.Fprintf(&out, "repeat %d; %s; end\n", run, lines[0])
		}
		lines = lines[run:]
	}
	return out.String()
}

// line lasts a second, and keeps clear of the ticks at its ends. A press takes 200 ms.
func (m move) line() string {
	line, left := "wait 100ms; "+strings.Repeat("press a; ", m.clicks), 900-200*m.clicks
	if m.buy {
		line, left = line+"press b; ", left-200
	}
	if m.shake {
		line += "shake; "
	}
	return fmt.Sprintf("%swait %dms", line, left)
}
