package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"reverify/internal/base/textfile"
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

// readOwnServers reads the names and types of the user's servers, and keeps nothing else of their file.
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
	before := len(r.Servers)
	r.readServers(source.Name, UserScope, state.Root.Get(serversKey))
	for _, h := range r.homes {
		if h.scope == ProjectScope {
			r.readServers(source.Name, LocalScope, state.Root.Get("projects", filepath.ToSlash(h.root.Path), serversKey))
		}
	}
	file := File{Source: source, Kind: ServersKind, Lines: make([]string, strings.Count(text, "\n")+1)}
	for _, server := range r.Servers[before:] {
		file.Lines[server.Line-1] += `"` + server.Name + `": ` + blank
	}
	if len(r.Servers) > before {
		r.Files = append(r.Files, file)
	}
}
