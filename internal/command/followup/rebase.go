package followup

import (
	"fmt"

	"reverify/compare"
	"reverify/internal/base/textfile"
	"reverify/internal/check/override"
	"reverify/internal/state/lastrun"
)

// Rebased is an override with the last run's upstream changes merged in.
type Rebased struct {
	compare.Merged
	file textfile.File
}

// Rebase merges into the override at path as it is now, which may have been edited since the run.
func Rebase(merge lastrun.Merge, path string) (Rebased, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return Rebased{}, err
	}
	if line := compare.ConflictMarker(file.Text()); line > 0 {
		return Rebased{}, fmt.Errorf("%s:%d: the override has conflict markers; resolve them first", merge.File, line)
	}
	return Rebased{override.Rebase(merge.Base, merge.Updated, file.Text()), file}, nil
}

// Changed reports whether the merge differs from the file.
func (r Rebased) Changed() bool { return r.Text != r.file.Text() }

// Save replaces the override, keeping its encoding and line ends.
func (r Rebased) Save() error { return r.file.Save(r.file.WithLineEnds(r.Text)) }
