package pipeline

import (
	"cmp"
	"slices"

	"reverify/extract"
	"reverify/internal/base/textfile"
	"reverify/internal/check/override"
	"reverify/internal/config"
	"reverify/internal/snapshot/bundled"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
	"reverify/internal/stepname"
)

type reading struct {
	override override.Override
	bundled  bundled.Reading
}

func (in *inputs) overrides() []config.Override {
	all := slices.Clone(in.Config.Overrides)
	for _, candidate := range in.Config.Candidates {
		if slices.Contains(in.probed().Skills, candidate.Skill) || in.accepted.Texts[candidate.Skill].Lines != nil {
			all = append(all, candidate)
		}
	}
	return all
}

func (in *inputs) readTexts() []reading {
	var readings []reading
	for _, entry := range in.overrides() {
		o := in.readOverride(entry)
		text := bundled.Reading{Err: in.build().err}
		if text.Err == nil {
			wanted := bundled.Wanted{Skill: entry.Skill, Markers: markersOf(entry), Like: o.Like()}
			text = bundled.Read(in.ctx, in.build().Build, in.build().prober, wanted)
		}
		readings = append(readings, reading{o, text})
	}
	return readings
}

func (in *inputs) readOverride(entry config.Override) override.Override {
	o := override.Override{
		Skill: entry.Skill, File: entry.File, Accepted: in.accepted.Texts[entry.Skill], Version: in.version(),
	}
	text, textErr := textfile.Read(in.Config.Path(entry.File))
	merged, mergedErr := BaselineOf(in.Config).LoadMerged(o.Skill, o.Accepted)
	o.TextErr = cmp.Or(textErr, override.CheckSize(entry.File, text), mergedErr)
	if o.TextErr == nil {
		o.Text, o.Merged = text, merged
	}
	return o
}

func markersOf(entry config.Override) extract.Markers {
	if entry.Start != "" {
		return extract.Markers{Start: entry.Start, End: entry.End}
	}
	markers, _ := extract.MarkersFor(entry.Skill)
	return markers
}

func extractStep(in *inputs) outcome {
	if len(in.readings()) == 0 {
		return skipped("extract", "no override")
	}
	var out outcome
	texts := map[string]baseline.Text{}
	for _, each := range in.readings() {
		out.results = append(out.results, each.override.Extraction(each.bundled)...)
		if text, mayStore := each.override.Record(each.bundled, in.selected(stepname.Compare)); mayStore {
			texts[each.override.Skill] = text
		}
	}
	names := in.presentNames()
	out.record = func(done *lastrun.Run) { done.Update.Texts, done.Update.Names = texts, names }
	return out
}

func compareStep(in *inputs) outcome {
	if len(in.readings()) == 0 {
		return skipped("compare", "no override")
	}
	var out outcome
	var merges []lastrun.Merge
	for _, each := range in.readings() {
		o := each.override
		out.results = append(out.results, o.Comparison(each.bundled)...)
		if each.bundled.Err == nil && o.Accepted.Lines != nil {
			merges = append(merges, lastrun.Merge{
				Skill: o.Skill, File: o.File, Accepted: o.Accepted,
				Version: o.Version, Updated: each.bundled.Text.Marked(), Local: each.bundled.Local,
			})
		}
	}
	out.record = func(done *lastrun.Run) { done.Merges = merges }
	return out
}
