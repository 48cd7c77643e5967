package followup

import (
	"errors"
	"fmt"
	"slices"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/base/textfile"
	"reverify/internal/check/override"
	"reverify/internal/config"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
)

// Rebased is an override with the last run's upstream changes merged in.
type Rebased struct {
	override.Rebased
	// File is the override's name in the config.
	File string

	skill    string
	file     textfile.File
	baseline baseline.File
}

// Rebase merges into each override as it is now, which may have been edited since the run. It writes nothing.
func Rebase(c config.Config, run lastrun.Run, downgrade bool) ([]Rebased, error) {
	lacksBase := func(merge lastrun.Merge) bool { return merge.Accepted.Lines == nil }
	if len(run.Merges) == 0 || slices.ContainsFunc(run.Merges, lacksBase) {
		return nil, errors.New("the last run compared no override with a baseline; " +
			"run on the old build, `reverify accept`, then run on the new one")
	}
	var all []Rebased
	for _, merge := range run.Merges {
		o := override.Override{Skill: merge.Skill, File: merge.File, Accepted: merge.Accepted, Version: merge.Version}
		if (run.IsDowngrade() || o.IsDowngrade()) && !downgrade {
			return nil, fmt.Errorf("the last run checked %s, a downgrade from %s, so merging would take newer text out of %s; "+
				"run on the newer build, or pass --downgrade", o.Version, o.Accepted.Version, o.File)
		}
		rebased, err := rebaseOne(c, o, merge)
		if err != nil {
			return nil, err
		}
		all = append(all, rebased)
	}
	return all, nil
}

func rebaseOne(c config.Config, o override.Override, merge lastrun.Merge) (Rebased, error) {
	file, err := textfile.Open(c.Path(o.File))
	if err != nil {
		return Rebased{}, err
	}
	o.Text = file.Text()
	if err := override.CheckSize(o.File, o.Text); err != nil {
		return Rebased{}, fmt.Errorf("%w; check the override's file in the config", err)
	}
	if line := compare.ConflictMarker(o.Text); line > 0 {
		return Rebased{}, fmt.Errorf("%s:%d: the override has conflict markers; resolve them first", o.File, line)
	}
	accepted := baseline.For(c.Dir, c.File)
	o.Merged, err = accepted.LoadMerged(o.Skill, o.Accepted)
	if err != nil {
		return Rebased{}, err
	}
	return Rebased{o.Rebase(extract.ParseMarked(merge.Updated), merge.Local), o.File, o.Skill, file, accepted}, nil
}

// Changed reports whether the merge differs from the file.
func (r Rebased) Changed() bool { return r.Text != r.file.Text() }

// RecordPath returns the file in which Save notes what was merged.
func (r Rebased) RecordPath() string { return r.baseline.MergedPath() }

// Save replaces the override, keeping its encoding and line ends. The record goes first, as it is harmless alone.
func (r Rebased) Save() error {
	if err := r.baseline.SaveMerged(r.skill, r.Record); err != nil {
		return err
	}
	return r.file.Save(r.file.WithLineEnds(r.Text))
}
