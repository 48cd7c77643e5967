package config

import (
	"io/fs"
	"os"
	"path"

	"reverify/extract"
	"reverify/internal/setup/settings"
)

// FromClaudeFolder is the config of someone who has none: their own skills and settings.
func FromClaudeFolder() (Config, error) {
	dir, err := settings.ConfigDir()
	if err != nil {
		return Config{}, err
	}
	c := Config{Dir: dir}
	for _, skill := range Skills(dir) {
		if _, bundled := extract.MarkersFor(skill.Skill); bundled {
			c.Overrides = append(c.Overrides, skill)
		} else {
			c.Candidates = append(c.Candidates, skill)
		}
	}
	if _, err := os.Stat(c.Path("settings.json")); err == nil {
		c.Settings = []string{"settings.json"}
	}
	return c, nil
}

// Skills lists the skills in a folder laid out like ~/.claude, or like a project.
func Skills(dir string) []Override {
	var skills []Override
	for _, pattern := range []string{"skills/*/SKILL.md", ".claude/skills/*/SKILL.md"} {
		files, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		for _, file := range files {
			skills = append(skills, Override{Skill: path.Base(path.Dir(file)), File: file})
		}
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
