package translator

import "maps"

type set[T comparable] map[T]bool

func setOf[T comparable](members ...T) set[T] {
	s := set[T]{}
	for _, member := range members {
		s[member] = true
	}
	return s
}

func (s set[T]) addAll(other set[T]) { maps.Copy(s, other) }

func (s set[T]) overlaps(other set[T]) bool {
	for member := range s {
		if other[member] {
			return true
		}
	}
	return false
}

// reachable is start and all that next leads to from there.
func reachable[T comparable](start []T, next func(T) []T) set[T] {
	found := set[T]{}
	for queue := append([]T(nil), start...); len(queue) > 0; queue = queue[1:] {
		if !found[queue[0]] {
			found[queue[0]] = true
			queue = append(queue, next(queue[0])...)
		}
	}
	return found
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
