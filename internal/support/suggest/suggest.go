// Package suggest finds the word that someone probably meant.
package suggest

import "strings"

// Nearest returns the choice that is fewest edits from word, ignoring letter
// case. The first of equals wins, and no choices give "".
func Nearest(word string, choices []string) string {
	word = comparedPart(word)
	nearest, fewest := "", 0
	for i, choice := range choices {
		edits := editsBetween(word, strings.ToLower(choice))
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
	return within(min((len(word)+1)/2, len(word)-1, 3), word, choices)
}

// Misspelt returns the choice that word is a slip of the fingers for, or "".
// It is stricter than [Likely], for where the choices are many.
func Misspelt(word string, choices []string) string {
	if nearest := within(min((len(word)+1)/3, 2), word, choices); nearest != word {
		return nearest
	}
	return ""
}

// within returns the nearest choice, unless it is more than some edits away.
func within(edits int, word string, choices []string) string {
	const longestName = 255
	nearest := Nearest(word, choices)
	if len(word) > longestName || editsBetween(strings.ToLower(word), strings.ToLower(nearest)) > edits {
		return ""
	}
	return nearest
}

func comparedPart(word string) string {
	const longest = 64 // a line of junk must not take long
	return strings.ToLower(word[:min(len(word), longest)])
}
