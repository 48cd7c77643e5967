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

// The limits, which docs/setup.md states.
const (
	maxFiles     = 10_000
	maxFileSize  = 1 << 20
	maxTotalSize = 64 << 20
	maxFolders   = 50_000
	// maxSearched is of a project's folders, and of its source files.
	maxSearched = 20_000
)

var (
	errNotAFile = errors.New("it is not a regular file")
	errDeadLink = errors.New("it is a link to something that is not there")
)

// candidate is a file that belongs to the setup by its place.
type candidate struct {
	Source
	kind Kind
	home *home
	// skill is what the build would call a skill or a command.
	skill string
	// named is set for a settings file that the config names.
	named bool
	// isMemory is set for instructions whose imports the build follows.
	isMemory bool
	// isStray is set for Markdown that is not named as a skill must be, and is meant as one if it has a description.
	isStray bool
	isRead  bool
	perm    fs.FileMode
	err     error
}

// walker lists what is setup. It names what to take, as a Claude folder also holds transcripts and credentials.
type walker struct {
	sources Sources
	found   []candidate
	homes   []*home
	// projectFiles has the files of a project that are setup only if their text says so.
	projectFiles []projectFile
	// leftOut has what was passed over, by the reason.
	leftOut map[omission][]string
	// The keys of these are real paths. seen has each file's place in found, or -1 for a file to leave out.
	seen     map[string]int
	given    map[string]Scope
	homeAt   map[string]*home
	listings map[string]listing
	entered  map[string]bool

	realFolders map[string]string
	size        int64
	full        bool
}

func newWalker() walker {
	return walker{
		leftOut: map[omission][]string{}, seen: map[string]int{}, given: map[string]Scope{}, homeAt: map[string]*home{},
		listings: map[string]listing{}, entered: map[string]bool{}, realFolders: map[string]string{},
	}
}

func (s Source) child(name string) Source {
	return Source{Name: path.Join(s.Name, name), Path: filepath.Join(s.Path, filepath.FromSlash(name))}
}

func (s Source) exists() bool {
	_, err := os.Stat(s.Path)
	return err == nil
}

func (s Source) base() string { return filepath.Base(s.Path) }

func (s Source) glob(patterns ...string) []string { return textfile.Glob(s.Path, patterns...) }

// realPath is the same for every link to a file.
func realPath(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return filepath.Clean(name)
}

// listing is a folder's content by name. Links and junctions count as what they lead to.
type listing struct {
	files, folders, deadLinks []string
	err                       error
}

func (l listing) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(l.files, name) || slices.Contains(l.folders, name) || slices.Contains(l.deadLinks, name)
	})
}

// list reads a folder of the setup. One that cannot be read is among the files, with the reason.
func (w *walker) list(dir Source) listing {
	l, id := w.listAny(dir), w.realFolder(dir.Path)
	if _, isSaid := w.seen[id]; l.err != nil && !isSaid {
		w.seen[id], w.found = -1, append(w.found, candidate{Source: dir, err: l.err})
	}
	if len(w.listings) > maxFolders && !w.full {
		w.stop(dir, fmt.Sprintf("%d folders", maxFolders))
	}
	return l
}

// listAny reads a folder once, however many links lead to it.
func (w *walker) listAny(dir Source) listing {
	id := w.realFolder(dir.Path)
	l, isListed := w.listings[id]
	if isListed || w.full {
		return l
	}
	entries, err := os.ReadDir(dir.Path)
	l.err = err
	for _, entry := range entries {
		name, isFolder := entry.Name(), entry.IsDir()
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			info, err := os.Stat(filepath.Join(dir.Path, name))
			if err != nil {
				l.deadLinks = append(l.deadLinks, name)
				continue
			}
			isFolder = info.IsDir()
		} else if isFolder {
			w.realFolders[filepath.Join(dir.Path, name)] = filepath.Join(id, name)
		}
		if isFolder {
			l.folders = append(l.folders, name)
		} else {
			l.files = append(l.files, name)
		}
	}
	w.listings[id] = l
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
	if err == nil && info.Mode().IsRegular() {
		return filepath.Join(w.realFolder(filepath.Dir(name)), filepath.Base(name)), info, nil
	}
	isThere := err == nil
	if info, err = os.Stat(name); isThere && err != nil {
		err = errDeadLink
	}
	return realPath(name), info, err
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
	case w.full && !c.named, filepath.Base(id) == ".credentials.json", filepath.Base(id) == stateFile:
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

// peek returns a file's text, to tell what it is. One that cannot be read tells nothing.
func peek(file Source) string {
	decoded, _ := textfile.Decode(file.Name, peekBytes(file))
	return decoded.Raw
}

func peekBytes(file Source) (data []byte) {
	if info, err := os.Stat(file.Path); err == nil && info.Mode().IsRegular() && info.Size() <= maxFileSize {
		data, _ = os.ReadFile(file.Path)
	}
	return data
}
