package setup

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// The limits, which docs/setup.md states.
const (
	maxFiles     = 10_000
	maxFileSize  = 1 << 20
	maxTotalSize = 64 << 20
	maxFolders   = 50_000
	// searchDepth is how far below a setup folder plugins and further .claude folders are looked for.
	searchDepth = 4
)

// candidate is a file that belongs to the setup by its place.
type candidate struct {
	Source
	kind Kind
	home *home
	// command is set for a skill that is named after its file.
	command bool
	// named is set for a settings file that the config names.
	named bool
	// ifAboutClaude is set for a project's script, which is setup only if it mentions Claude.
	ifAboutClaude bool
	perm          fs.FileMode
	err           error
}

// walker lists what is setup. It names what to take, as a Claude folder also holds transcripts and credentials.
type walker struct {
	sources Sources
	roots   []*Root
	found   []candidate
	plugins []*Plugin
	// seen has each file's place in found, or -1 for a file to leave out.
	seen        map[string]int
	entered     map[string]bool
	realFolders map[string]string
	// scripts has the place in found of a script with each file name.
	scripts map[string]int
	size    int64
	full    bool
}

func newWalker() walker {
	return walker{seen: map[string]int{}, entered: map[string]bool{}, realFolders: map[string]string{}}
}

func (s Source) child(name string) Source {
	return Source{Name: path.Join(s.Name, name), Path: filepath.Join(s.Path, filepath.FromSlash(name))}
}

func (s Source) exists() bool {
	_, err := os.Stat(s.Path)
	return err == nil
}

// realPath is the same for every link to a file.
func realPath(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return filepath.Clean(name)
}

// listing is a folder's content by name. Links and junctions count as what they lead to.
type listing struct{ files, folders []string }

// list reads a folder once, however many links lead to it.
func (w *walker) list(dir Source) listing {
	var l listing
	id := w.realFolder(dir.Path)
	if w.entered[id] || w.full {
		return l
	}
	if len(w.entered) >= maxFolders {
		w.stop(dir, fmt.Sprintf("%d folders", maxFolders))
		return l
	}
	w.entered[id] = true
	entries, err := os.ReadDir(dir.Path)
	if err != nil {
		w.found = append(w.found, candidate{Source: dir, err: err})
	}
	for _, entry := range entries {
		isFolder := entry.IsDir()
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			info, err := os.Stat(filepath.Join(dir.Path, entry.Name()))
			isFolder = err == nil && info.IsDir()
		}
		if isFolder {
			l.folders = append(l.folders, entry.Name())
		} else {
			l.files = append(l.files, entry.Name())
		}
	}
	return l
}

func (w *walker) stop(at Source, limit string) {
	w.full = true
	err := fmt.Errorf("the setup passes the limit of %s here, so the rest was not read", limit)
	w.found = append(w.found, candidate{Source: at, err: err})
}

// identify returns a file's real path and what it is. The files of a folder share the look-up of its links.
func (w *walker) identify(name string) (string, fs.FileInfo, error) {
	info, err := os.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		info, err = os.Stat(name)
		return realPath(name), info, err
	}
	return filepath.Join(w.realFolder(filepath.Dir(name)), filepath.Base(name)), info, nil
}

func (w *walker) realFolder(dir string) string {
	if w.realFolders[dir] == "" {
		w.realFolders[dir] = realPath(dir)
	}
	return w.realFolders[dir]
}

// take adds a file, unless it is there or left out, and returns its place in found, or -1.
func (w *walker) take(c candidate) int {
	id, info, err := w.identify(c.Path)
	if at, seen := w.seen[id]; seen {
		return at
	}
	switch {
	case w.full && !c.named, filepath.Base(id) == ".credentials.json":
		return -1
	case err != nil:
		c.err = err
	case !info.Mode().IsRegular():
		c.err = errNotAFile
	case info.Size() > maxFileSize:
		c.err = fmt.Errorf("it is larger than the limit of %d MiB", maxFileSize>>20)
	case !c.named && (len(w.found) >= maxFiles || w.size > maxTotalSize):
		w.stop(c.Source, fmt.Sprintf("%d files or %d MiB", maxFiles, maxTotalSize>>20))
		return -1
	default:
		w.size, c.perm = w.size+info.Size(), info.Mode().Perm()
	}
	w.seen[id] = len(w.found)
	w.found = append(w.found, c)
	return w.seen[id]
}
