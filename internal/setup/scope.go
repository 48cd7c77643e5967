package setup

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/settings"
)

const configSays = "the config says so"

// folder reads a folder that was named, and returns the home of the other files below it.
func (w *walker) folder(dir Source) *home {
	l := w.list(dir)
	root := w.scopeOfFolder(dir, l)
	switch {
	case dir.base() == ".claude" || isInstalledFolder(dir):
		return w.home(dir, root)
	case root.Scope == UserScope && l.has(".claude") && !w.holdsParts(dir, l):
		w.home(dir.child(".claude"), root)
	case root.Scope == UserScope && l.has(".claude"), root.Scope == PluginScope:
		w.home(dir, root)
	case root.Scope == UserScope, root.Why == configSays && !l.has(".claude") && w.holdsParts(dir, l):
		return w.home(dir, root)
	}
	return w.project(dir)
}

// project reads a project's .claude folder, and returns the home of the project's other files.
func (w *walker) project(dir Source) *home {
	inner := dir.child(".claude")
	if slices.Contains(w.list(dir).deadLinks, ".claude") {
		w.take(candidate{Source: inner})
	} else if inner.exists() {
		if h := w.home(inner, w.scopeOfDotClaude(inner)); h.scope == ProjectScope {
			return h
		}
	}
	return w.newHome(inner, Root{Scope: ProjectScope, Why: "Claude Code is started in it"})
}

// homeOfNamed returns the home of a settings file that the config names, without reading the files beside it.
func (w *walker) homeOfNamed(dir Source) *home {
	root := w.scopeOfDotClaude(dir)
	if dir.base() != ".claude" && !isInstalledFolder(dir) {
		root = Root{Scope: UserScope, Why: "the config names its settings", Unsure: true}
	}
	if h := w.homeAt[w.realFolder(dir.Path)]; h != nil {
		return h
	}
	return w.newHome(dir, root)
}

// scopeOfFolder tells where the build would find a folder.
func (w *walker) scopeOfFolder(dir Source, l listing) Root {
	switch given := w.given[w.realFolder(dir.Path)]; {
	case given != "":
		return Root{Scope: given, Why: configSays}
	case dir.base() == ".claude" || isInstalledFolder(dir):
		return w.scopeOfDotClaude(dir)
	case dir.child(manifestFile).exists():
		return Root{Scope: PluginScope, Why: "it has a plugin's manifest"}
	case slices.Contains(marketplacePlugins(dir), dir):
		return Root{Scope: PluginScope, Why: "its marketplace lists it"}
	case !l.has("settings.json") && dir.child("hooks/hooks.json").exists():
		return Root{Scope: PluginScope, Why: "it has hooks/hooks.json, which only a plugin has"}
	case w.sources.Here:
		if w.holdsParts(dir, l) || holdsSettings(dir, true) {
			for _, part := range dir.glob("settings*.json", "agents", "skills", "commands", "rules", "hooks") {
				w.leaveOut(keptCopy, part)
			}
		}
	case l.has(".claude") && !w.holdsParts(dir, l):
	case holdsSettings(dir, l.has(".claude") || l.has(signsOfCode...)):
		return Root{Scope: UserScope, Why: "its settings lie at the top, as in ~/.claude"}
	case w.holdsParts(dir, l), !l.has(signsOfCode...) && !l.has(".git", ".github", ".mcp.json", "CLAUDE.local.md"):
		return Root{Scope: UserScope, Why: "it is laid out like ~/.claude, and has no settings", Unsure: true}
	}
	return Root{Scope: ProjectScope}
}

var (
	signsOfCode = []string{
		"package.json", "go.mod", "pyproject.toml", "requirements.txt", "Cargo.toml", "pom.xml", "Gemfile", "src",
	}
	signsOfDotfiles = []string{".zshrc", ".bashrc", ".bash_profile", ".gitconfig", ".vimrc", ".tmux.conf"}
	claudeSetting   = lazy.Regexp(`claude-code-settings|"(?:statusLine|enabledPlugins|effortLevel|defaultMode|` +
		`PreToolUse|PostToolUse|SessionStart|CLAUDE_CODE_\w+)"`)
	// scriptInHome is a script of the user's own Claude folder, as a command in JSON spells it.
	scriptInHome = lazy.Regexp(`"(?:command|args)"\s*:[^\n]*?(?:~|HOME\}?|USERPROFILE[%}]?|[/\\](?:Users|home)[/\\]+[^/\\"]+)` +
		`(?:\\")?[/\\]+\.claude[/\\]+([\w./\\-]*\w)`)
)

