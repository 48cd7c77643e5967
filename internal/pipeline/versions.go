package pipeline

import (
	"fmt"

	"reverify/internal/base/release"
	"reverify/internal/config"
	"reverify/internal/setup/versionline"
	"reverify/reports"
)

func (r *run) versionsStep() outcome {
	if len(r.Config.Versions) == 0 {
		return skipped("versions", "no pattern")
	}
	if r.version() == "" {
		return r.noVersion("versions")
	}
	var out outcome
	for _, entry := range r.Config.Versions {
		out.results = append(out.results, r.versionLine(entry))
	}
	return out
}

func (r *run) versionLine(entry config.VersionLine) reports.Result {
	result := reports.Result{ID: entry.File, Status: reports.Review, Want: reports.Scalar(r.version()), Places: []reports.Place{{File: entry.File}}}
	doc, err := r.Client.Article(r.ctx, r.Config.Path(entry.File))
	if err != nil {
		result.Status, result.Message, result.Next = reports.Unknown, fmt.Sprintf("%s was not read: %v", entry.File, err), "check the file named under versions"
		return result
	}
	pattern, _ := versionline.Compile(entry.Pattern) // the config's validation has tried it
	line, found := pattern.Find(doc.Text)
	if !found {
		result.Message, result.Next = fmt.Sprintf("no line matches %q", entry.Pattern), "restore the line, or correct the pattern"
		return result
	}
	result.ID = fmt.Sprintf("%s:%d (%s)", entry.File, line.Number, line.Version)
	result.Got, result.Places[0].Line = reports.Scalar(line.Version), line.Number
	result.Next = "`reverify versions --write`, once the other findings are closed"
	switch release.Compare(line.Version, r.version()) {
	case 0:
		result.Status, result.Message, result.Next = reports.Pass, fmt.Sprintf("%q is current", line.Words), ""
	case -1:
		result.Message = fmt.Sprintf("%q lags behind %s", line.Words, r.version())
		result.Group = "version lines that lag behind " + r.version()
	default:
		result.Message = fmt.Sprintf("%q is ahead of the checked build, %s", line.Words, r.version())
		result.Next = "check the newer build, or correct the line"
	}
	return result
}
