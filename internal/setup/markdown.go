package setup

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/lazy"
	"reverify/internal/secret"
)

// toolKeys are the keys of front matter that list tools.
var toolKeys = map[string]bool{"tools": true, "allowed-tools": true, "disallowedTools": true, "disallowed-tools": true}

// openKeys are the other keys whose values are known to be no secret.
var openKeys = []string{
	"name", "model", "effort", "permissionMode", "maxTurns", "skills", "memory", "isolation", "context", "agent", "shell",
	"argument-hint", "autoCompactWindow",
}

func (r *reader) readMarkdown(c candidate, file *File, text string) {
	file.Lines = strings.Split(text, "\n")
	end := frontMatterEnd(file.Lines)
	definition := Definition{File: c.Name}
	if end > 0 {
		definition.Fields = r.readFrontMatter(c, file.Lines[:end])
	}
	for i := end; i < len(file.Lines); i++ {
		// Pasted prose keeps "Opus 5.5" together with a no-break space.
		file.Lines[i] = secret.Line(strings.ReplaceAll(file.Lines[i], "\u00a0", " "))
	}
	r.readProse(c.Name, file.Lines[end:], end+1)
	if c.home != nil && c.home.plugin != nil {
		definition.Plugin = c.home.plugin.Name
	}
	switch {
	case c.kind == AgentKind && end == 0 && !misplacedFrontMatter().MatchString(text[:min(len(text), 500)]):
		if file.Kind = ArticleKind; !isReadme(c.base()) {
			file.Kind = InstructionsKind
			r.leaveOut(noFrontMatter, c.Name)
		}
	case c.kind == AgentKind:
		definition.Name = cmp.Or(definition.Value("name"), stemmed(c.base()))
		r.Agents = append(r.Agents, definition)
	case c.kind == SkillKind, c.isStray && definition.Value("description") != "":
		file.Kind, definition.Name = SkillKind, c.skill
		r.Skills = append(r.Skills, definition)
	case c.isMemory:
		r.readImports(c, text)
	}
}

// misplacedFrontMatter is what shows that a file is meant as an agent, though its dashes are wrong.
var misplacedFrontMatter = lazy.Regexp(`(?m)^\s*(?:name|description):`)

// Value returns the first value of a key of the front matter, or nothing.
func (d Definition) Value(key string) string {
	for _, field := range d.Fields {
		if field.Key == key && len(field.Values) > 0 {
			return field.Values[0]
		}
	}
	return ""
}

// frontMatterEnd returns the index of the closing dashes, or 0.
func frontMatterEnd(lines []string) int {
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	if !isRule(lines[0]) {
		return 0
	}
	return slices.IndexFunc(lines[1:], isRule) + 1
}

// readFrontMatter reads a key at a time, as the build forgives a description that is not valid YAML.
// It blanks the secrets in lines.
func (r *reader) readFrontMatter(c candidate, lines []string) []Field {
	var fields []Field
	for start := 1; start < len(lines); {
		end := start + 1
		for end < len(lines) && (lines[end] == "" || strings.IndexByte(" \t-]#", lines[end][0]) >= 0) {
			end++
		}
		block := lines[start:end]
		n := parseField(block, start+1)
		blankField(n.Key, block)
		if n.Key != "" {
			fields = append(fields, r.readField(c, n))
		}
		if n.Key == "description" || n.Key == "when_to_use" {
			r.readProse(c.Name, block, start+1)
		}
		start = end
	}
	return fields
}

func parseField(block []string, line int) node {
	key, value, found := strings.Cut(block[0], ":")
	key, value = strings.Trim(key, `"' `), strings.TrimSpace(value)
	if !found || strings.ContainsAny(key, " \t#") {
		return node{}
	}
	if len(block) > 1 || value != "" && strings.IndexByte(`"'[{`, value[0]) >= 0 {
		var document yaml.Node
		err := yaml.Unmarshal([]byte(strings.Join(block, "\n")), &document)
		if err == nil && len(document.Content) == 1 && document.Content[0].Kind == yaml.MappingNode {
			return fromYAML(document.Content[0], line).Children[0]
		}
	}
	value, _, _ = strings.Cut(value, " #")
	return node{Key: key, Text: strings.TrimSpace(value), Line: line}
}

// blankField keeps the keys of a field's lines, and the values that are harmless.
func blankField(key string, block []string) {
	for i, line := range block {
		if key == "description" || key == "when_to_use" {
			block[i] = secret.Line(line)
			continue
		}
		value := strings.TrimLeft(line, " \t-")
		keys := []string{key}
		inner, rest, found := strings.Cut(value, ":")
		if found && shapeOf(inner) != otherShape && (rest == "" || rest[0] == ' ') {
			value = strings.TrimSpace(rest)
			if i > 0 {
				keys = append(keys, inner)
			}
		}
		quotable := blank
		if toolKeys[key] || len(keys) == 1 && slices.Contains(openKeys, key) ||
			key == "hooks" && keys[len(keys)-1] == "matcher" || i == 0 && (value == "true" || value == "false") {
			quotable = quotableYAML(keys, value)
		}
		if value != "" {
			block[i] = line[:strings.LastIndex(line, value)] + quotable
		}
	}
}

const quotedItem = `"[^"]*"|'[^']*'`

var (
	quotedItems = lazy.Regexp(`^[\[ ]*(?:(?:` + quotedItem + `)[ ,\]]*)+$`)
	eachQuoted  = lazy.Regexp(quotedItem)
)

// quotableYAML keeps the quotes and brackets around what is quotable of a value.
func quotableYAML(keys []string, value string) string {
	inside := func(item string) string {
		return item[:1] + quotableValue(keys, item[1:len(item)-1]) + item[len(item)-1:]
	}
	switch {
	case quotedItems().MatchString(value):
		return eachQuoted().ReplaceAllStringFunc(value, inside)
	case strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]"):
		return inside(value)
	}
	return quotableValue(keys, value)
}

func (r *reader) readField(c candidate, n node) Field {
	field := Field{Key: n.Key, Line: n.Line}
	defines := c.kind == AgentKind || c.kind == SkillKind
	if defines {
		r.add(place{c.Name, n.Line}, n.Key, FrontMatterKey, true)
	}
	if defines && n.Key == "hooks" {
		r.readHooks(c, n)
	}
	for _, item := range scalars(n) {
		values := []string{item.Text}
		if toolKeys[n.Key] || n.Key == "skills" {
			values = splitRules(item.Text)
		}
		field.Values = append(field.Values, values...)
		for _, value := range values {
			switch at := (place{c.Name, item.Line}); {
			case !defines:
			case toolKeys[n.Key]:
				r.readRule(at, value)
			case n.Key == "model":
				r.add(at, modelName(value), Model, true)
			case n.Key == "agent" && shapeOf(value) != otherShape:
				r.add(at, value, Agent, true)
			case n.Key == "skills" && shapeOf(value) != otherShape:
				r.add(at, value, Command, true)
			}
		}
	}
	return field
}
