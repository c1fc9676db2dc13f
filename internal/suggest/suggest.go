// Package suggest finds the word that someone probably meant.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that is fewest edits from word, ignoring letter
// case. The first of equals wins, and no choices give "".
func Nearest(word string, choices []string) string {
	const longestCompared = 64 // a line of junk must not take long
	word = strings.ToLower(word[:min(len(word), longestCompared)])
	nearest, fewest := "", 0
	for i, choice := range choices {
		edits := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if i == 0 || edits < fewest {
			nearest, fewest = choice, edits
		}
	}
	return nearest
}
