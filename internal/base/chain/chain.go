// Package chain finds the matches between two texts that are in the same order in both.
package chain

import "sort"

// Longest returns as many of the items as can be kept, in order, with each key above the one before.
func Longest[T any](items []T, key func(T) int) []T {
	var tails []int // by length, the item that ends the chain with the lowest last key
	parents := make([]int, len(items))
	for i, item := range items {
		length := sort.Search(len(tails), func(k int) bool { return key(items[tails[k]]) >= key(item) })
		if length > 0 {
			parents[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, 0)
		}
		tails[length] = i
	}
	longest := make([]T, len(tails))
	if len(tails) > 0 {
		for k, i := len(tails)-1, tails[len(tails)-1]; k >= 0; k, i = k-1, parents[i] {
			longest[k] = items[i]
		}
	}
	return longest
}
