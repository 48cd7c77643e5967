// Package setup is the user's side: their files, and each name that those use, with its role, file and line.
package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"reverify/internal/base/textfile"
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
}

// Setup is what was read.
type Setup struct {
	Roots   []*Root
	Mode    Mode
	Imports []Import
	Servers []Server
	// Account says what was read, and what Claude Code would also load that was not.
	Account []string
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
	Helpers   []Hook
	Arguments []Argument
	Calls     []Call
	// Errs says why each settings file that was not read was not.
	Errs []error

	// index has the positions in Uses by name. It is nil in a value made up in code.
	index map[string][]int
}

var errNotAFile = errors.New("it is not a regular file")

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
	// Scripts come last, as hooks add to them and tell how to read them.
	for _, scripts := range []bool{false, true} {
		for i := 0; i < len(r.found); i++ {
			if (r.found[i].kind == ScriptKind) == scripts {
				r.read(r.found[i])
			}
		}
	}
	r.finishHooks()
	for _, plugin := range r.plugins {
		r.Plugins = append(r.Plugins, *plugin)
	}
	r.Roots, r.Mode = r.roots, Mode{Plan: sources.Plan, Provider: r.provider()}
	r.index = indexOf(r.Uses)
	return r.Setup
}

func (w *walker) find(sources Sources) {
	for _, name := range sources.Except {
		id, _, _ := w.identify(name) // a log that is not there yet still has a path
		w.seen[id] = -1
	}
	for _, dir := range sources.Folders {
		w.folder(dir)
	}
	for _, file := range sources.Settings {
		w.take(candidate{Source: file, kind: SettingsKind, home: newHome(file.child("..")), named: true})
	}
	for _, file := range sources.Articles {
		w.take(candidate{Source: file, kind: ArticleKind})
	}
}

func (r *reader) read(c candidate) {
	file, text, err := r.load(c)
	if c.ifAboutClaude && !r.hookScripts[c.Name] && !namesClaude(text) {
		return
	}
	switch {
	case err != nil:
		file.Err = withoutPath(err)
	case c.kind == SettingsKind, c.kind == ServersKind, c.kind == PluginKind:
		file.Lines, file.Err = r.readJSON(c, &file, text)
	case c.kind == WorkflowKind:
		r.readWorkflow(&file, text)
	case c.kind == ScriptKind, c.kind == SourceKind:
		r.readScript(&file, text)
	default:
		r.readMarkdown(c, &file, text)
	}
	r.Files = append(r.Files, file)
	if file.Err != nil && c.kind == SettingsKind {
		r.Errs = append(r.Errs, fmt.Errorf("%s: %w", c.Name, file.Err))
	}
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

// locate returns the innermost root that holds a file, and its place there.
func (w *walker) locate(c candidate) (root *Root, within string) {
	for _, r := range w.roots {
		below, err := filepath.Rel(r.Path, c.Path)
		if err == nil && filepath.IsLocal(below) && (root == nil || len(r.Path) > len(root.Path)) {
			root, within = r, filepath.ToSlash(below)
		}
	}
	return root, within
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

// scopeOf says where the build would find a settings file.
func scopeOf(c candidate) Scope {
	name, folder := path.Base(c.Name), path.Base(path.Dir(c.Name))
	switch {
	case folder == "profiles" || !slices.Contains([]string{"settings.json", "settings.local.json"}, name):
		return ProfileScope
	case name == "settings.local.json":
		return LocalScope
	}
	return c.home.scope
}
