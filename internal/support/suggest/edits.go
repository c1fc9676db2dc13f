package suggest

import "github.com/agnivade/levenshtein"

// editsBetween has a stand-in in package kit.
func editsBetween(a, b string) int { return levenshtein.ComputeDistance(a, b) }
