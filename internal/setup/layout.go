package setup

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/shell"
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
	// inUse is set where a build keeps its own files too.
	inUse bool
	// entered has the real paths of the folders that were read as its parts.
	entered map[string]bool
}

var (
	// partFolders hold the parts of a home.
	partFolders = []string{
		"agents", "skills", "commands", "rules", "output-styles", "hooks", "scripts", "bin", "workflows", "profiles",
		"articles", "posts",
	}
	// misplacedParts are where people put parts that the build then does not load.
	misplacedParts = []string{
		"agent", "command", "skill", ".claude-plugin/agents", ".claude-plugin/commands", ".claude-plugin/skills",
	}
	// signsOfUse are what the build leaves in the folder that it works in.
	signsOfUse = []string{".credentials.json", "history.jsonl", "file-history", "shell-snapshots", "todos", "statsig"}
)

func (w *walker) newHome(dir Source, root Root) *home {
	h := &home{Source: dir, scope: root.Scope, root: &root, entered: map[string]bool{}}
	root.Source = dir
	switch root.Scope {
	case PluginScope:
		h.scope, h.plugin = ProfileScope, &Plugin{Name: dir.base(), Dir: dir, Paths: map[string]bool{}}
	case UserScope:
		h.installed = isInstalledFolder(dir)
	default:
		if dir.base() == ".claude" {
			root.Source = dir.child("..")
		}
	}
	w.homes = append(w.homes, h)
	return h
}

// home reads a home, once.
func (w *walker) home(dir Source, root Root) *home {
	id := w.realFolder(dir.Path)
	if h := w.homeAt[id]; h != nil {
		return h
	}
	h, l := w.newHome(dir, root), w.list(dir)
	w.homeAt[id], h.inUse = h, h.installed || dir.base() == ".claude" || l.has(signsOfUse...)
	if manifest := dir.child(manifestFile); h.plugin != nil && manifest.exists() {
		h.plugin.Manifest = manifest.Name
		w.take(candidate{Source: manifest, kind: PluginKind, home: h})
	}
	for _, name := range slices.Concat(l.files, l.deadLinks) {
		w.takeAtTop(h, l, name)
	}
	for _, part := range partFolders {
		if slices.Contains(l.folders, part) {
			w.part(h, part, dir.child(part), "")
		}
	}
	for _, name := range dir.glob(misplacedParts...) {
		if part := strings.TrimSuffix(path.Base(name), "s") + "s"; h.inUse || path.Dir(name) != "." {
			w.part(h, part, dir.child(name), "")
		}
	}
	for _, name := range pluginFolders {
		if slices.Contains(l.folders, name) {
			w.pluginsIn(dir.child(name), h.inUse)
		}
	}
	return h
}

func (w *walker) takeAtTop(h *home, l listing, name string) {
	c := candidate{Source: h.child(name), home: h}
	switch {
	case h.installed && w.sources.Here && len(w.sources.Folders) > 1 && (name == "settings.local.json" || name == serversFile):
		w.leaveOut(notLoaded, c.Name)
		return
	case h.plugin == nil && l.has(".claude") && (name == serversFile || slices.Contains(memoryFiles, name)):
		return // they are the project's
	case name == serversFile:
		c.kind = ServersKind
	case name == "hooks.json" && h.inUse:
		c.kind = PluginKind
	case name == "keybindings.json":
		c.kind = KeybindingsKind
	case strings.HasPrefix(name, "settings") && path.Ext(name) == ".json":
		c.kind = SettingsKind
		if l.has(".claude") && !claudeSetting().MatchString(peek(c.Source)) {
			w.leaveOut(applications, c.Name)
			return
		}
	case name == "SKILL.md" && h.plugin != nil && !l.has("skills"):
		c.kind, c.skill = SkillKind, h.base()
	case h.plugin == nil && (name == "AGENTS.md" || strings.HasPrefix(name, "CLAUDE") && isMarkdown(name)):
		c.kind, c.isMemory = InstructionsKind, true
	case isReadme(name):
		c.kind = ArticleKind
	case isScript(name) && !strings.HasPrefix(name, "."):
		c.kind = ScriptKind
	case !slices.Contains(l.deadLinks, name) || !slices.Contains(slices.Concat(partFolders, pluginFolders), name):
		return
	}
	w.take(c)
}

