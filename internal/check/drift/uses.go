package drift

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// joiner finds the user's lines behind a change.
type joiner struct {
	before snapshot.Record
	now    snapshot.Snapshot
	user   setup.Setup
}

var roles = map[snapshot.Kind]setup.Role{
	snapshot.ToolKind: setup.Tool, snapshot.OptionalToolKind: setup.Tool, snapshot.CommandKind: setup.Command,
	snapshot.SkillKind: setup.Command, snapshot.AgentKind: setup.Agent, snapshot.FlagKind: setup.Flag,
	snapshot.HookEventKind: setup.HookEvent, snapshot.HookVariableKind: setup.Variable,
}

// usesOf returns the lines that name the build's thing. A name that the user's own skill or agent has means theirs.
func (j joiner) usesOf(topic snapshot.Topic) []setup.Use {
	switch {
	case topic.Kind == snapshot.KeyKind:
		return j.usesOfKey(topic.Name)
	case topic.Kind == snapshot.MatcherKind:
		return j.matchersOn(topic.Name)
	case slices.ContainsFunc(j.definitions(topic.Kind), func(d setup.Definition) bool { return d.Name == topic.Name }):
		return nil
	}
	return j.user.UsesOf(topic.Name, roles[topic.Kind])
}

func (j joiner) definitions(kind snapshot.Kind) []setup.Definition {
	switch roles[kind] {
	case setup.Command:
		return j.user.Skills
	case setup.Agent:
		return j.user.Agents
	}
	return nil
}

// asUsed spells a name as the setup does, which leaves out the levels of a key that the user names.
func asUsed(name string) string { return strings.NewReplacer("*.hooks.", "", "*.", "").Replace(name) }

// usesOfKey counts a mention of a nested key's last part only if no key nearer the top goes by it.
func (j joiner) usesOfKey(key string) []setup.Use {
	name := asUsed(key)
	return slices.DeleteFunc(j.user.UsesOf(name, setup.Key), func(use setup.Use) bool {
		if use.Name == name {
			return false
		}
		for other := range j.now.Keys {
			if other != key && path.Ext("."+other) == "."+use.Name && strings.Count(other, ".") <= strings.Count(key, ".") {
				return true
			}
		}
		return use.Binding // such a use has its whole name, so it is another key's
	})
}

// relyingOn returns the lines that a change can make wrong.
func (j joiner) relyingOn(change snapshot.Change) []reports.Place {
	uses, lost := j.usesOf(change.Topic), change.Lost()
	switch change.Aspect {
	case snapshot.Presence:
		if change.New != nil {
			uses = j.namesakes(change.Topic)
		} else if slices.Contains(snapshot.SearchTools, change.Name) && slices.Contains(j.now.OptionalTools, change.Name) {
			uses = j.outsideAgentsWithoutShell(uses)
		}
	case snapshot.ModelOrder:
		uses = j.choosingModels(change)
	case snapshot.ForModel:
		if change.New[0] == "true" {
			return nil
		}
		uses = j.readByClaude(uses)
	case snapshot.Inputs:
		naming := j.namingInFilesOf(uses, lost)
		if len(change.Gained()) > 0 { // a guard on the tool knows nothing of the new input
			return append(naming, check.Marked(j.matchersOn(change.Name), change.Name)...)
		}
		return naming
	case snapshot.Values:
		if change.Kind == snapshot.ToolKind {
			return j.namingInFilesOf(uses, lost)
		}
		return j.withWords(uses, lost)
	case snapshot.Fields:
		var reading []reports.Place
		for _, field := range lost {
			if len(uses) > 0 {
				reading = append(reading, check.Marked(j.user.UsesOf(field, setup.HookField), field)...)
			}
		}
		return reading
	case snapshot.Description:
		if _, isChanged := changedFact(change); !isChanged {
			return nil
		}
	}
	return check.Places(uses)
}

// namesakes returns the user's skills or agents of a built-in's name. A plugin's have its prefix, and do not clash.
func (j joiner) namesakes(topic snapshot.Topic) []setup.Use {
	var uses []setup.Use
	for _, d := range j.definitions(topic.Kind) {
		if d.Name == topic.Name && d.Plugin == "" {
			uses = append(uses, setup.Use{File: d.File, Line: max(1, fieldLine(d, "name"))})
		}
	}
	return uses
}

