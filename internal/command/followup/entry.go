package followup

import (
	"slices"

	"reverify/extract"
	"reverify/internal/base/textfile"
	"reverify/internal/check"
	"reverify/internal/check/override"
	"reverify/internal/secret"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/internal/state/round"
	"reverify/internal/stepname"
	"reverify/reports"
)

// Entry returns the report of the run's whole round, as the log records it.
func (p Project) Entry(run lastrun.Run) reports.Report {
	report := run.Report
	report.Results = p.presentResults(run)
	report = run.Round.Entry(report)
	done, kept := p.acceptedChanges(run)
	report.Results, report.Closed = append(report.Results, done...), append(report.Closed, kept...)
	return report
}

func isChangeTo(skill string) func(reports.Result) bool {
	return func(r reports.Result) bool { return r.Relation != "" && r.Subject == skill }
}

// presentResults returns a run's results, with each override as it is now: a rebase or an edit may have followed.
// The changes of an accepted run are left out, as acceptedChanges has those.
func (p Project) presentResults(run lastrun.Run) []reports.Result {
	results := slices.Clone(run.Report.Results)
	for _, merge := range run.Merges {
		if run.Accepted {
			results = slices.DeleteFunc(results, isChangeTo(merge.Skill))
		} else if changes := p.changes(merge); len(changes) > 0 {
			results = append(slices.DeleteFunc(results, isChangeTo(merge.Skill)), changes...)
		}
	}
	return results
}

// acceptedChanges returns the accepted changes that the overrides have now, and those where the user's words stayed.
func (p Project) acceptedChanges(run lastrun.Run) (done, kept []reports.Result) {
	for _, merge := range run.AcceptedMerges {
		for _, change := range p.changes(merge) {
			if change.Status.IsFinding() {
				kept = append(kept, round.Ended(change, round.Accepted, change.Places))
			} else {
				done = append(done, change)
			}
		}
	}
	return done, kept
}

// mergesOnAccept adds the run's own merges to those accepted before, with the records that accepting deletes.
func (p Project) mergesOnAccept(run lastrun.Run) []lastrun.Merge {
	all := slices.Clone(run.AcceptedMerges)
	for _, merge := range run.Merges {
		if !run.Accepted && slices.ContainsFunc(run.Report.Results, isChangeTo(merge.Skill)) {
			all = append(all, merge)
		}
	}
	for i, merge := range all {
		all[i].Merged = p.merged(merge)
	}
	return all
}

// merged returns the record of the override's rebase, from its file while that has it.
func (p Project) merged(merge lastrun.Merge) baseline.Merged {
	if record, err := p.Baseline().LoadMerged(merge.Skill, merge.Accepted); err == nil && record.Base != "" {
		return record
	}
	return merge.Merged
}

// changes returns nothing for an override that cannot be compared as it is now.
func (p Project) changes(merge lastrun.Merge) []reports.Result {
	text, err := textfile.Read(p.Config.Path(merge.File))
	if err != nil || override.CheckSize(merge.File, text) != nil {
		return nil
	}
	o := override.Override{
		Skill: merge.Skill, File: merge.File, Text: text, Accepted: merge.Accepted, Merged: p.merged(merge), Version: merge.Version,
	}
	var changes []reports.Result
	for _, result := range o.Comparison(bundled.Reading{Text: extract.ParseMarked(merge.Updated), Local: merge.Local}) {
		if result.Relation != "" {
			result.Step = stepname.Compare
			changes = append(changes, result)
		}
	}
	if len(changes) > 0 {
		user := p.Setup()
		check.Excerpts(changes, user)
		secret.Pass(user.Gate, &changes)
	}
	return changes
}
