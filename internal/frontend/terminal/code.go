package terminal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/play"
	"bitcade/internal/program"
	"bitcade/internal/support/plaintext"
)

// codePane is the running line among its neighbours, and as many variables as there are rows for.
func (a *app) codePane(width, rows int) []line {
	t, g := a.theme, a.game
	if err := g.NoLines(); err != nil {
		return append([]line{rule(t.muted, "Code", "D to close", width)}, wrap(t.plain, whyNoLines(err), width)...)
	}
	calls := g.Calls()
	title, excerpt := "Code", []line{{{t.muted, "No line is running."}}}
	if i := slices.IndexFunc(calls, func(c play.Call) bool { return g.sourceOf(c.File) != nil && c.Line > 0 }); i >= 0 {
		title, excerpt = calls[i].File, a.excerpt(g.sourceOf(calls[i].File), calls[i].Line, min(max(rows/5, 0), 4), width)
	}
	lines := append([]line{rule(t.muted, title, "D to close", width)}, excerpt...)
	variables := a.variables(calls, width)
	if room := max(rows-len(lines), 1); len(variables) > room {
		variables = append(variables[:room-1], line{{t.muted, fmt.Sprintf("… %d more rows need a taller window", len(variables)-room+1)}})
	}
	return append(lines, variables...)
}

func whyNoLines(err error) string {
	reason := plaintext.Capitalised(err.Error()) + "."
	if errors.Is(err, play.ErrNeedsBoard) {
		return reason + " Play it with --board v2 for that."
	}
	return reason
}

func (g *Game) sourceOf(name string) []string {
	files := g.sources[g.program()]
	if i := slices.IndexFunc(files, func(f program.File) bool { return f.Name == name }); i >= 0 {
		return strings.Split(strings.TrimRight(string(files[i].Data), "\r\n"), "\n")
	}
	return nil
}

// excerpt has some lines on each side of the running one, without the indent that they share.
func (a *app) excerpt(source []string, running, around, width int) (lines []line) {
	t := a.theme
	first := max(min(running-around, len(source)-2*around), 1)
	shown := slices.Clone(source[first-1 : min(first+2*around, len(source))])
	shared := width
	for i, text := range shown {
		shown[i] = strings.TrimRight(strings.ReplaceAll(text, "\t", "    "), " \r")
		if shown[i] != "" {
			shared = min(shared, len(shown[i])-len(strings.TrimLeft(shown[i], " ")))
		}
	}
	for i, text := range shown {
		margin, style := span{t.muted, fmt.Sprintf("  %3d ", first+i)}, t.plain
		if first+i == running {
			margin, style = span{t.title, fmt.Sprintf("> %3d ", running)}, t.title
		}
		lines = append(lines, line{margin, cut(style, text[min(shared, len(text)):], width-len(margin.text))})
	}
	return lines
}

func (a *app) variables(calls []play.Call, width int) (lines []line) {
	t := a.theme
	var filesShown []string
	add := func(title, place string, variables []play.Variable) {
		lines = append(lines, rule(t.muted, title, place, width))
		for _, v := range variables {
			mark, style := "  ", t.plain
			if v.Changed {
				mark, style = "* ", t.good
			}
			lines = append(lines, line{cut(style, mark+v.Name+" = "+v.Value, width)})
		}
	}
	for i, call := range calls {
		title, place := call.Function, ""
		if i == len(calls)-1 {
			title = "Globals"
		}
		if i > 0 && call.Line > 0 {
			place = fmt.Sprint("line ", call.Line)
		}
		add(title, place, call.Vars)
		if len(call.Globals) > 0 && !slices.Contains(filesShown, call.File) {
			filesShown = append(filesShown, call.File)
			add("Globals", call.File, call.Globals)
		}
	}
	return lines
}

// rule is a pane's heading.
func rule(style uv.Style, title, hint string, width int) line {
	title, hint = plaintext.Printable(title)+" ", strings.TrimRight(" "+plaintext.Printable(hint), " ")
	return line{cut(style, title+strings.Repeat("─", max(width-ansi.StringWidth(title+hint), 0))+hint, width)}
}

// cut keeps text to one row.
func cut(style uv.Style, text string, width int) span {
	return span{style, ansi.Truncate(strings.ReplaceAll(plaintext.Printable(text), "\n", " "), max(width, 0), "…")}
}
