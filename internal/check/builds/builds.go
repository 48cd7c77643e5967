// Package builds tells what differs between two builds, and which of that the release notes leave out.
package builds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reverify/compare"
	"reverify/internal/check/notes/rank"
	"reverify/internal/docs"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// Build is what was read of one build.
type Build struct {
	Version string
	// Snapshot is empty if NotRun says why the build was not run.
	Snapshot snapshot.Snapshot
	NotRun   error
	// Skills has the text of the bundled skills that only a running build shows, unless SkillsErr is set.
	Skills    map[string]string
	SkillsErr error
	// Variables has the names of variables among the file's strings, unless VariablesErr is set.
	Variables    []string
	VariablesErr error
}

// The groups of a comparison, in the order in which they bear on an upgrade.
const (
	models       = "Models and prices"
	behaviours   = "Behaviour"
	gone         = "Gone"
	changed      = "Changed"
	added        = "New"
	prompts      = "System prompts"
	bundledText  = "Bundled text"
	descriptions = "Descriptions that changed a fact"
	rewordings   = "Other descriptions that changed"
	oldVariables = "Variables that left the file"
	newVariables = "Variables that entered the file"
)

var groups = []string{
	models, behaviours, gone, changed, added, descriptions, prompts, bundledText, rewordings, oldVariables, newVariables,
}

// difference is a change, with the way to know a note about it.
type difference struct {
	reports.Result
	sign rank.Sign
}

// Compare returns a result for each change, and one for each part that was left out. texts has those of the scanned skill.
func Compare(old, updated Build, texts []reports.Result, notes Notes) []reports.Result {
	all := slices.Concat(observed(old, updated), variables(old, updated))
	var rest []reports.Result
	for _, result := range slices.Concat(texts, skills(old, updated)) {
		if result.Status != reports.Review {
			rest = append(rest, result)
			continue
		}
		result.Group = bundledText
		all = append(all, difference{result, rank.Sign{Names: []string{result.Subject}, Old: result.Old, New: result.New}})
	}
	slices.SortStableFunc(all, func(a, b difference) int {
		return slices.Index(groups, a.Group) - slices.Index(groups, b.Group)
	})
	entries, gap := notes.between(old.Version, updated.Version)
	var results []reports.Result
	for _, d := range all {
		if note, isFound := entries.Mention(d.sign); isFound {
			d.Release = note.Release
			d.Evidence = append(d.Evidence,
				reports.Evidence{Source: note.Release, Line: note.Line, Text: note.Text, URL: notes.URL})
		} else {
			d.Unmentioned = gap == ""
		}
		results = append(results, d.Result)
	}
	if gap != "" && len(all) > 0 {
		rest = append(rest, leftOut("notes", "no change is marked as missing from the release notes, as "+gap))
	}
	return slices.Concat(results, partsLeftOut(old, updated), rest)
}

func observed(old, updated Build) []difference {
	if old.NotRun != nil || updated.NotRun != nil {
		return nil
	}
	var all []difference
	for _, change := range snapshot.Compare(old.Snapshot, updated.Snapshot) {
		result := reports.Result{
			ID: change.ID(), Subject: change.Name, Status: reports.Review, Message: change.String(), Group: groupOf(change),
		}
		result.Noted = result.Group == rewordings
		switch {
		case change.IsText():
			result.Old, result.New = changedSentences(change.Old[0], change.New[0])
			if result.Old+result.New == "" {
				continue
			}
		case change.Aspect == snapshot.Presence && change.New != nil:
			result.Wording = describe(updated.Snapshot, change.Topic)
		case change.Aspect != snapshot.Presence:
			result.Want, result.Got = valueOf(change.Old), valueOf(change.New)
		}
		all = append(all, difference{result, signOf(change, result, updated.Snapshot)})
	}
	return all
}

func valueOf(items []string) reports.Value {
	if len(items) == 1 {
		return reports.Scalar(items[0])
	}
	return reports.List(items)
}

