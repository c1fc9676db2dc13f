// Package collect has the sets and lists that every pass of the translator uses.
package collect

import (
	"iter"
	"maps"
	"slices"
)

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
	if len(other) < len(s) {
		s, other = other, s
	}
	return s.Any(func(member T) bool { return other[member] })
}

// Any reports whether a member matches.
func (s Set[T]) Any(matches func(T) bool) bool { return Any(maps.Keys(s), matches) }

func Any[T any](items iter.Seq[T], matches func(T) bool) bool {
	for item := range items {
		if matches(item) {
			return true
		}
	}
	return false
}

// Filter gives a new list of the items that match.
func Filter[T any](items []T, matches func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !matches(item) })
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

// Distinct gives the items in their order, each only once.
func Distinct[T comparable](items []T) []T {
	seen := Set[T]{}
	return Filter(items, func(item T) bool {
		isNew := !seen[item]
		seen[item] = true
		return isNew
	})
}

// At is m[key] for a key that may be a nil interface. In a browser, Go 1.26 crashes if a map of over about 900 entries is asked for one.
func At[K comparable, V any](m map[K]V, key K) (value V) {
	if any(key) == nil {
		return value
	}
	return m[key]
}
