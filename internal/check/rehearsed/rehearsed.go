// Package rehearsed asks one question of each thing in a setup: did the build do what this line asks?
package rehearsed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/check"
	"reverify/internal/docs"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Inputs is what a setup is held against. Any part but User can be lacking.
type Inputs struct {
	User   setup.Setup
	Copies []*rehearsal.Copy
	// Choices has what the build sent for each of ModelsToTry, unless there is a ChoicesErr.
	Choices    map[string]rehearsal.Choice
	ChoicesErr error
	Build      *snapshot.Snapshot
	Docs       docs.Index
	// Strings says which of the names from Sought are strings of the build's file.
	Strings map[string]bool
	// Overridden has the skills that are meant to hide a bundled one.
	Overridden []string
	Accepted   baseline.Baseline
	OS, Date   string
}

// Check returns the results, and the verdicts that accepting them keeps.
func Check(in Inputs) ([]reports.Result, baseline.Rehearsal) {
	j := newJudge(in)
	for _, c := range in.Copies {
		if j.Copy = c; len(c.Files) > 0 {
			j.copy()
		}
	}
	j.scriptedModels()
	j.names()
	j.hidden()
	read := j.files()
	return append(j.results(), read), j.verdicts
}

type judge struct {
	Inputs
	check.Causes
	// Copy is the one being judged.
	*rehearsal.Copy
	// build is empty if the Inputs have none.
	build    snapshot.Snapshot
	verdicts baseline.Rehearsal
	kinds    map[string]setup.Kind
	// known has the warnings that have been judged.
	known map[string]bool
}

func newJudge(in Inputs) *judge {
	j := &judge{Inputs: in, build: *cmp.Or(in.Build, &snapshot.Snapshot{}), kinds: map[string]setup.Kind{}, known: map[string]bool{}}
	for _, file := range in.User.Files {
		j.kinds[file.Name] = file.Kind
	}
	return j
}

func (j *judge) copy() {
	judges := map[rehearsal.Part]func(*rehearsal.File){
		rehearsal.Settings: j.settings, rehearsal.Agent: j.agent, rehearsal.Skill: j.skill, rehearsal.Memory: j.memory,
		rehearsal.Import: j.imported, rehearsal.Style: j.style, rehearsal.Servers: j.servers, rehearsal.Plugin: j.plugin,
	}
	if j.Err == nil {
		j.session()
		j.pluginErrors()
	}
	for _, file := range j.Files {
		switch {
		case !file.Own:
		case j.Err != nil:
			j.about(file, 1, "not rehearsed: "+j.Err.Error(), "%s could not be put to the build: %v", who, j.Err).
				Add(reports.Unknown, "run `reverify probe` to see what the build does")
		case file.Part != rehearsal.Plugin && file.Layer == setup.PluginScope && !j.Loaded.HasPlugin(file):
			j.untried(file, "the plugin did not load")
		default:
			judges[file.Part](file)
		}
	}
}

const (
	who, what   = check.Who, check.What
	correctLine = "correct the line"
)

// about begins a cause in which a file is who.
func (j *judge) about(file *rehearsal.File, line int, id, format string, args ...any) *check.Cause {
	name := cmp.Or(file.Name, file.Import.File)
	owner := map[rehearsal.Part]string{rehearsal.Agent: file.Called, rehearsal.Skill: file.Called, rehearsal.Plugin: file.Plugin}
	return j.At(name, line, id, format, args...).Of(string(file.Part), cmp.Or(owner[file.Part], name))
}

// aboutKey is on the line of a key of front matter.
func (j *judge) aboutKey(file *rehearsal.File, key, id, format string, args ...any) *check.Cause {
	return j.about(file, file.Asks.Get(key).Line, id, format, args...)
}

func (j *judge) untried(file *rehearsal.File, why string) {
	j.about(file, 1, fmt.Sprintf("%ss not tried: %s", file.Part, why), "not checked: %s, as %s", who, why).Note()
}

// files tells of each that could not be read, and counts the others.
func (j *judge) files() reports.Result {
	for _, file := range j.User.Files {
		if file.Err != nil && !j.Failed(file.Name) {
			j.At(file.Name, 1, "unread:"+file.Err.Error(), "this was not checked, as it could not be read: %v", file.Err).
				Add(reports.Unknown, "make it readable, or name narrower folders under `setup` in the config")
		}
	}
	if read := len(j.User.Files) - len(j.User.Unread()); read > 0 {
		return reports.Result{ID: "files", Status: reports.Pass, Message: "read " + plural.Count(read, "file") + " of the setup"}
	}
	return reports.Result{ID: "files", Status: reports.Skipped, Message: "the setup folders hold no settings, agents, skills or hooks"}
}

// pass ends the judging of a file. A warning about it that no finding explains is for a person to read.
func (j *judge) pass(file *rehearsal.File, id, format string, args ...any) {
	if j.Faulted(file.Name) {
		return
	}
	unknown := slices.DeleteFunc(slices.Clone(file.Said), func(line string) bool { return j.known[line] })
	for _, line := range unknown {
		general := strings.NewReplacer(file.Name, "", "'"+file.Called+"'", "").Replace(line)
		j.about(file, lineNamed(file, general), fmt.Sprintf("warning: %.80s", general), "the build warns about %s", who).
			Said(line).Review("do as the warning says, or accept this run if it is meant")
	}
	if len(unknown) == 0 {
		j.about(file, 1, id, format, args...).Add(reports.Pass, "")
	}
}

func (j *judge) results() []reports.Result {
	results := j.Results()
	for i, r := range results {
		results[i].Message = strings.ReplaceAll(r.Message, rehearsal.OtherModel, "a model of your own")
	}
	return results
}

// WithoutRepeats drops each review of a name that another finding has in the same files, as that one also tells what
// changed or what the build did.
func WithoutRepeats(results, others []reports.Result) []reports.Result {
	isOfName := func(r reports.Result) bool { return r.Status == reports.Review && ofName().MatchString(r.ID) }
	told := map[[2]string]bool{}
	for _, other := range slices.Concat(results, others) {
		for _, place := range other.Places {
			if other.Status.IsFinding() && !isOfName(other) {
				told[[2]string{other.Subject, place.File}] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(results), func(r reports.Result) bool {
		return isOfName(r) && !slices.ContainsFunc(r.Places,
			func(p reports.Place) bool { return !told[[2]string{r.Subject, p.File}] })
	})
}

func firstWith(lines []string, parts ...string) string {
	for _, line := range lines {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			return line
		}
	}
	return ""
}
