package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/textfile"
	"reverify/internal/secret"
	"reverify/internal/setup/jsontree"
)

const (
	serversKey  = "mcpServers"
	serversFile = ".mcp.json"
	// stateFile holds the user's own servers, and credentials.
	stateFile = ".claude.json"
)

func (r *reader) readServers(file string, scope Scope, servers node) {
	for _, server := range members(servers) {
		r.noteSecrets(server)
		r.Servers = append(r.Servers, Server{server.Key, scope, quotableValue([]string{"type"}, server.Get("type").Text), file, server.Line})
	}
}

// scopeOfServers is that of a home's own list of servers. The build loads none from the user's Claude folder.
func scopeOfServers(h *home) Scope {
	if h.scope == UserScope {
		return ProfileScope
	}
	return h.root.Scope
}

// readOwnServers reads the names and shapes of the user's servers, and keeps nothing else of their file.
func (r *reader) readOwnServers() {
	source := installedFolder().child("../" + stateFile)
	if os.Getenv("CLAUDE_CONFIG_DIR") != "" {
		source = installedFolder().child(stateFile)
	}
	text, err := textfile.Read(source.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	var state jsontree.Document
	if err == nil {
		state, err = jsontree.Parse(text)
	}
	if err != nil {
		r.leaveOut(unreadable, "the MCP servers of "+source.Name)
		return
	}
	before, all := len(r.Servers), state.Root.Get(serversKey)
	r.readServers(source.Name, UserScope, all)
	for _, h := range r.homes {
		if own := state.Root.Get("projects", filepath.ToSlash(h.root.Path), serversKey); h.scope == ProjectScope {
			r.readServers(source.Name, LocalScope, own)
			all.Kind, all.Children = jsontree.Object, slices.Concat(all.Children, members(own))
		}
	}
	file := File{Source: source, Kind: ServersKind, Lines: make([]string, strings.Count(text, "\n")+1)}
	file.Saved = []byte(node{}.With(withoutTexts(all).Named(serversKey)).JSON())
	for _, server := range r.Servers[before:] {
		file.Lines[server.Line-1] += `"` + server.Name + `": ` + blank
	}
	if len(r.Servers) > before {
		r.Files = append(r.Files, file)
	}
}

// withoutTexts keeps of servers what decides whether they load: their keys and their types.
func withoutTexts(n node) node {
	if n.Kind == jsontree.String && n.Text != "" && (n.Key != "type" || secret.Line(n.Text) != n.Text) {
		n.Text = blank
	}
	return n.Map(withoutTexts)
}

// readServerStart follows the script that a server starts, as a hook's in exec form, unless a variable or a folder of
// its own may lead elsewhere.
func (r *reader) readServerStart(c candidate, server node) {
	command := server.Get("command")
	if command.Text == "" || server.Get("cwd").Exists() ||
		strings.Contains(strings.ReplaceAll(command.Text+server.Get("args").JSON(), "${CLAUDE_PLUGIN_ROOT}", ""), "${") {
		return
	}
	helper := Hook{Event: serversKey, Command: command.Text, Args: []string{}, Handler: server, File: c.Name, Line: command.Line}
	r.findScripts(c, &helper, helper.commands())
	helper.Starts = slices.DeleteFunc(helper.Starts, func(start Start) bool { return start.Fault == MaybeElsewhere })
	r.Helpers = append(r.Helpers, helper)
}
