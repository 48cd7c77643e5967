// Package check holds what its packages share. Each of those is one check: a function from gathered inputs to results.
package check

import (
	"reverify/internal/setup"
	"reverify/reports"
)

// Places returns where the uses stand, each line once.
func Places(uses []setup.Use) []reports.Place {
	var places []reports.Place
	seen := map[reports.Place]bool{}
	for _, use := range uses {
		place := reports.Place{File: use.File, Line: use.Line}
		if !seen[place] {
			seen[place] = true
			places = append(places, place)
		}
	}
	return places
}
