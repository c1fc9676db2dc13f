// Package suggest finds the word that someone probably meant.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that is fewest edits from word, ignoring letter
// case. The first of equals wins, and no choices give "".
func Nearest(word string, choices []string) string {
	word = comparedPart(word)
	nearest, fewest := "", 0
	for i, choice := range choices {
		edits := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if i == 0 || edits < fewest {
			nearest, fewest = choice, edits
		}
	}
	return nearest
}

// Likely returns the first choice that word is the start of, or else the nearest
// if about half of word is right. Where any guess would be wild, it returns "".
func Likely(word string, choices []string) string {
	word = comparedPart(word)
	for _, choice := range choices {
		if word != "" && strings.HasPrefix(strings.ToLower(choice), word) {
			return choice
		}
	}
	nearest := Nearest(word, choices)
	if edits := levenshtein.ComputeDistance(word, strings.ToLower(nearest)); edits > (len(word)+1)/2 || edits >= len(word) {
		return ""
	}
	return nearest
}

func comparedPart(word string) string {
	const longest = 64 // a line of junk must not take long
	return strings.ToLower(word[:min(len(word), longest)])
}