// outsideAgentsWithoutShell leaves out the agents that still get the search tools.
func (j joiner) outsideAgentsWithoutShell(uses []setup.Use) []setup.Use {
	spared := map[string]bool{}
	for _, agent := range j.user.Agents {
		spared[agent.File] = slices.ContainsFunc(agent.Fields, func(field setup.Field) bool {
			isShell := func(tool string) bool { return strings.HasPrefix(tool, "Bash") }
			return field.Key == "tools" && !slices.ContainsFunc(field.Values, isShell)
		})
	}
	return slices.DeleteFunc(uses, func(use setup.Use) bool { return spared[use.File] })
}

func fieldLine(d setup.Definition, key string) int {
	for _, field := range d.Fields {
		if field.Key == key {
			return field.Line
		}
	}
	return 0
}

// choosingModels returns the variable's uses if its rank moved, and the agents' models if a rival in use passed theirs.
func (j joiner) choosingModels(change snapshot.Change) []setup.Use {
	swapped := func(a, b string) bool {
		beats := func(order []string) bool { return slices.Index(order, a) < slices.Index(order, b) }
		return beats(change.Old) != beats(change.New)
	}
	var uses []setup.Use
	if swapped("variable", "call") || swapped("variable", "definition") || swapped("variable", "session") {
		uses = j.user.UsesOf(snapshot.SubagentModelVariable, setup.Variable)
	}
	isSet := len(binding(uses)) > 0
	if swapped("definition", "call") || swapped("definition", "session") || isSet && swapped("definition", "variable") {
		for _, agent := range j.user.Agents {
			if line := fieldLine(agent, "model"); line > 0 {
				uses = append(uses, setup.Use{File: agent.File, Line: line})
			}
		}
	}
	return uses
}

func (j joiner) matchersOn(tool string) []setup.Use {
	var uses []setup.Use
	for _, hook := range j.user.Hooks {
		if hook.MatchesTools() && names.Has(hook.Matcher, tool) {
			uses = append(uses, setup.Use{File: hook.File, Line: hook.MatcherLine})
		}
	}
	return uses
}

// readByClaude leaves out articles and scripts, where it is a person or a command line that gives the command.
func (j joiner) readByClaude(uses []setup.Use) []setup.Use {
	return slices.DeleteFunc(uses, func(use setup.Use) bool {
		file, _ := j.user.FileNamed(use.File)
		return file.Kind == setup.ArticleKind || file.Kind == setup.ScriptKind
	})
}

// withWords keeps the uses on whose line one of the words stands.
func (j joiner) withWords(uses []setup.Use, words []string) (places []reports.Place) {
	for _, use := range uses {
		line := j.line(use.File, use.Line)
		if at := slices.IndexFunc(words, func(w string) bool { return names.Has(line, w) }); at >= 0 {
			places = append(places, reports.Place{File: use.File, Line: use.Line, Words: words[at]})
		}
	}
	return places
}

// namingInFilesOf finds a tool's inputs or values, written as code, in the files that use the tool or guard it.
// Many are everyday words, which mean nothing anywhere else.
func (j joiner) namingInFilesOf(uses []setup.Use, words []string) []reports.Place {
	if len(uses) == 0 || len(words) == 0 {
		return nil
	}
	relevant := map[string]bool{}
	for _, use := range uses {
		relevant[use.File] = true
	}
	for _, hook := range j.user.Hooks {
		if names.Has(hook.Matcher, uses[0].Name) {
			relevant[hook.Script] = true
		}
	}
	var patterns []string
	for _, name := range words {
		quoted := regexp.QuoteMeta(name)
		if strings.Contains(name, "_") {
			patterns = append(patterns, `\b`+quoted+`\b`)
		} else {
			patterns = append(patterns, "[`\"']"+quoted+"[`\"':=]", `input\.`+quoted+`\b`)
		}
	}
	files := slices.DeleteFunc(slices.Clone(j.user.Files), func(file setup.File) bool { return !relevant[file.Name] })
	return placesIn(files, regexp.MustCompile(strings.Join(patterns, "|")).FindString)
}

func binding(uses []setup.Use) []setup.Use {
	return slices.DeleteFunc(slices.Clone(uses), func(use setup.Use) bool { return !use.Binding })
}
