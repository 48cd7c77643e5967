package drift

import (
	"slices"

	"reverify/internal/setup"
	"reverify/reports"
)

// placesIn returns the lines in which find finds words.
func placesIn(files []setup.File, find func(line string) (words string)) (places []reports.Place) {
	for _, file := range files {
		for i, line := range file.Lines {
			if words := find(line); words != "" {
				places = append(places, reports.Place{File: file.Name, Line: i + 1, Words: words})
			}
		}
	}
	return places
}

// eachLineOnce keeps the first place on each line.
func eachLineOnce(places []reports.Place) []reports.Place {
	seen := map[reports.Place]bool{}
	return slices.DeleteFunc(places, func(place reports.Place) bool {
		place.Words = ""
		isRepeat := seen[place]
		seen[place] = true
		return isRepeat
	})
}

func (j joiner) line(name string, number int) string {
	if file, _ := j.user.FileNamed(name); number >= 1 && number <= len(file.Lines) {
		return file.Lines[number-1]
	}
	return ""
}
