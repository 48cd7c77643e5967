package setup

import (
	"slices"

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
