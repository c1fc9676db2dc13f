package sim

import (
	"slices"
	"strings"
)

// A condition is something that a script can ask of a board. Each is comparable.
type condition interface {
	holds(*witness) bool
	// wanted and seen say, in a line each, what it asks for and what there is in its place.
	wanted() string
	seen(*witness) string
}

// A lineReader is a condition that takes a [Debugger].
type lineReader interface{ readsLines() }

// anyOf is the conditions that a command joins with "or". Most often there is one.
type anyOf []condition

const maxConditions = 1000 // in one command, and in all the saw commands of a script

func (w *words) conditions() anyOf {
	all := anyOf{w.condition()}
	for w.accept("or") {
		if all = append(all, w.condition()); len(all) > maxConditions {
			w.fail("a command may have up to %d conditions", maxConditions)
		}
	}
	return all
}

var conditionNames = []string{"frame", "text", "serial", "line", "var", "image", "shown", "tone", "pin", "servo", "pixel", "radio"}

func (w *words) condition() condition {
	switch w.oneOf("thing to expect", conditionNames...) {
	case "frame":
		return frameCondition(w.framePattern())
	case "image":
		return w.imageCondition()
	case "text":
		return outputCondition{scrolled, w.quoted()}
	case "serial":
		return outputCondition{printed, w.quoted()}
	case "shown":
		return w.shownCondition()
	case "tone":
		return w.toneCondition()
	case "pin":
		return w.pinCondition()
	case "servo":
		return w.servoCondition()
	case "pixel":
		return w.pixelCondition()
	case "radio":
		return w.radioCondition()
	case "line":
		return w.lineCondition()
	case "var":
		return w.varCondition()
	}
	return nil
}

func (all anyOf) needsLines() bool {
	return slices.ContainsFunc(all, func(c condition) bool {
		_, ok := c.(lineReader)
		return ok
	})
}

// take returns a condition that holds, or nil. It uses up what that one has
// matched, so that the next of its kind needs a new match.
func (all anyOf) take(w *witness) condition {
	i := slices.IndexFunc(all, func(c condition) bool { return c.holds(w) })
	if i < 0 {
		return nil
	}
	switch c := all[i].(type) {
	case lineCondition:
		w.lines.isAtStep = false
	case outputCondition:
		return w.streams[c.channel].takeEarliest(c, all[i+1:])
	}
	return all[i]
}

func (all anyOf) wanted() string { return all.list(" or ", condition.wanted) }

// list describes each condition, and says nothing twice.
func (all anyOf) list(separator string, describe func(condition) string) string {
	var parts []string
	for _, c := range all {
		if part := describe(c); !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, separator)
}
