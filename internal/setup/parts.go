package setup

import (
	"io/fs"

	"reverify/internal/setup/jsontree"
)

// Kind is what a file is for.
type Kind string

// The kinds of file.
const (
	SettingsKind Kind = "settings"
	AgentKind    Kind = "agent"
	SkillKind    Kind = "skill"
	ScriptKind   Kind = "script"
	ServersKind  Kind = "MCP servers"
	PluginKind   Kind = "plugin"
	// InstructionsKind is prose that Claude reads: CLAUDE.md, rules and a skill's other files.
	InstructionsKind Kind = "instructions"
	// ArticleKind is prose that people read: READMEs and articles.
	ArticleKind     Kind = "article"
	KeybindingsKind Kind = "keybindings"
	// WorkflowKind is a GitHub workflow or action that runs Claude Code.
	WorkflowKind Kind = "workflow"
	// SourceKind is a project's source file that imports the Agent SDK or starts claude.
	SourceKind Kind = "source"
)

// Root is a folder that the build loads as one: a Claude folder, a project or a plugin.
type Root struct {
	Source
	// Scope is UserScope, ProjectScope or PluginScope.
	Scope Scope
	// Why says how the scope is known, in words that follow "as".
	Why string
	// Unsure is set where the layout allows another scope. Nothing may then fail for its scope alone.
	Unsure bool
}

// File is one file of the setup.
type File struct {
	Source
	Kind Kind
	// Root is nil for a file outside every root, such as an article or an import from elsewhere.
	Root *Root
	// Within is its place below Root, with forward slashes: agents/a.md in a Claude folder or a plugin, and
	// .claude/agents/a.md in a project.
	Within string
	// Saved is the bytes on disk, even where they are no text, and Perm their mode. They can hold secrets and commands.
	Saved []byte
	Perm  fs.FileMode
	// JSON is the one parse of a JSON file. It can hold secrets and commands.
	JSON jsontree.Document
	// Lines is the text with every value that could be a secret blanked, so it is safe to quote.
	Lines []string
	// Err is why the file was not read.
	Err error
}

// Scope is where the build would find a settings file or a root.
type Scope string

// The scopes. A profile is passed with --settings, or is a snippet to copy from.
const (
	UserScope    Scope = "user"
	ProjectScope Scope = "project"
	LocalScope   Scope = "local"
	ProfileScope Scope = "profile"
	PluginScope  Scope = "plugin"
)

// SettingsFile is one settings file or profile.
type SettingsFile struct {
	Source
	Scope Scope
	// Document is its one parse, which can hold secrets and commands, and Err why there is none.
	jsontree.Document
	Err error
}

// Import is an @path in instructions that the build loads.
type Import struct {
	// Written is the path after the @.
	Written string
	// Target names the file that it leads to, and is empty if there is none.
	Target string
	// Elsewhere is set for a path that leads nowhere here, but may once the setup is installed.
	Elsewhere bool
	File      string
	Line      int
}

// Server is an MCP server.
type Server struct {
	Name  string
	Scope Scope
	// Type is its transport, such as stdio. The rest of its entry can hold secrets and commands.
	Type string
	File string
	Line int
}

// Definition is an agent, a skill or a command.
type Definition struct {
	// Name is what the build would call it, without its plugin's prefix.
	Name string
	File string
	// Plugin is the name of the plugin that holds it, if one does.
	Plugin string
	Fields []Field
}

// Field is one top-level key of front matter. Values has a scalar, or the items of a list; a list of tools
// is split however it is written. The values of an author's own key can be secrets.
type Field struct {
	Key    string
	Values []string
	Line   int
}

// Rule is one permission rule, such as Edit(docs/**) in the list deny.
type Rule struct {
	// Text is as saved, and can hold a secret. Quotable is without one.
	List, Text, Quotable string
	File                 string
	Line                 int
}

// Plugin is a plugin or a mod.
type Plugin struct {
	Name string
	Dir  Source
	// Manifest names its plugin.json.
	Manifest string
	// Paths has each path that its manifest or hooks file names and that is there, below Dir, and whether it is a folder.
	Paths map[string]bool
}
