// Package lastrun keeps the last run of each config in the cache, for the commands that follow it up.
package lastrun

import (
	"reverify/internal/base/release"
	"reverify/internal/state/baseline"
	"reverify/internal/state/round"
	"reverify/reports"
)

// Run is a report with what is needed to act on it.
type Run struct {
	// ID is given when the run is stored.
	ID     string
	Report reports.Report
	// Update holds the parts of the baseline that the run checked.
	Update baseline.Baseline
	Merges []Merge
	// Seen is the baseline up to which this machine has reviewed the files that only it has.
	Seen baseline.Baseline
	// Round has the runs up to this one.
	Round round.Round
	// AcceptedMerges has the overrides whose changes were accepted in this round.
	AcceptedMerges []Merge
	// Basis is the fingerprint of the baseline that the run compared with or, once it is accepted, that it made.
	Basis string
	// Sources are those that the run was given, to do it again.
	Sources Sources
	// Sums has the checksum of each file with a finding.
	Sums map[string]uint32
	// Probed is set when the build was run, and not only read.
	Probed bool
	// Partial is set when some steps were not selected.
	Partial bool
	// Background is set for a review that the session hook started.
	Background bool
	Accepted   bool
}

// Sources says where a run's inputs came from, with each flag in place of the config's key.
type Sources struct {
	Claude, Docs, Changelog string
	Offline, NoProbe        bool
}

// Merge is what an override can be rebased with.
type Merge struct {
	Skill, File string
	Accepted    baseline.Text
	// Updated is the bundled text of Version with its unread parts marked, and Local as this machine's build sends it.
	Version, Updated, Local string
	// Merged is the record of a rebase, once accepting has deleted its file.
	Merged baseline.Merged
}

// IsDowngrade reports whether the checked build is older than the baseline's.
func (r Run) IsDowngrade() bool { return r.IsOlderThan(r.Report.Baseline) }

// IsOlderThan reports whether the run checked a build, and one older than version.
func (r Run) IsOlderThan(version string) bool {
	return r.Report.Version != "" && version != "" && release.Compare(r.Report.Version, version) < 0
}
