package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"reverify/compare"
	"reverify/internal/base/textfile"
	"reverify/internal/state/checksum"
)

// File is the baseline of one config. The first config of a folder to accept keeps it in baseline.json,
// and each other one in a file of its own, so that none closes another's findings.
type File struct {
	dir string
	// config is a name in dir, or empty for a folder that is checked with no config.
	config string
	// project is the folder that was checked along with dir, with no config. There, the names of dir's files
	// start with userFolder.
	project, userFolder string
}

// For returns the baseline of the config at configPath, which is in dir or is empty.
func For(dir, configPath string) File {
	_, name := filepath.Split(configPath)
	return File{dir: dir, config: name}
}

// In returns the baseline of a project that is checked with the user's Claude folder. Until its first accept, that
// is the folder's own.
func (f File) In(project, userFolder string) File {
	f.project, f.userFolder = project, userFolder
	return f
}

func (f File) common() string { return filepath.Join(f.dir, ".reverify", "baseline.json") }

func (f File) own() string {
	if f.project != "" {
		name := fmt.Sprintf("baseline.project-%s-%08x.json", strings.Trim(filepath.Base(f.project), `\/`), checksum.Of(f.project))
		return filepath.Join(f.dir, ".reverify", name)
	}
	return filepath.Join(f.dir, ".reverify", "baseline."+cmp.Or(f.config, "no-config")+".json")
}

// Path returns where the baseline is, or would be saved.
func (f File) Path() string {
	path, _, _ := f.find() // a file that cannot be read is still the one
	return path
}

// Load returns the zero Baseline if none has been accepted.
func (f File) Load() (Baseline, error) {
	_, b, err := f.find()
	return b, err
}

func (f File) find() (string, Baseline, error) {
	if b, err := read(f.own()); b.Format != 0 || err != nil {
		return f.own(), b, err
	}
	if f.project != "" {
		b, err := f.In("", "").Load()
		b.Accepted, b.Rehearsal = under(f.userFolder, b.Accepted), under(f.userFolder, b.Rehearsal)
		for i, name := range b.Unread.Files {
			b.Unread.Files[i] = f.userFolder + "/" + name
		}
		return f.own(), b, err
	}
	b, err := read(f.common())
	if err == nil && f.isAnother(b.Config) {
		return f.own(), Baseline{}, nil
	}
	return f.common(), b, err
}

// under gives files, also where a key holds one, the names that they have from outside their folder.
func under[M ~map[string]map[string]V, V any](folder string, byFile M) M {
	renamed := M{}
	for file, values := range byFile {
		name := folder + "/" + file
		if file == anyFile {
			name = file
		}
		renamed[name] = map[string]V{}
		for key, value := range values {
			renamed[name][strings.Replace(key, file, name, 1)] = value
		}
	}
	return renamed
}

// isAnother reports whether name is a second config. One that is gone was renamed, and its baseline passes on.
func (f File) isAnother(name string) bool {
	other := filepath.Join(f.dir, name)
	_, err := os.Stat(other)
	return name != "" && err == nil && !textfile.Same(other, filepath.Join(f.dir, f.config))
}

// Save replaces the baseline in one step.
func (f File) Save(b Baseline) error { return f.write(f.Path(), b) }

// Detach gives the config its own copy of a baseline that names no config, before another config moves that.
func (f File) Detach() error {
	path, b, err := f.find()
	if err != nil || path == f.own() || b.Format == 0 || b.Config != "" {
		return err
	}
	return f.write(f.own(), b)
}

func (f File) write(path string, b Baseline) error {
	b.Format, b.Config = Format, f.config
	if len(b.Accepted) == 0 {
		b.Accepted = nil
	}
	return textfile.WriteJSON(path, b)
}

func read(path string) (Baseline, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Baseline{}, nil
	} else if err != nil {
		return Baseline{}, err
	}
	if line := compare.ConflictMarker(text); line > 0 {
		return Baseline{}, fmt.Errorf("%s:%d: the baseline has git merge markers; "+
			"take one side whole with `git checkout --ours` or `--theirs`", path, line)
	}
	var header struct{ Format int }
	if json.Unmarshal([]byte(text), &header) == nil && header.Format > Format {
		return Baseline{}, fmt.Errorf("%s has format %d, from a newer reverify; this one reads format %d, so upgrade it",
			path, header.Format, Format)
	}
	var b stored
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // saving would drop them
	err = decoder.Decode(&b)
	if err == nil && header.Format < 1 {
		err = errors.New("it has no format number, or text after its end")
	}
	if err != nil {
		return Baseline{}, fmt.Errorf("%s is damaged (%w); restore it from git, or delete it and take a new baseline",
			path, err)
	}
	return b.migrated(), nil
}
