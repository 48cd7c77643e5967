package pipeline

import (
	"reverify/internal/check/versions"
	"reverify/internal/stepname"
)

func versionsStep(in *inputs) outcome {
	if len(in.Config.Versions) == 0 {
		return skipped("versions", "no pattern")
	}
	if in.version() == "" {
		return in.noVersion(stepname.Versions)
	}
	var out outcome
	for _, entry := range in.Config.Versions {
		doc, err := in.Client.Article(in.ctx, in.Config.Path(entry.File))
		line := versions.Line{File: entry.File, Pattern: entry.Pattern, Text: doc.Text, Err: err}
		out.results = append(out.results, versions.Check(line, in.version()))
	}
	return out
}
