// Package setup is the user's side: their files, and each name that those use, with its role, file and line.
package setup

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/base/textfile"
	"reverify/internal/secret"
)

// Source is a file or folder: its name in results, and where it is.
type Source struct{ Name, Path string }

// Sources is where a setup is read from.
type Sources struct {
	Folders, Settings, Articles []Source
	// Scopes has the scope that the user gave a folder, by its name.
	Scopes map[string]Scope
	// Except has the paths of files that are history, such as the log.
	Except []string
	// Overlay has, by File.Path, bytes that are read in place of those on disk.
	Overlay map[string][]byte
	Plan    string
	// Overrides are quoted in reports, so their secrets are learned wherever they lie.
	Overrides []Source
	// Here is set if the folders are those of a session in the current one, as no config names any.
	Here bool
	// Managed is the folder of an organization's settings, which the account mentions.
	Managed string
}

// Setup is what was read.
type Setup struct {
	Roots   []*Root
	Mode    Mode
	Imports []Import
	Servers []Server
	// Account says what was read, and what Claude Code would also load that was not.
	Account []string
	// Gate knows the secrets that the files hold.
	Gate secret.Gate
	// Files has every file of the setup, read or not.
	Files    []File
	Uses     []Use
	Settings []SettingsFile
	Agents   []Definition
	// Skills includes commands, which the build treats alike.
	Skills  []Definition
	Hooks   []Hook
	Rules   []Rule
	Plugins []Plugin
	// Helpers has the other commands of settings, such as the status line, each with its key as its Event.
	Helpers []Hook
	Calls   []Call

	// index has the positions in Uses by name. It is nil in a value made up in code.
	index map[string][]int
}

// reader fills a Setup, a file at a time.
type reader struct {
	Setup
	walker
	// hookScripts has the scripts that a hook runs, by name.
	hookScripts map[string]bool
	// code has what was found in each of those, and commands what was found in each of Hooks.
	code     map[string]*script
	commands []*script
}

func newReader() *reader {
	return &reader{walker: newWalker(), hookScripts: map[string]bool{}, code: map[string]*script{}}
}

// Read reads a setup. A file that cannot be read stops no other.
func Read(sources Sources) Setup {
	r := newReader()
	r.sources = sources
	r.find(sources)
	r.readFound(false)
	// Hooks and imports have now claimed their files of a project, and hooks tell how to read a script.
	r.takeCode()
	r.readFound(false)
	r.readFound(true)
	r.finishHooks()
	for _, h := range r.homes {
		if h.installed {
			r.readOwnServers()
		}
		if h.plugin != nil {
			r.Plugins = append(r.Plugins, *h.plugin)
		}
		if h.plugin != nil || slices.ContainsFunc(r.Files, func(file File) bool { return file.Root == h.root }) {
			r.Roots = append(r.Roots, h.root)
		}
	}
	for _, override := range sources.Overrides {
		text, _ := textfile.Read(override.Path) // the comparison says why it cannot be read
		r.Gate.Learn(text)
	}
	r.Mode, r.Account = Mode{Plan: sources.Plan, Provider: r.provider()}, r.account()
	r.index = indexOf(r.Uses)
	return r.Setup
}

func (w *walker) find(sources Sources) {
	for _, name := range sources.Except {
		id, _, _ := w.identify(name) // a log that is not there yet still has a path
		w.seen[id] = -1
	}
	for _, dir := range sources.Folders {
		w.given[w.realFolder(dir.Path)] = sources.Scopes[dir.Name]
	}
	var homes []*home
	for _, dir := range sources.Folders {
		homes = append(homes, w.folder(dir))
	}
	if sources.Here {
		w.takePluginDirs(homes[0], os.Getenv(pluginVariable))
	}
	for i, dir := range sources.Folders {
		w.search(dir, surroundings{home: homes[i]})
	}
	for _, file := range sources.Settings {
		w.take(candidate{Source: file, kind: SettingsKind, home: w.homeOfNamed(file.child("..")), named: true})
	}
	for _, file := range sources.Articles {
		w.take(candidate{Source: file, kind: ArticleKind})
	}
}

// readFound reads the scripts that were found, or the other files, with those that they lead to.
func (r *reader) readFound(scripts bool) {
	for i := 0; i < len(r.found); i++ {
		if c := r.found[i]; !c.isRead && (c.kind == ScriptKind) == scripts {
			r.found[i].isRead = true
			r.read(c)
		}
	}
}

func (r *reader) read(c candidate) {
	defer r.dropRepeats(len(r.Uses))
	file, text, err := r.load(c)
	switch {
	case err != nil:
		file.Err = withoutPath(err)
	case c.kind == SettingsKind, c.kind == ServersKind, c.kind == PluginKind, c.kind == KeybindingsKind:
		r.readJSON(c, &file, text)
	case c.kind == WorkflowKind:
		r.readWorkflow(&file, text)
	case c.kind == ScriptKind, c.kind == SourceKind:
		r.readScript(&file, text)
	case c.isMemory && !scan.HasSuffix(strings.ToLower(c.Name), ".md", ".txt", ".mdc"):
		file.Saved = []byte(blank) // an imported .env or package.json only has to be there
	default:
		r.readMarkdown(c, &file, text)
	}
	if !file.JSON.Root.Exists() {
		r.noteBlanked(text, file.Lines)
	}
	r.Files = append(r.Files, file)
}

// load reads a file's bytes, and its text if they are one.
func (w *walker) load(c candidate) (File, string, error) {
	file, err := File{Source: c.Source, Kind: c.kind, Perm: c.perm}, c.err
	file.Root, file.Within = w.locate(c)
	if saved, isOverlaid := w.sources.Overlay[c.Path]; isOverlaid {
		file.Saved = saved
	} else if err == nil {
		file.Saved, err = os.ReadFile(c.Path)
	}
	if err != nil {
		return file, "", err
	}
	decoded, err := textfile.Decode("it", file.Saved)
	return file, decoded.Text(), err
}

// FileNamed returns a file of the setup.
func (s Setup) FileNamed(name string) (File, bool) {
	if at := slices.IndexFunc(s.Files, func(file File) bool { return file.Name == name }); at >= 0 {
		return s.Files[at], true
	}
	return File{}, false
}

// Unread names the files whose content is not known, so that their uses are missing.
func (s Setup) Unread() []string {
	var unread []string
	for _, file := range s.Files {
		if file.Err != nil {
			unread = append(unread, file.Name)
		}
	}
	return unread
}

// withoutPath leaves the cause, as a result names the file.
func withoutPath(err error) error {
	if failure, isPathError := errors.AsType[*fs.PathError](err); isPathError {
		return failure.Err
	}
	return err
}
