// Package yamlfile decodes the config and the registry strictly, with errors that
// give the file, the line and the fix.
package yamlfile

import (
	"encoding"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

const (
	maxSize  = 4 << 20
	maxNodes = 1_000_000
)

// File is a decoded file, kept to point at lines.
type File struct {
	name  string
	root  *yaml.Node
	nodes int
}

// Decode fills target from text. A scalar keeps its spelling, so 2.10 is not 2.1.
func Decode[T any](name, text string, target *T) (*File, error) {
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; split it", name, maxSize>>20)
	}
	f := &File{name: name, root: &yaml.Node{Line: 1}}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, second yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return f, nil
	} else if err != nil {
		return nil, f.syntaxError(err)
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return nil, f.syntaxError(err)
	} else if err == nil && second.Content[0].Tag != "!!null" {
		return nil, f.errorAt(&second, "a second YAML document starts here; remove the --- line")
	}
	f.root = document.Content[0]
	if err := f.check(f.root, reflect.TypeFor[T](), "the file"); err != nil {
		return nil, err
	}
	if err := f.root.Decode(target); err != nil {
		return nil, f.syntaxError(err)
	}
	return f, nil
}

func (f *File) syntaxError(err error) error {
	message := strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " ")
	fix := "indent with plain spaces, not tabs, and put quotes around text that holds a colon, # or {}"
	switch {
	case strings.Contains(message, "Unicode character escape"):
		fix = `write the character itself, not a \u pair`
	case strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal"):
		fix = "write a Windows path in single quotes, or with /"
	}
	if rest, hasLine := strings.CutPrefix(message, "line "); hasLine {
		return fmt.Errorf("%s:%s; %s", f.name, rest, fix)
	}
	return fmt.Errorf("%s: %s; %s", f.name, message, fix)
}

func (f *File) errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", f.name, node.Line, fmt.Sprintf(format, args...))
}

// check compares a node's shape with the type that it will be decoded into.
func (f *File) check(node *yaml.Node, want reflect.Type, what string) error {
	if f.nodes++; f.nodes > maxNodes {
		return f.errorAt(node, "the file has more than %d values; split it", maxNodes)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	isShortForm := node.Kind == yaml.ScalarNode && want.Kind() == reflect.Struct &&
		reflect.PointerTo(want).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	if node.Tag == "!!null" || want == reflect.TypeFor[yaml.Node]() || isShortForm {
		return nil
	}
	switch want.Kind() {
	case reflect.Struct, reflect.Map:
		return f.checkMapping(node, want, what)
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return f.errorAt(node, "%s must be a list; write it as [a, b] or as lines that start with -", what)
		}
		for _, item := range node.Content {
			if item.Tag == "!!null" {
				return f.errorAt(item, "an item of %s is empty; fill it in or remove it", what)
			}
			if err := f.check(item, want.Elem(), "an item of "+what); err != nil {
				return err
			}
		}
	case reflect.Bool:
		if node.Decode(new(bool)) != nil {
			return f.errorAt(node, "%s must be true or false", what)
		}
	case reflect.Int:
		if node.Tag != "!!int" {
			return f.errorAt(node, "%s must be a whole number", what)
		}
	default:
		if node.Kind != yaml.ScalarNode {
			return f.errorAt(node, "%s must be one value; put quotes around text that holds a colon, [ ] or { }", what)
		}
	}
	return nil
}

func (f *File) checkMapping(node *yaml.Node, want reflect.Type, what string) error {
	if node.Kind != yaml.MappingNode {
		return f.errorAt(node, "%s must be a set of key: value lines", what)
	}
	keys := Keys(want)
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if seen[key.Value] {
			return f.errorAt(key, "the key %q appears twice; keep one", key.Value)
		}
		seen[key.Value] = true
		var valueType reflect.Type
		switch index := slices.Index(keys, key.Value); {
		case want.Kind() == reflect.Map:
			valueType = want.Elem()
		case index >= 0 && key.Value != "-":
			valueType = want.Field(index).Type
		default:
			return f.errorAt(key, "unknown key %q; did you mean %q?", key.Value, Nearest(key.Value, keys))
		}
		if err := f.check(value, valueType, key.Value); err != nil {
			return err
		}
	}
	return nil
}

// Keys returns a struct's YAML keys by field, with "-" for a field that has none.
func Keys(t reflect.Type) []string {
	if t.Kind() != reflect.Struct {
		return nil
	}
	keys := make([]string, t.NumField())
	for i := range keys {
		if keys[i], _, _ = strings.Cut(t.Field(i).Tag.Get("yaml"), ","); keys[i] == "" {
			keys[i] = "-"
		}
	}
	return keys
}

// Nearest returns the choice that is spelled most like word.
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word[:min(len(word), 100)])
	best, least := "", 0
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if choice != "-" && (best == "" || distance < least) {
			best, least = choice, distance
		}
	}
	return best
}

// Position is a node of the file, or the nearest one above it that exists.
type Position struct {
	file *File
	node *yaml.Node
}

// Key returns the position of a top-level key's value.
func (f *File) Key(name string) Position { return Position{f, f.root}.Key(name) }

// Key steps into a mapping.
func (p Position) Key(name string) Position {
	for i := 0; p.node.Kind == yaml.MappingNode && i < len(p.node.Content); i += 2 {
		if p.node.Content[i].Value == name {
			return Position{p.file, p.node.Content[i+1]}
		}
	}
	return p
}

// Item steps into a list.
func (p Position) Item(index int) Position {
	if p.node.Kind == yaml.SequenceNode && index < len(p.node.Content) {
		return Position{p.file, p.node.Content[index]}
	}
	return p
}

// Has reports whether the mapping has the key.
func (p Position) Has(name string) bool { return p.Key(name) != p }

// Text returns a scalar as it is spelled.
func (p Position) Text() string { return p.node.Value }

// Line counts from 1.
func (p Position) Line() int { return p.node.Line }

// Errorf returns an error that starts with the file and the line.
func (p Position) Errorf(format string, args ...any) error {
	return p.file.errorAt(p.node, format, args...)
}
