package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reverify/internal/session"
	"reverify/internal/snapshot"
)

// SettingsSchema returns the build's JSON Schema for settings files. It shares a start with Snapshot.
func (p *Prober) SettingsSchema(ctx context.Context) (json.RawMessage, error) {
	return session.Remember(p.Runner, "schema", func() (json.RawMessage, error) {
		overview, err := p.Runner.Cached(ctx, overviewScript())
		if err != nil {
			return nil, err
		}
		return printedSchema(overview)
	})
}

func printedSchema(overview session.Transcript) (schema json.RawMessage, err error) {
	for _, answer := range overview.Answers {
		_, section, _ := strings.Cut(answer.SkillText(), "Settings JSON Schema\n")
		if _, code, found := strings.Cut(section, "```json"); found {
			if err := json.NewDecoder(strings.NewReader(code)).Decode(&schema); err != nil {
				return nil, fmt.Errorf("the settings schema that /update-config prints is no JSON: %w", err)
			}
			return schema, nil
		}
	}
	return nil, errors.New("/update-config printed no settings schema")
}

// schemaNode is the part of a JSON Schema that names keys and values.
type schemaNode struct {
	Description                         string
	Enum                                []json.RawMessage
	Const                               json.RawMessage
	Properties                          map[string]*schemaNode
	AdditionalProperties, PropertyNames *schemaNode
	Items, Not                          *schemaNode
	AnyOf, OneOf, AllOf                 []*schemaNode
}

func readSettings(overview session.Transcript, found *snapshot.Snapshot) error {
	schema, err := printedSchema(overview)
	if err != nil {
		return err
	}
	var root schemaNode
	// A node can be just true or false, which names nothing and is skipped.
	_ = json.Unmarshal(schema, &root)
	hooks := root.Properties["hooks"]
	if hooks == nil {
		return errors.New("the settings schema that /update-config prints has a new form")
	}
	for _, form := range hooks.forms() {
		found.HookEvents = append(found.HookEvents, allowedValues(form.PropertyNames.forms())...)
	}
	nodes := map[string][]*schemaNode{}
	root.collect("", nodes)
	found.Keys = map[string]snapshot.Option{}
	for key, forms := range nodes {
		option := snapshot.Option{Values: allowedValues(forms)}
		for _, form := range forms {
			option.Description = cmp.Or(option.Description, form.Description)
		}
		found.Keys[key] = option
	}
	return nil
}

func (n *schemaNode) alternatives() []*schemaNode {
	all := slices.Concat(n.AnyOf, n.OneOf, n.AllOf)
	if n.Items != nil {
		all = append(all, n.Items)
	}
	return all
}

// forms returns the node and all that it may be or hold as a list.
func (n *schemaNode) forms() []*schemaNode {
	if n == nil {
		return nil
	}
	forms := []*schemaNode{n}
	for _, alternative := range n.alternatives() {
		forms = append(forms, alternative.forms()...)
	}
	return forms
}

// collect gathers the forms of every key below the node.
func (n *schemaNode) collect(prefix string, nodes map[string][]*schemaNode) {
	for _, form := range n.forms() {
		for name, child := range form.Properties {
			nodes[prefix+name] = append(nodes[prefix+name], child.forms()...)
			child.collect(prefix+name+".", nodes)
		}
		form.AdditionalProperties.collect(prefix+"*.", nodes)
	}
}

// allowedValues is nil if any of the forms takes values that it does not list.
func allowedValues(forms []*schemaNode) []string {
	var values []string
	for _, form := range forms {
		switch {
		case form.Const != nil:
			values = append(values, session.PlainValues([]json.RawMessage{form.Const})...)
		case form.Enum != nil:
			values = append(values, session.PlainValues(form.Enum)...)
		case len(form.alternatives()) == 0 && form.Not == nil:
			return nil
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
