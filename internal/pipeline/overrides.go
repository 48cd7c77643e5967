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

func (r *run) overrides() []config.Override {
	all := slices.Clone(r.Config.Overrides)
	for _, candidate := range r.Config.Candidates {
		if slices.Contains(r.behaviour().Skills, candidate.Skill) || r.accepted.Texts[candidate.Skill].Lines != nil {
			all = append(all, candidate)
		}
	}
	return all
}

func (r *run) readTexts() []reading {
	var readings []reading
	for _, entry := range r.overrides() {
		o := override.Override{Skill: entry.Skill, File: entry.File, Accepted: r.accepted.Texts[entry.Skill]}
		if o.Markers, _ = extract.MarkersFor(entry.Skill); entry.Start != "" {
			o.Markers = extract.Markers{Start: entry.Start, End: entry.End}
		}
		if o.Text, o.TextErr = textfile.Read(r.Config.Path(entry.File)); len(o.Text) > override.MaxSize {
			o.Text, o.TextErr = "", fmt.Errorf("%s is larger than the limit of %d MiB", entry.File, override.MaxSize>>20)
		}
		bundled := override.Reading{Err: r.build().err}
		if bundled.Err == nil {
			bundled = o.Read(r.ctx, r.build().Build, r.version(), r.build().prober)
		}
		readings = append(readings, reading{o, bundled})
	}
	return readings
}

func (r *run) extractStep() outcome {
	if len(r.readings()) == 0 {
		return skipped("extract", "no override")
	}
	var out outcome
	for _, each := range r.readings() {
		out.results = append(out.results, each.override.Extraction(each.bundled)...)
	}
	names := r.presentNames()
	out.record = func(done *lastrun.Run) {
		done.Update.Texts, done.Update.Names = map[string]baseline.Text{}, names
		for _, each := range r.readings() {
			// A text that moved before it was compared would hide its changes for good.
			compared := r.selected("compare") && each.override.IsComparable()
			if each.bundled.Err == nil && (compared || each.override.Accepted.Lines == nil) {
				done.Update.Texts[each.override.Skill] = each.override.Record(each.bundled)
			}
		}
	}
	return out
}

func (r *run) compareStep() outcome {
	if len(r.readings()) == 0 {
		return skipped("compare", "no override")
	}
	var out outcome
	var merges []lastrun.Merge
	for _, each := range r.readings() {
		out.results = append(out.results, each.override.Comparison(each.bundled)...)
		if each.bundled.Err == nil && each.override.Accepted.Lines != nil {
			merges = append(merges, lastrun.Merge{File: each.override.File, Base: each.override.Accepted.Marked(), Updated: each.bundled.Text.Marked()})
		}
	}
	out.record = func(done *lastrun.Run) { done.Merges = merges }
	return out
}
