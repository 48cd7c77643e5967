package rehearsed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/textfile"
	"reverify/internal/check"
	"reverify/internal/names"
	"reverify/internal/rehearsal"
	"reverify/internal/setup"
	"reverify/internal/setup/jsontree"
	"reverify/internal/snapshot"
	"reverify/reports"
)

func (j *judge) settings(file *rehearsal.File) {
	id := "settings " + file.Name
	if fault := j.Loaded.Skips(file); fault != nil {
		c := j.about(file, fault.Line, id, "the build skips the whole file, with every hook and rule in it, as %s", fault.Why)
		if c.Subject = fault.Key; fault.Doubtful {
			c.Message = fmt.Sprintf("these settings were not put to the build: it refused the mask for the text of `%s`",
				fault.Key)
			c.Add(reports.Unknown, "run `claude doctor`, which reads the file itself")
			return
		}
		mendingCommas(c, file).Said(fault.Said).Fail(correctLine)
		return
	}
	kept := j.Loaded.Kept(file)
	for _, value := range j.Loaded.Dropped(file) {
		j.ignored(file, value.Node, value.Path)
	}
	j.outOfScope(file, kept)
	j.leftOut(file)
	j.repeated(file, file.Copied.Root)
	if off := kept.Get("disableAllHooks"); off.Text == "true" && len(j.User.Hooks) > 0 {
		j.about(file, file.JSON.Root.Get(off.Key).Line, "hooks disabled", "`disableAllHooks` keeps every hook from running").
			On(off.Key).Said("it has read the key as true").Review("remove it, or accept this run if it is meant")
	}
	j.named(file, "agent", j.Copies[0].Loaded.Agents, j.Loaded.Agents)
	j.named(file, "outputStyle", j.Copies[0].Loaded.Styles, j.Loaded.Styles)
	if !j.saw(snapshot.SettingsPart) {
		j.untried(file, "the build printed no schema by which to tell what is safe to pass on")
		return
	}
	j.pass(file, id, "the build loads these settings%s",
		map[setup.Scope]string{setup.ProfileScope: " if `--settings` names them"}[file.Layer])
}

// mendingCommas offers to remove a file's trailing commas. What the file allows then applies too.
func mendingCommas(c *check.Cause, file *rehearsal.File) *check.Cause {
	saved, _ := textfile.Decode(file.Name, file.Saved) // a file with commas has been decoded before
	if len(file.JSON.TrailingCommas) == 0 || file.JSON.Comment > 0 {
		return c
	}
	rules := file.JSON.Root.Get("permissions")
	c.Fix = &reports.Fix{Summary: "remove the trailing comma", Uncovers: true, Loosens: len(rules.Get("allow").Children) > 0 ||
		!slices.Contains([]string{"", "default", "plan", "dontAsk"}, rules.Get("defaultMode").Text)}
	for _, offset := range file.JSON.TrailingCommas {
		before := saved.Text()[:offset]
		c.Fix.Edits = append(c.Fix.Edits, reports.Edit{
			File: file.Name, Line: 1 + strings.Count(before, "\n"), Column: offset - strings.LastIndexByte(before, '\n'), Old: ",",
		})
	}
	return c
}

// repeated finds each key, at any depth of a value, that a later one of its name replaces.
func (j *judge) repeated(file *rehearsal.File, value jsontree.Node) {
	if value.Replaced > 0 {
		j.about(file, value.Replaced, "repeated "+value.Key, "`%s` is set again further down, and the build reads only the last", value.Key).
			On(value.Key).Said("of the keys with one name, JSON keeps the last").Review("join the two")
	}
	for _, child := range value.Children {
		j.repeated(file, child)
	}
}

