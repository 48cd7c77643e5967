// Package trials judges what a build made of the user's settings, agents and plugins.
package trials

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/internal/snapshot/trial"
	"reverify/internal/state/baseline"
	"reverify/reports"
)

// Tried is what the trials showed on one build.
type Tried struct {
	OS, Date string
	Aliases  map[string]snapshot.Alias
	// ToolNames maps a tool's old name, which still works, to its current one.
	ToolNames map[string]string
	Settings  []trial.Settings
	// Layers are the settings that the agents ran under.
	Layers  trial.Layers
	Agents  []trial.Agent
	Plugins []trial.Plugin
}

const (
	correctLine = "correct the line"
	tryAgain    = "run `reverify probe` to see what the build does"
)

// Judge returns the results, worst first, and what accepting them stores.
func Judge(user setup.Setup, now Tried, accepted baseline.Trials) ([]reports.Result, baseline.Trials) {
	j := judge{Tried: now, user: user, accepted: accepted, byID: map[string]*cause{}}
	j.record = recordOf(now, accepted)
	for _, file := range now.Settings {
		j.settings(file)
	}
	for _, agent := range now.Agents {
		j.agent(agent)
	}
	for _, plugin := range now.Plugins {
		j.plugin(plugin)
	}
	slices.Sort(j.record.Warnings)
	j.record.Warnings = slices.Compact(j.record.Warnings)
	return j.results(), j.record
}

// judge gathers results by id, so that one cause is one result with all its places.
type judge struct {
	Tried
	user             setup.Setup
	accepted, record baseline.Trials
	causes           []*cause
	byID             map[string]*cause
	findings         int
}

// cause is a result whose message may have the placeholders below, which are filled once all its places are known.
type cause struct {
	reports.Result
	noun         string
	owners, what []string
}

const (
	// who becomes "the agent `qa`" or "12 agents".
	who = "{who}"
	// what becomes a list of names.
	what = "{what}"

	namesListed = 5
)

func (j *judge) add(c cause) {
	if c.Status.IsFinding() {
		j.findings++
	}
	known := j.byID[c.ID]
	if known == nil {
		j.byID[c.ID] = &c
		j.causes = append(j.causes, &c)
		return
	}
	known.Places = append(known.Places, c.Places...)
	known.owners, known.what = append(known.owners, c.owners...), append(known.what, c.what...)
}

// warn adds what the build objects to without showing it broken. Once accepted, it is a quiet line.
func (j *judge) warn(c cause) {
	j.record.Warnings = append(j.record.Warnings, c.ID)
	if slices.Contains(j.accepted.Warnings, c.ID) {
		j.note(c)
		return
	}
	j.review(c)
}

func (j *judge) review(c cause) {
	c.Status, c.UntilAccepted = reports.Review, true
	j.add(c)
}

func (j *judge) fail(c cause) {
	c.Status = reports.Fail
	j.add(c)
}

// note adds what is stale but harmless.
func (j *judge) note(c cause) {
	c.Status, c.Noted, c.Next, c.Evidence = reports.Skipped, true, "", nil
	j.add(c)
}

var worstFirst = []reports.Status{reports.Fail, reports.Review, reports.Unknown, reports.Skipped, reports.Pass}

func (j *judge) results() []reports.Result {
	var results []reports.Result
	for _, c := range j.causes {
		c.Message = strings.NewReplacer(who, c.who(), what, listed(c.what)).Replace(c.Message)
		c.Places = distinct(c.Places)
		results = append(results, c.Result)
	}
	slices.SortStableFunc(results, func(a, b reports.Result) int {
		return cmp.Compare(slices.Index(worstFirst, a.Status), slices.Index(worstFirst, b.Status))
	})
	return results
}

func (c *cause) who() string {
	owners := distinct(c.owners)
	if len(owners) == 1 {
		return fmt.Sprintf("the %s `%s`", c.noun, owners[0])
	}
	return plural.Count(len(owners), c.noun)
}

func listed(names []string) string {
	names = distinct(names)
	list := "`" + strings.Join(names[:min(len(names), namesListed)], "`, `") + "`"
	if len(names) > namesListed {
		list += fmt.Sprintf(" and %d more", len(names)-namesListed)
	}
	return list
}

func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		isRepeat := seen[item]
		seen[item] = true
		return isRepeat
	})
}

func at(file string, line int) []reports.Place {
	return []reports.Place{{File: file, Line: max(line, 1)}}
}

func said(text string) []reports.Evidence {
	if text == "" {
		return nil
	}
	return []reports.Evidence{{Source: "the build", Text: fmt.Sprintf("%.400s", text)}}
}

func firstWith(lines []string, parts ...string) string {
	for _, line := range lines {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			return line
		}
	}
	return ""
}
