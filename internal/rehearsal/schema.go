package rehearsal

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"reverify/internal/setup/jsontree"
)

// schema is a part of the build's settings schema. It only decides what is put to the build, which gives the verdict.
type schema struct{ jsontree.Node }

func (s schema) part(path ...string) schema { return schema{s.Get(path...)} }

// forms returns the alternatives that a value can take.
func (s schema) forms() []schema {
	var forms []schema
	for _, form := range slices.Concat(s.Get("anyOf").Children, s.Get("oneOf").Children) {
		forms = append(forms, schema{form}.forms()...)
	}
	if forms == nil {
		return []schema{s}
	}
	return forms
}

// member returns the schema of one of a value's children, across all forms that have it.
func (s schema) member(parent jsontree.Node, key string) schema {
	var choices []jsontree.Node
	for _, form := range s.forms() {
		own := form.Get("properties", key)
		if parent.Kind == jsontree.Array {
			own = form.Get("items")
		} else if !own.Exists() {
			own = form.Get("additionalProperties")
		}
		if own.Exists() {
			choices = append(choices, own)
		}
	}
	return schema{jsontree.Node{}.With(jsontree.Node{Key: "anyOf", Kind: jsontree.Array, Children: choices})}
}

// has reports whether any form has the keyword.
func (s schema) has(path ...string) bool {
	return slices.ContainsFunc(s.forms(), func(form schema) bool { return form.Get(path...).Exists() })
}

// lists reports whether the schema itself spells out the value.
func (s schema) lists(n jsontree.Node) bool {
	same := func(listed jsontree.Node) bool { return listed.Kind == n.Kind && listed.Text == n.Text }
	return slices.ContainsFunc(s.forms(), func(form schema) bool {
		return same(form.Get("const")) || slices.ContainsFunc(form.Get("enum").Children, same)
	})
}

// isClosed reports whether every form takes only a listed value, a number or a boolean, and so never a command.
func (s schema) isClosed() bool {
	return !slices.ContainsFunc(s.forms(), func(form schema) bool {
		return !form.has("enum") && !form.has("const") &&
			!slices.Contains([]string{"boolean", "number", "integer"}, form.Get("type").Text)
	})
}

// fits is true where the schema says nothing, or nothing that can be read.
func (s schema) fits(n jsontree.Node) bool {
	var parsed jsonschema.Schema
	var value any
	if errors.Join(json.Unmarshal([]byte(portable(s.Node).JSON()), &parsed), json.Unmarshal([]byte(n.JSON()), &value)) != nil {
		return true
	}
	resolved, err := parsed.Resolve(nil)
	return err != nil || resolved.Validate(value) == nil
}

// portable spells a keyword as the validator takes it, which checks no format and lacks JavaScript's lookaround.
func portable(n jsontree.Node) jsontree.Node {
	switch {
	case n.Key == "format" && n.Text == "uri":
		return text(`^[A-Za-z][\w+.-]*:`).Named("pattern")
	case n.Key == "pattern" && strings.Contains(strings.ReplaceAll(n.Text, "(?:", ""), "(?"), n.Key == "anyOf" && n.Children == nil:
		return jsontree.Node{}
	}
	return n.Map(portable)
}

func (s schema) requires(key string) bool {
	return slices.ContainsFunc(s.Get("required").Children, func(name jsontree.Node) bool { return name.Text == key })
}

func text(content string) jsontree.Node { return jsontree.Node{Kind: jsontree.String, Text: content} }
