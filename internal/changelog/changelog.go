// Package changelog reads Claude Code's release notes in any of their three forms:
// "## X.Y.Z" headings, <Update> components, and bold version paragraphs.
package changelog

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"reverify/internal/base/lazy"
	"reverify/internal/base/markdown"
	"reverify/internal/base/release"
	"reverify/internal/base/scan"
)

// Log is a changelog, newest release first. It is never empty.
type Log []Release

// Release is one version's notes.
type Release struct {
	Version string
	Entries []Note
}

// Note is one bullet.
type Note struct {
	Line int
	Text string
}

var versionTitle = lazy.Regexp(`^\[?v?(` + release.Pattern + `)\]?(?:$| [(-])`)

// ErrEmpty means that the text is not a changelog.
var ErrEmpty = errors.New("it has no release headings")

// latest is the last text parsed. A run's changelog step and its version claims ask for the same one.
var latest struct {
	sync.Mutex
	text   string
	result func() (Log, error)
}

// Parse reads a changelog. The result may be shared, and must not be changed.
func Parse(text string) (Log, error) {
	latest.Lock()
	if latest.result == nil || latest.text != text {
		latest.text, latest.result = text, sync.OnceValues(func() (Log, error) { return parse(text) })
	}
	result := latest.result
	latest.Unlock()
	return result()
}

func parse(text string) (Log, error) {
	blocks, err := blocksOf(text)
	if err != nil {
		return nil, err
	}
	var log Log
	for _, block := range blocks {
		if block.Kind == markdown.Heading || block.Kind == markdown.Paragraph && block.Label == block.Text {
			if match := versionTitle().FindStringSubmatch(block.Text); match != nil {
				log = append(log, Release{Version: match[1]})
				continue
			}
		}
		if block.Kind == markdown.Item && len(log) > 0 {
			current := &log[len(log)-1]
			current.Entries = append(current.Entries, Note{block.Line, block.Text})
		}
	}
	if len(log) == 0 {
		return nil, ErrEmpty
	}
	slices.SortStableFunc(log, func(a, b Release) int { return release.Compare(b.Version, a.Version) })
	return joinRepeats(log), nil
}

func joinRepeats(log Log) Log {
	joined := log[:1]
	for _, r := range log[1:] {
		if last := &joined[len(joined)-1]; last.Version == r.Version {
			last.Entries = append(last.Entries, r.Entries...)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// Newest returns the latest version that has notes.
func (l Log) Newest() string { return l[0].Version }

// Oldest returns the earliest version that has notes.
func (l Log) Oldest() string { return l[len(l)-1].Version }

// Between returns the releases from one version through another.
func (l Log) Between(from, through string) Log {
	return slices.DeleteFunc(slices.Clone(l), func(r Release) bool {
		return release.Compare(r.Version, from) < 0 || release.Compare(r.Version, through) > 0
	})
}

// Find returns one version's notes.
func (l Log) Find(version string) (Release, bool) {
	at, found := slices.BinarySearchFunc(l, version, func(r Release, version string) int {
		return release.Compare(version, r.Version)
	})
	if !found {
		return Release{}, false
	}
	return l[at], true
}

var versionLine = lazy.Regexp(`^\s*(?:#+ \[?v?|\*\*|<Update label=")(` + release.Pattern + `)\b`)

// NewestIn returns the latest version that heads a section of text, or nothing. It is much cheaper than Parse.
func NewestIn(text string) string {
	newest := ""
	for line := range strings.Lines(text) {
		start := strings.TrimLeft(line, " ")
		if scan.HasPrefix(start, "#", "**", "<U") {
			if match := versionLine().FindStringSubmatch(line); match != nil && release.Compare(match[1], newest) > 0 {
				newest = match[1]
			}
		}
	}
	return newest
}
