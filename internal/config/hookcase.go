package config

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"reverify/internal/base/yamlfile"
	"reverify/internal/snapshot/probe"
)

// HookCase is a tool call to make through the real build.
type HookCase struct {
	Name           string    `yaml:"name"`
	Tool           string    `yaml:"tool"`
	Input          yaml.Node `yaml:"input"`
	Expect         string    `yaml:"expect"`
	Reason         string    `yaml:"reason"`
	PermissionMode string    `yaml:"permission_mode"`
}

func (c Config) validateHookCases(file *yamlfile.File) error {
	var problems []error
	for i, h := range c.HookCases {
		problems = append(problems, h.validate(file.Key("hook_cases").Item(i)))
	}
	if len(c.HookCases) > 0 && len(c.Settings) == 0 {
		problems = append(problems, file.Key("hook_cases").Errorf(
			"hook cases need the hooks' settings file; add settings: [FILE]"))
	}
	return errors.Join(problems...)
}

var (
	expectations    = []string{"blocked", "allowed", "unmatched"}
	permissionModes = []string{"", "default", "acceptEdits", "auto", "bypassPermissions", "dontAsk", "plan"}
)

func (h HookCase) validate(at yamlfile.Position) error {
	_, inputErr := h.InputJSON()
	switch {
	case h.Tool == "":
		return at.Errorf("a hook case needs a tool; add one of %s", strings.Join(probe.SafeTools, ", "))
	case !slices.Contains(probe.SafeTools, h.Tool):
		return at.Key("tool").Errorf(
			"a call to %q would really run if no hook blocked it; use one of %s, whose effects end at the stub",
			h.Tool, strings.Join(probe.SafeTools, ", "))
	case !slices.Contains(expectations, h.Expect):
		return at.Key("expect").Errorf("expect must be one of %s", strings.Join(expectations, ", "))
	case !slices.Contains(permissionModes, h.PermissionMode):
		return at.Key("permission_mode").Errorf("unknown permission mode; did you mean %q?",
			yamlfile.Nearest(h.PermissionMode, permissionModes[1:]))
	case inputErr != nil:
		return at.Key("input").Errorf("input must be the tool's key: value pairs: %v", inputErr)
	}
	return nil
}

// InputJSON returns the call's input, whose shape is the tool's and not ours.
func (h HookCase) InputJSON() (json.RawMessage, error) {
	if h.Input.Kind != yaml.MappingNode && h.Input.Kind != yaml.AliasNode {
		return nil, errors.New("there are none")
	}
	var input map[string]any
	if err := h.Input.Decode(&input); err != nil {
		return nil, err
	}
	return json.Marshal(input)
}
