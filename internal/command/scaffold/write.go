package scaffold

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"reverify/internal/base/lazy"
	"reverify/internal/base/textfile"
	"reverify/internal/config"
)

//go:embed *.tmpl
var templates embed.FS

var (
	plainScalar = lazy.Regexp(`^(?:\.|(?:-|\.|~/\.?)?[A-Za-z][\w./-]*)$`)
	actionName  = lazy.Regexp(`^(?:[\w.-]+/[\w./-]+@[\w./-]+|\./[\w./-]*)$`)
)

// scalar quotes what YAML would misread; JSON's quoting is valid YAML.
func scalar(text string) string {
	if plainScalar().MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

// create never replaces a file.
func create[T Survey | workflow](path, name string, data T) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; edit it, or delete it and run init again", path, fs.ErrExist)
	}
	parsed, err := template.New(name).Delims("<<", ">>").Funcs(template.FuncMap{"scalar": scalar}).ParseFS(templates, name)
	if err != nil {
		return err
	}
	var out strings.Builder
	if err := parsed.Execute(&out, data); err != nil {
		return err
	}
	return textfile.Write(path, []byte(out.String()))
}

// WriteConfig writes the survey as dir's config, and returns its path.
func (s Survey) WriteConfig(dir string) (string, error) {
	path := filepath.Join(dir, config.FileName)
	return path, create(path, "reverify.yaml.tmpl", s)
}

type workflow struct{ Action, Config string }

// WriteWorkflow writes the weekly workflow into the git repository that holds dir, and returns its path.
func WriteWorkflow(dir, action string) (string, error) {
	if !actionName().MatchString(action) {
		return "", fmt.Errorf("%q does not name an action; give the repository that holds reverify, as OWNER/REPO@REF", action)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	root := dir
	for {
		if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
			break
		}
		if root == filepath.Dir(root) {
			return "", fmt.Errorf("%s is not in a git repository, which a workflow needs; run `git init` first", dir)
		}
		root = filepath.Dir(root)
	}
	relative, err := filepath.Rel(root, filepath.Join(dir, config.FileName))
	if err != nil {
		return "", err
	}
	path := filepath.Join(root, ".github", "workflows", "reverify.yml")
	return path, create(path, "workflow.yml.tmpl", workflow{action, filepath.ToSlash(relative)})
}
