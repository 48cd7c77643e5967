// Package versions checks the lines that say which version a file was checked against.
package versions

import (
	"fmt"

	"reverify/internal/base/release"
	"reverify/internal/setup/versionline"
	"reverify/reports"
)

// Line is a file with the pattern of its version line.
type Line struct {
	File, Pattern, Text string
	// Err is why there is no text.
	Err error
}

// Check compares a version line with the checked build's version.
func Check(entry Line, version string) reports.Result {
	result := reports.Result{ID: entry.File, Status: reports.Review, Want: reports.Scalar(version),
		Places: []reports.Place{{File: entry.File}}}
	if entry.Err != nil {
		result.Status, result.Message = reports.Unknown, fmt.Sprintf("%s was not read: %v", entry.File, entry.Err)
		result.Next = "check the file named under versions"
		return result
	}
	pattern, _ := versionline.Compile(entry.Pattern) // the config's validation has tried it
	line, found := pattern.Find(entry.Text)
	if !found {
		result.Message = fmt.Sprintf("no line matches %q", entry.Pattern)
		result.Next = "restore the line, or correct the pattern"
		return result
	}
	result.ID = fmt.Sprintf("%s:%d (%s)", entry.File, line.Number, line.Version)
	result.Got, result.Places[0] = reports.Scalar(line.Version), reports.Place{File: entry.File, Line: line.Number, Words: line.Version}
	result.Next = "`reverify accept --finish` updates it, once the other findings are closed"
	switch release.Compare(line.Version, version) {
	case 0:
		result.Status, result.Message, result.Next = reports.Pass, fmt.Sprintf("%q is current", line.Words), ""
	case -1:
		result.Message = fmt.Sprintf("%q lags behind %s", line.Words, version)
		result.Group = "version lines that lag behind " + version
	default:
		result.Message = fmt.Sprintf("%q is ahead of the checked build, %s", line.Words, version)
		result.Next = "check the newer build, or correct the line"
	}
	return result
}
