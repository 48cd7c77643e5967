package rehearsed

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"reverify/internal/base/lazy"
	"reverify/internal/base/plural"
	"reverify/internal/docs"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// ofName tells the ids of this file's results.
var ofName = lazy.Regexp(`^[a-z-]+-name:|^hides-`)

// landmarks are in every build. A table of strings without them is not one that names can be missed in.
var landmarks = []string{"Bash", "PreToolUse", "permissions"}

// Sought returns the names to look for in the build's strings.
func Sought(user setup.Setup) []string {
	sought := slices.Clone(landmarks)
	for _, use := range user.Uses {
		if use.Binding {
			sought = append(sought, lastPart(use.Name))
		}
	}
	return distinct(sought)
}

func lastPart(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

// lacksString is never sure of a very short name, which a build's table can do without.
func (j *judge) lacksString(name string) bool {
	return len(name) > 3 && !j.Strings[lastPart(name)] &&
		!slices.ContainsFunc(landmarks, func(l string) bool { return !j.Strings[l] })
}

func (j *judge) saw(part snapshot.Part) bool { return j.Build != nil && j.Build.Saw(part) }

// documented says whether the docs list a name as one that works, or as one that is no more.
func (j *judge) documented(name string, role setup.Role) (works, isRetired bool) {
	entry, isListed := j.Docs.Entry(name, docs.Role(role))
	words, isRetired := entry.Retired()
	isRetired = isRetired && !strings.Contains(strings.ToLower(words.Text), "deprecated")
	return isListed && !isRetired, isRetired
}

// names judges what no start of the build objects to: a name that it does not know is passed over in silence.
func (j *judge) names() {
	keys, read := j.schemaLevels(), 0
	for _, use := range j.User.Uses {
		if use.Binding {
			j.name(use, keys)
		}
	}
	for _, file := range j.User.Files {
		if file.Err == nil {
			read++
		} else if !j.faulted[file.Name] {
			j.at(file.Name, 1, "unread:"+file.Err.Error(), "this was not checked, as it could not be read: %v", file.Err).
				add(reports.Unknown, "make it readable, or name narrower folders under `setup` in the config")
		}
	}
	j.hidden()
	files := &cause{Result: reports.Result{ID: "files", Status: reports.Pass,
		Message: "read " + plural.Count(read, "file") + " of the setup"}}
	if read == 0 {
		files.Status, files.Message = reports.Skipped, "the setup folders hold no settings, agents, skills or hooks"
	}
	j.causes = append(j.causes, files)
}

func unknownName(j *judge, use setup.Use, format string, args ...any) *cause {
	id := strings.ReplaceAll(string(use.Role), " ", "-") + "-name:" + use.Name
	return j.at(use.File, use.Line, id, "`%s` %s", use.Name, fmt.Sprintf(format, args...)).on(use.Name).
		said(fmt.Sprintf("none of the %ss that it lists is %s", use.Role, use.Name))
}

const replaceName = "correct the name, or remove it"

func (j *judge) name(use setup.Use, keys map[string][]string) {
	name, kind := use.Name, j.kinds[use.File]
	switch works, isRetired := j.documented(name, use.Role); use.Role {
	case setup.Key:
		j.key(use, keys, works)
	case setup.Tool:
		if !works && !strings.HasPrefix(name, "mcp__") && !strings.HasSuffix(name, "*") &&
			!j.offers(name) { // only its server knows
			j.tool(use)
		}
	case setup.Variable:
		if kind == setup.SettingsKind && j.lacksString(name) && (works || isRetired || strings.HasPrefix(name, "CLAUDE_CODE_")) {
			unknownName(j, use, "is not among this build's strings, so the variable may do nothing").review(replaceName)
		} else if kind == setup.SettingsKind && isRetired {
			unknownName(j, use, "is a variable that the docs list as removed").review(replaceName)
		}
	case setup.Flag:
		if !works && j.lacksString(name) && (j.Build == nil || j.Build.Flags[name].Description == "") {
			unknownName(j, use, "is not a flag that this build or the docs list").review(replaceName)
		}
	case setup.HookEvent:
		if j.saw(snapshot.SettingsPart) && !slices.Contains(j.Build.HookEvents, name) && !j.faulted[use.File] ||
			j.Build == nil && !works && j.lacksString(name) {
			unknownName(j, use, "is not a hook event that this build lists, so its hooks may never run").review(replaceName)
		}
	case setup.Model: // a script may send its model to the API itself
		if kind != setup.ScriptKind && strings.HasPrefix(name, "claude-") && j.lacksString(name) && !j.Docs.Mentions(name) &&
			!j.faulted[use.File] && !j.sends(name) {
			unknownName(j, use, "is not a model that this build or the docs name").review(replaceName)
		}
	}
}

func (j *judge) sends(model string) bool {
	return j.Build != nil && slices.ContainsFunc(slices.Collect(maps.Values(j.Build.Aliases)),
		func(alias snapshot.Alias) bool {
			return strings.HasPrefix(alias.Model, model)
		})
}

func (j *judge) offers(tool string) bool {
	return j.Build != nil && (j.Build.Tools[tool] != nil || slices.Contains(j.Build.OptionalTools, tool))
}

func (j *judge) harmless(use setup.Use) {
	j.at(use.File, use.Line, "harmless", "left alone: old or undocumented names (%s)", what).listing(use.Name).note()
}

func (j *judge) tool(use setup.Use) {
	isAllowed := slices.ContainsFunc(j.User.Rules, func(rule setup.Rule) bool {
		return rule.List == "allow" && rule.File == use.File && rule.Line == use.Line && strings.HasPrefix(rule.Text, use.Name)
	})
	isMatched := slices.ContainsFunc(j.User.Hooks, func(hook setup.Hook) bool {
		return hook.File == use.File && hook.MatcherLine == use.Line && strings.Contains(hook.Matcher, use.Name)
	})
	switch isAbsent := j.lacksString(use.Name); {
	case isMatched: // its witness tells
	case j.toolNow(use.Name) != "", isAllowed && !isAbsent, j.hasSuccessor(use.Name, use.File):
		j.harmless(use)
	case isAbsent || j.saw(snapshot.ToolsPart) && j.Docs.Unread(docs.Role(setup.Tool)) == nil:
		unknownName(j, use, "is not a tool that this build offers or the docs list").review(replaceName)
	default:
		j.at(use.File, use.Line, "left-out", "not checked without the build's and the docs' lists of tools: %s", what).
			listing(use.Name).note()
	}
}

// hasSuccessor reports whether a file names the tool that took over another's work too, as Edit beside MultiEdit.
func (j *judge) hasSuccessor(tool, file string) bool {
	for i := 1; i < len(tool); i++ {
		if unicode.IsUpper(rune(tool[i])) && slices.ContainsFunc(slices.Concat(j.User.UsesOf(tool[:i], setup.Tool),
			j.User.UsesOf(tool[i:], setup.Tool)),
			func(use setup.Use) bool { return use.Binding && use.File == file }) {
			return true
		}
	}
	return false
}

// toolNow returns the name that hooks get for an old name of a tool, or nothing.
func (j *judge) toolNow(name string) string {
	if j.Build == nil {
		return ""
	}
	return j.Build.HookToolNames[name]
}

// toolSpelled and eventSpelled return the build's name that differs from one only in case, or nothing.
func (j *judge) toolSpelled(name string) string {
	if j.Build == nil {
		return ""
	}
	return spelled(name, slices.AppendSeq(slices.Clone(j.Build.OptionalTools), maps.Keys(j.Build.Tools)))
}

func (j *judge) eventSpelled(name string) string {
	if j.Build == nil {
		return ""
	}
	return spelled(name, j.Build.HookEvents)
}

func spelled(name string, known []string) string {
	if i := slices.IndexFunc(known, func(k string) bool {
		return k != name &&
			strings.EqualFold(k, wordBreaks.Replace(name))
	}); i >= 0 {
		return known[i]
	}
	return ""
}

func (j *judge) key(use setup.Use, levels map[string][]string, isDocumented bool) {
	name, own := use.Name, lastPart(use.Name)
	parent := strings.TrimSuffix(strings.TrimSuffix(name, own), ".")
	siblings := levels[parent]
	if slices.Contains(siblings, own) || slices.Contains(siblings, "*") || siblings == nil && parent != "" {
		return
	}
	file, _ := j.User.FileNamed(use.File)
	switch meant, sure := meantKey(own, parent, levels), spelled(own, siblings); {
	case sure != "":
		unknownName(j, use, "is not read by this build, as the key is spelled `%s`", sure).
			renaming(`"`+own+`"`, `"`+sure+`"`, slices.Contains([]string{"permissions", "allow", "defaultMode",
				"additionalDirectories"}, sure)).
			fail(replaceName)
	case name == "mcpServers" && siblings != nil:
		unknownName(j, use, "is not in this build's settings schema; servers are defined in `.mcp.json`").review(replaceName)
	case meant != "" && (!isDocumented || lastPart(meant) == own):
		unknownName(j, use, "is not in this build's settings schema, which has `%s`", meant).review(replaceName)
	case isDocumented:
	case j.lacksString(name):
		unknownName(j, use, "is not among this build's keys or strings, so it may do nothing").review(replaceName)
	case parent == "" && siblings != nil && file.JSON.Root.Get(name).Kind == jsontree.Array: // such as allowedTools
		unknownName(j, use, "is not in this build's settings schema or the docs, so the list may do nothing").review(replaceName)
	case siblings != nil:
		j.harmless(use) // a key can leave the schema and still work
	}
}

// meantKey returns the key of the schema that a name misspells, or that it puts at the wrong level.
func meantKey(own, parent string, levels map[string][]string) string {
	for _, sibling := range levels[parent] {
		if levenshtein.ComputeDistance(strings.ToLower(own), strings.ToLower(sibling)) <= min(len(own)/6, 2) {
			return strings.TrimPrefix(parent+"."+sibling, ".")
		}
	}
	for _, other := range []string{"", "permissions", "sandbox"} {
		if slices.Contains(levels[other], own) && (parent == "" || other == "" && parent == "permissions") {
			return strings.TrimPrefix(other+"."+own, ".")
		}
	}
	return ""
}

// asUsed leaves events and models out of a key, as a setup.Use does.
var asUsed = strings.NewReplacer("hooks.*.hooks.", "hooks.", "hooks.*.", "hooks.", "modelSettings.*.", "modelSettings.")

// schemaLevels returns the keys of the build's schema under each parent.
func (j *judge) schemaLevels() map[string][]string {
	levels := map[string][]string{}
	if !j.saw(snapshot.SettingsPart) {
		return levels
	}
	for _, key := range slices.Sorted(maps.Keys(j.Build.Keys)) {
		parent := ""
		for part := range strings.SplitSeq(asUsed.Replace(key), ".") {
			if !slices.Contains(levels[parent], part) {
				levels[parent] = append(levels[parent], part)
			}
			parent = strings.TrimPrefix(parent+"."+part, ".")
		}
	}
	return levels
}

// hidden finds the user's skills, commands and agents that have a built-in one's name. A plugin's have its prefix.
func (j *judge) hidden() {
	report := func(own setup.Definition, noun, format string) {
		line := 1
		if at := slices.IndexFunc(own.Fields, func(field setup.Field) bool { return field.Key == "name" }); at >= 0 {
			line = own.Fields[at].Line
		}
		c := j.at(own.File, line, "hides-"+noun+":"+own.Name, format, own.Name).on(own.Name)
		c.Group = "named like a built-in " + noun
		c.said("it has a built-in " + noun + " " + own.Name).review("rename yours, or accept this run if it is meant")
	}
	for _, skill := range j.User.Skills {
		if skill.Plugin == "" && !slices.Contains(j.Overridden, skill.Name) && j.isBuiltInCommand(skill.Name) {
			report(skill, "command", "`/%s` is also a built-in command or skill, so that name reaches only one of the two")
		}
	}
	for _, agent := range j.User.Agents {
		if agent.Plugin == "" && j.Build != nil && slices.Contains(j.Build.Agents, agent.Name) {
			report(agent, "agent", "the agent `%s` takes the place of the built-in one of that name")
		}
	}
}

// isBuiltInCommand also asks the docs, as the build lists only what works without a terminal.
func (j *judge) isBuiltInCommand(name string) bool {
	if j.Build != nil {
		for builtIn, command := range j.Build.Commands {
			if builtIn == name || slices.Contains(command.Aliases, name) {
				return true
			}
		}
	}
	works, _ := j.documented(name, setup.Command)
	entry, _ := j.Docs.Entry(name, docs.Role(setup.Command))
	// The docs can be newer than the build, which would have listed a skill that it bundles.
	return works && (!j.saw(snapshot.CommandsPart) || !strings.HasPrefix(entry.Text(), "Skill"))
}
