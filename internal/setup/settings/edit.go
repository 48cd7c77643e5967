package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Command is a hook in exec form.
type Command struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
	Timeout int      `json:"timeout,omitempty"`
}

const sessionStart = "/hooks/SessionStart"

// AddSessionHook returns text with hook in it, in place of any hook for which isOurs is true.
// Every other byte stays as it was.
func AddSessionHook(path, text string, hook Command, isOurs func(Command) bool) (string, error) {
	tree, err := parse(path, text)
	if err != nil {
		return "", err
	}
	removed := removeHooks(&tree, isOurs)
	if len(removed) == 1 && removed[0].Command == hook.Command && slices.Equal(removed[0].Args, hook.Args) {
		return text, nil
	}
	style := layout{"\n", "  "}
	if strings.Contains(text, "\r\n") {
		style.newline = "\r\n"
	}
	root, isObject := tree.Value.(*hujson.Object)
	if !isObject {
		return "", fmt.Errorf("%s is not a JSON object; correct it", path)
	}
	if len(root.Members) > 0 {
		lead := string(root.Members[0].Name.BeforeExtra)
		if unit := lead[strings.LastIndexByte(lead, '\n')+1:]; unit != "" && strings.TrimSpace(unit) == "" {
			style.unit = unit
		}
	}
	if err := style.insert(&tree, root, hook); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(tree.Pack()), nil
}

// RemoveSessionHook returns text without the hooks for which isOurs is true.
func RemoveSessionHook(path, text string, isOurs func(Command) bool) (string, error) {
	tree, err := parse(path, text)
	if err != nil || len(removeHooks(&tree, isOurs)) == 0 {
		return text, err
	}
	return string(tree.Pack()), nil
}

type layout struct{ newline, unit string }

func (l layout) margin(depth int) hujson.Extra {
	return hujson.Extra(l.newline + strings.Repeat(l.unit, depth))
}

func (l layout) insert(tree *hujson.Value, root *hujson.Object, hook Command) error {
	if tree.Find("/hooks") == nil {
		l.addMember(root, 1, "hooks", &hujson.Object{})
	}
	events, isObject := tree.Find("/hooks").Value.(*hujson.Object)
	if !isObject {
		return errors.New("hooks is not an object; correct it")
	}
	if tree.Find(sessionStart) == nil {
		l.addMember(events, 2, "SessionStart", &hujson.Array{})
	}
	groups, isArray := tree.Find(sessionStart).Value.(*hujson.Array)
	if !isArray {
		return errors.New("hooks.SessionStart is not a list; correct it")
	}
	data, err := json.MarshalIndent(map[string][]Command{"hooks": {hook}}, strings.Repeat(l.unit, 3), l.unit)
	if err != nil {
		return err
	}
	group, err := hujson.Parse([]byte(strings.ReplaceAll(string(data), "\n", l.newline)))
	group.BeforeExtra = l.margin(3)
	if len(groups.Elements)+len(groups.AfterExtra) == 0 {
		groups.AfterExtra = l.margin(2)
	}
	groups.Elements = append(groups.Elements, group)
	return err
}

func (l layout) addMember(object *hujson.Object, depth int, name string, value hujson.ValueTrimmed) {
	if len(object.Members)+len(object.AfterExtra) == 0 {
		object.AfterExtra = l.margin(depth - 1)
	}
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: l.margin(depth), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: value},
	})
}

// removeHooks also removes the containers that it leaves empty.
func removeHooks(tree *hujson.Value, isOurs func(Command) bool) (removed []Command) {
	groups := arrayAt(tree, sessionStart)
	groups.Elements = slices.DeleteFunc(groups.Elements, func(group hujson.Value) bool {
		hooks, before := arrayAt(&group, "/hooks"), len(removed)
		hooks.Elements = slices.DeleteFunc(hooks.Elements, func(element hujson.Value) bool {
			standard := element.Clone()
			standard.Standardize()
			var hook Command
			if json.Unmarshal(standard.Pack(), &hook) != nil || !isOurs(hook) {
				return false
			}
			removed = append(removed, hook)
			return true
		})
		return len(removed) > before && len(hooks.Elements) == 0
	})
	if len(removed) > 0 && len(groups.Elements) == 0 && removeMember(tree.Find("/hooks"), "SessionStart") == 0 {
		removeMember(tree, "hooks")
	}
	return removed
}

func arrayAt(tree *hujson.Value, pointer string) *hujson.Array {
	if found := tree.Find(pointer); found != nil {
		if array, isArray := found.Value.(*hujson.Array); isArray {
			return array
		}
	}
	return &hujson.Array{}
}

// removeMember returns how many members are left.
func removeMember(value *hujson.Value, name string) int {
	object := value.Value.(*hujson.Object)
	object.Members = slices.DeleteFunc(object.Members, func(m hujson.ObjectMember) bool {
		return m.Name.Value.(hujson.Literal).String() == name
	})
	if len(object.Members) == 0 && strings.TrimSpace(string(object.AfterExtra)) == "" {
		object.AfterExtra = nil
	}
	return len(object.Members)
}
