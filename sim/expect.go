package sim

import (
	"fmt"
	"slices"
	"strings"
)

// A condition is something that a script can expect.
type condition interface {
	// holds may use up what it has matched, so that the next of its kind needs a new match.
	holds(*runner) bool
	// compare shows what was wanted beside what was seen.
	compare(*runner) string
	needsLines() bool
}

func (w *words) condition() condition {
	switch w.oneOf("thing to expect", "frame", "text", "serial", "line", "var") {
	case "frame":
		return frameCondition(w.framePattern())
	case "text":
		return outputCondition{scrolled, w.quoted()}
	case "serial":
		return outputCondition{printed, w.quoted()}
	case "line":
		return w.lineCondition()
	case "var":
		return w.varCondition()
	}
	return nil
}

func wantedAndSeen(wanted, seen string) string { return "  wanted  " + wanted + "\n  seen    " + seen }

// A frameCondition is a pattern.
type frameCondition string

func (c frameCondition) holds(r *runner) bool {
	return slices.ContainsFunc(r.frames, func(frame Frame) bool { return matches(string(c), frame.String()) })
}

func (c frameCondition) compare(r *runner) string { return sideBySide(string(c), r.frame()) }
func (frameCondition) needsLines() bool           { return false }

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

// A channel is a way by which a board gives text.
type channel uint8

const (
	scrolled channel = iota
	printed
	channels
)

type outputCondition struct {
	channel channel
	text    string
}

func (c outputCondition) holds(r *runner) bool     { return r.streams[c.channel].takeMatch() }
func (c outputCondition) compare(r *runner) string { return r.streams[c.channel].compare(c.text) }
func (outputCondition) needsLines() bool           { return false }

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
	return wantedAndSeen(fmt.Sprintf("%q", wanted), seen)
}
