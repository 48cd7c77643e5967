package setup

import (
	"slices"
	"strings"

	"reverify/internal/base/scan"
	"reverify/internal/names"
	"reverify/internal/secret"
	"reverify/internal/setup/jsontree"
)

// maxDepth is deeper than any setting lies.
const maxDepth = 16

// readJSON reads settings, a list of servers, or a plugin's manifest or hooks.
func (r *reader) readJSON(c candidate, file *File, text string) {
	document, err := jsontree.Parse(text)
	var above []string
	if c.kind == ServersKind {
		above = []string{serversKey} // a plugin may leave that key out
	}
	file.JSON, file.Err, file.Lines = document, err, quotableJSON(text, above, err == nil)
	if c.kind == SettingsKind {
		r.Settings = append(r.Settings, SettingsFile{c.Source, scopeOf(c), document, err})
	}
	if err != nil {
		return
	}
	root := document.Root
	r.noteSecrets(root)
	switch {
	case c.kind == ServersKind:
		servers := root.Get(serversKey)
		if !servers.Exists() && c.home.plugin != nil {
			servers = root
		}
		r.readServers(c.Name, scopeOfServers(c.home), servers)
		for _, server := range members(servers) {
			r.readServerStart(c, server)
		}
		return
	case c.kind == SettingsKind:
		r.readSettings(c, root)
		r.takePluginDirs(c.home, root.Get("env", pluginVariable).Text)
	case c.kind == PluginKind && c.home.plugin != nil:
		c.home.notePaths(root)
		if c.home.plugin.Manifest == c.Name {
			r.readManifest(c, root)
		}
	}
	r.readHooks(c, root.Get("hooks"))
}

func (r *reader) readSettings(c candidate, root node) {
	r.readKeys(c.Name, "", root)
	r.readHelpers(c, root)
	for _, variable := range members(root.Get("env")) {
		at := place{c.Name, variable.Line}
		r.add(at, variable.Key, Variable, true)
		if strings.HasSuffix(variable.Key, "_MODEL") && isBuildsVariable(variable.Key) {
			r.add(at, modelName(variable.Text), Model, true)
		}
	}
	for _, list := range root.Get("permissions").Children {
		if !slices.Contains([]string{"allow", "ask", "deny"}, list.Key) {
			continue
		}
		for _, rule := range scalars(list) {
			r.Rules = append(r.Rules, Rule{
				List: list.Key, Text: rule.Text, Quotable: QuotableRule(rule.Text), File: c.Name, Line: rule.Line,
			})
			r.readRule(place{c.Name, rule.Line}, rule.Text)
		}
	}
	if agent := root.Get("agent"); shapeOf(agent.Text) != otherShape {
		r.add(place{c.Name, agent.Line}, agent.Text, Agent, true)
	}
}

// readKeys notes each key, dotted. A key that is a model, an event or a skill is left out of the keys below it.
func (r *reader) readKeys(file, parent string, n node) {
	for _, child := range n.Children {
		at, key := place{file, child.Line}, parent
		switch shape := shapeOf(child.Key); {
		case parent == "env", strings.Count(parent, ".") > maxDepth, secret.LooksRandom(child.Key):
			continue
		case n.Kind == jsontree.Array, parent == "hooks" && (child.Key == "hooks" || shape.isTitle()):
		case parent == "modelSettings" && (child.Children != nil || shape != camelCase), parent == "modelOverrides":
			r.add(at, modelName(child.Key), Model, true)
		case parent == "skillOverrides":
			r.add(at, child.Key, Command, true)
		case shape == lower, shape == camelCase, (parent == "" || parent == "permissions") && shape != otherShape:
			key = strings.TrimPrefix(parent+"."+child.Key, ".")
			r.add(at, key, Key, true)
		default:
			continue
		}
		if name := strings.ToLower(names.LastPart(key)); scan.HasSuffix(name, "model", "models") && child.Kind == jsontree.String {
			r.add(at, modelName(child.Text), Model, true)
		}
		r.readKeys(file, key, child)
	}
}

// readRule notes the tool of a permission rule, and the agents or the skill that it names.
func (r *reader) readRule(at place, rule string) {
	tool, specifier, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	tool = strings.TrimSpace(tool)
	if shapeOf(strings.TrimSuffix(tool, "*")) == otherShape && !isCapitals(tool) || secret.LooksRandom(tool) {
		return
	}
	r.add(at, tool, Tool, true)
	role, names := map[string]Role{"Agent": Agent, "Task": Agent, "Skill": Command}[tool]
	for name := range strings.SplitSeq(specifier, ",") {
		if name = strings.Trim(name, " /:*"); names && shapeOf(name) != otherShape {
			r.add(at, name, role, true)
		}
	}
}

// isCapitals tells a name such as LSP.
func isCapitals(text string) bool {
	return text != "" && len(text) < 8 && !strings.ContainsFunc(text, func(c rune) bool { return c < 'A' || c > 'Z' })
}

// splitRules splits a list of tools at the commas and spaces outside parentheses.
func splitRules(text string) []string {
	depth := 0
	return strings.FieldsFunc(text, func(c rune) bool {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth <= 0 && strings.ContainsRune(", \t\n", c)
	})
}
