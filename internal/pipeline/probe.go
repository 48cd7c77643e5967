package pipeline

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"reverify/internal/snapshot/probe"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

type behaviour struct {
	probe.Findings
	// facts is nil if the probe did not run; err is set if it should have.
	facts map[string][]string
	err   error
	skip  string
}

func (r *run) observe() (b behaviour) {
	switch build := r.build(); {
	case !r.probeIsOn():
		return behaviour{skip: "turned off"}
	case build.err != nil:
		return behaviour{err: build.err}
	case build.prober == nil:
		return behaviour{skip: build.noProbe}
	}
	b.Findings, b.err = r.build().prober.Findings(r.ctx)
	if errors.Is(b.err, probe.ErrCannotRun) {
		return behaviour{skip: b.err.Error()}
	}
	if b.err == nil {
		b.facts = b.Facts()
	}
	return b
}

func (r *run) probeStep() outcome {
	if !r.probeIsOn() {
		return skipped("probe", "turned off")
	}
	vanished, names := r.vanishedNames()
	var out outcome
	var now baseline.Probe
	switch seen := r.behaviour(); {
	case seen.skip != "":
		out = skipped("probe", seen.skip)
	case seen.err != nil:
		out = notChecked("probe", "the probe failed: "+seen.err.Error(), "run `reverify probe` to try it alone, or pass --no-probe")
	default:
		now = baseline.Probe{Version: r.version(), OS: r.build().OS(), Facts: seen.facts}
		out.results = append(r.settingsInBuild(seen.Findings), probe.Drift(r.accepted.Probe, now)...)
	}
	out.results = append(vanished, out.results...)
	out.record = func(done *lastrun.Run) {
		if done.Update.Probe = now; names != nil {
			done.Update.Names = names
		}
	}
	return out
}

// settingsInBuild tries each modelSettings key and each hook case, side by side.
func (r *run) settingsInBuild(found probe.Findings) []reports.Result {
	user := r.settings()
	if len(user.errs) > 0 {
		return notChecked("settings", "your settings were not tried: "+errors.Join(user.errs...).Error(), "check the settings file named in the config").results
	}
	keys := slices.Sorted(maps.Keys(user.merged.ModelSettings))
	results := make([]reports.Result, len(keys)+len(r.Config.HookCases))
	var running sync.WaitGroup
	for i, key := range keys {
		running.Go(func() {
			results[i] = r.build().prober.ModelKey(r.ctx, user.merged, key, found)
			results[i].Places = user.places(key)
		})
	}
	for i := range r.Config.HookCases {
		running.Go(func() { results[len(keys)+i] = r.hookCase(i) })
	}
	running.Wait()
	return results
}
