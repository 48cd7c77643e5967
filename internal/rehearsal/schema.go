package rehearsal

import (
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"

	"reverify/internal/setup/jsontree"
)

// schema is a part of the build's settings schema. It only decides what is put to the build, which gives the verdict.
// A validator library must compile each part first, which takes far longer than all the rest of a copy.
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
	choices := jsontree.Node{Key: "anyOf", Kind: jsontree.Array}
	for _, form := range s.forms() {
		if own := form.ownMember(parent, key); own.Exists() {
			choices.Children = append(choices.Children, own.Node)
		}
	}
	return schema{jsontree.Node{}.With(choices)}
}

func (s schema) ownMember(parent jsontree.Node, key string) schema {
	if parent.Kind == jsontree.Array {
		return s.part("items")
	}
	if named := s.part("properties", key); named.Exists() {
		return named
	}
	return s.part("additionalProperties")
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

func (s schema) fits(n jsontree.Node) bool {
	return slices.ContainsFunc(s.forms(), func(form schema) bool {
		isListed := form.lists(n) || !form.has("enum") && !form.has("const")
		isRefused := form.Text == "false" || form.has("not") && form.part("not").fits(n)
		return !isRefused && isListed && form.fitsType(n) && form.fitsBounds(n) && form.fitsChildren(n)
	})
}

func (s schema) fitsType(n jsontree.Node) bool {
	number, err := strconv.ParseFloat(n.Text, 64)
	isNumber := n.Kind == jsontree.Other && err == nil
	switch s.Get("type").Text {
	case "object":
		return n.Kind == jsontree.Object
	case "array":
		return n.Kind == jsontree.Array
	case "string":
		return n.Kind == jsontree.String && s.fitsText(n.Text)
	case "boolean":
		return n.JSON() == "true" || n.JSON() == "false"
	case "null":
		return n.JSON() == "null"
	case "number":
		return isNumber
	case "integer":
		return isNumber && number == math.Trunc(number)
	}
	return true
}

func (s schema) fitsText(text string) bool {
	if address, err := url.Parse(text); s.Get("format").Text == "uri" && (err != nil || address.Scheme == "") {
		return false
	}
	matches, err := regexp.MatchString(s.Get("pattern").Text, text)
	return matches || err != nil
}

func (s schema) fitsBounds(n jsontree.Node) bool {
	size, _ := strconv.ParseFloat(n.Text, 64)
	least, most := "minimum", "maximum"
	switch n.Kind {
	case jsontree.String:
		size, least, most = float64(len([]rune(n.Text))), "minLength", "maxLength"
	case jsontree.Array, jsontree.Object:
		size, least, most = float64(len(n.Children)), "minItems", "maxItems"
	}
	// No comparison with an absent bound is true.
	bound := func(keyword string) float64 {
		if value, err := strconv.ParseFloat(s.Get(keyword).Text, 64); err == nil {
			return value
		}
		return math.NaN()
	}
	isOutside := size < bound(least) || size > bound(most) ||
		size <= bound("exclusiveMinimum") || size >= bound("exclusiveMaximum")
	return !isOutside
}

func (s schema) fitsChildren(n jsontree.Node) bool {
	for _, name := range s.Get("required").Children {
		if !n.Get(name.Text).Exists() {
			return false
		}
	}
	return !slices.ContainsFunc(n.Children, func(child jsontree.Node) bool { return !s.fitsChild(n, child) })
}

func (s schema) fitsChild(parent, child jsontree.Node) bool {
	return s.part("propertyNames").fits(text(child.Key)) && s.ownMember(parent, child.Key).fits(child)
}

func (s schema) requires(key string) bool {
	return slices.ContainsFunc(s.Get("required").Children, func(name jsontree.Node) bool { return name.Text == key })
}

func text(content string) jsontree.Node { return jsontree.Node{Kind: jsontree.String, Text: content} }
