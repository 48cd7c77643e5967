// Package jsontree reads JSON as people save it, with the line of every value, and writes changed copies of it.
package jsontree

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/tailscale/hujson"

	"reverify/internal/base/lazy"
)

// Kind is the type of a value.
type Kind byte

// The kinds. Other is a number, a boolean or null.
const (
	Other Kind = iota
	String
	Array
	Object
)

// Node is a value. Its zero value stands for one that is absent.
type Node struct {
	// Key is its name in an object, or its index in an array.
	Key string
	// Line is that of its key, if it has one. Column is that of the value, in bytes from 1.
	Line, Column int
	// Replaced is the line of an earlier member of the same name, or 0.
	Replaced int
	// Start and End are the offsets around the value in the parsed text.
	Start, End int
	Kind       Kind
	// Text is a string's content, or the literal of a number, a boolean or null.
	Text string
	// Children has only the last member of each name, as JavaScript reads it.
	Children []Node
}

// Document is a parsed file.
type Document struct {
	Root Node
	// Comment and TrailingComma are the lines of the first of each, which strict JSON does not allow, or 0.
	Comment, TrailingComma int
	// TrailingCommas has the offset of each.
	TrailingCommas []int
}

// SyntaxError says where the text stops being JSON. It quotes none of it.
type SyntaxError struct{ Line int }

func (e SyntaxError) Error() string { return fmt.Sprintf("line %d is not valid JSON", e.Line) }

// MaxDepth bounds the nesting that the parser and every reader of a tree, which recurse, can meet.
const MaxDepth = 100

// Token is a key with its colon, a string, a comment, a mark or any other word, in text that may not be valid JSON.
var Token = lazy.Regexp(`"(?:[^"\\\n]|\\.)*"(?:\s*:)?|//.*|/\*(?s:.*?)\*/|[\[\]{},]|[^\s"\[\]{},:/]+|/`)

// Parse reads a document. Blank text is an empty object.
func Parse(text string) (Document, error) {
	if strings.TrimSpace(text) == "" {
		return Document{Root: Node{Kind: Object, Line: 1}}, nil
	}
	var ends lineEnds
	for offset, char := range text {
		if char == '\n' {
			ends = append(ends, offset)
		}
	}
	document, depth := survey(text)
	if depth > MaxDepth {
		return Document{}, fmt.Errorf("its objects and lists are nested more than %d deep", MaxDepth)
	}
	value, err := hujson.Parse([]byte(text + "\n")) // a last line's comment needs its end
	if err != nil {
		line := 1
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &line)
		return Document{}, SyntaxError{min(line, len(ends)+1)}
	}
	document.Root = ends.node(value)
	return document, nil
}

// survey finds what strict JSON does not allow, and how deep the text is nested.
func survey(text string) (document Document, deepest int) {
	var tokens scanner.Scanner // Token is too slow for a build's schema
	tokens.Init(strings.NewReader(text))
	tokens.Mode, tokens.Error = scanner.ScanStrings|scanner.ScanComments, func(*scanner.Scanner, string) {}
	depth, previous := 0, tokens.Position
	for token := tokens.Scan(); token != scanner.EOF; token = tokens.Scan() {
		switch token {
		case scanner.Comment:
			document.Comment = cmp.Or(document.Comment, tokens.Line)
			continue
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; text[previous.Offset] == ',' {
				document.TrailingComma = cmp.Or(document.TrailingComma, previous.Line)
				document.TrailingCommas = append(document.TrailingCommas, previous.Offset)
			}
		}
		previous, deepest = tokens.Position, max(deepest, depth)
	}
	return document, deepest
}

// lineEnds has the offset of each line feed.
type lineEnds []int

func (ends lineEnds) line(offset int) int {
	before, _ := slices.BinarySearch(ends, offset)
	return before + 1
}

func (ends lineEnds) node(value hujson.Value) Node {
	n := Node{Line: ends.line(value.StartOffset), Column: value.StartOffset + 1, Start: value.StartOffset, End: value.EndOffset}
	if n.Line > 1 {
		n.Column = n.Start - ends[n.Line-2]
	}
	switch v := value.Value.(type) {
	case hujson.Literal:
		n.Text = v.String()
		if v.Kind() == '"' {
			n.Kind = String
		}
	case *hujson.Array:
		n.Kind = Array
		for i, element := range v.Elements {
			n.Children = append(n.Children, ends.node(element).Named(strconv.Itoa(i)))
		}
	case *hujson.Object:
		n.Kind, n.Children = Object, ends.members(v.Members)
	}
	return n
}

func (ends lineEnds) members(members []hujson.ObjectMember) []Node {
	var nodes []Node
	position := map[string]int{}
	for _, member := range members {
		name := ends.node(member.Name)
		child := ends.node(member.Value).Named(name.Text)
		child.Line = name.Line
		if earlier, isRepeated := position[child.Key]; isRepeated {
			child.Replaced = nodes[earlier].Line
			nodes[earlier] = child
		} else {
			position[child.Key] = len(nodes)
			nodes = append(nodes, child)
		}
	}
	return nodes
}

// Exists is false for what Get did not find.
func (n Node) Exists() bool { return n.Kind != Other || n.Text != "" }

// Get returns the value at a path of keys, which must match in case.
func (n Node) Get(path ...string) Node {
	for _, key := range path {
		i := slices.IndexFunc(n.Children, func(child Node) bool { return child.Key == key })
		if i < 0 {
			return Node{}
		}
		n = n.Children[i]
	}
	return n
}

// Nearest follows a dotted path as far as it leads. A key can itself have dots.
func (n Node) Nearest(dotted string) Node {
	for _, child := range n.Children {
		if rest, found := strings.CutPrefix(dotted+".", child.Key+"."); found {
			return child.Nearest(strings.TrimSuffix(rest, "."))
		}
	}
	return n
}

// Named returns the value under another key.
func (n Node) Named(key string) Node {
	n.Key = key
	return n
}

// With returns a copy of an object that has the member, in place of any of that name.
func (n Node) With(member Node) Node {
	others := slices.DeleteFunc(slices.Clone(n.Children), func(child Node) bool { return child.Key == member.Key })
	n.Kind, n.Children = Object, append(others, member)
	return n
}

// Map returns a copy with the children that change gives. One that does not exist is left out.
func (n Node) Map(change func(Node) Node) Node {
	var children []Node
	for _, child := range n.Children {
		if changed := change(child); changed.Exists() {
			children = append(children, changed)
		}
	}
	n.Children = children
	return n
}

// JSON returns the value as strict JSON on one line.
func (n Node) JSON() string {
	var parts []string
	for _, child := range n.Children {
		if n.Kind == Object {
			parts = append(parts, quote(child.Key)+":"+child.JSON())
		} else {
			parts = append(parts, child.JSON())
		}
	}
	switch n.Kind {
	case Object:
		return "{" + strings.Join(parts, ",") + "}"
	case Array:
		return "[" + strings.Join(parts, ",") + "]"
	case String:
		return quote(n.Text)
	}
	return n.Text
}

func quote(text string) string {
	data, _ := json.Marshal(text) // a string always marshals
	return string(data)
}
