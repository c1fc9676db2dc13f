package sim

import (
	"slices"
	"strings"

	"bitcade/internal/support/picture"
	"bitcade/internal/support/suggest"
)

// A drawing is a condition that can be drawn beside the frame that was seen.
type drawing interface{ beside(Frame) string }

// A frameCondition is a pattern of levels, in which a dot is any level.
type frameCondition string

func (c frameCondition) holds(w *witness) bool     { return matches(string(c), w.frame.String()) }
func (c frameCondition) wanted() string            { return "the picture " + string(c) }
func (c frameCondition) seen(w *witness) string    { return "the picture " + w.frame.String() }
func (c frameCondition) beside(frame Frame) string { return sideBySide(string(c), frame, matches) }

func matches(pattern, levels string) bool {
	for i := range len(pattern) {
		if pattern[i] != '.' && pattern[i] != levels[i] {
			return false
		}
	}
	return true
}

// An imageCondition has levels, of which it matters only which are 0.
type imageCondition string

const blankImage = "00000:00000:00000:00000:00000"

func (w *words) imageCondition() imageCondition {
	word := strings.Trim(w.required("an image, such as heart or 09090:99999:99999:09990:00900,"), `"`)
	if levels := strings.TrimSuffix(word, ":"); strings.Contains(word, ":") {
		if !framePattern.MatchString(levels) || strings.Contains(levels, ".") {
			w.fail("an image is five rows of five digits, as in 09090:99999:99999:09990:00900")
		}
		return imageCondition(levels)
	}
	name := strings.TrimPrefix(word, "image.")
	if name == "blank" {
		return blankImage
	}
	if i := slices.IndexFunc(picture.BuiltIns, func(b picture.BuiltIn) bool { return strings.EqualFold(b.Name, name) }); i >= 0 {
		return imageCondition(picture.BuiltIns[i].Image)
	}
	names := []string{"blank"}
	for _, b := range picture.BuiltIns {
		names = append(names, strings.ToLower(b.Name))
	}
	if meant := suggest.Likely(name, names); meant != "" {
		w.fail("unknown image %q; did you mean %q?", word, meant)
	}
	w.fail("unknown image %q; use one of MicroPython's names, such as heart or arrow_n, or blank, or five rows of digits", word)
	return ""
}

func (c imageCondition) holds(w *witness) bool     { return sameLit(string(c), w.frame.String()) }
func (c imageCondition) wanted() string            { return inWords(string(c)) }
func (c imageCondition) seen(w *witness) string    { return inWords(w.frame.String()) }
func (c imageCondition) beside(frame Frame) string { return sideBySide(string(c), frame, sameLit) }

func sameLit(some, others string) bool {
	for i := range len(some) {
		if (some[i] == '0') != (others[i] == '0') {
			return false
		}
	}
	return true
}

func inWords(levels string) string {
	if levels == blankImage {
		return "a blank display"
	}
	var frame Frame
	for y, row := range strings.Split(levels, ":") {
		for x := range row {
			frame[y][x] = row[x] - '0'
		}
	}
	if name := picture.Name(frame); name != "" {
		levels = `"` + name + `"`
	}
	return "the picture " + levels
}

// sideBySide draws a pattern beside a frame, and points at the rows that differ.
func sideBySide(pattern string, frame Frame, agree func(pattern, levels string) bool) string {
	lines := []string{"  wanted       seen"}
	seen := strings.Split(frame.String(), ":")
	for y, wanted := range strings.Split(pattern, ":") {
		line := "  " + spaced(wanted) + "    " + spaced(seen[y])
		if !agree(wanted, seen[y]) {
			line += "  <"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
