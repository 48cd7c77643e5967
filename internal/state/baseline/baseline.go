// Package baseline stores what the user last accepted, in one file that is meant for git.
package baseline

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
)

// Format is the number of the file's layout. Any change to it needs a new number and a migration.
const Format = 3

// Baseline is the accepted state. A run yields one that holds only the parts which it checked.
type Baseline struct {
	Format int `json:"format"`
	// Config is the name of the config that accepted this. Format 1 did not say.
	Config  string `json:"config,omitempty"`
	Version string `json:"version"`
	// Texts has each overridden skill's bundled text.
	Texts     map[string]Text `json:"texts,omitempty"`
	Changelog Changelog       `json:"changelog,omitzero"`
	// Passages has the docs passage behind each claim, by id.
	Passages map[string]Passage `json:"passages,omitempty"`
	Probe    Probe              `json:"probe,omitzero"`
	Sections Sections           `json:"sections,omitzero"`
	Trials   Trials             `json:"trials,omitzero"`
	// Rehearsal has what the build did with the lines of the setup.
	Rehearsal Rehearsal `json:"rehearsal,omitempty"`
	// Names says which of the user's variables and settings keys the build had as strings.
	Names map[string]bool `json:"names,omitempty"`
	// Accepted and Unread are whole in a run's update, as the run knows the baseline that it will move.
	Accepted Accepted `json:"accepted,omitzero"`
	Unread   Unread   `json:"unread,omitzero"`
}

// Unread has the files that could not be read when an upgrade was accepted, and what to compare with once they can.
type Unread struct {
	Files     []string  `json:"files"`
	Changelog Changelog `json:"changelog,omitzero"`
	Probe     Probe     `json:"probe,omitzero"`
}

// IsZero leaves the part out of the file once no file waits.
func (u Unread) IsZero() bool { return len(u.Files) == 0 }

// Fingerprint is equal for two baselines that hold the same state, however their files are laid out.
func (b Baseline) Fingerprint() string {
	b.Format, b.Config = 0, ""
	data, _ := json.Marshal(b) // it holds only plain data
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// With returns b moved by a run. What the run did not check keeps its baseline.
func (b Baseline) With(run Baseline) Baseline {
	b.Changelog = b.Changelog.with(run.Changelog, cmp.Or(b.Version, run.Version))
	b.Version = cmp.Or(run.Version, b.Version)
	b.Texts, b.Names = joined(b.Texts, run.Texts), joined(b.Names, run.Names)
	b.Passages = joinedPassages(b.Passages, run.Passages)
	b.Probe, b.Sections = b.Probe.with(run.Probe), b.Sections.with(run.Sections)
	b.Rehearsal, b.Trials = b.Rehearsal.with(run.Rehearsal), b.Trials.until(run.Rehearsal)
	if run.Accepted != nil {
		b.Accepted, b.Unread = run.Accepted.withoutEditsOf(run.Texts), run.Unread
	}
	return b
}

// Changes returns only the parts from which the changes of an upgrade are told.
func (b Baseline) Changes() Baseline {
	return Baseline{Version: b.Version, Changelog: b.Changelog, Probe: b.Probe}
}

func joined[V any](old, updated map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, old)
	maps.Copy(all, updated)
	return all
}
