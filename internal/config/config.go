// Package config reads reverify.yaml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"reverify/fetch"
	"reverify/internal/base/release"
	"reverify/internal/base/textfile"
	"reverify/internal/base/yamlfile"
	"reverify/internal/setup"
)

// The names and addresses that apply when the config is silent.
const (
	FileName         = "reverify.yaml"
	DefaultClaims    = "claims.yaml"
	DefaultLog       = "CHANGELOG.md"
	DefaultDocs      = "https://code.claude.com/docs"
	DefaultChangelog = "https://raw.githubusercontent.com/anthropics/claude-code/main/CHANGELOG.md"
)

// Config is a config file. Its paths are as written, relative to Dir; docs/commands.md describes the keys.
type Config struct {
	Claude    string            `yaml:"claude"`
	Docs      string            `yaml:"docs"`
	Changelog string            `yaml:"changelog"`
	Claims    string            `yaml:"claims"`
	Log       string            `yaml:"log"`
	Setup     []Folder          `yaml:"setup"`
	Plan      string            `yaml:"plan"`
	Settings  []string          `yaml:"settings"`
	Overrides []Override        `yaml:"overrides"`
	Suites    []Suite           `yaml:"suites"`
	Watch     []string          `yaml:"watch"`
	Versions  []VersionLine     `yaml:"versions"`
	HookCases []HookCase        `yaml:"hook_cases"`
	HookPaths map[string]string `yaml:"hook_paths"`

	// File is the config's absolute path, or empty when there is none. Dir is where the baseline lives.
	File string `yaml:"-"`
	Dir  string `yaml:"-"`
	// Project is the folder that someone without a config stands in, if it is one. Paths then count from it.
	Project string `yaml:"-"`
	// Candidates are skills that are overrides only if the build bundles one of that name.
	Candidates []Override `yaml:"-"`
}

// Folder is a folder of the setup, written as its path alone or with a scope.
type Folder struct {
	Path  string      `yaml:"path"`
	Scope setup.Scope `yaml:"scope"`
}

// UnmarshalText reads the short form.
func (f *Folder) UnmarshalText(path []byte) error {
	f.Path = string(path)
	return nil
}

// Override is a user's version of a bundled skill.
type Override struct {
	Skill string `yaml:"skill"`
	File  string `yaml:"file"`
	Start string `yaml:"start"`
	End   string `yaml:"end"`
}

// Suite is a command that tests the user's hooks.
type Suite struct {
	Name    string            `yaml:"name"`
	Run     []string          `yaml:"run"`
	Env     map[string]string `yaml:"env"`
	Cases   int               `yaml:"cases"`
	Timeout string            `yaml:"timeout"`
}

// VersionLine finds the words in a file that say which version it was checked against.
type VersionLine struct {
	File    string `yaml:"file"`
	Pattern string `yaml:"pattern"`
}

// Find loads the named config; with no name, the one in the current folder, else the user's Claude folder.
// It never looks in parent folders, as a config's suites are commands.
func Find(name string) (Config, error) {
	if name != "" {
		return Load(name)
	}
	if _, err := os.Stat(FileName); err == nil {
		return Load(FileName)
	}
	return FromClaudeFolder()
}

// Load reads and validates a config file.
func Load(name string) (Config, error) {
	text, err := textfile.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, fmt.Errorf("there is no config at %s; check the path, or write one with `reverify init`", name)
	} else if err != nil {
		return Config{}, err
	}
	var c Config
	file, err := yamlfile.Decode(name, text, &c)
	if err != nil {
		return Config{}, err
	}
	if c.File, err = filepath.Abs(name); err != nil {
		return Config{}, err
	}
	c.Dir = filepath.Dir(c.File)
	if _, err := os.Stat(c.Path(DefaultClaims)); err == nil && c.Claims == "" {
		c.Claims = DefaultClaims
	}
	return c, c.validate(file)
}

// Path resolves a path of the config, written with either kind of slash. An address stays as it is.
func (c Config) Path(name string) string {
	if name == "" || fetch.IsURL(name) {
		return name
	}
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if rest, inHome := strings.CutPrefix(name+string(filepath.Separator), "~"+string(filepath.Separator)); inHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(cmp.Or(c.Project, c.Dir), name)
}

// IsDownload reports whether a claude setting names a build to download, and not a file.
func IsDownload(claude string) bool { return release.IsChannel(claude) || release.Valid(claude) }

// CacheDir returns where downloads and the last run are kept.
func CacheDir() (string, error) {
	if dir := os.Getenv("REVERIFY_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set REVERIFY_CACHE to a folder", err)
	}
	return filepath.Join(dir, "reverify"), nil
}
