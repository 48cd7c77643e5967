package pipeline

import (
	"errors"
	"maps"
	"slices"

	"reverify/internal/check/drift"
	"reverify/internal/check/rehearsed"
	"reverify/internal/session"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

type probed struct {
	snapshot.Snapshot
	// facts is nil if the probe did not run; err is set if it should have.
	facts map[string][]string
	err   error
	skip  string
}

func (in *inputs) observe() (b probed) {
	switch build := in.build(); {
	case !in.probeIsOn():
		return probed{skip: "turned off"}
	case build.err != nil:
		return probed{err: build.err}
	case build.prober == nil:
		return probed{skip: build.noProbe}
	}
	b.Snapshot, b.err = in.build().prober.Snapshot(in.ctx)
	if errors.Is(b.err, session.ErrCannotRun) {
		return probed{skip: b.err.Error()}
	}
	if b.err == nil {
		b.facts = b.Facts()
	}
	return b
}

// observed is nil if the probe did not run.
func (in *inputs) observed() *snapshot.Snapshot {
	if seen := in.probed(); seen.facts != nil {
		return &seen.Snapshot
	}
	return nil
}

func probeStep(in *inputs) outcome {
	vanished, names := in.vanishedNames()
	var out outcome
	var now baseline.Probe
	switch seen := in.probed(); {
	case seen.skip != "":
		out = skipped("probe", seen.skip)
	case seen.err != nil:
		out = notChecked("probe", "the probe failed: "+seen.err.Error(), drift.TryAlone)
	default:
		now = baseline.Probe{Version: in.version(), Record: drift.Record(seen.Snapshot, in.setup())}
		out.results = drift.Moves(in.accepted.Probe, seen.Snapshot, in.setup())
		out.results = append(out.results, in.settingsInBuild()...)
	}
	out.results = append(out.results, vanished...)
	slices.SortStableFunc(out.results, func(a, b reports.Result) int { return a.Status.Compare(b.Status) })
	out.record = func(done *lastrun.Run) {
		done.Update.Probe = now
		if names != nil {
			done.Update.Names = names
		}
	}
	return out
}

// namesInBuild is nil if there are none to look for, or the build's strings cannot be read.
func (in *inputs) namesInBuild() (map[string]bool, error) {
	names := drift.Watched(in.setup())
	if len(names) == 0 || in.build().Build == nil {
		return nil, nil
	}
	all, err := in.ownStrings()
	if err != nil {
		return nil, err
	}
	found := map[string]bool{}
	for _, name := range names {
		found[name] = all[name]
	}
	return found, nil
}

// findOwnStrings serves every step with one pass over the file.
func (in *inputs) findOwnStrings() (map[string]bool, error) {
	return in.build().Names(slices.Concat(drift.Watched(in.setup()), rehearsed.Sought(in.setup())))
}

// presentNames can be accepted without the probe step, as it never records that a name is gone.
func (in *inputs) presentNames() map[string]bool {
	found, _ := in.namesInBuild()
	maps.DeleteFunc(found, func(_ string, present bool) bool { return !present })
	return found
}

func (in *inputs) vanishedNames() (results []reports.Result, found map[string]bool) {
	found, err := in.namesInBuild()
	if err != nil && len(in.accepted.Names) > 0 {
		why := "your variables and keys were not looked for in the build: " + err.Error()
		return notChecked("names", why, "upgrade reverify").results, nil
	}
	return drift.Vanished(in.setup(), in.accepted.Names, found), found
}
