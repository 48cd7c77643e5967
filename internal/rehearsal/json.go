package rehearsal

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/base/scan"
	"reverify/internal/secret"
	"reverify/internal/session"
	"reverify/internal/setup/jsontree"
)

// RuleLists are the keys of permissions that hold rules.
var RuleLists = []string{"deny", "ask", "allow"}

var (
	// wholeKeys are the settings that are copied although they are valid and hold text.
	wholeKeys = []string{"permissions", "hooks", "modelSettings", "model", "availableModels"}
	// choiceKeys take one of a few words that the build defines.
	choiceKeys = []string{"type", "shell", "onFailure", "transport", "effortLevel", "maxEffortLevel"}

	modelVariable  = lazy.Regexp(`^(?:ANTHROPIC_(?:DEFAULT_(?:[A-Z]+_)?)?|CLAUDE_CODE_SUBAGENT_)MODEL$`)
	switchVariable = lazy.Regexp(`^CLAUDE_CODE_(?:EFFORT_LEVEL|ALWAYS_ENABLE_EFFORT|SUBAGENT_MODEL_FORCE|` +
		`MAX_SUBAGENT_SPAWN_DEPTH|USE_POWERSHELL_TOOL|EXPERIMENTAL_AGENT_TEAMS|ENABLE_TASKS|ENABLE_TODO_TOOLS|` +
		`DISABLE_BACKGROUND_TASKS|DISABLE_LEGACY_MODEL_REMAP)$`)
	switchValue = lazy.Regexp(`^(?i:\d{1,2}|true|false|yes|no|on|off|low|medium|x?high|max|auto)$`)
	address     = lazy.Regexp(`^(?:https?|wss?)://\S`)
	localPath   = lazy.Regexp(`^\.(?:/[\pL\pN_./ -]*)?$`)
)

// JSON is what the copy of a JSON file holds.
type JSON struct {
	// Root has the original's lines.
	Root jsontree.Node
	// Doubtful has the dotted paths of valid values that hold a mask, so that an objection may be one to the mask.
	// Foreign has those of keys that the build's schema lacks.
	Doubtful, Foreign map[string]bool

	// mark and the counts keep commands and addresses apart, as the build drops a server that is like another.
	mark string
	of   *Copy
	// hooks has the number of each hook by its dotted path, if they are to have stand-ins.
	hooks           map[string]int
	masks, commands int
	// paths has the files and folders of a plugin that the file names, each with its top key. It is nil elsewhere.
	paths map[string]string
}

func (c *Copy) newJSON(file *File) *JSON {
	j := &JSON{mark: file.mark, of: c, hooks: map[string]int{}, Doubtful: map[string]bool{},
		Foreign: map[string]bool{}}
	for number, hook := range c.user.Hooks {
		if hook.File == file.Name && c.options.StandIns {
			j.hooks[fmt.Sprintf("hooks.%s.%d.hooks.%d", hook.Event, hook.Group, hook.Index)] = number
		}
	}
	return j
}

// settings passes on switches, and what decides rules, hooks and models. Any other key reaches the build only where it
// breaks the schema, so valid variables, helpers, servers, plugins and marketplaces never do.
func (j *JSON) settings(root jsontree.Node) jsontree.Node {
	if root.Kind != jsontree.Object {
		return j.anyValue(root)
	}
	return root.Map(func(n jsontree.Node) jsontree.Node {
		s := schema{j.of.options.Schema.Get("properties", n.Key)}
		switch isWhole := slices.Contains(wholeKeys, n.Key) || slices.Contains(choiceKeys, n.Key); {
		case n.Key == "env" && n.Kind == jsontree.Object:
			return n.Map(variable)
		case isWhole || s.lists(n) || n.Kind == jsontree.Other && keyName().MatchString(n.Key):
			j.Foreign[n.Key] = !s.Exists()
		case s.fits(n):
			return jsontree.Node{}
		case n.Kind == jsontree.Object && s.Get("type").Text == "object":
			n.Children = slices.DeleteFunc(slices.Clone(n.Children), func(child jsontree.Node) bool {
				return s.fitsChild(n, child) && !s.requires(child.Key)
			})
		}
		return j.value(n, s, n.Key)
	})
}

