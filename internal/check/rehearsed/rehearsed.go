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
	return j.results(), j.verdicts
}

// judge gathers results by id, so that one cause is one result with all its places.
type judge struct {
	Inputs
	// Copy is the one being judged.
	*rehearsal.Copy
	verdicts baseline.Rehearsal
	causes   []*cause
	byID     map[string]*cause
	// faulted has the files with a finding, and kinds each file's kind.
	faulted map[string]bool
	kinds   map[string]setup.Kind
}

func newJudge(in Inputs) *judge {
	j := &judge{Inputs: in, byID: map[string]*cause{}, faulted: map[string]bool{}, kinds: map[string]setup.Kind{}}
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
				add(reports.Unknown, "run `reverify probe` to see what the build does")
		case file.Part != rehearsal.Plugin && file.Layer == setup.PluginScope && !j.Loaded.HasPlugin(file):
			j.untried(file, "the plugin did not load")
		default:
			judges[file.Part](file)
		}
	}
}

// cause is a result whose message may have the placeholders below, which are filled once all its places are known.
type cause struct {
	reports.Result
	judge        *judge
	noun         string
	owners, what []string
}

const (
	// who becomes "the agent `qa`" or "12 agents", and what a list of names.
	who  = "{who}"
	what = "{what}"

	correctLine = "correct the line"
	mostQuoted  = 3
)

func (j *judge) at(file string, line int, id, format string, args ...any) *cause {
	return &cause{judge: j, Result: reports.Result{
		ID: id, Message: fmt.Sprintf(format, args...), Places: []reports.Place{{File: file, Line: max(line, 1)}},
	}}
}

func (j *judge) about(file *rehearsal.File, line int, id, format string, args ...any) *cause {
	c := j.at(cmp.Or(file.Name, file.Import.File), line, id, format, args...)
	c.noun, c.owners = string(file.Part), []string{c.Places[0].File}
	switch file.Part {
	case rehearsal.Agent, rehearsal.Skill:
		c.owners[0] = file.Called
	case rehearsal.Plugin:
		c.owners[0] = file.Plugin
	}
	return c
}

func (c *cause) on(subject string) *cause {
	c.Subject, c.Places[0].Words = subject, subject
	return c
}

func (c *cause) listing(names ...string) *cause {
	c.what = names
	return c
}

func (c *cause) said(text string) *cause {
	if text != "" {
		c.Evidence = append(c.Evidence, reports.Evidence{Source: "the build", Text: fmt.Sprintf("%.400s", text)})
	}
	return c
}

// renaming offers to replace a word of the cause's line.
func (c *cause) renaming(from, to string, loosens bool) *cause {
	edit := reports.Edit{File: c.Places[0].File, Line: c.Places[0].Line, Old: from, New: to}
	c.Fix = &reports.Fix{Summary: fmt.Sprintf("rename `%s` to `%s`", from, to), Edits: []reports.Edit{edit}, Loosens: loosens}
	return c
}

func (c *cause) fail(next string) { c.add(reports.Fail, next) }

// review is of how the setup stands, and changed of what has moved since the baseline.
func (c *cause) review(next string) {
	c.Standing = true
	c.changed(next)
}

func (c *cause) changed(next string) {
	c.UntilAccepted = true
	c.add(reports.Review, next)
}

// note is for what is stale but harmless, or was not seen.
func (c *cause) note() {
	c.Noted, c.Standing, c.Evidence = true, true, nil
	c.add(reports.Skipped, "")
}

func (c *cause) add(status reports.Status, next string) {
	j := c.judge
	c.Status, c.Next = status, next
	for _, place := range c.Places {
		j.faulted[place.File] = j.faulted[place.File] || status.IsFinding()
	}
	known := j.byID[c.ID]
	if known == nil {
		j.byID[c.ID], j.causes = c, append(j.causes, c)
		return
	}
	known.Places = append(known.Places, c.Places...)
	if len(c.Evidence) > 0 && len(known.Evidence) < mostQuoted && !slices.Contains(known.Evidence, c.Evidence[0]) {
		known.Evidence = append(known.Evidence, c.Evidence[0])
	}
	known.owners, known.what = append(known.owners, c.owners...), append(known.what, c.what...)
	if known.Fix == nil {
		known.Fix = c.Fix
	} else if c.Fix != nil {
		known.Fix.Edits, known.Fix.Loosens = append(known.Fix.Edits, c.Fix.Edits...), known.Fix.Loosens || c.Fix.Loosens
	}
}

func (j *judge) untried(file *rehearsal.File, why string) {
	j.about(file, 1, fmt.Sprintf("%ss not tried: %s", file.Part, why), "not checked: %s, as %s", who, why).note()
}

// pass ends the judging of a file. A warning about it that no finding explains is for a person to read.
func (j *judge) pass(file *rehearsal.File, id, format string, args ...any) {
	if j.faulted[file.Name] {
		return
	}
	for _, line := range file.Said {
		general := strings.NewReplacer(file.Name, "", "'"+file.Called+"'", "").Replace(line)
		j.about(file, lineNamed(file, general), fmt.Sprintf("warning: %.80s", general), "the build warns about %s", who).
			said(line).review("do as the warning says, or accept this run if it is meant")
	}
	if len(file.Said) == 0 {
		j.about(file, 1, id, format, args...).add(reports.Pass, "")
	}
}

func (j *judge) results() []reports.Result {
	var results []reports.Result
	for _, c := range j.causes {
		owners := distinct(c.owners)
		subject := plural.Count(len(owners), c.noun)
		if len(owners) == 1 {
			subject = fmt.Sprintf("the %s `%s`", c.noun, owners[0])
		}
		c.Message = strings.NewReplacer(who, subject, rehearsal.OtherModel, "a model of your own", what,
			plural.Some(plural.Code(distinct(c.what)), 5)).Replace(c.Message)
		c.Places = check.Distinct(c.Places)
		results = append(results, c.Result)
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
			told[[2]string{other.Subject, place.File}] = told[[2]string{other.Subject, place.File}] ||
				other.Status.IsFinding() && !isOfName(other)
		}
	}
	return slices.DeleteFunc(slices.Clone(results), func(r reports.Result) bool {
		return isOfName(r) && !slices.ContainsFunc(r.Places,
			func(p reports.Place) bool { return !told[[2]string{r.Subject, p.File}] })
	})
}

func distinct(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

func firstWith(lines []string, parts ...string) string {
	for _, line := range lines {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			return line
		}
	}
	return ""
}
