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
	"reverify/internal/check"
	"reverify/internal/check/rehearsed"
	"reverify/internal/config"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/secret"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
	"reverify/internal/state/checksum"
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
	// Accepted, if set, stands in for the stored baseline.
	Accepted *baseline.Baseline
	// Seen is that of the last run on this machine.
	Seen baseline.Baseline
	// Observed, if set, stands in for the probe, for a made-up build that nothing can run.
	Observed *snapshot.Snapshot
	// Witnessed, if set, stands in for the witnesses in the same way.
	Witnessed func(setup.Setup) witness.Seen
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
	probed    func() probed
	rehearsed func() rehearsed.Inputs
	schema    func() jsontree.Node
	// ownStrings says which of the setup's names are strings of the build.
	ownStrings func() (map[string]bool, error)
}

func newInputs(ctx context.Context, options Options) *inputs {
	in := &inputs{Options: options, ctx: ctx}
	in.build, in.setup = sync.OnceValue(in.openBuild), sync.OnceValue(in.readSetup)
	in.notes, in.docs = sync.OnceValue(in.fetchNotes), sync.OnceValue(in.fetchDocs)
	in.judged, in.readings = sync.OnceValue(in.judgeClaims), sync.OnceValue(in.readTexts)
	in.articles, in.probed = sync.OnceValue(in.fetchArticles), sync.OnceValue(in.observe)
	in.rehearsed, in.schema = sync.OnceValue(in.rehearse), sync.OnceValue(in.readSchema)
	in.ownStrings = sync.OnceValues(in.findOwnStrings)
	if seen := options.Observed; seen != nil {
		in.probed = func() probed { return probed{Snapshot: *seen, facts: seen.Facts()} }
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
	if options.Accepted != nil {
		in.accepted = *options.Accepted
	} else if in.accepted, err = BaselineOf(in.Config).Load(); err != nil {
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
	done.Report.Version, done.Update.Version, done.Report.Build = in.version(), in.version(), in.build().path
	done.Basis, done.Probed = in.accepted.Fingerprint(), in.build().prober != nil
	done.Sources = lastrun.Sources{
		Claude: in.Config.Claude, Docs: withoutToken(in.Config.Docs), Changelog: withoutToken(in.Config.Changelog),
		Offline: in.Client.Offline, NoProbe: in.NoProbe,
	}
	in.catchUp(&done)
	in.catchUpThisMachine(&done)
	in.conclude(&done)
	return done, ctx.Err()
}

// conclude does what is the same for the results of every step: it quotes their lines, blanks secrets, and closes
// what the user has accepted.
func (in *inputs) conclude(done *lastrun.Run) {
	user, files, report := in.setup(), Checksums(in.Config, in.Overlay), &done.Report
	report.Account = user.Account
	if done.Probed {
		report.Mode = in.mode().InWords()
	}
	check.Excerpts(report.Results, in.quotable())
	for i, result := range report.Results {
		isBlanked := func(e reports.Edit) bool { return user.Gate.Text(e.Old) != e.Old || user.Gate.Text(e.New) != e.New }
		if result.Fix != nil && slices.ContainsFunc(result.Fix.Edits, isBlanked) {
			report.Results[i].Fix = nil // it would write the blank into the file
		}
	}
	secret.Pass(user.Gate, report)
	secret.Pass(user.Gate.OnlyOwn(), &done.Update)
	done.Update.Accepted, done.Sums = in.accepted.Accepted.Close(report.Results, files), sumsOf(*report, files)
}

// Again returns the options with the build, the docs and the changelog that an earlier run was given.
func (o Options) Again(run lastrun.Run) Options {
	from := run.Sources
	o.Config.Claude, o.Client.Offline, o.NoProbe = from.Claude, from.Offline, from.NoProbe
	if from.Docs != withoutToken(o.Config.Docs) {
		o.Config.Docs = from.Docs
	}
	if from.Changelog != withoutToken(o.Config.Changelog) {
		o.Config.Changelog = from.Changelog
	}
	return o
}

// withoutToken is an address as the last run keeps it. Only the config can give its token to a later run.
func withoutToken(source string) string {
	if fetch.IsURL(source) {
		return secret.Gate{}.Text(source)
	}
	return source
}

// BaselineOf returns the file that holds what was accepted under a config.
func BaselineOf(c config.Config) baseline.File {
	return baseline.For(c.Dir, c.File).In(c.Project, c.UserFolder())
}

// Checksums reads the files that places name. A page on the web has no text.
func Checksums(c config.Config, overlay map[string][]byte) *checksum.Files {
	return checksum.NewFiles(func(name string) string {
		if data, isLaidOver := overlay[c.Path(name)]; isLaidOver {
			file, _ := textfile.Decode(name, data)
			return file.Text()
		}
		text, _ := textfile.Read(c.Path(name))
		return text
	})
}

func sumsOf(report reports.Report, files *checksum.Files) map[string]uint32 {
	sums := map[string]uint32{}
	for _, result := range report.Results {
		for _, place := range result.Places {
			if result.Status.IsFinding() || result.Waived != "" {
				sums[place.File] = files.File(place.File).Sum
			}
		}
		if result.Fix != nil {
			for _, edit := range result.Fix.Edits {
				sums[edit.File] = files.File(edit.File).Sum
			}
		}
	}
	return sums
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
