package rehearsed

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"reverify/internal/base/lazy"
	"reverify/internal/check"
	"reverify/internal/docs"
	"reverify/internal/names"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot"
)

// ofName tells the ids of this file's results.
var ofName = lazy.Regexp(`^[a-z-]+-name:|^hides-`)

// plainList is a matcher of whole names, none of them a plugin's.
var plainList = lazy.Regexp(`^[\w|, -]+$`)

// landmarks are in every build. A table of strings without them is not one that names can be missed in.
var landmarks = []string{"Bash", "PreToolUse", "permissions"}

// Sought returns the names to look for in the build's strings.
func Sought(user setup.Setup) []string {
	sought := slices.Clone(landmarks)
	for _, use := range user.Uses {
		if use.Binding {
			sought = append(sought, names.LastPart(use.Name))
		}
	}
	return check.Sorted(sought)
}

// lacksString is never sure of a very short name, which a build's table can do without.
func (j *judge) lacksString(name string) bool {
	return len(name) > 3 && !j.Strings[names.LastPart(name)] &&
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
	keys := j.schemaLevels()
	for _, use := range j.User.Uses {
		if use.Binding {
			j.name(use, keys)
		}
	}
}

func (j *judge) aboutName(use setup.Use, format string, args ...any) *check.Cause {
	id := strings.ReplaceAll(string(use.Role), " ", "-") + "-name:" + use.Name
	return j.At(use.File, use.Line, id, "`%s` %s", use.Name, fmt.Sprintf(format, args...)).On(use.Name).
		Said(fmt.Sprintf("none of the %ss that it lists is %s", use.Role, use.Name))
}

const replaceName = "correct the name, or remove it"

func (j *judge) name(use setup.Use, keys map[string][]string) {
	name, kind := use.Name, j.kinds[use.File]
	switch works, isRetired := j.documented(name, use.Role); use.Role {
	case setup.Key:
		j.key(use, keys, works)
	case setup.Tool:
		isServers := strings.HasPrefix(name, "mcp__") || strings.HasSuffix(name, "*") // only its server knows
		if !works && !isServers && !slices.Contains(j.build.ToolNames(), name) {
			j.tool(use)
		}
	case setup.Variable:
		if kind == setup.SettingsKind && j.lacksString(name) && (works || isRetired || strings.HasPrefix(name, "CLAUDE_CODE_")) {
			j.aboutName(use, "is not among this build's strings, so the variable may do nothing").Review(replaceName)
		} else if kind == setup.SettingsKind && isRetired {
			j.aboutName(use, "is a variable that the docs list as removed").Review(replaceName)
		}
	case setup.Flag:
		if !works && j.lacksString(name) && j.build.Flags[name].Description == "" {
			j.aboutName(use, "is not a flag that this build or the docs list").Review(replaceName)
		}
	case setup.HookEvent:
		if j.saw(snapshot.SettingsPart) && !slices.Contains(j.build.HookEvents, name) && !j.Faulted(use.File) ||
			j.Build == nil && !works && j.lacksString(name) {
			j.aboutName(use, "is not a hook event that this build lists, so its hooks may never run").Review(replaceName)
		}
	case setup.Agent: // which may be of a project that was not read
		isIt := func(agent setup.Definition) bool { return strings.Contains(agent.Name, name) }
		if plainList().MatchString(j.matcherOf(use)) && j.lacksString(name) && !slices.ContainsFunc(j.User.Agents, isIt) {
			j.aboutName(use, "is not an agent of this build or the setup, so its hook may never run").Review(replaceName)
		}
	case setup.Model: // a script may send its model to the API itself
		isIt := func(alias snapshot.Alias) bool { return strings.HasPrefix(alias.Model, name) }
		if kind != setup.ScriptKind && strings.HasPrefix(name, "claude-") && j.lacksString(name) && !j.Docs.Mentions(name) &&
			!j.Faulted(use.File) && !slices.ContainsFunc(slices.Collect(maps.Values(j.build.Aliases)), isIt) {
			j.aboutName(use, "is not a model that this build or the docs name").Review(replaceName)
		}
	}
}

func (j *judge) harmless(use setup.Use) {
	j.At(use.File, use.Line, "harmless", "left alone: old or undocumented names (%s)", what).Listing(use.Name).Note()
}

// matcherOf returns the matcher that a use is a word of, or nothing.
func (j *judge) matcherOf(use setup.Use) string {
	for _, hook := range j.User.Hooks {
		if hook.File == use.File && hook.MatcherLine == use.Line && strings.Contains(hook.Matcher, use.Name) {
			return hook.Matcher
		}
	}
	return ""
}

