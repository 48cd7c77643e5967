package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"reverify/extract"
	"reverify/internal/check/builds"
	"reverify/internal/check/override"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

// side is one of the builds that a command was given, gathered as a run gathers the one that it checks.
type side struct{ *inputs }

func sideOf(ctx context.Context, options Options, claude string) side {
	options.Config.Claude = claude
	in := newInputs(ctx, options)
	if options.Config.Dir == "" { // without a config, the working folder is nobody's setup
		in.setup = func() setup.Setup { return setup.Setup{Mode: setup.Mode{Plan: options.Config.Plan}} }
	}
	return side{in}
}

// openSides opens one build after the other, so that the cache keeps both. The caller closes them in any case.
func openSides(ctx context.Context, options Options, oldName, newName string) (old, updated side, err error) {
	old, updated = sideOf(ctx, options, oldName), sideOf(ctx, options, newName)
	return old, updated, cmp.Or(old.build().err, updated.build().err)
}

func (s side) close() { s.build().close() }

func (s side) snapshot() (snapshot.Snapshot, error) {
	seen := s.probed()
	if seen.skip != "" {
		return snapshot.Snapshot{}, errors.New(seen.skip)
	}
	return seen.Snapshot, seen.err
}

func (s side) forDiff() (b builds.Build) {
	b.Version = s.version()
	b.Snapshot, b.NotRun = s.snapshot()
	// The settings schema, which is most of update-config, is compared by key.
	skills := slices.DeleteFunc(slices.Sorted(slices.Values(b.Snapshot.Skills)), func(skill string) bool {
		return skill == scannedSkill || skill == "update-config"
	})
	if len(skills) > 0 {
		b.Skills, b.SkillsErr = bundled.Steady(s.ctx, s.build().prober, skills)
	}
	b.Variables, b.VariablesErr = s.build().NamesStartingWith("CLAUDE_", "ANTHROPIC_")
	return b
}

// Diff reports what differs between two builds, each a path or a version. It fails only if one cannot be opened.
func Diff(ctx context.Context, options Options, oldName, newName string) (reports.Report, error) {
	old, updated, err := openSides(ctx, options, oldName, newName)
	defer old.close()
	defer updated.close()
	if err != nil {
		return reports.Report{}, err
	}
	var before, after builds.Build
	var texts []reports.Result
	var gathering sync.WaitGroup
	gathering.Go(func() { before = old.forDiff() })
	gathering.Go(func() { after = updated.forDiff() })
	gathering.Go(func() { texts = compareTexts(old, updated) })
	notes := builds.Notes{Log: updated.notes().log, URL: updated.notes().webAddress(), Err: updated.notes().err}
	gathering.Wait()
	report := reports.Report{
		Schema: reports.Schema, Date: options.Date,
		Baseline: before.Version, Version: after.Version, Build: updated.build().path,
		Results: builds.Compare(before, after, texts, notes),
	}
	if after.NotRun == nil {
		report.Mode = updated.mode().InWords()
	}
	for i := range report.Results {
		report.Results[i].Step = "diff"
	}
	return report, ctx.Err()
}

// scannedSkill is the bundled skill that can be read without running the build.
const scannedSkill = "workflow-authoring"

func (s side) read(skill, like string) bundled.Reading {
	markers, _ := extract.MarkersFor(skill)
	wanted := bundled.Wanted{Skill: skill, Markers: markers, Like: like}
	return bundled.Read(s.ctx, s.build().Build, s.build().prober, wanted)
}

func compareTexts(old, updated side) []reports.Result {
	older := old.read(scannedSkill, "")
	newer := updated.read(scannedSkill, older.Text.Marked())
	if errors.Is(older.Err, probe.ErrNoSkill) || errors.Is(newer.Err, probe.ErrNoSkill) {
		return nil // if it came or went, the snapshots tell
	}
	if err := cmp.Or(older.Err, newer.Err); err != nil {
		return notChecked(scannedSkill, "the bundled "+scannedSkill+" skill was not compared: "+err.Error(), "").results
	}
	return override.Between(scannedSkill, older, newer)
}
