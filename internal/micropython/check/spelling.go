package check

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// slipFor gives the one choice that a word is a slip for, or "". The two may differ in capitals and underscores, or
// else by a slip of the fingers. Names that differ as bug_x and bug_y or pin1 and pin17 do are taken to be different things.
func slipFor(word string, choices []string) string {
	const longestName = 64
	if len(word) > longestName {
		return ""
	}
	typed, meant, several := plain(word), "", false
	for _, choice := range choices {
		switch wanted := plain(choice); {
		case choice == word || choice == meant:
		case wanted == typed:
			return choice
		case isSlip(typed, wanted) && stem(word) != stem(choice):
			meant, several = choice, meant != ""
		}
	}
	if several {
		return ""
	}
	return meant
}

func plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func isSlip(typed, wanted string) bool {
	shorter, longer := min(len(typed), len(wanted)), max(len(typed), len(wanted))
	if shorter < 3 || longer < 4 || longer-shorter > 2 {
		return false
	}
	edits := levenshtein.ComputeDistance(typed, wanted)
	return edits == 1 || edits == 2 && (shorter >= 8 || isSwap(typed, wanted))
}

// isSwap reports whether two neighbouring letters have changed places.
func isSwap(a, b string) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// stem drops what tells the members of a family apart: digits, a last x, y or z, and a letter that stands alone.
func stem(name string) (rest string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(c rune) bool { return c == '_' || '0' <= c && c <= '9' }) {
		if len(word) > 1 {
			rest += word
		}
	}
	if last := len(rest) - 1; last > 0 && strings.Contains("xyz", rest[last:]) {
		return rest[:last] + "x"
	}
	return rest
}
