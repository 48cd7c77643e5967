package pipeline

import (
	"slices"

	"reverify/internal/base/release"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

// catchUp raises the changes that were accepted while a file that relies on them could not be read, and holds the
// earlier baseline for the files that cannot be read now.
func (in *inputs) catchUp(done *lastrun.Run) {
	held := in.accepted.Unread
	waiting := slices.Clone(held.Files)
	next := in.accepted.With(done.Update)
	moves := in.accepted.Version != "" && (next.Version != in.accepted.Version || next.Changelog.From != in.accepted.Changelog.From)
	var mended []string
	for _, file := range in.setup().Files {
		switch {
		case file.Err == nil && slices.Contains(held.Files, file.Name):
			mended = append(mended, file.Name)
		case file.Err != nil && moves:
			waiting = append(waiting, file.Name)
		}
	}
	if mended != nil {
		missed, isWhole := in.missedBy(mended, held.Changelog, held.Probe, done.Report.Results)
		done.Report.Results = append(done.Report.Results, missed...)
		waiting = slices.DeleteFunc(waiting, func(name string) bool { return isWhole && slices.Contains(mended, name) })
	}
	if held.Files == nil {
		held = baseline.Unread{Changelog: in.accepted.Changelog, Probe: in.accepted.Probe}
	}
	held.Files = slices.Compact(slices.Sorted(slices.Values(waiting)))
	done.Update.Unread = held
}

// catchUpThisMachine raises the changes that another machine has accepted, for the files that only this one has.
func (in *inputs) catchUpThisMachine(done *lastrun.Run) {
	isBehind := release.Compare(in.Seen.Changelog.From, in.accepted.Changelog.From) < 0 ||
		release.Compare(in.Seen.Probe.Version, in.accepted.Probe.Version) < 0
	if done.Seen = in.Seen; in.Config.File == "" || in.Seen.Version == "" || !isBehind {
		done.Seen = in.accepted.Changes()
		return
	}
	var own []string
	for _, file := range in.setup().Files {
		if baseline.IsPerMachine(file.Name) {
			own = append(own, file.Name)
		}
	}
	if own != nil {
		missed, _ := in.missedBy(own, in.Seen.Changelog, in.Seen.Probe, done.Report.Results)
		done.Report.Results = append(done.Report.Results, missed...)
	}
}

// missedBy compares with an earlier baseline, and keeps the findings in files that the run does not have already.
func (in *inputs) missedBy(
	files []string, notes baseline.Changelog, probe baseline.Probe, raised []reports.Result,
) (missed []reports.Result, isWhole bool) {
	earlier := *in
	earlier.accepted.Changelog, earlier.accepted.Probe = notes, probe
	var again lastrun.Run
	runSteps(&earlier, slices.DeleteFunc(steps(), func(s step) bool {
		return s.name != stepname.Changelog && s.name != stepname.Probe
	}), &again)
	for _, r := range again.Report.Results {
		r.Places = slices.DeleteFunc(r.Places, func(place reports.Place) bool { return !slices.Contains(files, place.File) })
		isRaised := slices.ContainsFunc(raised, func(other reports.Result) bool {
			return other.Step == r.Step && other.ID == r.ID && other.Status.IsFinding()
		})
		if r.Status.IsFinding() && r.UntilAccepted && len(r.Places) > 0 && !isRaised {
			missed = append(missed, r)
		}
	}
	return missed, again.Update.Changelog.From != "" && (again.Update.Probe.Facts != nil || probe.Facts == nil)
}
