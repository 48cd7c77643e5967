// Package baseline stores what the user last accepted, in one file that is meant for git.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"

	"reverify/compare"
	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
)

// Format is the number of the file's layout. Any change to it needs a new number and a migration.
const Format = 1

// Baseline is the accepted state. A run yields one that holds only the parts which it checked.
type Baseline struct {
	Format  int    `json:"format"`
	Version string `json:"version"`
	// Texts has each overridden skill's bundled text.
	Texts     map[string]Text `json:"texts,omitempty"`
	Changelog Changelog       `json:"changelog,omitzero"`
	// Passages has the docs passage behind each claim, by id.
	Passages map[string]Passage `json:"passages,omitempty"`
	Probe    Probe              `json:"probe,omitzero"`
	// Names says which of the user's variables and settings keys the build had as strings.
	Names map[string]bool `json:"names,omitempty"`
}

// Text is a bundled text as it was accepted.
type Text struct {
	Version string `json:"version"`
	Method  string `json:"method"`
	// Lines has the text with its unread parts marked.
	Lines []string `json:"lines"`
	// Unplaced has the wording for other setups, and pieces with no known place.
	Unplaced []string `json:"unplaced,omitempty"`
	// Differences has a hash for each way in which the override differed, and for a scan that the probe contradicted.
	Differences []string `json:"differences,omitempty"`
}

// Marked returns the text with its unread parts marked.
func (t Text) Marked() string { return strings.Join(t.Lines, "\n") }

// Changelog is how far the release notes have been reviewed.
type Changelog struct {
	// From is the first version whose notes are still to be reviewed.
	From string `json:"from"`
	// Reviewed has, for each release, the fingerprints of its entries.
	Reviewed map[string]string `json:"reviewed,omitempty"`
}

// Passage is the docs text that decided a claim.
type Passage struct {
	// Claim is a hash of what was claimed, so that an edited claim starts afresh.
	Claim string `json:"claim"`
	Text  string `json:"text"`
}

// Probe is what a build was seen to do.
type Probe struct {
	Version string              `json:"version"`
	OS      string              `json:"os"`
	Facts   map[string][]string `json:"facts"`
}

// Path returns the baseline's file for a config's folder.
func Path(dir string) string { return filepath.Join(dir, ".reverify", "baseline.json") }

// Load returns the zero Baseline if none has been accepted.
func Load(dir string) (Baseline, error) {
	path := Path(dir)
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Baseline{}, nil
	} else if err != nil {
		return Baseline{}, err
	}
	if line := compare.ConflictMarker(text); line > 0 {
		return Baseline{}, fmt.Errorf("%s:%d: the baseline has git merge markers; take one side whole with `git checkout --ours` or `--theirs`", path, line)
	}
	var header struct{ Format int }
	if json.Unmarshal([]byte(text), &header) == nil && header.Format > Format {
		return Baseline{}, fmt.Errorf("%s has format %d, from a newer reverify; this one reads format %d, so upgrade it", path, header.Format, Format)
	}
	var b Baseline
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // saving would drop them
	if err = decoder.Decode(&b); err == nil && (b.Format != Format || header.Format != Format) {
		err = errors.New("it has no format number, or text after its end")
	}
	if err != nil {
		return Baseline{}, fmt.Errorf("%s is damaged (%w); restore it from git, or delete it and take a new baseline", path, err)
	}
	return b, nil
}

// Save replaces the baseline in one step.
func (b Baseline) Save(dir string) error {
	b.Format = Format
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(b); err != nil {
		return err
	}
	return textfile.Write(Path(dir), []byte(out.String()))
}

// With returns b moved by a run. What the run did not check keeps its baseline.
func (b Baseline) With(run Baseline) Baseline {
	if run.Changelog.From != "" {
		b.Changelog = run.Changelog
	} else if first := cmp.Or(b.Version, run.Version); b.Changelog.From == "" && first != "" {
		b.Changelog.From = release.Next(first)
	}
	b.Version = cmp.Or(run.Version, b.Version)
	b.Texts, b.Passages, b.Names = joined(b.Texts, run.Texts), joined(b.Passages, run.Passages), joined(b.Names, run.Names)
	if run.Probe.Facts != nil {
		b.Probe = run.Probe
	}
	return b
}

func joined[V Text | Passage | bool](old, updated map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, old)
	maps.Copy(all, updated)
	return all
}
