package reports

import (
	"slices"
	"strconv"
	"strings"

	"reverify/internal/base/plural"
)

// fileLines is one file with the lines of it that some places name.
type fileLines struct {
	File  string
	Lines []int
}

func byFile(places []Place) []fileLines {
	return mapped(groupBy(places, func(p Place) string { return p.File }), func(inFile []Place) fileLines {
		lines := distinct(mapped(inFile, func(p Place) int { return p.Line }))
		return fileLines{inFile[0].File, slices.Sorted(slices.Values(lines))}
	})
}

func (f fileLines) numbers(limit int) string {
	return plural.Some(mapped(f.Lines, strconv.Itoa), limit)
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

func labels(files []fileLines) []string { return mapped(files, fileLines.Label) }

func placesOf(results []Result) []Place {
	return slices.Concat(mapped(results, func(result Result) []Place { return result.Places })...)
}
