// Package collect has the sets and lists that every pass of the translator uses.
package collect

import "maps"

type Set[T comparable] map[T]bool

func SetOf[T comparable](members ...T) Set[T] {
	s := Set[T]{}
	for _, member := range members {
		s[member] = true
	}
	return s
}

func (s Set[T]) AddAll(other Set[T]) { maps.Copy(s, other) }

func (s Set[T]) Overlaps(other Set[T]) bool {
	for member := range s {
		if other[member] {
			return true
		}
	}
	return false
}

// Reachable is start and all that next leads to from there.
func Reachable[T comparable](start []T, next func(T) []T) Set[T] {
	found := Set[T]{}
	for queue := append([]T(nil), start...); len(queue) > 0; queue = queue[1:] {
		if !found[queue[0]] {
			found[queue[0]] = true
			queue = append(queue, next(queue[0])...)
		}
	}
	return found
}

func Map[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
