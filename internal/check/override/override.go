// Package override judges a user's version of a bundled skill: it reports what upstream changed, and merges that in.
package override

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/base/lazy"
	"reverify/internal/base/release"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// maxSize bounds an override, as comparing unlike texts takes more than linear time. Real ones are near 20 KB.
const maxSize = 1 << 20

// CheckSize refuses a text that is too large to compare.
func CheckSize(file, text string) error {
	if len(text) > maxSize {
		return fmt.Errorf("%s is larger than the limit of %d MiB", file, maxSize>>20)
	}
	return nil
}

// Override is one skill, with the user's text and what is known of the bundled one.
type Override struct {
	Skill string
	// File is the override's name in results.
	File    string
	Text    string
	TextErr error
	// Accepted has no lines if there is no baseline, and Merged has none if nothing was rebased since.
	Accepted baseline.Text
	Merged   baseline.Merged
	// Version is the checked build's.
	Version string
}

// Like returns the text by which a scan is to order pieces.
func (o Override) Like() string { return cmp.Or(o.mergeBase().Marked(), o.Text) }

// IsDowngrade reports whether the checked build is older than that of the accepted text.
func (o Override) IsDowngrade() bool { return release.Before(o.Version, o.Accepted.Version) }

// Record returns what accepting the reading stores, if it may be stored: a text that
// became the baseline before the override was compared with it would hide its changes for good.
func (o Override) Record(r bundled.Reading, compared bool) (baseline.Text, bool) {
	isComparable := o.TextErr == nil && strings.TrimSpace(o.Text) != "" && compare.ConflictMarker(o.Text) == 0
	if r.Err != nil || !isComparable || !compared && o.hasBaseline() {
		return baseline.Text{}, false
	}
	record := recordOf(r)
	record.Version = o.Version
	if r.ScanErr != nil {
		record.Unplaced = o.Accepted.Unplaced
	}
	if !r.Probed {
		record.Switches = o.Accepted.Switches
	}
	record.Differences = fingerprints(compare.Diff(r.Text.String(), o.Text))
	return record, true
}

func recordOf(r bundled.Reading) baseline.Text {
	record := baseline.Text{
		Method: "scan", Lines: strings.Split(r.Text.Marked(), "\n"), Unplaced: r.Scan.Unplaced, Switches: swapsOf(r),
	}
	if r.Probed {
		record.Method = "probe"
	}
	return record
}

func (o Override) hasBaseline() bool { return len(o.Accepted.Lines) > 0 }

func (o Override) base() extract.Text { return extract.ParseMarked(o.Accepted.Marked()) }

func (o Override) at(line int) []reports.Place { return []reports.Place{{File: o.File, Line: line}} }

func (o Override) withSubject(results ...reports.Result) []reports.Result {
	for i := range results {
		results[i].Subject = o.Skill
	}
	return results
}

// stamps are the versions and dates that an override's preface keeps up to date.
var stamps = lazy.Regexp(`\d+\.\d+\.\d+|\d{4}-\d\d-\d\d`)

func fingerprint(change compare.Change) string {
	words := strings.Join(strings.Fields(change.Old+" \x00 "+stamps().ReplaceAllString(change.New, "")), " ")
	sum := sha256.Sum256([]byte(words))
	return fmt.Sprintf("%x", sum[:4])
}

func fingerprints(changes []compare.Change) []string {
	var all []string
	for _, change := range changes {
		all = append(all, fingerprint(change))
	}
	return all
}
