// Package settings reads a Claude Code settings file, and adds or removes one hook in it.
package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"reverify/internal/base/textfile"
)

// File is the part of a settings file that reverify looks at.
type File struct {
	Model         string                     `json:"model"`
	EffortLevel   string                     `json:"effortLevel"`
	ModelSettings map[string]json.RawMessage `json:"modelSettings"`
	Env           map[string]json.RawMessage `json:"env"`
	Hooks         map[string][]Matcher       `json:"hooks"`

	keys map[string]json.RawMessage
	text string
}

// Matcher is a group of hooks for the tools that it matches.
type Matcher struct {
	Matcher string                       `json:"matcher,omitempty"`
	Hooks   []map[string]json.RawMessage `json:"hooks"`
}

// ConfigDir returns the user's Claude Code config folder.
func ConfigDir() (string, error) {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".claude"), err
}

// Load reads a settings file. Comments and trailing commas are allowed.
func Load(path string) (File, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return File{}, err
	}
	file := File{text: text}
	tree, err := parse(path, text)
	if err != nil {
		return File{}, err
	}
	tree.Standardize()
	if err = json.Unmarshal(tree.Pack(), &file); err == nil {
		err = json.Unmarshal(tree.Pack(), &file.keys)
	}
	if err != nil {
		return File{}, fmt.Errorf("%s is not a settings file: %w", path, err)
	}
	return file, nil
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

// Names returns the variables, then the keys, then the hook events that the file sets.
func (f File) Names() []string {
	var keys []string
	for key, value := range f.keys {
		if key == "env" || key == "hooks" || strings.HasPrefix(key, "$") {
			continue
		}
		keys = append(keys, key)
		var inner map[string]json.RawMessage
		if (key == "permissions" || key == "sandbox") && json.Unmarshal(value, &inner) == nil {
			keys = slices.AppendSeq(keys, maps.Keys(inner))
		}
	}
	slices.Sort(keys)
	return slices.Concat(slices.Sorted(maps.Keys(f.Env)), keys, slices.Sorted(maps.Keys(f.Hooks)))
}

// Line returns the first line that has the key, or 0.
func (f File) Line(key string) int {
	for from := 0; ; {
		i := strings.Index(f.text[from:], `"`+key+`"`)
		if i < 0 {
			return 0
		}
		if from += i + len(key) + 2; strings.HasPrefix(strings.TrimSpace(f.text[from:]), ":") {
			return 1 + strings.Count(f.text[:from], "\n")
		}
	}
}
