// Package settings finds the Claude folder, and adds or removes one hook in a settings file.
package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"

	"reverify/internal/setup/jsontree"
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

func parse(path, text string) (hujson.Value, error) {
	if err := jsontree.CheckDepth(text); err != nil {
		return hujson.Value{}, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	tree, err := hujson.Parse([]byte(text))
	if err != nil {
		// The parser's own words quote the text, which can be a secret.
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
		return tree, fmt.Errorf("%s is not valid JSON; correct it at line %d, column %d", path, line, column)
	}
	return tree, nil
}
