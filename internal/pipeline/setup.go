package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"reverify/internal/base/textfile"
	"reverify/internal/check/rehearsed"
	"reverify/internal/rehearsal"
	"reverify/internal/session"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
	"reverify/reports"
)

func setupStep(in *inputs) outcome {
	if build := in.build(); build.err != nil {
		return in.noVersion(stepname.Setup)
	}
	parts := []func() outcome{in.guardsOutcome, in.rehearsalOutcome, in.scriptsOutcome, in.staleOutcome}
	outcomes := make([]outcome, len(parts))
	var running sync.WaitGroup
	for i, part := range parts {
		running.Go(func() { outcomes[i] = guarded(stepname.Setup, part) })
	}
	running.Wait()
	var results []reports.Result
	for _, out := range outcomes {
		results = append(results, out.results...)
	}
	slices.SortStableFunc(results, func(a, b reports.Result) int { return a.Status.Compare(b.Status) })
	record := func(done *lastrun.Run) {
		for _, out := range outcomes {
			if out.record != nil {
				out.record(done)
			}
		}
	}
	return outcome{results: results, given: func(others []reports.Result) outcome {
		// A release note or a docs change that shares a subject does not say what is wrong now.
		others = slices.DeleteFunc(slices.Clone(others), func(r reports.Result) bool {
			return r.Step != stepname.Probe && r.Step != stepname.Compare
		})
		return outcome{results: rehearsed.WithoutRepeats(results, others), record: record}
	}}
}

func (in *inputs) rehearsalOutcome() outcome {
	gathered := in.rehearsed()
	gathered.Docs = in.docsIndex()
	gathered.Strings, _ = in.ownStrings() // an old build has no table of strings
	gathered.Build = in.observed()
	for _, o := range in.Config.Overrides {
		gathered.Overridden = append(gathered.Overridden, o.Skill)
	}
	results, verdicts := rehearsed.Check(gathered)
	if user := in.setup(); in.build().prober == nil && in.Observed == nil &&
		len(user.Settings)+len(user.Agents)+len(user.Skills)+len(user.Plugins) > 0 {
		results = append(results, skipped("trials", "the setup was not put to the build: the probe is off, or cannot run it here").results...)
	}
	return outcome{results: results, record: func(done *lastrun.Run) { done.Update.Rehearsal.Add(verdicts) }}
}

// settingsInBuild tries each key of modelSettings and each hook case. Its results are the probe step's.
func (in *inputs) settingsInBuild() []reports.Result {
	cases := in.hookCases()
	if !slices.ContainsFunc(in.setup().Settings, func(file setup.SettingsFile) bool { return file.Root.Get("modelSettings").Exists() }) {
		return cases
	}
	return append(rehearsed.EffortKeys(in.rehearsed()), cases...)
}

// rehearse returns what the build did with the copies of the setup.
func (in *inputs) rehearse() rehearsed.Inputs {
	done := rehearsed.Inputs{User: in.setup(), Accepted: in.accepted, Date: in.Date}
	build := in.build()
	if build.prober == nil {
		return done
	}
	done.OS, done.Copies = build.OS(), in.copies(rehearsal.Options{})
	var running sync.WaitGroup
	for _, c := range done.Copies {
		if len(c.Files) > 0 {
			running.Go(func() { c.Run(in.ctx, build.prober.Runner) })
		}
	}
	if models := rehearsed.ModelsToTry(done.User, done.Copies[0]); len(models) > 0 {
		done.Choices, done.ChoicesErr = done.Copies[0].TryModels(in.ctx, build.prober.Runner, models)
	}
	running.Wait()
	return done
}

// copies returns the harmless copies of the setup, which have not been put to the build.
func (in *inputs) copies(options rehearsal.Options) []*rehearsal.Copy {
	for _, file := range in.Config.SetupSources(nil).Settings {
		for _, read := range in.setup().Settings {
			if read.Name == file.Name || read.Path == file.Path {
				options.Named = append(options.Named, read.Name)
			}
		}
	}
	options.Schema = in.schema()
	return rehearsal.Copies(in.setup(), options)
}

func (in *inputs) readSchema() jsontree.Node {
	prober := in.build().prober
	if prober == nil || len(in.setup().Settings) == 0 {
		return jsontree.Node{}
	}
	text, _ := prober.SettingsSchema(in.ctx) // the probe tells of a build that prints none
	schema, _ := jsontree.Parse(string(text))
	return schema.Root
}

// didNotLoad reports whether the build was not seen to load a file, or the hook or the rule on its line.
func (in *inputs) didNotLoad(file string, line int) bool {
	return rehearsal.Skipped(in.rehearsed().Copies, file, line)
}

// SettingsFault puts one file, which need not be on disk, to the config's build as the user's own settings.
// It returns why the build skips it, if it does, or why the build was not asked.
func SettingsFault(ctx context.Context, options Options, file textfile.File) (*rehearsal.Fault, error) {
	saved, err := file.Encode(file.Raw)
	in := newInputs(ctx, options)
	defer in.build().close()
	if err != nil || in.build().prober == nil {
		return nil, cmp.Or(err, in.build().err, session.ErrCannotRun)
	}
	document, syntaxErr := jsontree.Parse(file.Text())
	in.setup = func() setup.Setup {
		source := setup.Source{Name: file.Path, Path: file.Path}
		return setup.Setup{Settings: []setup.SettingsFile{{Source: source}}, Files: []setup.File{
			{Source: source, Kind: setup.SettingsKind, Saved: append([]byte{}, saved...), JSON: document, Err: syntaxErr},
		}}
	}
	c := in.copies(rehearsal.Options{Named: []string{file.Path}})[0]
	c.Run(ctx, in.build().prober.Runner)
	return c.Loaded.Skips(c.Files[0]), c.Err
}
