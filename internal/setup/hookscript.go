package setup

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/settings"
)

var shellWord = lazy.Regexp(`(?:>\s*)?(?:"[^"]*"|'[^']*'|[^\s"';|&<>()])+`)

// scriptPaths returns the words of a command that name a script, with forward slashes.
func scriptPaths(command string) []string {
	var paths []string
	for i, field := range shellWord().FindAllString(command, 64) {
		field = strings.NewReplacer(`"`, "", "'", "", `\`, "/").Replace(field)
		isProgram := i == 0 && strings.Contains(field, "/hooks/")
		if (isScript(field) || isProgram) && !strings.ContainsAny(field, "*=>\n") && !strings.Contains(field, "://") {
			paths = append(paths, field)
		}
	}
	return paths
}

var pathAnchor = lazy.Regexp(`^(?:~|(?:\$\{?(?:env:)?|%)(\w+)[}%]?)/`)

var (
	existenceTest = lazy.Regexp(`(?:\[|test) +(?:! +)?-[efxrs] |Test-Path|if exist`)
	// madeLater are the folders that a build or an install of the user's project fills.
	madeLater = lazy.Regexp(`/(?:dist|build|out|target|node_modules|\.?venv|vendor)/`)
)

// findScript follows a path as the build would, once the setup is in its place.
func (r *reader) findScript(c candidate, hook *Hook, written string, isOptional bool) {
	places, absence := placesOf(c, written)
	if isOptional || madeLater().MatchString(written) {
		absence = MaybeElsewhere
	}
	for _, file := range places {
		if file.exists() {
			r.useScript(hook, r.take(candidate{Source: file, kind: ScriptKind, home: c.home}))
			return
		}
	}
	name := path.Base(written)
	if absence != Missing {
		// An installer may put a script anywhere.
		if at, found := r.scriptsByName()[name]; found {
			r.useScript(hook, at)
			return
		}
	}
	if hook.Absent == "" && !looksRandom(name) {
		hook.Absent, hook.Absence = name, absence
	}
}

func (r *reader) useScript(hook *Hook, at int) {
	hook.Absent = ""
	if at >= 0 {
		hook.Script = r.found[at].Name
		r.hookScripts[hook.Script] = true
	}
}

func (w *walker) scriptsByName() map[string]int {
	if w.scripts == nil {
		w.scripts = map[string]int{}
		for at, c := range slices.Backward(w.found) {
			if c.kind == ScriptKind {
				w.scripts[path.Base(c.Name)] = at
			}
		}
	}
	return w.scripts
}

// placesOf returns where a script may be, and what it means if it is in none of those places.
func placesOf(c candidate, written string) ([]Source, Absence) {
	h := c.home
	anchor, rest := "", written
	if match := pathAnchor().FindStringSubmatch(written); match != nil {
		anchor, rest = cmp.Or(match[1], "HOME"), written[len(match[0]):]
	}
	_, inClaudeFolder, isInside := strings.Cut("/"+rest, "/.claude/")
	inHome := anchor == "HOME" || anchor == "USERPROFILE"
	isRelative := anchor == "" && !path.IsAbs(rest) && !strings.Contains(rest, ":")
	switch {
	case strings.ContainsAny(rest, "$%{`") || strings.Contains(rest, ".."):
		return nil, MaybeElsewhere
	case anchor == "CLAUDE_PLUGIN_ROOT" && h.plugin != nil:
		return []Source{h.child(rest)}, Missing
	case anchor == "CLAUDE_PROJECT_DIR" && h.scope == ProjectScope, isRelative && isInside && h.scope == ProjectScope:
		return []Source{h.child("../" + rest)}, Missing
	case h.installed && (inHome || anchor == "" && filepath.IsAbs(rest)):
		return []Source{h.onThisMachine(rest, inHome)}, Missing
	case !isInside:
		return nil, MaybeElsewhere
	case inHome && c.kind == SettingsKind && scopeOf(c) == UserScope && !isInstalled(inClaudeFolder):
		return []Source{h.child(inClaudeFolder)}, NotInCopy
	}
	return []Source{h.child(inClaudeFolder)}, MaybeElsewhere
}

// onThisMachine names a path from the home where it can, as the setup's other files are named.
func (h *home) onThisMachine(written string, fromUsersHome bool) Source {
	file := Source{Name: written, Path: filepath.FromSlash(written)}
	if usersHome, err := os.UserHomeDir(); err == nil && fromUsersHome {
		file = Source{Name: "~", Path: usersHome}.child(written)
	}
	if below, err := filepath.Rel(h.Path, file.Path); err == nil && filepath.IsLocal(below) {
		return h.child(filepath.ToSlash(below))
	}
	return file
}

func isInstalled(name string) bool {
	dir, err := settings.ConfigDir()
	return err == nil && Source{Path: dir}.child(name).exists()
}
