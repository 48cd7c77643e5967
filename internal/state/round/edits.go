package round

import (
	"hash/crc32"
	"slices"
	"strings"

	"reverify/reports"
)

// The ways in which a finding ends.
const (
	doneMerged   = "merged"
	doneEdited   = "edited"
	doneAccepted = "accepted"
)

// Spot is a place of a finding, with enough of what stood there to tell later whether it was edited.
type Spot struct {
	reports.Place
	// FileSum and LineSum are checksums, as a line can hold a secret. Copies counts the lines with that sum.
	FileSum, LineSum uint32
	Copies           int
	// Done is empty while the place is as it was.
	Done string
}

// Files reads each of the user's files once.
type Files struct {
	read  func(name string) string
	known map[string]file
}

type file struct {
	text     string
	sum      uint32
	lineSums []uint32
	copies   map[uint32]int
}

// NewFiles takes a function that gives the text behind a place's file, or nothing.
func NewFiles(read func(name string) string) *Files { return &Files{read, map[string]file{}} }

func (fs *Files) file(name string) file {
	f, known := fs.known[name]
	if !known {
		f = file{text: fs.read(name), copies: map[uint32]int{}}
		f.sum = crc32.ChecksumIEEE([]byte(f.text))
		for line := range strings.Lines(f.text) {
			sum := crc32.ChecksumIEEE([]byte(strings.TrimSpace(line)))
			f.lineSums = append(f.lineSums, sum)
			f.copies[sum]++
		}
		fs.known[name] = f
	}
	return f
}

func (fs *Files) spot(place reports.Place) Spot {
	f := fs.file(place.File)
	spot := Spot{Place: place, FileSum: f.sum}
	if place.Line > 0 && place.Line <= len(f.lineSums) {
		spot.LineSum = f.lineSums[place.Line-1]
		spot.Copies = f.copies[spot.LineSum]
	}
	return spot
}

// isEdited asks about the spot's line or, with anywhere or no line, about its file.
func (fs *Files) isEdited(spot Spot, anywhere bool) bool {
	f := fs.file(spot.File)
	if anywhere || spot.Copies == 0 {
		return f.sum != spot.FileSum
	}
	return f.copies[spot.LineSum] < spot.Copies
}

// follow returns the spots of a finding that is raised at places, after the earlier ones that were edited.
func (fs *Files) follow(earlier []Spot, places []reports.Place) []Spot {
	var spots []Spot
	for _, spot := range earlier {
		if fs.isEdited(spot, false) {
			spot.Done = doneEdited
			spots = append(spots, spot)
		}
	}
	for _, place := range places {
		spots = append(spots, fs.spot(place))
	}
	return spots
}

// review returns the finding's spots with what has been done to each.
func (fs *Files) review(f Finding, anywhere bool) []Spot {
	spots := slices.Clone(f.Spots)
	for i, spot := range spots {
		switch {
		case f.Relation != "" && fs.isEdited(spot, true) && fs.file(spot.File).hasChange(f.Result):
			spots[i].Done = doneMerged
		case fs.isEdited(spot, anywhere):
			spots[i].Done = doneEdited
		}
	}
	return spots
}

// hasChange is for an override that was rebased after the accept, when no run compares it with the old text any more.
func (f file) hasChange(change reports.Result) bool {
	has := func(words string) bool {
		return strings.Contains(strings.Join(strings.Fields(f.text), " "), strings.Join(strings.Fields(words), " "))
	}
	if change.New == "" {
		return change.Relation == "adopt" && !has(change.Old)
	}
	return has(change.New)
}

// closed returns the finding once for each way in which it ended, with the places where it ended so.
// One that went with no edit and no accept was never the user's doing, and a merged change stays a result of the run.
func (f Finding) closed() []reports.Result {
	if f.State != accepted && (f.State != gone || f.Relation != "") {
		return nil
	}
	var closed []reports.Result
	end := func(done string, places []reports.Place) {
		result := f.Result
		result.Done, result.Places, result.Next = done, places, ""
		closed = append(closed, result)
	}
	touched := map[string]bool{}
	for _, done := range []string{doneMerged, doneEdited} {
		var places []reports.Place
		for _, spot := range f.Spots {
			if spot.Done == done && !slices.Contains(places, spot.Place) {
				places, touched[spot.File] = append(places, spot.Place), true
			}
		}
		if places != nil {
			end(done, places)
		}
	}
	left := slices.DeleteFunc(slices.Clone(f.Places), func(place reports.Place) bool { return touched[place.File] })
	if f.State == accepted && (len(left) > 0 || closed == nil) {
		end(doneAccepted, left)
	}
	return closed
}
