// Package bisect finds the release in which something about the build changed.
package bisect

import (
	"slices"

	"reverify/internal/base/release"
)

// Reading is what one release has.
type Reading struct {
	Release, Value string
}

// Outcome is the nearest releases on both sides of a change.
type Outcome struct {
	Before, After Reading
	// Untried has the releases between them, none of which was read.
	Untried []string
}

// maxInnerTries bounds the downloads that are spent between two releases that could not be read.
const maxInnerTries = 6

// Search halves the releases between two that differ, and steps over those that read fails on.
// read is also told how many releases are still in question.
func Search(old, updated Reading, between []string, read func(version string, left int) (string, error)) Outcome {
	found := Outcome{old, updated, between}
	failed := map[string]bool{}
	for innerTries := 0; ; {
		at, isInner := next(found.Untried, failed)
		if isInner {
			innerTries++
		}
		if at < 0 || innerTries > maxInnerTries {
			return found
		}
		version := found.Untried[at]
		switch value, err := read(version, len(found.Untried)+1); {
		case err != nil:
			failed[version] = true
		case value == old.Value:
			found.Before, found.Untried = Reading{version, value}, found.Untried[at+1:]
		default:
			found.After, found.Untried = Reading{version, value}, found.Untried[:at]
		}
	}
}

// next returns the middle of the longest run of releases that have not failed, or -1. Failures come in
// streaks, so a run that lies between two of them is taken only when there is no other.
func next(releases []string, failed map[string]bool) (at int, isInner bool) {
	at, longest := -1, 0
	for start := 0; start < len(releases); start++ {
		length := slices.IndexFunc(releases[start:], func(version string) bool { return failed[version] })
		if length < 0 {
			length = len(releases) - start
		}
		inner := start > 0 && start+length < len(releases)
		if length > 0 && (at < 0 || isInner && !inner || isInner == inner && length > longest) {
			at, longest, isInner = start+length/2, length, inner
		}
		start += length
	}
	return at, isInner
}

// maxUnlisted bounds the numbers that are taken for releases, as they never reach a new minor version.
const maxUnlisted = 1000

// Between returns the releases after old and before updated. Past the end of the list, any number may be one.
func Between(old, updated string, listed []string) []string {
	between := slices.DeleteFunc(slices.Clone(listed), func(version string) bool {
		return release.Compare(version, old) <= 0 || release.Compare(version, updated) >= 0
	})
	version := slices.MaxFunc(append([]string{old}, listed...), release.Compare)
	for range maxUnlisted {
		version = release.Next(version)
		if release.Compare(version, updated) >= 0 {
			break
		}
		between = append(between, version)
	}
	return between
}