func (j *judge) ignored(file *rehearsal.File, value jsontree.Node, path string) {
	name, word := rehearsal.KeyName(path), rehearsal.Word(value.Text)
	list, isRule := strings.CutPrefix(name, "permissions.")
	_, reason, _ := strings.Cut(firstWith(file.Said, ": "+path), ".json: ")
	c := j.about(file, value.Line, "ignored "+name+" "+word, "the build ignores this value of `%s`", name).On(name)
	switch {
	case isRule && slices.Contains(rehearsal.RuleLists, list) && value.Kind == jsontree.String:
		_, reason, _ = strings.Cut(firstWith(file.Said, `"`+value.Text+`" was skipped`), "was skipped: ")
		tool, _, hasPattern := strings.Cut(rehearsal.Blanked(value.Text), "(")
		shown := tool + map[bool]string{true: "(…)"}[hasPattern] // a pattern can hold a secret
		c = j.about(file, value.Line, "skipped "+list+" rule "+shown, "the build skips the %s rule `%s` as malformed", list,
			shown).On(tool)
		if spelled := names.Spelled(tool, j.build.ToolNames()); spelled != "" && spelled != tool {
			c.Renaming(tool, spelled, list == "allow")
		}
	case file.Copied.Foreign[path]:
		return // its name is judged with the others
	case file.Copied.Doubtful[path]:
		j.about(file, value.Line, "settings stand-ins", "%s could not be tried with a mask for its text", what).
			Listing(name).Note()
		return
	case value.Text != "" && word == value.Text:
		c.Message = fmt.Sprintf("the build ignores `%s` set to %s", name, word)
	case strings.HasPrefix(path, "hooks."):
		c.Message = fmt.Sprintf("the build ignores this entry of `%s` in `hooks`, so it never runs", name)
		if event := names.Spelled(name, j.build.HookEvents); event != "" && !file.Copied.Root.Get("hooks", event).Exists() {
			c.Renaming(name, event, false)
		}
	}
	c.Said(cmp.Or(rehearsal.Blanked(reason), "the settings that it has read lack the value")).Fail(correctLine)
}

var variableInPath = lazy.Regexp(`(?:^|[:;])\$\{?(?:[A-Z][A-Z_]+\}?/|[A-Z_]*PATH\b)`)

// leftOut reads values that never reach the build, and that it would take in silence.
func (j *judge) leftOut(file *rehearsal.File) {
	for _, variable := range file.JSON.Root.Get("env").Children {
		if name := rehearsal.Name(variable.Key); variableInPath().MatchString(variable.Text) {
			j.about(file, variable.Line, "unexpanded "+name, "the value of `%s` has a variable, which `env` does not expand", name).
				On(name).Quoting("the file", "it has a `$` in a path").Review("write the path out")
		}
	}
	for _, plugin := range file.JSON.Root.Get("enabledPlugins").Children {
		if name := rehearsal.Name(plugin.Key); plugin.Text == "true" && !strings.Contains(plugin.Key, "@") {
			j.about(file, plugin.Line, "plugin "+name+" without marketplace", "`%s` enables no plugin, as it names no marketplace", name).
				On(name).Quoting("the file", "it has no `@`").Review("write it as NAME@MARKETPLACE")
		}
	}
}

var ignoredSetting = lazy.Regexp(`^settings (\w+) "(\w+)" ignored`)

// outOfScope finds what the build reads from a project's file and does not apply.
func (j *judge) outOfScope(file *rehearsal.File, kept jsontree.Node) {
	add := func(name string, line int, reason string) {
		c := j.about(file, line, "out of scope "+name, "the build ignores this `%s` in a project's settings", name).On(name)
		if file.Root.Unsure {
			c.ID, c.Message = "maybe "+c.ID, c.Message+"; if these are your own, give the folder `scope: user` in the config"
			c.Note()
			return
		}
		c.Said(cmp.Or(reason, "the settings that apply lack the key")).
			Fail("move it to the user's or the managed settings, or remove it")
	}
	if file.Layer != setup.ProjectScope && file.Layer != setup.LocalScope {
		return
	}
	for _, key := range file.Copied.Root.Children {
		if key.Text != "" && kept.Get(key.Key).Exists() && !j.Loaded.Settings.Get("effective", key.Key).Exists() {
			add(key.Key, key.Line, "")
		}
	}
	for _, warning := range j.Loaded.Warnings {
		if match := ignoredSetting().FindStringSubmatch(warning); match != nil {
			if value := file.Copied.Root.Get("permissions", match[1]); value.Text == match[2] {
				add("permissions."+match[1], value.Line, warning)
			}
		}
	}
}

// named holds a setting that names an agent or a style against the build's lists. An installed plugin's is not seen.
func (j *judge) named(file *rehearsal.File, key string, lists ...[]string) {
	value, loaded := file.JSON.Root.Get(key), check.Sorted(slices.Concat(lists...))
	name := rehearsal.Name(value.Text)
	isIt := func(other string) bool { return strings.EqualFold(other[strings.LastIndex(other, ":")+1:], name) }
	if name != "" && name == value.Text && !strings.Contains(name, ":") && loaded != nil && !slices.ContainsFunc(loaded, isIt) {
		j.about(file, value.Line, "unloaded "+key+" "+name, "`%s` names `%s`, which the build has not loaded", key, name).
			On(name).Said("loaded: " + strings.Join(loaded, ", ")).Review("correct the name, or add its file")
	}
}
