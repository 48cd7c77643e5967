package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// fileLines is one file with the lines of it that some places name.
type fileLines struct {
	File  string
	Lines []int
}

func byFile(places []Place) []fileLines {
	var files []fileLines
	for _, inFile := range groupBy(places, func(p Place) string { return p.File }) {
		var lines []int
		for _, place := range inFile {
			lines = append(lines, place.Line)
		}
		files = append(files, fileLines{inFile[0].File, slices.Sorted(slices.Values(distinct(lines)))})
	}
	return files
}

func (f fileLines) numbers(limit int) string {
	var numbers []string
	for _, line := range f.Lines {
		numbers = append(numbers, strconv.Itoa(line))
	}
	return shortList(numbers, limit)
}

// Label gives the file with all its lines, such as "a.md:3, 8".
func (f fileLines) Label() string {
	return strings.TrimSuffix(f.File+":"+f.numbers(len(f.Lines)), ":")
}

// inWords gives the lines alone, such as "lines 3, 8", or nothing.
func (f fileLines) inWords(limit int) string {
	switch len(f.Lines) {
	case 0:
		return ""
	case 1:
		return "line " + f.numbers(limit)
	}
	return "lines " + f.numbers(limit)
}

func labels(files []fileLines) []string {
	var all []string
	for _, file := range files {
		all = append(all, file.Label())
	}
	return all
}

func placesOf(results []Result) []Place {
	var places []Place
	for _, result := range results {
		places = append(places, result.Places...)
	}
	return places
}

func (e Evidence) label() string {
	if e.Line == 0 {
		return e.Source
	}
	return fmt.Sprintf("%s:%d", e.Source, e.Line)
}
