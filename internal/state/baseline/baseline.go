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
	Sections Sections           `json:"sections,omitzero"`
	// Names says which of the user's variables and settings keys the build had as strings.
	Names map[string]bool `json:"names,omitempty"`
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
	b.Changelog = b.Changelog.with(run.Changelog, cmp.Or(b.Version, run.Version))
	b.Version = cmp.Or(run.Version, b.Version)
	b.Texts, b.Passages, b.Names = joined(b.Texts, run.Texts), joined(b.Passages, run.Passages), joined(b.Names, run.Names)
	b.Probe, b.Sections = b.Probe.with(run.Probe), b.Sections.with(run.Sections)
	return b
}

func joined[V Text | Passage | bool](old, updated map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, old)
	maps.Copy(all, updated)
	return all
}
