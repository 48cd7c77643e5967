package inert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reverify/internal/setup/jsontree"
)

// Settings is the copy of a settings file.
type Settings struct {
	// Root has the original's lines.
	Root jsontree.Node
	// Text has the original's comment and trailing comma too, if it has one.
	Text string
	// doubtful has the dotted paths of valid values that hold a stand-in, and foreign those of keys that the schema lacks.
	doubtful, foreign map[string]bool
	standIns          int
}

// Doubtful reports whether an objection to the value at a dotted path may be one to a stand-in.
func (c Settings) Doubtful(path string) bool { return c.doubtful[path] }

// Foreign reports whether the build's schema lacks the key at a dotted path.
func (c Settings) Foreign(path string) bool { return c.foreign[path] }

// RuleLists are the keys of permissions that hold rules.
var RuleLists = []string{"deny", "ask", "allow"}

// tried are the keys that are copied whole. The copy is loaded in a mode that runs no hook.
var tried = []string{"permissions", "hooks", "modelSettings"}

// CopySettings copies a file for a build with the given schema. Any key but the tried ones and plain switches reaches
// the build only where it breaks the schema, so valid variables, helpers, servers, plugins and marketplaces never do.
func CopySettings(file jsontree.Document, buildSchema jsontree.Node) Settings {
	c := Settings{doubtful: map[string]bool{}, foreign: map[string]bool{}}
	root := schema{buildSchema}
	if file.Root.Kind == jsontree.Object {
		c.Root = file.Root.Map(func(n jsontree.Node) jsontree.Node { return c.topLevel(n, root.part("properties", n.Key)) })
	} else {
		c.Root = c.value(file.Root, schema{}, "")
	}
	c.Text = withFaults(c.Root, file)
	return c
}

// withFaults writes a copy with a comment and a trailing comma if the file has them.
func withFaults(copied jsontree.Node, file jsontree.Document) string {
	written := copied.JSON()
	if file.TrailingComma > 0 {
		written = strings.TrimSuffix(copied.With(text("").Named("$schema")).JSON(), "}") + ",}"
	}
	if file.Comment > 0 {
		written = "// a comment\n" + written
	}
	return written
}

func (c *Settings) topLevel(n jsontree.Node, s schema) jsontree.Node {
	switch {
	case !s.Exists() && (n.Kind != jsontree.Other || !keyName().MatchString(n.Key)):
		return jsontree.Node{}
	case n.Kind == jsontree.Other || s.lists(n) || slices.Contains(tried, n.Key):
		c.foreign[n.Key] = !s.Exists()
	case s.fits(n):
		return jsontree.Node{}
	case n.Kind == jsontree.Object && s.Get("type").Text == "object":
		parent := n
		n = n.Map(func(child jsontree.Node) jsontree.Node {
			if s.fitsChild(parent, child) && !s.requires(child.Key) {
				return jsontree.Node{}
			}
			return child
		})
	}
	return c.value(n, s, n.Key)
}

func (c *Settings) value(n jsontree.Node, s schema, path string) jsontree.Node {
	before, copied := c.standIns, n
	if n.Kind == jsontree.String {
		copied.Text = c.text(n, s, path)
	}
	copied = copied.Map(func(child jsontree.Node) jsontree.Node {
		key := c.key(n, child.Key, s, path)
		member := c.value(child, s.member(n, child.Key), path+"."+key)
		if !s.part("propertyNames").fits(text(child.Key)) {
			delete(c.doubtful, path+"."+key)
		}
		return member.Named(key)
	})
	c.doubtful[path] = c.standIns > before && s.fits(n) && !c.foreign[path]
	return copied
}

func (c *Settings) text(n jsontree.Node, s schema, path string) string {
	list, _, _ := strings.Cut(strings.TrimPrefix(path, "permissions."), ".")
	switch {
	case slices.Contains(RuleLists, list) || strings.HasPrefix(path, "hooks.") && n.Key == "if":
		return Rule(n.Text)
	// A build can take a word that its schema no longer lists.
	case n.Text == "" || s.lists(n) || s.isClosed() && plainWord().MatchString(n.Text):
		return n.Text
	}
	return c.standIn(n.Text, s)
}

func (c *Settings) key(parent jsontree.Node, key string, s schema, path string) string {
	switch names := s.part("propertyNames"); {
	case parent.Kind == jsontree.Array || s.has("properties", key) || names.lists(text(key)):
		return key
	case path == "modelSettings" && model(key) == key:
		return key
	case names.isClosed() && keyName().MatchString(key):
		return key
	case s.has("properties"):
		if !keyName().MatchString(key) {
			key = c.standIn(key, names)
		}
		c.foreign[path+"."+key] = true
		return key
	default:
		return c.standIn(key, names)
	}
}

// standIn returns a text that names nothing, is unlike the others, and is valid if the original is.
func (c *Settings) standIn(original string, s schema) string {
	c.standIns++
	word := "reverify-stand-in-" + strconv.Itoa(c.standIns)
	choices := []string{
		word, strings.ReplaceAll(word, "-", "_"), "https://" + word + ".invalid/", "./" + word, "/" + word, "custom:" + word,
		fmt.Sprintf("%040d", c.standIns), fmt.Sprintf("%064d", c.standIns), word + " ?",
	}
	isValid := s.fits(text(original))
	alike := slices.IndexFunc(choices, func(choice string) bool { return s.fits(text(choice)) == isValid })
	return choices[max(alike, 0)]
}
