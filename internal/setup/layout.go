package setup

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/setup/settings"
)

// home is a folder that holds agents, skills and the like: a Claude folder, a .claude folder or a plugin.
type home struct {
	Source
	// scope is that of its settings.json.
	scope Scope
	root  *Root
	// plugin is set for a plugin.
	plugin *Plugin
	// installed is set for the folder that the build on this machine reads.
	installed bool
}

// folder reads a setup folder, in any layout.
func (w *walker) folder(dir Source) {
	l := w.list(dir)
	if slices.Contains(l.folders, ".claude") &&
		!holds(dir, "agents/*.md", "skills/*/SKILL.md", "settings*.json", ".claude-plugin") {
		w.project(dir, l)
		return
	}
	w.home(dir, l, searchDepth, false)
}

func holds(dir Source, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		files, _ := fs.Glob(os.DirFS(dir.Path), pattern) // the patterns are well formed
		return len(files) > 0
	})
}

// project reads a folder of other work, whose hooks or commands folder is its own source code.
func (w *walker) project(dir Source, l listing) {
	for _, name := range l.files {
		if isReadme(name) || isScript(name) {
			w.take(candidate{Source: dir.child(name), kind: textKind(name, ArticleKind), ifAboutClaude: true})
		}
	}
	for _, name := range []string{"scripts", "bin"} {
		if slices.Contains(l.folders, name) {
			w.tree(dir.child(name), func(file Source) {
				if isScript(file.Name) {
					w.take(candidate{Source: file, kind: ScriptKind, ifAboutClaude: true})
				}
			})
		}
	}
	w.search(dir, l, searchDepth)
}

// search looks for homes, and for the files that the build finds anywhere in a project.
func (w *walker) search(dir Source, l listing, depth int) {
	for _, name := range l.files {
		switch name {
		case "CLAUDE.md", "CLAUDE.local.md":
			w.take(candidate{Source: dir.child(name), kind: InstructionsKind})
		case ".mcp.json":
			w.take(candidate{Source: dir.child(name), kind: ServersKind})
		}
	}
	holdsPlugins := slices.Contains(pluginFolders, filepath.Base(dir.Path))
	for _, name := range l.folders {
		if depth == 0 || name != ".claude" && isForeign(name) || slices.Contains(sampleFolders, name) ||
			holdsPlugins && slices.Contains(downloadFolders, name) {
			continue
		}
		sub := dir.child(name)
		inside := w.list(sub)
		isPlugin := slices.Contains(inside.folders, ".claude-plugin") ||
			holdsPlugins && holds(sub, "agents/*.md", "skills/*/SKILL.md", "commands/*.md", "hooks/hooks.json")
		if name == ".claude" || isPlugin {
			w.home(sub, inside, depth-1, isPlugin)
		} else {
			w.search(sub, inside, depth-1)
		}
	}
}

var (
	pluginFolders = []string{"plugins", "mods"}
	// downloadFolders are where the build keeps other people's plugins.
	downloadFolders = []string{"cache", "marketplaces", "repos", "data", "synced"}
	sampleFolders   = []string{"test", "tests", "testdata", "fixtures", "docs"}
	// partFolders hold the parts of a home.
	partFolders = []string{
		"agents", "skills", "commands", "rules", "output-styles", "hooks", "scripts", "bin", "workflows", "profiles",
		"articles", "posts",
	}
	// signsOfUse are what the build leaves in the folder that it works in.
	signsOfUse = []string{".credentials.json", "history.jsonl", "file-history", "shell-snapshots", "todos", "statsig"}
)

func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") ||
		slices.Contains([]string{"node_modules", "vendor", "venv", "__pycache__"}, folder)
}