// supporting stands for the part folder below a skill's own folder.
const supporting = "a skill's other files"

// part reads a folder of a home's part. below is its path there.
func (w *walker) part(h *home, part string, dir Source, below string) {
	id := w.realFolder(dir.Path)
	if h.entered[id] {
		return
	}
	h.entered[id], w.entered[id] = true, true
	l := w.list(dir)
	if at := slices.IndexFunc(l.files, isSkillFile); at >= 0 && part == "skills" {
		w.take(candidate{Source: dir.child(l.files[at]), kind: SkillKind, home: h, skill: dir.base()})
		part = supporting
	}
	if below != "" && dir.child(manifestFile).exists() {
		w.home(dir, Root{Scope: PluginScope, Why: "it has a plugin's manifest"})
	}
	for _, name := range l.files {
		w.takeIn(h, part, dir.child(name), path.Join(below, name))
	}
	for _, name := range l.deadLinks {
		if !isForeign(name) {
			w.take(candidate{Source: dir.child(name), home: h})
		}
	}
	for _, name := range l.folders {
		isOwnName := part == "skills" || part == "commands" || part == "agents"
		switch {
		case h.installed && part == "skills" && below == "" && name == "synced":
			w.leaveOut(downloaded, dir.child(name).Name)
		case !isForeign(name) || isOwnName && name == "vendor":
			w.part(h, part, dir.child(name), path.Join(below, name))
		}
	}
}

// takeIn takes a file of a part, by its path below that part's folder.
func (w *walker) takeIn(h *home, part string, file Source, below string) {
	c, name := candidate{Source: file, home: h, kind: InstructionsKind}, path.Base(below)
	switch {
	case strings.HasPrefix(name, "."):
		return
	case isScript(name):
		c.kind = ScriptKind
	case part == "hooks" && name == "hooks.json":
		c.kind = PluginKind
	case part == "profiles" && path.Ext(name) == ".json":
		c.kind = SettingsKind
	case (part == "articles" || part == "posts") && scan.HasSuffix(name, ".md", ".mdx", ".txt"):
		c.kind = ArticleKind
	case !isMarkdown(name) && (part != "rules" || path.Ext(name) != ".mdc"):
		return
	case part == "agents":
		c.kind = AgentKind
	case part == "commands" && name != "README.md":
		c.kind, c.skill = SkillKind, strings.ReplaceAll(strings.TrimSuffix(stemmed(below), "/SKILL"), "/", ":")
	case part == "rules":
		c.isMemory = true
	case isReadme(name):
		c.kind = ArticleKind
	case strings.EqualFold(name, "CHANGELOG.md"):
		return
	case part == "skills" && (name == below || stemmed(name) == path.Dir(below)):
		c.skill, c.isStray = stemmed(name), true
	}
	w.take(c)
}

// locate returns the root that holds a file, and where the build would find it there.
func (w *walker) locate(c candidate) (*Root, string) {
	if c.home != nil {
		if within, holds := c.home.within(c.Source); holds {
			return c.home.root, within
		}
	}
	for _, h := range slices.Backward(w.homes) {
		if within, holds := h.within(c.Source); holds {
			return h.root, within
		}
	}
	return nil, ""
}

func (h *home) within(file Source) (string, bool) {
	below, err := filepath.Rel(h.root.Path, file.Path)
	isAtProjectsTop := below == serversFile || below == "CLAUDE.local.md"
	if h.scope == ProjectScope && h.root.Path == h.Path && filepath.IsLocal(below) && !isAtProjectsTop {
		below = filepath.Join(".claude", below)
	}
	return filepath.ToSlash(below), err == nil && filepath.IsLocal(below)
}

func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") ||
		slices.Contains([]string{"node_modules", "vendor", "venv", "site-packages", "__pycache__"}, folder)
}

func stemmed(name string) string  { return strings.TrimSuffix(name, path.Ext(name)) }
func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

func isSkillFile(name string) bool { return strings.EqualFold(name, "SKILL.md") }

func isReadme(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), "readme") && isMarkdown(name)
}

func isScript(name string) bool { return shell.LanguageOf(name) != "" }
