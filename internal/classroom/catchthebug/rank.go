package catchthebug

import (
	"cmp"
	"slices"
)

// rank weighs qualities so that each counts for more than all those after it.
func rank(qualities ...bool) (points int) {
	for _, has := range qualities {
		if points *= 2; has {
			points++
		}
	}
	return points
}

// bestOf returns the first of the candidates with the most points, or the zero value if there are none.
func bestOf[T any](candidates []T, points func(T) int) (best T) {
	if len(candidates) == 0 {
		return best
	}
	return slices.MaxFunc(candidates, func(a, b T) int { return cmp.Compare(points(a), points(b)) })
}