func (w *walker) home(dir Source, l listing, depth int, isPlugin bool) {
	h := newHome(dir)
	w.markPlugin(h, isPlugin)
	switch h.root = (&Root{Source: dir, Scope: h.scope, Why: "its layout shows"}); h.scope {
	case ProjectScope:
		h.root.Source = dir.child("..")
	case ProfileScope:
		h.root.Scope = PluginScope
	}
	w.roots = append(w.roots, h.root)
	for _, name := range l.files {
		w.takeIn(h, dir.child(name), "")
	}
	for _, part := range partFolders {
		if slices.Contains(l.folders, part) {
			w.tree(dir.child(part), func(file Source) { w.takeIn(h, file, part) })
		}
	}
	has := func(name string) bool { return slices.Contains(l.files, name) || slices.Contains(l.folders, name) }
	if h.installed || filepath.Base(dir.Path) == ".claude" || slices.ContainsFunc(signsOfUse, has) {
		l.folders = slices.DeleteFunc(l.folders, func(name string) bool { return !slices.Contains(pluginFolders, name) })
	}
	w.search(dir, l, max(depth, 2))
}

func newHome(dir Source) *home {
	h := &home{Source: dir, scope: UserScope}
	own, err := settings.ConfigDir()
	h.installed = err == nil && realPath(own) == realPath(dir.Path)
	if !h.installed && filepath.Base(dir.Path) == ".claude" {
		h.scope = ProjectScope
	}
	return h
}

// markPlugin notes that a home is a plugin, which its place or a manifest tells.
func (w *walker) markPlugin(h *home, isPlugin bool) {
	manifest := h.child(".claude-plugin/plugin.json")
	if isPlugin || manifest.exists() {
		h.scope, h.plugin = ProfileScope, &Plugin{Name: filepath.Base(h.Path), Dir: h.Source}
		w.plugins = append(w.plugins, h.plugin)
	}
	if manifest.exists() {
		h.plugin.Manifest = manifest.Name
		w.take(candidate{Source: manifest, kind: PluginKind, home: h})
	}
}

// tree visits each file below a folder.
func (w *walker) tree(dir Source, visit func(Source)) {
	l := w.list(dir)
	for _, name := range l.files {
		visit(dir.child(name))
	}
	for _, name := range l.folders {
		if !isForeign(name) {
			w.tree(dir.child(name), visit)
		}
	}
}

func (w *walker) takeIn(h *home, file Source, part string) {
	if kind := kindOf(part, path.Base(file.Name)); kind != "" {
		w.take(candidate{Source: file, kind: kind, home: h, command: part == "commands"})
	}
}

// kindOf says what a file in one of the partFolders is, or one in the home itself. It is empty for what is not setup.
func kindOf(part, name string) Kind {
	extension := strings.ToLower(path.Ext(name))
	switch {
	case name == ".mcp.json":
		return ServersKind
	case strings.HasPrefix(name, "."), strings.HasPrefix(strings.ToUpper(name), "CHANGELOG"):
		return ""
	case isScript(name):
		return ScriptKind
	case part == "hooks" && name == "hooks.json":
		return PluginKind
	case extension == ".json" && (part == "profiles" || part == "" && strings.HasPrefix(name, "settings")):
		return SettingsKind
	case part == "articles" || part == "posts":
		return map[string]Kind{".md": ArticleKind, ".mdx": ArticleKind, ".txt": ArticleKind}[extension]
	case extension != ".md":
		return ""
	case isReadme(name):
		return ArticleKind
	case part == "agents":
		return AgentKind
	case part == "commands", part == "skills" && name == "SKILL.md":
		return SkillKind
	case part == "" && !strings.HasPrefix(name, "CLAUDE") && name != "AGENTS.md":
		return ""
	}
	return InstructionsKind
}

func isReadme(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "readme") && strings.HasSuffix(name, ".md")
}

var scriptExtensions = []string{
	".sh", ".bash", ".zsh", ".fish", ".ps1", ".psm1", ".cmd", ".bat", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx",
	".rb", ".pl",
}

func isScript(name string) bool {
	return slices.Contains(scriptExtensions, strings.ToLower(path.Ext(name)))
}

func textKind(name string, otherwise Kind) Kind {
	if isScript(name) {
		return ScriptKind
	}
	return otherwise
}
