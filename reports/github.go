package reports

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"reverify/internal/base/release"
)

// maxSummary fits a pull request's body (65,536 characters) as well as a job summary (1 MiB).
const maxSummary = 60_000

// Summary renders what to do as Markdown, for a pull request or a job, cut to the size that GitHub accepts.
func (r Report) Summary() string {
	text := r.render(markdownStyle())
	if len(text) <= maxSummary {
		return text
	}
	kept := text[:strings.LastIndexByte(text[:maxSummary], '\n')+1]
	return fmt.Sprintf("%s\n%d more lines are in the full report.\n", kept, strings.Count(text[len(kept):], "\n"))
}

// maxAnnotations is how many of one level GitHub shows for a step.
const maxAnnotations = 10

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "##[", "## [")
	escapeProperty = strings.NewReplacer("%", "%25", "##[", "## [", ":", "%3A", ",", "%2C")
)

// Annotations renders GitHub workflow commands that mark the lines to edit, and say what was not checked.
// folder is the config's folder, relative to the repository.
func (r Report) Annotations(folder string) string {
	var firsts, others []annotation
	o := r.outline(true)
	for _, c := range append(o.Causes, cause{Results: o.Unknown}) {
		for _, result := range c.Results {
			if result.isNote() && slices.ContainsFunc(c.Results, func(other Result) bool { return !other.isNote() }) {
				continue // the finding that it explains marks those lines
			}
			all := result.annotations(folder)
			firsts, others = append(firsts, all[0]), append(others, all[1:]...)
		}
	}
	// Each finding is marked once before any is marked again, as GitHub shows so few.
	var out strings.Builder
	for _, status := range []Status{Fail, Review, Unknown} {
		ofLevel := filter(slices.Concat(firsts, others), func(a annotation) bool { return a.status == status })
		for _, a := range ofLevel[:min(len(ofLevel), maxAnnotations)] {
			fmt.Fprintf(&out, "::%s %s::%s\n", levels[status], a.properties, escapeMessage.Replace(oneLine(a.message)))
		}
	}
	return out.String()
}

var levels = map[Status]string{Fail: "error", Review: "warning", Unknown: "notice"}

type annotation struct {
	status              Status
	properties, message string
}

// annotations has one for each place in the repository, or else one with no file.
func (result Result) annotations(folder string) (all []annotation) {
	title := "title=" + escapeProperty.Replace(oneLine("reverify "+result.ID))
	advice := ""
	if result.Fix != nil {
		advice = " It has a fix: " + result.Fix.advice() + "."
	} else if result.Next != "" {
		advice = " Next: " + result.Next
	}
	for _, place := range distinct(result.Places) {
		file, message := path.Join(folder, place.File), sentence(result.headline())
		if place.Words != "" {
			message += " See “" + place.Words + "”."
		}
		isElsewhere := strings.Contains(place.File, ":/") || strings.HasPrefix(place.File, "~") || path.IsAbs(place.File)
		if !isElsewhere && !strings.HasPrefix(file, "../") {
			at := fmt.Sprintf("file=%s,line=%d,", escapeProperty.Replace(oneLine(file)), max(place.Line, 1))
			all = append(all, annotation{result.Status, at + title, message + advice})
		}
	}
	if all == nil {
		return []annotation{{result.Status, title, sentence(result.headline()) + advice}}
	}
	return all
}

// Outputs renders the lines of a GitHub step's outputs. log is the path of the user's changelog.
func (r Report) Outputs(log string) string {
	status := map[int]string{0: "clean", 1: "drift", 3: "incomplete"}[r.ExitCode()]
	return fmt.Sprintf("status=%s\nversion=%s\nbaseline=%s\nlog=%s\n",
		status, validVersion(r.Version), validVersion(r.Baseline), oneLine(log))
}

func validVersion(version string) string {
	if !release.Valid(version) {
		return ""
	}
	return version
}
