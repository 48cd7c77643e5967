package setup

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"reverify/internal/base/textfile"
	"reverify/internal/setup/jsontree"
	"reverify/internal/setup/settings"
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
		r.Servers = append(r.Servers, Server{server.Key, scope, shapeOfServer(server), file, server.Line})
	}
}

// scopeOfServers is that of a home's own list of servers. The build loads none from the user's Claude folder.
func scopeOfServers(h *home) Scope {
	if h.scope == UserScope {
		return ProfileScope
	}
	return h.root.Scope
}

func shapeOfServer(n node) node {
	if n.Kind == jsontree.String && (n.Key != "type" || !isPlain(n.Text) && shapeOf(n.Text) != kebabCase) {
		n.Text = blank
	}
	return n.Map(shapeOfServer)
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
	servers := state.Root.Get(serversKey)
	r.readServers(source.Name, UserScope, servers)
	for _, project := range members(state.Root.Get("projects")) {
		isRead := func(h *home) bool {
			return h.scope == ProjectScope && settings.Name(h.root.Path) == settings.Name(project.Key)
		}
		if slices.ContainsFunc(r.homes, isRead) {
			r.readServers(source.Name, LocalScope, project.Get(serversKey))
			servers.Kind, servers.Children = jsontree.Object, slices.Concat(servers.Children, members(project.Get(serversKey)))
		}
	}
	if len(members(servers)) > 0 {
		lines := quotableLines(servers, []string{serversKey}, strings.Count(text, "\n")+1)
		r.Files = append(r.Files, File{Source: source, Kind: ServersKind, Lines: lines})
	}
}
