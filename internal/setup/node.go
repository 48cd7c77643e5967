package setup

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

// node is a value of JSON or YAML with its line, so that hooks read alike in settings and in front matter.
type node struct {
	// key is empty for an item of a list.
	key  string
	text string
	// line is the key's, if there is one.
	line     int
	children []node
}

// get returns the child with a key, or an empty node.
func (n node) get(key string) node {
	for _, child := range slices.Backward(n.children) {
		if child.key == key {
			return child
		}
	}
	return node{}
}

// items returns a list's scalars, or the scalar itself.
func (n node) items() []node {
	if n.text != "" {
		return []node{n}
	}
	return slices.DeleteFunc(slices.Clone(n.children), func(child node) bool { return child.key != "" || child.text == "" })
}

// maxDepth is deeper than any setting lies.
const maxDepth = 32

// jsonReader turns parsed JSON into nodes, and copies its text without comments and secrets.
type jsonReader struct {
	text     string
	copied   int
	line     int
	quotable strings.Builder
}

// skipTo copies the punctuation and the line ends up to an offset.
func (j *jsonReader) skipTo(offset int, keep string) {
	for _, c := range []byte(j.text[j.copied:offset]) {
		if c == '\n' {
			j.line++
		}
		if c == '\n' || strings.IndexByte(keep, c) >= 0 {
			j.quotable.WriteByte(c)
		}
	}
	j.copied = offset
}

const punctuation = " \t{}[],:"

func (j *jsonReader) replace(v hujson.Value, with string) {
	j.skipTo(v.StartOffset, punctuation)
	j.quotable.WriteString(strings.ReplaceAll(with, "\n", " "))
	j.skipTo(v.EndOffset, "")
}

func (j *jsonReader) read(v hujson.Value, keys []string, depth int) node {
	j.skipTo(v.StartOffset, punctuation)
	n := node{line: j.line}
	if depth > maxDepth {
		return n
	}
	switch value := v.Value.(type) {
	case *hujson.Object:
		for _, member := range value.Members {
			key := member.Name.Value.(hujson.Literal).String()
			j.replace(member.Name, `"`+blankSecrets(key)+`"`)
			line := j.line
			child := j.read(member.Value, append(keys, key), depth+1)
			child.key, child.line = key, line
			n.children = append(n.children, child)
		}
	case *hujson.Array:
		for _, element := range value.Elements {
			n.children = append(n.children, j.read(element, keys, depth+1))
		}
	case hujson.Literal:
		n.text = value.String()
		quotable := blank
		if len(keys) > 0 {
			quotable = quotableValue(keys, n.text)
		}
		if value.Kind() == '"' {
			quotable = `"` + quotable + `"`
		}
		j.replace(v, quotable)
	}
	return n
}

// fromYAML converts a value whose text starts at firstLine. It follows no alias, so its size stays that of the text.
func fromYAML(y *yaml.Node, firstLine int) node {
	n := node{line: firstLine + y.Line - 1}
	if y.Kind == yaml.ScalarNode {
		n.text = y.Value
	}
	for i, item := range y.Content {
		child := fromYAML(item, firstLine)
		if y.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			child.key, child.line = y.Content[i-1].Value, firstLine+y.Content[i-1].Line-1
		}
		n.children = append(n.children, child)
	}
	return n
}
