// Package check holds what its packages share. Each of those is one check: a function from gathered inputs to results.
package check

import (
	"slices"

	"reverify/internal/setup"
	"reverify/reports"
)

// Places returns where the uses stand, each line once.
func Places(uses []setup.Use) []reports.Place { return Marked(uses, "") }

// Marked is Places with the words to mark on each line.
func Marked(uses []setup.Use, words string) []reports.Place {
	var places []reports.Place
	for _, use := range uses {
		places = append(places, reports.Place{File: use.File, Line: use.Line, Words: words})
	}
	return Distinct(places)
}

// Distinct returns each place once, in order.
func Distinct(places []reports.Place) []reports.Place {
	seen := map[reports.Place]bool{}
	return slices.DeleteFunc(places, func(place reports.Place) bool {
		isRepeat := seen[place]
		seen[place] = true
		return isRepeat
	})
}
