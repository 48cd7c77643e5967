package config

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/yamlfile"
)

// HookCase is a tool call to make, or an event to raise, through the real build.
type HookCase struct {
	Name string `yaml:"name"`
	// Event is PreToolUse unless given.
	Event  string    `yaml:"event"`
	Tool   string    `yaml:"tool"`
	Input  yaml.Node `yaml:"input"`
	Prompt string    `yaml:"prompt"`
	// After has the calls that come first, in the same session.
	After          []EarlierCall `yaml:"after"`
	Expect         string        `yaml:"expect"`
	Reason         string        `yaml:"reason"`
	Context        string        `yaml:"context"`
	PermissionMode string        `yaml:"permission_mode"`
}

// EarlierCall is made once, unless Times says more.
type EarlierCall struct {
	Tool  string    `yaml:"tool"`
	Input yaml.Node `yaml:"input"`
	Times int       `yaml:"times"`
}

func (c Config) validateHookCases(file *yamlfile.File) error {
	var problems []error
	for i, h := range c.HookCases {
		at := file.Key("hook_cases").Item(i)
		problems = append(problems, h.validate(at))
		for j, call := range h.After {
			problems = append(problems, call.validate(at.Key("after").Item(j)))
		}
	}
	return errors.Join(problems...)
}

const mostTimes = 100

var (
	expectations    = []string{"denied", "asked", "blocked", "allowed", "unmatched"}
	permissionModes = []string{"", "default", "acceptEdits", "auto", "bypassPermissions", "dontAsk", "plan"}
	// PermissionRequest is not among the events, as its hook could approve a call that must not run.
	eventsOfACall = []string{"", "PreToolUse", "PostToolUse", "PostToolUseFailure", "SubagentStart", "SubagentStop"}
	eventsOfATurn = []string{"SessionStart", "UserPromptSubmit", "Stop"}
)

func (h HookCase) validate(at yamlfile.Position) error {
	switch events := slices.Concat(eventsOfACall, eventsOfATurn); {
	case !slices.Contains(events, h.Event):
		return at.Key("event").Errorf("a hook case's event must be one of %s", strings.Join(events[1:], ", "))
	case !slices.Contains(expectations, h.Expect):
		return at.Key("expect").Errorf("expect must be one of %s", strings.Join(expectations, ", "))
	case !slices.Contains(permissionModes, h.PermissionMode):
		return at.Key("permission_mode").Errorf("unknown permission mode; did you mean %q?",
			yamlfile.Nearest(h.PermissionMode, permissionModes[1:]))
	case h.Tool == "" && slices.Contains(eventsOfATurn, h.Event):
		return nil
	}
	return EarlierCall{Tool: h.Tool, Input: h.Input}.validate(at)
}

func (c EarlierCall) validate(at yamlfile.Position) error {
	switch _, err := c.InputJSON(); {
	case c.Tool == "":
		return at.Errorf("a hook case needs a tool; add one, as in tool: Bash")
	case err != nil:
		return at.Key("input").Errorf("input must be the tool's key: value pairs: %v", err)
	case c.Times < 0 || c.Times > mostTimes:
		return at.Key("times").Errorf("times must be from 1 to %d", mostTimes)
	}
	return nil
}

// InputJSON returns the call's input, whose shape is the tool's and not ours.
func (c EarlierCall) InputJSON() (json.RawMessage, error) {
	if c.Input.Kind != yaml.MappingNode && c.Input.Kind != yaml.AliasNode {
		return nil, errors.New("there are none")
	}
	var input map[string]any
	if err := c.Input.Decode(&input); err != nil {
		return nil, err
	}
	return json.Marshal(input)
}
