package pipeline

import (
	"context"

	"reverify/internal/check/versions"
	"reverify/internal/stepname"
	"reverify/reports"
)

func versionsStep(in *inputs) outcome {
	if len(in.Config.Versions) == 0 {
		return skipped("versions", "no pattern")
	}
	if in.version() == "" {
		return in.noVersion(stepname.Versions)
	}
	return outcome{results: CheckVersionLines(in.ctx, in.Options, in.version())}
}

// CheckVersionLines is the versions step alone, for a build whose version is known.
func CheckVersionLines(ctx context.Context, o Options, version string) []reports.Result {
	var results []reports.Result
	for _, entry := range o.Config.Versions {
		doc, err := o.Client.Article(ctx, o.Config.Path(entry.File))
		result := versions.Check(versions.Line{File: entry.File, Pattern: entry.Pattern, Text: doc.Text, Err: err}, version)
		result.Step = stepname.Versions
		results = append(results, result)
	}
	return results
}
