package setup

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup/jsontree"
)

const (
	manifestFile   = ".claude-plugin/plugin.json"
	pluginVariable = "CLAUDE_CODE_PLUGIN_DIRS"
)

var (
	pluginFolders = []string{"plugins", "mods"}
	// downloadFolders are where the build keeps other people's plugins.
	downloadFolders = []string{"cache", "marketplaces", "repos", "data", "synced"}
)

// pluginsIn reads each plugin of a folder of plugins, with or without a manifest.
func (w *walker) pluginsIn(dir Source, inUse bool) {
	l := w.list(dir)
	for _, name := range l.deadLinks {
		w.take(candidate{Source: dir.child(name)})
	}
	for _, name := range l.folders {
		parts := dir.child(name).glob(manifestFile, "agents/*.md", "skills/*/SKILL.md", "commands/*.md", "hooks/hooks.json")
		if len(parts) > 0 && (!inUse || !slices.Contains(downloadFolders, name)) {
			w.home(dir.child(name), Root{Scope: PluginScope, Why: "it lies in " + dir.base()})
		}
	}
}

// marketplacePlugins returns the plugins that a folder's marketplace holds itself.
func marketplacePlugins(dir Source) []Source {
	market, _ := jsontree.Parse(peek(dir.child(".claude-plugin/marketplace.json"))) // a broken one lists none
	var plugins []Source
	for _, entry := range market.Root.Get("plugins").Children {
		written := path.Join(market.Root.Get("metadata", "pluginRoot").Text, entry.Get("source").Text)
		if entry.Get("source").Text != "" && filepath.IsLocal(written) && dir.child(written).exists() {
			plugins = append(plugins, dir.child(written))
		}
	}
	return plugins
}

// readManifest takes the parts that a plugin keeps at paths of its own. The build tells of a path that leads nowhere.
func (r *reader) readManifest(c candidate, manifest node) {
	h := c.home
	if name := manifest.Get("name").Text; name != "" {
		h.plugin.Name = name
	}
	r.readServers(c.Name, PluginScope, manifest.Get(serversKey))
	for _, key := range []string{"agents", "commands", "skills", "outputStyles", "workflows", "hooks", serversKey} {
		for _, written := range scalars(manifest.Get(key)) {
			part := h.child(written.Text)
			info, err := os.Stat(part.Path)
			switch {
			case err != nil || !filepath.IsLocal(written.Text):
			case info.IsDir():
				r.part(h, key, part, "")
			case key == "hooks":
				r.take(candidate{Source: part, kind: PluginKind, home: h})
			case key == serversKey && path.Ext(part.Name) == ".json":
				r.take(candidate{Source: part, kind: ServersKind, home: h})
			default:
				r.takeIn(h, key, part, part.base())
			}
		}
	}
}

// notePaths notes which of the paths that a plugin's JSON names are there.
func (h *home) notePaths(n node) {
	for _, written := range []string{path.Clean(n.Text), path.Join("hooks", n.Text)} { // a module counts from hooks
		if !strings.HasPrefix(n.Text, ".") || !filepath.IsLocal(written) {
			continue
		}
		if info, err := os.Stat(h.child(written).Path); err == nil {
			h.plugin.Paths[written] = info.IsDir()
		}
	}
	for _, child := range n.Children {
		h.notePaths(child)
	}
}

// listedPath is one path of a list that either system's separator divides.
var listedPath = lazy.Regexp(`(?:\b[A-Za-z]:[/\\])?[^:;]+`)

// takePluginDirs reads the plugins that pluginVariable names.
func (w *walker) takePluginDirs(h *home, list string) {
	for _, written := range listedPath().FindAllString(list, -1) {
		dir, isKnown := h.resolve(h.root.Source, strings.TrimSpace(written))
		switch {
		case !dir.exists() && !isKnown:
			w.leaveOut(elsewhere, path.Base(dir.Name))
		case !dir.exists():
			w.take(candidate{Source: dir})
		case len(dir.glob("*/"+manifestFile)) > 0 && !dir.child(manifestFile).exists():
			w.pluginsIn(dir, false)
		default:
			w.home(dir, Root{Scope: PluginScope, Why: pluginVariable + " names it"})
		}
	}
}
