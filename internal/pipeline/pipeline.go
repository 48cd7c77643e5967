// Package pipeline gathers a run's inputs and runs its steps. It alone knows their order.
package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"reverify/claims"
	"reverify/fetch"
	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
	"reverify/internal/base/yamlfile"
	"reverify/internal/config"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// Steps lists the steps in the order of a report.
var Steps = []string{"changelog", "docs", "extract", "compare", "claims", "hooks", "probe", "versions"}

// Options is what a run needs.
type Options struct {
	Config  config.Config
	Client  *fetch.Client
	Only    []string
	NoProbe bool
	Date    string
}

// run holds the inputs that steps share. Each is gathered once, when a step first needs it.
type run struct {
	Options
	ctx      context.Context
	accepted baseline.Baseline
	registry claims.Registry

	build     func() checkedBuild
	settings  func() userSettings
	notes     func() gatheredNotes
	docs      func() gatheredDocs
	articles  func() map[string]claims.Page
	judged    func() judgedClaims
	readings  func() []reading
	behaviour func() behaviour
}

// outcome is what a step found, and what accepting it would store.
type outcome struct {
	results []reports.Result
	record  func(*lastrun.Run)
}

func newRun(ctx context.Context, options Options) *run {
	r := &run{Options: options, ctx: ctx}
	r.build, r.settings = sync.OnceValue(r.openBuild), sync.OnceValue(r.loadSettings)
	r.notes, r.docs = sync.OnceValue(r.fetchNotes), sync.OnceValue(r.fetchDocs)
	r.judged, r.readings = sync.OnceValue(r.judgeClaims), sync.OnceValue(r.readTexts)
	r.articles, r.behaviour = sync.OnceValue(r.fetchArticles), sync.OnceValue(r.observe)
	return r
}

// Run does the re-review. It fails only on a usage error, or on a registry or baseline that cannot be used.
func Run(ctx context.Context, options Options) (lastrun.Run, error) {
	for _, step := range options.Only {
		if !slices.Contains(Steps, step) {
			return lastrun.Run{}, fmt.Errorf("unknown step %q; did you mean %q? The steps are %s", step, yamlfile.Nearest(step, Steps), strings.Join(Steps, ", "))
		}
	}
	r := newRun(ctx, options)
	var err error
	if r.accepted, err = baseline.Load(r.Config.Dir); err != nil {
		return lastrun.Run{}, err
	}
	if r.Config.Claims != "" {
		if r.registry, err = LoadRegistry(r.Config.Path(r.Config.Claims)); err != nil {
			return lastrun.Run{}, err
		}
	}
	defer func() { r.build().close() }()
	done := lastrun.Run{Report: reports.Report{Schema: reports.Schema, Date: r.Date, Baseline: r.baselineVersion()}}
	for i, out := range r.runSteps() {
		done.Partial = done.Partial || !r.selected(Steps[i])
		for _, result := range out.results {
			result.Step = Steps[i]
			done.Report.Results = append(done.Report.Results, result)
		}
		if out.record != nil {
			out.record(&done)
		}
	}
	done.Report.Version, done.Update.Version = r.version(), r.version()
	return done, ctx.Err()
}

// LoadRegistry reads a claims file.
func LoadRegistry(path string) (claims.Registry, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return claims.Registry{}, fmt.Errorf("%w; check the registry's path, or draft one with `reverify claims suggest`", err)
	}
	return claims.Parse(path, text)
}

func (r *run) runSteps() []outcome {
	steps := map[string]func() outcome{
		"changelog": r.changelogStep, "docs": r.docsStep, "extract": r.extractStep, "compare": r.compareStep,
		"claims": r.claimsStep, "hooks": r.hooksStep, "probe": r.probeStep, "versions": r.versionsStep,
	}
	outcomes := make([]outcome, len(Steps))
	var running sync.WaitGroup
	for i, name := range Steps {
		// A comparison says nothing without the account of what was not read.
		if !r.selected(name) && (name != "extract" || !r.selected("compare")) {
			outcomes[i] = skipped(name, "not selected")
			continue
		}
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					outcomes[i] = notChecked(name, fmt.Sprintf("the %s step broke: %v", name, cause), "report this as a bug in reverify")
				}
			}()
			outcomes[i] = steps[name]()
		})
	}
	running.Wait()
	return outcomes
}

func (r *run) selected(step string) bool { return len(r.Only) == 0 || slices.Contains(r.Only, step) }

// baselineVersion is the oldest that anything is compared with, as a partial accept moves only some parts.
func (r *run) baselineVersion() string {
	version := r.accepted.Version
	for _, o := range r.Config.Overrides {
		if text := r.accepted.Texts[o.Skill]; text.Version != "" && release.Compare(text.Version, version) < 0 {
			version = text.Version
		}
	}
	return version
}

func skipped(id, why string) outcome {
	return outcome{results: []reports.Result{{ID: id, Status: reports.Skipped, Message: why}}}
}

func notChecked(id, why, next string) outcome {
	return outcome{results: []reports.Result{{ID: id, Status: reports.Unknown, Message: why, Next: next}}}
}
