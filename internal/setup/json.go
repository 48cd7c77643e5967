package setup

import (
	"slices"
	"strings"

	"reverify/internal/setup/settings"
)

// readJSON reads settings, a list of servers, or a plugin's manifest or hooks, and returns the lines to quote.
func (r *reader) readJSON(c candidate, text string) ([]string, error) {
	if c.kind == SettingsKind {
		r.Settings = append(r.Settings, SettingsFile{Source: c.Source, Scope: scopeOf(c), Text: text})
	}
	tree, err := settings.Parse("it", text)
	if err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	j := jsonReader{text: text, line: 1}
	root := j.read(tree, nil, 0)
	j.skipTo(len(text), punctuation)
	switch {
	case c.kind == SettingsKind:
		r.readSettings(c, root)
	case c.home != nil && c.home.plugin != nil && c.home.plugin.Manifest == c.Name && root.get("name").text != "":
		c.home.plugin.Name = root.get("name").text
	}
	if c.kind != ServersKind {
		r.readHooks(c, root.get("hooks"))
	}
	return strings.Split(j.quotable.String(), "\n"), nil
}

func (r *reader) readSettings(c candidate, root node) {
	r.readKeys(c.Name, "", root)
	for _, variable := range root.get("env").children {
		at := place{c.Name, variable.line}
		r.add(at, variable.key, Variable, true)
		if strings.HasSuffix(variable.key, "_MODEL") && isBuildsVariable(variable.key) {
			r.add(at, modelName(variable.text), Model, true)
		}
	}
	for _, list := range root.get("permissions").children {
		if !slices.Contains([]string{"allow", "ask", "deny"}, list.key) {
			continue
		}
		for _, rule := range list.items() {
			r.Rules = append(r.Rules, Rule{List: list.key, Text: rule.text, Quotable: quotableRules(rule.text), File: c.Name, Line: rule.line})
			r.readRule(place{c.Name, rule.line}, rule.text)
		}
	}
	if agent := root.get("agent"); shapeOf(agent.text) != otherShape {
		r.add(place{c.Name, agent.line}, agent.text, Agent, true)
	}
}

// readKeys notes each key, dotted. A key that is a model, an event or a skill is left out of the keys below it.
func (r *reader) readKeys(file, parent string, n node) {
	for _, child := range n.children {
		at, key := place{file, child.line}, parent
		switch shape := shapeOf(child.key); {
		case parent == "env":
			continue
		case child.key == "", parent == "hooks" && (child.key == "hooks" || isUpper(child.key[0])):
		case parent == "modelSettings" && (child.children != nil || shape != camelCase), parent == "modelOverrides":
			r.add(at, modelName(child.key), Model, true)
		case parent == "skillOverrides":
			r.add(at, child.key, Command, true)
		case shape == lower, shape == camelCase, parent == "" && shape != otherShape:
			key = strings.TrimPrefix(parent+"."+child.key, ".")
			r.add(at, key, Key, true)
		default:
			continue
		}
		if name := strings.ToLower(lastPart(key)); hasAnySuffix(name, "model", "models") {
			r.add(at, modelName(child.text), Model, true)
		}
		r.readKeys(file, key, child)
	}
}

// readRule notes the tool of a permission rule, and the agents or the skill that it names.
func (r *reader) readRule(at place, rule string) {
	tool, specifier, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	if tool = strings.TrimSpace(tool); shapeOf(strings.TrimSuffix(tool, "*")) == otherShape && !isCapitals(tool) || looksRandom(tool) {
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
