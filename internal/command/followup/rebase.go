package followup

import (
	"errors"
	"fmt"

	"reverify/compare"
	"reverify/extract"
	"reverify/internal/base/textfile"
	"reverify/internal/check/override"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
)

// Rebased is an override with the last run's upstream changes merged in.
type Rebased struct {
	override.Rebased
	textfile.Edit

	skill    string
	baseline baseline.File
}

// Rebase merges into each override as it is now, which may have been edited since the run. It writes nothing.
func (p Project) Rebase(run lastrun.Run, downgrade bool) ([]Rebased, error) {
	if len(run.Merges) == 0 {
		return nil, errors.New("the last run compared no override with a baseline; " +
			"run on the old build, `reverify accept`, then run on the new one")
	}
	var all []Rebased
	for _, merge := range run.Merges {
		if isDowngrade(run, merge) && !downgrade {
			return nil, fmt.Errorf("the last run checked %s, a downgrade from %s, so merging would take newer text out of %s; "+
				"run on the newer build, or pass --downgrade", merge.Version, merge.Accepted.Version, merge.File)
		}
		rebased, err := p.rebase(merge, override.MarkConflicts)
		if err != nil {
			return nil, err
		}
		all = append(all, rebased)
	}
	return all, nil
}

// CleanMerges returns the overrides that some changes merge into with no conflict, and leaves the rest by hand.
// It has none for a run that is accepted, where the user has kept their words, nor for a file that rebase would refuse.
func (p Project) CleanMerges(run lastrun.Run) []Rebased {
	var all []Rebased
	for _, merge := range run.Merges {
		rebased, err := p.rebase(merge, override.LeaveConflicts)
		if err == nil && rebased.Changed() && rebased.Conflicts == 0 && !run.Accepted && !isDowngrade(run, merge) {
			all = append(all, rebased)
		}
	}
	return all
}

func isDowngrade(run lastrun.Run, merge lastrun.Merge) bool {
	return run.IsDowngrade() || run.IsOlderThan(merge.Accepted.Version)
}

func (p Project) rebase(merge lastrun.Merge, conflicts override.OnConflict) (Rebased, error) {
	o := override.Override{Skill: merge.Skill, File: merge.File, Accepted: merge.Accepted, Version: merge.Version}
	file, err := textfile.Open(p.Config.Path(o.File))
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
	if o.Merged, err = p.Baseline().LoadMerged(o.Skill, o.Accepted); err != nil {
		return Rebased{}, err
	}
	merged := o.Rebase(extract.ParseMarked(merge.Updated), merge.Local, conflicts)
	return Rebased{merged, textfile.Edit{Name: o.File, File: file, Raw: file.WithLineEnds(merged.Text)}, o.Skill, p.Baseline()}, nil
}

// Save replaces the override, keeping its encoding and line ends. The record goes first, as it is harmless alone.
func (r Rebased) Save() error {
	if err := r.baseline.SaveMerged(r.skill, r.Record); err != nil {
		return err
	}
	return r.Edit.Save()
}
