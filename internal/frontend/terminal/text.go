package terminal

import (
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"bitcade/internal/support/plaintext"
)

// A span is text in one style.
type span struct {
	style uv.Style
	text  string
}

// A line is one row of spans.
type line []span

func (l line) width() (width int) {
	for _, s := range l {
		width += ansi.StringWidth(s.text)
	}
	return width
}

// wrap breaks text at spaces into lines of a width.
func wrap(style uv.Style, text string, width int) []line {
	const longest = 4000 // bytes; more than a screen holds
	text = strings.ReplaceAll(plaintext.Printable(text[:min(len(text), longest)]), "\t", "    ")
	var lines []line
	for row := range strings.SplitSeq(ansi.Wrap(text, max(width, 1), ""), "\n") {
		lines = append(lines, line{{style, row}})
	}
	return lines
}

const gap = "   "

// flow sets items side by side, and starts a new line where the next would not fit.
func flow(items []line, width int) []line {
	var lines []line
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && lines[last].width()+len(gap)+item.width() <= width {
			lines[last] = append(append(lines[last], span{text: gap}), item...)
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}

// A hint is a key and what it does.
type hint struct{ key, does string }

func (t *theme) hints(hints []hint, width int) []line {
	var items []line
	for _, h := range hints {
		items = append(items, line{{t.key, h.key}, {t.muted, " " + h.does}})
	}
	return flow(items, width)
}
