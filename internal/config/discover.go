package config

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"reverify/extract"
	"reverify/internal/base/textfile"
	"reverify/internal/setup/settings"
)

// FromClaudeFolder is the config of someone who has none: their Claude folder, and the project that they stand in.
func FromClaudeFolder() (Config, error) {
	dir, err := settings.ConfigDir()
	if err != nil {
		return Config{}, err
	}
	c := Config{Dir: dir, Project: projectHere(dir)}
	own := c.UserFolder()
	c.Log = path.Join(own, DefaultLog)
	if c.Project != "" {
		c.Setup = []Folder{{Path: "."}}
		if _, err := os.Lstat(dir); err == nil {
			c.Setup = []Folder{{Path: own}, {Path: "."}}
		}
	}
	for _, skill := range Skills(dir) {
		skill.File = path.Join(own, skill.File)
		if _, bundled := extract.MarkersFor(skill.Skill); bundled {
			c.Overrides = append(c.Overrides, skill)
		} else {
			c.Candidates = append(c.Candidates, skill)
		}
	}
	if exists(dir, "settings.json") {
		c.Settings = []string{path.Join(own, "settings.json")}
	}
	return c, nil
}

// FindHere is Find without the user's Claude folder, for a check of the project alone.
func FindHere(name string) (Config, error) {
	c, err := Find(name)
	if err != nil || c.File != "" {
		return c, err
	}
	if c.Project == "" {
		c.Project, err = os.Getwd()
	}
	return Config{Dir: c.Dir, Project: c.Project, Setup: []Folder{{Path: "."}}}, err
}

// projectHere returns the nearest folder with Claude's files, up to the top of the git repository, or else that top.
// The home folder and the Claude folder are no projects.
func projectHere(claudeFolder string) string {
	here, err := os.Getwd()
	if err != nil {
		return ""
	}
	home, _ := os.UserHomeDir() // without one, the search ends at the top
	nearest := ""
	for dir := here; dir != filepath.Dir(dir) && !textfile.Same(dir, home); dir = filepath.Dir(dir) {
		if textfile.Same(dir, claudeFolder) {
			return ""
		}
		if nearest == "" && exists(dir, ".claude", ".claude-plugin") {
			nearest = dir
		}
		if exists(dir, ".git") {
			return cmp.Or(nearest, dir)
		}
	}
	if !textfile.Same(here, home) && (nearest == here || exists(here, "CLAUDE.md", "AGENTS.md", ".mcp.json")) {
		return here
	}
	return ""
}

func exists(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}

// managedFolder is where an organization puts its policy.
func managedFolder() string {
	system := map[string]string{"darwin": "/Library/Application Support/ClaudeCode", "windows": `C:\Program Files\ClaudeCode`}
	return cmp.Or(os.Getenv("REVERIFY_MANAGED"), system[runtime.GOOS], "/etc/claude-code")
}

// Skills lists the skills in a folder laid out like ~/.claude, or like a project.
func Skills(dir string) (skills []Override) {
	for _, file := range textfile.Glob(dir, "skills/*/SKILL.md", ".claude/skills/*/SKILL.md") {
		skills = append(skills, Override{Skill: path.Base(path.Dir(file)), File: file})
	}
	return skills
}

// UserFolder is what the names of the files in the Claude folder start with, for someone without a config.
func (c Config) UserFolder() string {
	if c.Project == "" {
		return "."
	}
	return settings.Name(c.Dir)
}
