package versionline

import (
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
)

var anyVersion = lazy.Regexp(release.Pattern)

// Mention is a line that an update left with other versions in it.
type Mention struct {
	Number   int
	Versions []string
	// Updated is set for a version line, whose other words may now contradict it.
	Updated bool
}

// Left returns what an update to version did not touch in text: every other version in the replaced lines,
// and the old ones anywhere else.
func Left(text string, replaced []Line, old []string, version string) []Mention {
	var mentions []Mention
	for i, line := range strings.Split(text, "\n") {
		mention := Mention{Number: i + 1}
		mention.Updated = slices.ContainsFunc(replaced, func(l Line) bool { return l.Number == mention.Number })
		for _, found := range anyVersion().FindAllString(line, -1) {
			isStale := mention.Updated && found != version || slices.Contains(old, found)
			if isStale && !slices.Contains(mention.Versions, found) {
				mention.Versions = append(mention.Versions, found)
			}
		}
		if mention.Versions != nil {
			mentions = append(mentions, mention)
		}
	}
	return mentions
}
