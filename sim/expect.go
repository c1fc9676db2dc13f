package sim

import (
	"fmt"
	"strings"
)

// matches compares levels with a pattern in which a dot is any level.
func matches(pattern, levels string) bool {
	for i := range len(pattern) {
		if pattern[i] != '.' && pattern[i] != levels[i] {
			return false
		}
	}
	return true
}

// sideBySide draws a pattern beside a frame, and points at the rows that differ.
func sideBySide(pattern string, frame Frame) string {
	lines := []string{"  wanted       seen"}
	seen := strings.Split(frame.String(), ":")
	for y, wanted := range strings.Split(pattern, ":") {
		line := "  " + spaced(wanted) + "    " + spaced(seen[y])
		if !matches(wanted, seen[y]) {
			line += "  <"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// A stream looks for a script's texts, in order, in what the board sends. It
// searches as the output arrives, so it keeps only a short tail however much
// is printed before the script asks.
type stream struct {
	wanted  []string // not found yet
	found   int      // found, but not asked for yet
	tail    string   // the end of what came since the last find
	trimmed bool
}

func (s *stream) add(text string) {
	const shownOnFailure = 200
	if len(s.wanted) == 0 {
		return
	}
	s.tail += text
	for len(s.wanted) > 0 {
		_, after, ok := strings.Cut(s.tail, s.wanted[0])
		if !ok {
			if keep := max(shownOnFailure, len(s.wanted[0])); len(s.tail) > keep {
				s.tail, s.trimmed = s.tail[len(s.tail)-keep:], true
			}
			return
		}
		s.wanted, s.tail, s.trimmed = s.wanted[1:], after, false
		s.found++
	}
}

// takeMatch reports whether the next text has been found, and moves on if so.
func (s *stream) takeMatch() bool {
	s.add("") // an empty text is found in no output at all
	if s.found == 0 {
		return false
	}
	s.found--
	return true
}

func (s *stream) compare(wanted string) string {
	seen := fmt.Sprintf("%q", s.tail)
	switch {
	case s.tail == "":
		seen = "nothing"
	case s.trimmed:
		seen = "…" + seen
	}
	return fmt.Sprintf("  wanted  %q\n  seen    %s", wanted, seen)
}