func variable(n jsontree.Node) jsontree.Node {
	switch {
	case n.Kind == jsontree.String && modelVariable().MatchString(n.Key):
		n.Text = Model(n.Text)
	case n.Kind == jsontree.Object, n.Kind == jsontree.Array: // which may cost the file
		n.Key, n.Children = "X", nil
		return anew(n)
	case !switchVariable().MatchString(n.Key) || !switchValue().MatchString(n.Text):
		return jsontree.Node{}
	}
	return n
}

func (j *JSON) anyValue(root jsontree.Node) jsontree.Node { return j.value(root, schema{}, "") }

// value copies any value: of settings, where the schema tells what is a choice, or of a plugin or a list of servers.
func (j *JSON) value(n jsontree.Node, s schema, at string) jsontree.Node {
	before, copied := j.masks, n
	if n.Kind == jsontree.String {
		copied.Text = j.text(n, s, at)
	} else if n.Kind == jsontree.Other && len(n.Text) > 9 {
		copied.Text = "1111111111"
	}
	copied = copied.Map(func(child jsontree.Node) jsontree.Node {
		if n.Kind == jsontree.Object && leadsOutside(child) {
			return jsontree.Node{}
		}
		key := j.key(n, child.Key, s, at)
		return j.value(child, s.member(n, child.Key), strings.TrimPrefix(at+"."+key, ".")).Named(key)
	})
	if number, isHook := j.hooks[at]; isHook && n.Kind == jsontree.Object {
		return standIn(copied, number)
	}
	j.Doubtful[at] = j.masks > before && s.fits(n) && !j.Foreign[at]
	return copied
}

// leadsOutside tells a well-formed list of what the scratch folder lacks: a program's arguments, folders or plugins.
// A server's way to log in is left out too.
func leadsOutside(n jsontree.Node) bool {
	isText := func(item jsontree.Node) bool { return item.Kind == jsontree.String }
	return n.Key == "oauth" || n.Kind == jsontree.Array && (n.Key == "dependencies" || (n.Key == "args" || n.Key == "additionalDirectories") &&
		!slices.ContainsFunc(n.Children, func(item jsontree.Node) bool { return !isText(item) }))
}

func (j *JSON) text(n jsontree.Node, s schema, at string) string {
	top, below, _ := strings.Cut(at, ".")
	list, _, _ := strings.Cut(below, ".")
	switch isRule := top == "permissions" && slices.Contains(RuleLists, list); {
	case n.Text == "" || s.lists(n):
		return n.Text
	case isRule && j.of.options.NoRules:
		return "Bash(no-witness)"
	case isRule || n.Key == "if":
		return j.of.Words.Rule(n.Text)
	case n.Key == "matcher" && secret.Line(n.Text) == n.Text:
		return n.Text
	case n.Key == "command":
		if strings.Contains(at, "hooks.") {
			return "exit 0" // which every shell takes
		}
		j.commands++
		return fmt.Sprint(j.mark, j.commands, "-is-no-program")
	case n.Key == "model", top == "availableModels":
		return Model(n.Text)
	// A build can take a word that its schema no longer lists.
	case s.Exists() && s.isClosed(), slices.Contains(choiceKeys, n.Key):
		return Word(n.Text)
	case j.paths != nil && at == "name":
		return Name(n.Text)
	case j.paths != nil && isPartPath(n, below):
		j.paths[path.Clean(n.Text)] = top
		return n.Text
	}
	j.masks++
	if address().MatchString(n.Text) || n.Key == "url" && scan.HasPrefix(n.Text, "${", "…") {
		return fmt.Sprint(session.Stub, "/hook/", j.mark, j.masks)
	}
	return mask(n.Text)
}

// isPartPath tells the path of a plugin's part, such as an agent or a module, from one that a server or a hook runs.
func isPartPath(n jsontree.Node, below string) bool {
	return (!strings.Contains(below, ".") || n.Key == "source") && localPath().MatchString(n.Text) && filepath.IsLocal(n.Text)
}

func (j *JSON) key(parent jsontree.Node, key string, s schema, at string) string {
	switch {
	case parent.Kind == jsontree.Array || s.has("properties", key):
		return key
	case at == "modelSettings":
		return Model(key)
	case parent.Key == "env", parent.Key == "headers", at == "enabledPlugins":
		return mask(key)
	}
	key = Name(key)
	j.Foreign[at+"."+key] = s.has("properties")
	return key
}
