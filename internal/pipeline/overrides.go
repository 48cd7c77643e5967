package pipeline

import (
	"fmt"
	"slices"

	"reverify/extract"
	"reverify/internal/base/textfile"
	"reverify/internal/check/override"
	"reverify/internal/config"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
)

type reading struct {
	override override.Override
	bundled  override.Reading
}

func (in *inputs) overrides() []config.Override {
	all := slices.Clone(in.Config.Overrides)
	for _, candidate := range in.Config.Candidates {
		if slices.Contains(in.behaviour().Skills, candidate.Skill) || in.accepted.Texts[candidate.Skill].Lines != nil {
			all = append(all, candidate)
		}
	}
	return all
}

func (in *inputs) readTexts() []reading {
	var readings []reading
	for _, entry := range in.overrides() {
		o := override.Override{Skill: entry.Skill, File: entry.File, Accepted: in.accepted.Texts[entry.Skill]}
		if o.Markers, _ = extract.MarkersFor(entry.Skill); entry.Start != "" {
			o.Markers = extract.Markers{Start: entry.Start, End: entry.End}
		}
		if o.Text, o.TextErr = textfile.Read(in.Config.Path(entry.File)); len(o.Text) > override.MaxSize {
			o.Text, o.TextErr = "", fmt.Errorf("%s is larger than the limit of %d MiB", entry.File, override.MaxSize>>20)
		}
		bundled := override.Reading{Err: in.build().err}
		if bundled.Err == nil {
			bundled = o.Read(in.ctx, in.build().Build, in.version(), in.build().prober)
		}
		readings = append(readings, reading{o, bundled})
	}
	return readings
}

func extractStep(in *inputs) outcome {
	if len(in.readings()) == 0 {
		return skipped("extract", "no override")
	}
	var out outcome
	for _, each := range in.readings() {
		out.results = append(out.results, each.override.Extraction(each.bundled)...)
	}
	names := in.presentNames()
	out.record = func(done *lastrun.Run) {
		done.Update.Texts, done.Update.Names = map[string]baseline.Text{}, names
		for _, each := range in.readings() {
			// A text that moved before it was compared would hide its changes for good.
			compared := in.selected("compare") && each.override.IsComparable()
			if each.bundled.Err == nil && (compared || each.override.Accepted.Lines == nil) {
				done.Update.Texts[each.override.Skill] = each.override.Record(each.bundled)
			}
		}
	}
	return out
}

func compareStep(in *inputs) outcome {
	if len(in.readings()) == 0 {
		return skipped("compare", "no override")
	}
	var out outcome
	var merges []lastrun.Merge
	for _, each := range in.readings() {
		out.results = append(out.results, each.override.Comparison(each.bundled)...)
		if each.bundled.Err == nil && each.override.Accepted.Lines != nil {
			merges = append(merges, lastrun.Merge{File: each.override.File, Base: each.override.Accepted.Marked(), Updated: each.bundled.Text.Marked()})
		}
	}
	out.record = func(done *lastrun.Run) { done.Merges = merges }
	return out
}