func (j *judge) tool(use setup.Use) {
	isAllowed := slices.ContainsFunc(j.User.Rules, func(rule setup.Rule) bool {
		return rule.List == "allow" && rule.File == use.File && rule.Line == use.Line && strings.HasPrefix(rule.Text, use.Name)
	})
	switch isAbsent := j.lacksString(use.Name); {
	case j.matcherOf(use) != "": // its witness tells
	case j.build.HookToolNames[use.Name] != "", isAllowed && !isAbsent, j.hasSuccessor(use.Name, use.File):
		j.harmless(use)
	case isAbsent || j.saw(snapshot.ToolsPart) && j.Docs.Unread(docs.Role(setup.Tool)) == nil:
		c := j.aboutName(use, "is not a tool that this build offers or the docs list")
		c.Group = "not a tool that this build offers or the docs list"
		c.Review(replaceName)
	default:
		j.At(use.File, use.Line, "left-out", "not checked without the build's and the docs' lists of tools: %s", what).
			Listing(use.Name).Note()
	}
}

// hasSuccessor reports whether a file names the tool that took over another's work too, as Edit beside MultiEdit.
func (j *judge) hasSuccessor(tool, file string) bool {
	isBeside := func(use setup.Use) bool { return use.Binding && use.File == file }
	for i := 1; i < len(tool); i++ {
		uses := slices.Concat(j.User.UsesOf(tool[:i], setup.Tool), j.User.UsesOf(tool[i:], setup.Tool))
		if unicode.IsUpper(rune(tool[i])) && slices.ContainsFunc(uses, isBeside) {
			return true
		}
	}
	return false
}

func (j *judge) key(use setup.Use, levels map[string][]string, isDocumented bool) {
	name, own := use.Name, names.LastPart(use.Name)
	parent := strings.TrimSuffix(strings.TrimSuffix(name, own), ".")
	siblings := levels[parent]
	if slices.Contains(siblings, own) || slices.Contains(siblings, "*") || siblings == nil && parent != "" {
		return
	}
	file, _ := j.User.FileNamed(use.File)
	switch meant, sure := meantKey(own, parent, levels), names.Spelled(own, siblings); {
	case sure != "":
		j.aboutName(use, "is not read by this build, as the key is spelled `%s`", sure).
			Renaming(`"`+own+`"`, `"`+sure+`"`, grants(sure, file.JSON.Root.Nearest(name))).Fail(replaceName)
	case name == "mcpServers" && siblings != nil:
		j.aboutName(use, "is not in this build's settings schema; servers are defined in `.mcp.json`").Review(replaceName)
	case meant != "" && (!isDocumented || names.LastPart(meant) == own):
		c := j.aboutName(use, "is not in this build's settings schema, which has `%s`", meant)
		if key := names.LastPart(meant); key != own { // one at the wrong level has to be moved
			c.Renaming(`"`+own+`"`, `"`+key+`"`, grants(key, file.JSON.Root.Nearest(name)))
		}
		c.Review(replaceName)
	case isDocumented:
	case j.lacksString(name):
		j.aboutName(use, "is not among this build's keys or strings, so it may do nothing").Review(replaceName)
	case parent == "" && siblings != nil && file.JSON.Root.Get(name).Kind == jsontree.Array: // such as allowedTools
		j.aboutName(use, "is not in this build's settings schema or the docs, so the list may do nothing").Review(replaceName)
	case siblings != nil:
		j.harmless(use) // a key can leave the schema and still work
	}
}

// grants reports whether a key that starts to work may let more calls through, as any switch may.
func grants(key string, value jsontree.Node) bool {
	return slices.Contains([]string{"permissions", "allow", "defaultMode", "additionalDirectories"}, key) ||
		value.Text == "true" || value.Text == "false"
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
	for _, key := range slices.Sorted(maps.Keys(j.build.Keys)) {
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
		c := j.At(own.File, line, "hides-"+noun+":"+own.Name, format, own.Name).On(own.Name)
		c.Group = "named like a built-in " + noun
		c.Said("it has a built-in " + noun + " " + own.Name).Review("rename yours, or accept this run if it is meant")
	}
	for _, skill := range j.User.Skills {
		if skill.Plugin == "" && !slices.Contains(j.Overridden, skill.Name) && j.isBuiltInCommand(skill.Name) &&
			!j.Failed(skill.File) {
			report(skill, "command", "`/%s` is also a built-in command or skill, so that name reaches only one of the two")
		}
	}
	for _, agent := range j.User.Agents {
		if agent.Plugin == "" && slices.Contains(j.build.Agents, agent.Name) {
			report(agent, "agent", "the agent `%s` takes the place of the built-in one of that name")
		}
	}
}

// isBuiltInCommand also asks the docs, as the build lists only what works without a terminal.
func (j *judge) isBuiltInCommand(name string) bool {
	for builtIn, command := range j.build.Commands {
		if builtIn == name || slices.Contains(command.Aliases, name) {
			return true
		}
	}
	works, _ := j.documented(name, setup.Command)
	entry, _ := j.Docs.Entry(name, docs.Role(setup.Command))
	// The docs can be newer than the build, which would have listed a skill that it bundles.
	return works && (!j.saw(snapshot.CommandsPart) || !strings.HasPrefix(entry.Text(), "Skill"))
}
