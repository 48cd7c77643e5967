package reports

import (
	"fmt"
	"slices"
)

// distinct returns the items without repeats or zero values, in the order of their first appearance.
func distinct[T comparable](items []T) []T {
	var zero T
	seen := map[T]bool{zero: true}
	var kept []T
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}

// groupBy returns the items that share a key, in the order of each key's first appearance.
func groupBy[T any, K comparable](items []T, keyOf func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, known := index[key]; !known {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], item)
	}
	return groups
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

func withStatus(results []Result, status Status) []Result {
	return filter(results, func(result Result) bool { return result.Status == status })
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// first moves some items to the front, and keeps the order among them and among the others.
func first[T any](items []T, leads func(T) bool) []T {
	return slices.Concat(filter(items, leads), slices.DeleteFunc(slices.Clone(items), leads))
}

// capped keeps the first items and counts the rest, unless that is only one.
func capped(items []string, limit int, more string) []string {
	if len(items) <= limit+1 {
		return items
	}
	return append(items[:limit:limit], fmt.Sprintf("and %d %s", len(items)-limit, more))
}