// scopeOfDotClaude tells a project's .claude folder from the user's own, kept in a repository.
func (w *walker) scopeOfDotClaude(dir Source) Root {
	given, isNamed := w.given[w.realFolder(dir.Path)]
	if given != "" {
		return Root{Scope: given, Why: configSays}
	}
	if isInstalledFolder(dir) {
		return Root{Scope: UserScope, Why: "it is this machine's Claude folder"}
	}
	if !isNamed && w.given[w.realFolder(dir.child("..").Path)] == ProjectScope {
		return Root{Scope: ProjectScope, Why: configSays}
	}
	for _, name := range []string{"settings.json", "CLAUDE.md"} {
		if own := installedFolder().child(name); own.exists() && filepath.Dir(realPath(own.Path)) == realPath(dir.Path) {
			return Root{Scope: UserScope, Why: "this machine's " + name + " is a link into it"}
		}
	}
	for _, match := range scriptInHome().FindAllStringSubmatch(peek(dir.child("settings.json")), -1) {
		script := path.Clean(strings.ReplaceAll(match[1], `\`, "/"))
		if (isScript(script) || strings.HasPrefix(script, "hooks/")) && dir.child(script).exists() {
			return Root{Scope: UserScope, Why: "its settings run its own scripts from ~/.claude"}
		}
	}
	// Stow and its like keep the home folder's files below home, or below a folder for each program.
	above := dir.child("..")
	isStowed := (above.base() == "home" || above.base() == "claude") && !above.child(".git").exists()
	if isStowed || dir.child("keybindings.json").exists() || len(above.glob(signsOfDotfiles...)) > 0 {
		return Root{Scope: UserScope, Why: "it lies with files that belong in a home folder", Unsure: true}
	}
	return Root{Scope: ProjectScope, Why: "it keeps its Claude files in .claude"}
}

// holdsParts reports whether a setup's parts lie at a folder's top. Among other work, only their content tells.
func (w *walker) holdsParts(dir Source, l listing) bool {
	if !l.has(".claude") && !l.has(signsOfCode...) {
		return len(dir.glob("agents/*.md", "skills/*/SKILL.md", "commands/*.md", "rules/*.md", "output-styles/*.md")) > 0
	}
	hasFrontMatter := func(name string) bool { return strings.HasPrefix(peek(dir.child(name)), "---") }
	return claudeSetting().MatchString(peek(dir.child("settings.json"))) ||
		slices.ContainsFunc(dir.glob("agents/*.md", "skills/*/SKILL.md"), hasFrontMatter)
}

// holdsSettings reports whether Claude's settings lie at a folder's top. An application can have its own by that name.
func holdsSettings(dir Source, amongOtherWork bool) bool {
	return slices.ContainsFunc(dir.glob("settings*.json"), func(name string) bool {
		return !amongOtherWork || claudeSetting().MatchString(peek(dir.child(name)))
	})
}

// installedFolder is the Claude folder that the build on this machine reads.
func installedFolder() Source {
	dir, _ := settings.ConfigDir() // without a home folder, it is not there
	return Source{Name: settings.Name(dir), Path: dir}
}

func isInstalledFolder(dir Source) bool {
	return realPath(installedFolder().Path) == realPath(dir.Path)
}

// scopeOf says where the build would find a settings file.
func scopeOf(c candidate) Scope {
	switch name := path.Base(c.Name); {
	case c.home.plugin != nil || c.Path != c.home.child(name).Path || c.home.base() == "profiles":
	case name == "settings.local.json":
		return LocalScope
	case name == "settings.json":
		return c.home.scope
	}
	return ProfileScope
}
