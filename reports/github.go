package reports

import (
	"fmt"
	"path"
	"strings"

	"reverify/internal/base/release"
)

// maxSummary fits a pull request's body (65,536 characters) as well as a job summary (1 MiB).
const maxSummary = 60_000

// Summary renders what to do as Markdown, for a pull request or a job, cut to the size that GitHub accepts.
func (r Report) Summary() string {
	text := r.toDo()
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

// Annotations renders GitHub workflow commands that mark the lines to edit.
// folder is the config's folder, relative to the repository.
func (r Report) Annotations(folder string) string {
	levels := map[Status]string{Fail: "error", Review: "warning"}
	written := map[Status]int{}
	var out strings.Builder
	var worstFirst []Result
	for _, c := range r.causes() {
		worstFirst = append(worstFirst, c.Results...)
	}
	for _, result := range worstFirst {
		for _, place := range result.Places {
			if written[result.Status] == maxAnnotations || strings.Contains(place.File, "://") {
				continue
			}
			written[result.Status]++
			fmt.Fprintf(&out, "::%s file=%s,line=%d,title=%s::%s\n", levels[result.Status],
				escapeProperty.Replace(oneLine(path.Join(folder, place.File))), max(place.Line, 1),
				escapeProperty.Replace(oneLine("reverify "+result.ID)),
				escapeMessage.Replace(oneLine(sentence(result.annotation())+" Next: "+result.Next)))
		}
	}
	return out.String()
}

func (result Result) annotation() string {
	if result.isNote() {
		return result.noteText()
	}
	return result.Message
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
