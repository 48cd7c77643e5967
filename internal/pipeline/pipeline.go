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
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// Options is what a run needs.
type Options struct {
	Config  config.Config
	Client  *fetch.Client
	Only    []string
	NoProbe bool
	Date    string
	// Overlay has bytes by absolute path, which are read in place of the user's files, to try a fix.
	Overlay map[string][]byte
	// Observed, if set, stands in for the probe, for a made-up build that nothing can run.
	Observed *snapshot.Snapshot
}

// inputs holds what steps share. Each is gathered once, when a step first needs it.
type inputs struct {
	Options
	ctx      context.Context
	accepted baseline.Baseline
	registry claims.Registry

	build     func() checkedBuild
	setup     func() setup.Setup
	notes     func() gatheredNotes
	docs      func() gatheredDocs
	articles  func() map[string]claims.Page
	judged    func() judgedClaims
	readings  func() []reading
	behaviour func() behaviour
	// ownStrings says which of the setup's names are strings of the build.
	ownStrings func() (map[string]bool, error)
}

func newInputs(ctx context.Context, options Options) *inputs {
	in := &inputs{Options: options, ctx: ctx}
	in.build, in.setup = sync.OnceValue(in.openBuild), sync.OnceValue(in.readSetup)
	in.notes, in.docs = sync.OnceValue(in.fetchNotes), sync.OnceValue(in.fetchDocs)
	in.judged, in.readings = sync.OnceValue(in.judgeClaims), sync.OnceValue(in.readTexts)
	in.articles, in.behaviour = sync.OnceValue(in.fetchArticles), sync.OnceValue(in.observe)
	in.ownStrings = sync.OnceValues(in.findOwnStrings)
	if seen := options.Observed; seen != nil {
		in.behaviour = func() behaviour { return behaviour{Snapshot: *seen, facts: seen.Facts()} }
	}
	return in
}

// Run does the re-review. It fails only on a usage error, or on a registry or baseline that cannot be used.
func Run(ctx context.Context, options Options) (lastrun.Run, error) {
	for _, step := range options.Only {
		if !slices.Contains(Steps(), step) {
			return lastrun.Run{}, fmt.Errorf("unknown step %q; did you mean %q? The steps are %s",
				step, yamlfile.Nearest(step, Steps()), strings.Join(Steps(), ", "))
		}
	}
	in := newInputs(ctx, options)
	var err error
	if in.accepted, err = baseline.For(in.Config.Dir, in.Config.File).Load(); err != nil {
		return lastrun.Run{}, err
	}
	if in.Config.Claims != "" {
		if in.registry, err = LoadRegistry(in.Config.Path(in.Config.Claims)); err != nil {
			return lastrun.Run{}, err
		}
	}
	defer func() { in.build().close() }()
	done := lastrun.Run{Report: reports.Report{Schema: reports.Schema, Date: in.Date, Baseline: in.baselineVersion()}}
	runSteps(in, steps(), &done)
	done.Report.Version, done.Update.Version = in.version(), in.version()
	done.Basis, done.Probed = in.accepted.Fingerprint(), in.build().prober != nil
	done.Report.Build = in.build().path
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

// baselineVersion is the oldest that anything is compared with, as a partial accept moves only some parts.
func (in *inputs) baselineVersion() string {
	version := in.accepted.Version
	for _, o := range in.Config.Overrides {
		if text := in.accepted.Texts[o.Skill]; text.Version != "" && release.Compare(text.Version, version) < 0 {
			version = text.Version
		}
	}
	return version
}
