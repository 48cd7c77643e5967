package setup

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/setup/jsontree"
	"reverify/internal/setup/settings"
)

// omission is why something was not read, in words that follow its name.
type omission string

const (
	downloaded    omission = "installed from elsewhere"
	elsewhere     omission = "not on this machine"
	notInConfig   omission = "not under setup in the config"
	aboveProject  omission = "above the project"
	ofSubfolder   omission = "of a subfolder; run reverify there"
	managed       omission = "managed settings"
	unreadable    omission = "unreadable"
	unsearched    omission = "past the limit of the search"
	sample        omission = "taken for samples"
	notLoaded     omission = "not loaded in this project"
	keptCopy      omission = "a copy of ~/.claude; `reverify init` takes it in"
	applications  omission = "taken for an application's own"
	noFrontMatter omission = "no front matter, so no agent"
)

func (w *walker) leaveOut(why omission, name string) {
	if !slices.Contains(w.leftOut[why], name) {
		w.leftOut[why] = append(w.leftOut[why], name)
	}
}

// account says what was read, and what was not.
func (r *reader) account() []string {
	r.noteInstalled()
	said := []string{r.Summary()}
	hasManagedHooks := r.noteManaged()
	say := func(lead string, reasons ...omission) {
		var parts []string
		for _, why := range reasons {
			if names := r.leftOut[why]; len(names) > 0 {
				parts = append(parts, fmt.Sprintf("%s (%s)", plural.Some(names, 3), why))
			}
		}
		if parts != nil {
			said = append(said, lead+": "+strings.Join(parts, "; ")+".")
		}
	}
	say("Not read, though Claude Code may load it",
		downloaded, managed, notInConfig, aboveProject, ofSubfolder, elsewhere, unreadable, unsearched)
	say("Left out", keptCopy, notLoaded, noFrontMatter, applications, sample)
	if hasManagedHooks {
		said = append(said, "The managed settings have hooks, which can run whenever reverify starts the build.")
	}
	return said
}

// Summary says what was read, and from where.
func (s Setup) Summary() string {
	if len(s.Files) == 0 {
		return "Found no settings, agents, skills or hooks."
	}
	kinds := map[Kind]int{}
	for _, file := range s.Files {
		kinds[file.Kind]++
	}
	var parts, roots []string
	count := func(number int, noun string) {
		if number > 0 {
			parts = append(parts, plural.Count(number, noun))
		}
	}
	count(len(s.Settings), "settings file")
	count(len(s.Agents), "agent")
	count(len(s.Skills), "skill")
	count(len(s.Hooks), "hook")
	count(len(s.Servers), "MCP server")
	count(len(s.Plugins), "plugin")
	count(kinds[InstructionsKind], "instruction file")
	count(kinds[ScriptKind], "script")
	count(kinds[WorkflowKind], "workflow")
	count(kinds[SourceKind], "source file")
	guess := map[bool]string{true: ", a guess"}
	for _, root := range s.Roots {
		if root.Scope != PluginScope || root == s.Roots[0] {
			roots = append(roots, fmt.Sprintf("%s (%s%s)", root.Label(), root.Scope, guess[root.Unsure]))
		}
	}
	said := "Read " + plural.Count(len(s.Files)-len(s.Unread()), "file")
	if roots != nil {
		said += " in " + plural.Some(roots, 3)
	}
	if parts != nil {
		said += ": " + strings.Join(parts, ", ")
	}
	if unread := s.Unread(); unread != nil {
		said += ". Could not read " + plural.Some(unread, 3)
	}
	return said + "."
}

// Label is the root's name in a sentence.
func (r *Root) Label() string {
	if r.Name == "." && isInstalledFolder(r.Source) {
		return installedFolder().Name
	} else if r.Name == "." {
		return r.base() + "/"
	}
	return r.Name
}

// noteInstalled notes the other people's plugins, and the files outside the setup, that a session also loads.
func (r *reader) noteInstalled() {
	plugins := map[string]bool{}
	own := installedFolder()
	if slices.ContainsFunc(r.homes, func(h *home) bool { return h.installed }) {
		list, _ := jsontree.Parse(peek(own.child("plugins/installed_plugins.json"))) // enabledPlugins names them too
		for _, plugin := range members(list.Root.Get("plugins")) {
			plugins[plugin.Key] = true
		}
	} else if len(own.glob("settings.json", "CLAUDE.md", "agents", "skills", "commands")) > 0 {
		r.leaveOut(notInConfig, own.Name)
	}
	for _, file := range r.Settings {
		for _, plugin := range members(file.Root.Get("enabledPlugins")) {
			plugins[plugin.Key] = plugin.Text != "false"
		}
	}
	for _, id := range slices.Sorted(maps.Keys(plugins)) {
		name, _, _ := strings.Cut(id, "@")
		if plugins[id] && !slices.ContainsFunc(r.Plugins, func(read Plugin) bool { return read.Name == name }) {
			r.leaveOut(downloaded, "the plugin "+name)
		}
	}
	for _, root := range r.Roots {
		if !r.sources.Here || root.Name != "." || root.Scope != ProjectScope {
			continue
		}
		for dir := root.Path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if above := (Source{Path: dir}).child("../CLAUDE.md"); above.exists() {
				r.leaveOut(aboveProject, settings.Name(above.Path))
			}
		}
	}
}

// noteManaged notes the files of an organization's policy, and reports whether they have hooks.
func (r *reader) noteManaged() (hasHooks bool) {
	if r.sources.Managed == "" {
		return false
	}
	dir := Source{Name: settings.Name(r.sources.Managed), Path: r.sources.Managed}
	for _, name := range dir.glob("managed-*.json", "managed-settings.d/*.json", "CLAUDE.md") {
		r.leaveOut(managed, dir.child(name).Name)
		policy, _ := jsontree.Parse(peek(dir.child(name))) // a broken one runs nothing
		hasHooks = hasHooks || len(members(policy.Root.Get("hooks"))) > 0
	}
	return hasHooks
}
