package setup

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/setup/jsontree"
)

// node holds YAML too, so that hooks read alike in settings and in front matter.
type node = jsontree.Node

// scalars returns the plain items of a list, or a plain value itself.
func scalars(n node) []node {
	items := []node{n}
	if n.Kind == jsontree.Array {
		items = slices.Clone(n.Children)
	}
	return slices.DeleteFunc(items, func(item node) bool { return item.Text == "" })
}

// members returns those of an object, and none for any other value.
func members(n node) []node {
	if n.Kind != jsontree.Object {
		return nil
	}
	return n.Children
}

// maxDepth is deeper than any setting lies.
const maxDepth = 16

// quotableLines writes each key and what is harmless of its value on its line. Comments are left out.
func quotableLines(root node, keys []string, count int) []string {
	parts := make([][]string, count)
	var visit func(n node, keys []string, label string)
	visit = func(n node, keys []string, label string) {
		switch {
		case len(keys) > maxDepth:
			return
		case len(keys) > 0 && n.Kind == jsontree.String:
			label += `"` + strings.Join(strings.Fields(quotableValue(keys, n.Text)), " ") + `"`
		case len(keys) > 0 && n.Kind == jsontree.Other:
			label += quotableValue(keys, n.Text)
		}
		if label != "" {
			parts[n.Line-1] = append(parts[n.Line-1], strings.TrimSpace(label))
		}
		for _, child := range n.Children {
			if n.Kind == jsontree.Object {
				visit(child, append(keys, child.Key), `"`+strings.Join(strings.Fields(blankSecrets(child.Key)), " ")+`": `)
			} else {
				visit(child, keys, "")
			}
		}
	}
	visit(root, keys, "")
	lines := make([]string, count)
	for i := range lines {
		lines[i] = strings.Join(parts[i], " ")
	}
	return lines
}

// fromYAML converts a value whose text starts at firstLine. It follows no alias, so its size stays that of the text.
func fromYAML(y *yaml.Node, firstLine int) node {
	n := node{Line: firstLine + y.Line - 1}
	switch y.Kind {
	case yaml.ScalarNode:
		n.Kind, n.Text = jsontree.String, y.Value
	case yaml.SequenceNode:
		n.Kind = jsontree.Array
		for _, item := range y.Content {
			n.Children = append(n.Children, fromYAML(item, firstLine))
		}
	case yaml.MappingNode:
		n.Kind = jsontree.Object
		for pair := range slices.Chunk(y.Content, 2) {
			member := fromYAML(pair[1], firstLine).Named(pair[0].Value)
			member.Line = firstLine + pair[0].Line - 1
			n.Children = append(n.Children, member)
		}
	}
	return n
}