func groupOf(c snapshot.Change) string {
	switch {
	case c.Aspect == snapshot.Prompt || c.Aspect == snapshot.Sections:
		return prompts
	case c.Aspect == snapshot.Description:
		if _, isChanged := docs.ChangedFact(c.Name, c.Old[0], c.New[0]); isChanged {
			return descriptions
		}
		return rewordings
	case c.Kind == snapshot.BehaviourKind:
		return behaviours
	case c.Kind == snapshot.AliasKind || c.Kind == snapshot.SubagentKind:
		return models
	case c.Aspect != snapshot.Presence:
		return changed
	case c.New == nil:
		return gone
	}
	return added
}

func changedSentences(before, after string) (old, updated string) {
	for _, change := range compare.Diff(before, after) {
		old, updated = strings.TrimSpace(old+"\n"+change.Old), strings.TrimSpace(updated+"\n"+change.New)
	}
	return old, updated
}

// describe returns the start of what a build says that a thing is.
func describe(s snapshot.Snapshot, thing snapshot.Topic) string {
	description := map[snapshot.Kind]string{
		snapshot.ToolKind: s.ToolDescriptions[thing.Name], snapshot.KeyKind: s.Keys[thing.Name].Description,
		snapshot.FlagKind: s.Flags[thing.Name].Description, snapshot.CommandKind: s.Commands[thing.Name].Description,
		snapshot.AliasKind: s.Aliases[thing.Name].Model,
	}[thing.Kind]
	firstLine, _, _ := strings.Cut(strings.TrimSpace(description), "\n")
	return firstLine
}

func skills(old, updated Build) []reports.Result {
	if err := cmp.Or(old.SkillsErr, updated.SkillsErr); err != nil {
		return []reports.Result{leftOut("skills", "the text of most bundled skills was not compared: "+err.Error())}
	}
	var results []reports.Result
	for _, name := range slices.Sorted(maps.Keys(updated.Skills)) {
		if old.Skills[name] == "" {
			continue
		}
		if lost, gained := changedSentences(old.Skills[name], updated.Skills[name]); lost+gained != "" {
			results = append(results, reports.Result{ID: "skill." + name + ".text", Subject: name, Status: reports.Review,
				Message: "the text of the bundled skill `" + name + "` was reworded", Old: lost, New: gained})
		}
	}
	return results
}

func variables(old, updated Build) []difference {
	if old.VariablesErr != nil || updated.VariablesErr != nil {
		return nil
	}
	var all []difference
	add := func(names []string, group, verb string) {
		for _, name := range names {
			if strings.HasSuffix(name, "_") {
				continue // only the start of names that the build puts together
			}
			all = append(all, difference{reports.Result{
				ID: "variable." + name, Subject: name, Status: reports.Review, Group: group, Noted: true,
				Message: fmt.Sprintf("the variable `%s` %s the build's strings", name, verb),
			}, rank.Sign{Names: []string{name}}})
		}
	}
	change := snapshot.Change{Old: old.Variables, New: updated.Variables}
	add(change.Lost(), oldVariables, "left")
	add(change.Gained(), newVariables, "entered")
	return all
}

func leftOut(id, message string) reports.Result {
	return reports.Result{ID: id, Status: reports.Unknown, Message: message}
}

func unobserved(b Build) []reports.Result {
	var results []reports.Result
	for _, part := range slices.Sorted(maps.Keys(b.Snapshot.Unobserved)) {
		results = append(results, leftOut(b.Version+" "+string(part),
			fmt.Sprintf("the probe did not see the %s of %s: %s", part, b.Version, b.Snapshot.Unobserved[part])))
	}
	return results
}

func partsLeftOut(old, updated Build) []reports.Result {
	var results []reports.Result
	if err := cmp.Or(old.NotRun, updated.NotRun); err != nil {
		result := leftOut("probe",
			"aliases, prices, tools, keys, hooks, commands, flags and prompts were not compared: "+err.Error())
		result.Next = "give two version numbers, to compare the builds for this machine"
		results = append(results, result)
	} else {
		results = slices.Concat(unobserved(old), unobserved(updated))
	}
	if err := cmp.Or(old.VariablesErr, updated.VariablesErr); err != nil {
		results = append(results, leftOut("variables", "the variables were not compared: "+err.Error()))
	}
	return results
}
