package round

import (
	"hash/crc32"
	"slices"
	"strings"

	"reverify/reports"
)

// The ways in which a finding ends. An override's change can also be merged, which its own check says.
const (
	Edited   = "edited"
	Accepted = "accepted"
)

// Spot is a place of a finding, with enough of what stood there to tell later whether it was edited.
type Spot struct {
	reports.Place
	// FileSum and LineSum are checksums, as a line can hold a secret. Copies counts the lines with that sum.
	FileSum, LineSum uint32
	Copies           int
	Edited           bool
}

// Files reads each of the user's files once.
type Files struct {
	read  func(name string) string
	known map[string]file
}

type file struct {
	sum      uint32
	lineSums []uint32
	copies   map[uint32]int
}

// NewFiles takes a function that gives the text behind a place's file, or nothing.
func NewFiles(read func(name string) string) *Files { return &Files{read, map[string]file{}} }

func (fs *Files) file(name string) file {
	f, known := fs.known[name]
	if !known {
		text := fs.read(name)
		f = file{sum: crc32.ChecksumIEEE([]byte(text)), copies: map[uint32]int{}}
		for line := range strings.Lines(text) {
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
			spot.Edited = true
			spots = append(spots, spot)
		}
	}
	for _, place := range places {
		spots = append(spots, fs.spot(place))
	}
	return spots
}

// review returns the spots, with those marked that have been edited since.
func (fs *Files) review(spots []Spot, anywhere bool) []Spot {
	spots = slices.Clone(spots)
	for i, spot := range spots {
		spots[i].Edited = spot.Edited || fs.isEdited(spot, anywhere)
	}
	return spots
}

// closed returns the finding once for each way in which it ended, with the places where it ended so.
// One that went with no edit and no accept was never the user's doing.
func (f Finding) closed() []reports.Result {
	if f.State != accepted && f.State != gone {
		return nil
	}
	var edited []reports.Place
	for _, spot := range f.Spots {
		if spot.Edited && !slices.Contains(edited, spot.Place) {
			edited = append(edited, spot.Place)
		}
	}
	left := slices.DeleteFunc(slices.Clone(f.Places), func(place reports.Place) bool { return cites(edited, place.File) })
	var closed []reports.Result
	if edited != nil {
		closed = append(closed, Ended(f.Result, Edited, edited))
	}
	if f.State == accepted && (len(left) > 0 || edited == nil) {
		closed = append(closed, Ended(f.Result, Accepted, left))
	}
	return closed
}

// Ended returns a finding as it stands among the closed ones.
func Ended(finding reports.Result, done string, places []reports.Place) reports.Result {
	finding.Done, finding.Places, finding.Next = done, places, ""
	return finding
}
