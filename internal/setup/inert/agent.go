package inert

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/lazy"
)

// Agent is the copy of a definition's front matter. Agents that ask for the same have equal copies.
type Agent struct {
	frontMatter string
	// Model and Effort are what it asks for. Tools and Disallowed are the names in its lists, joined by commas.
	Model, Effort, Tools, Disallowed string
	// IsDefinition is false for a file with neither a name nor a description.
	IsDefinition bool
}

const namePlaceholder = "{name}"

// wordKeys take one word, which starts nothing.
var wordKeys = []string{"effort", "permissionMode", "color", "memory", "maxTurns", "background"}

var (
	toolEntry = lazy.Regexp(`[^\s,(]+(?:\([^)]*\)?)?`)
	entryKey  = lazy.Regexp(`(?m)^[\w-]+:`)
)

// CopyAgent copies front matter. A key that is not known to be inert, such as hooks, keeps its name and loses its value.
func CopyAgent(frontMatter string) Agent {
	var a Agent
	frontMatter = strings.ReplaceAll(frontMatter, "\r\n", "\n")
	if a.addEntries(frontMatter) {
		return a
	}
	// The build mends some faults of YAML and not others, so an entry with one keeps its punctuation.
	start := 0
	for _, next := range append(entryKey().FindAllStringIndex(frontMatter, -1), []int{len(frontMatter)}) {
		if entry := frontMatter[start:next[0]]; !a.addEntries(entry) {
			a.addMalformed(strings.TrimSuffix(entry, "\n"))
		}
		start = next[0]
	}
	return a
}

// IsMalformed reports whether front matter is not valid YAML.
func IsMalformed(frontMatter string) bool { return !new(Agent).addEntries(frontMatter) }

// Text returns the definition under a name of the caller's.
func (a Agent) Text(name, body string) string {
	return "---\n" + strings.ReplaceAll(a.frontMatter, namePlaceholder, name) + "---\n" + body + "\n"
}

// Blanked reports whether the copy has the key without a value, so that a complaint about the value means nothing.
func (a Agent) Blanked(key string) bool { return strings.Contains("\n"+a.frontMatter, "\n"+key+":\n") }

func (a *Agent) addEntries(source string) bool {
	var document yaml.Node
	if yaml.Unmarshal([]byte(source), &document) != nil {
		return false
	}
	if len(document.Content) == 0 {
		return true
	}
	entries := document.Content[0]
	if entries.Kind != yaml.MappingNode {
		return false
	}
	for pair := range slices.Chunk(entries.Content, 2) {
		key, value := pair[0].Value, pair[1]
		if value.Alias != nil {
			value = value.Alias
		}
		if keyName().MatchString(key) {
			a.frontMatter += strings.TrimSpace(key+": "+a.value(key, value)) + "\n"
		}
	}
	return true
}

func (a *Agent) addMalformed(entry string) {
	key, value, _ := strings.Cut(entry, ":")
	switch key {
	case "name":
		a.frontMatter += "name:" + strings.Replace(mask(value), "x", namePlaceholder, 1) + "\n"
	case "description":
		a.frontMatter += "description:" + mask(value) + "\n"
	default:
		a.frontMatter += mask(entry) + "\n"
	}
	a.IsDefinition = true
}

func (a *Agent) value(key string, n *yaml.Node) string {
	a.IsDefinition = a.IsDefinition || key == "name" || key == "description"
	isText, isWord := n.ShortTag() == "!!str", plainWord().MatchString(n.Value)
	switch {
	case n.ShortTag() == "!!null":
		return ""
	case key == "tools":
		return toolList(n, &a.Tools)
	case key == "disallowedTools":
		return toolList(n, &a.Disallowed)
	case isText && n.Value == "":
		return `""`
	case isText && key == "name":
		return strconv.Quote(nameLike(n.Value))
	case isText && key == "description":
		return "x"
	case isText && key == "model":
		a.Model = model(n.Value)
		return strconv.Quote(a.Model)
	case !isText && isWord || slices.Contains(wordKeys, key):
		word := "x"
		if isWord {
			word = n.Value
		}
		if key == "effort" {
			a.Effort = word
		}
		return word
	}
	return ""
}

// nameLike keeps what makes a build refuse a name.
func nameLike(name string) string {
	switch {
	case strings.HasPrefix(name, "-"):
		return "-" + namePlaceholder
	case strings.Contains(name, ":"):
		return "x:" + namePlaceholder
	}
	return namePlaceholder
}

// toolList copies a list of tools, given as text or as items, and stores their names.
func toolList(n *yaml.Node, joinedNames *string) string {
	listed := n.Value
	for _, item := range n.Content {
		listed += "," + item.Value
	}
	var entries, names []string
	for _, entry := range toolEntry().FindAllString(listed, -1) {
		entries = append(entries, strconv.Quote(Rule(entry)))
		name, _, _ := strings.Cut(Rule(entry), "(")
		names = append(names, name)
	}
	slices.Sort(names)
	slices.Sort(entries)
	*joinedNames = strings.Join(slices.Compact(names), ",")
	return "[" + strings.Join(slices.Compact(entries), ", ") + "]"
}
