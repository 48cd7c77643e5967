// Package settings finds the Claude folder, and names paths alike on each machine.
package settings

import (
	"os"
	"path/filepath"
)

// ConfigDir returns the user's Claude Code config folder.
func ConfigDir() (string, error) {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".claude"), err
}

// Name spells a path so that it is the same on each of a user's machines: from ~ where it can be.
func Name(path string) string {
	home, _ := os.UserHomeDir() // without one, no path is below it
	if below, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(below) {
		path = filepath.Join("~", below)
	}
	return filepath.ToSlash(path)
}
