// Package settings finds the Claude folder, and adds or removes one hook in a settings file.
package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
)

// ConfigDir returns the user's Claude Code config folder.
func ConfigDir() (string, error) {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".claude"), err
}

// maxBrackets bounds the nesting that the parser, which recurses, can meet.
const maxBrackets = 20_000

func parse(path, text string) (hujson.Value, error) {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return hujson.Value{}, fmt.Errorf("%s has more than %d objects and lists", path, maxBrackets)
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
