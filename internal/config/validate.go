package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"reverify/fetch"
	"reverify/internal/base/lazy"
	"reverify/internal/base/yamlfile"
	"reverify/internal/setup/versionline"
	"reverify/internal/snapshot/probe"
)

var skillName = lazy.Regexp(`^\w[\w:.-]*$`)

func (c Config) validate(file *yamlfile.File) error {
	var problems []error
	for i, folder := range c.Setup {
		if folder == "" || fetch.IsURL(folder) || strings.Contains(folder, "*") {
			problems = append(problems, file.Key("setup").Item(i).Errorf(
				"setup takes folders on this machine, without wildcards, as in setup: [., ~/.claude]"))
		}
	}
	for i, o := range c.Overrides {
		problems = append(problems, o.validate(file.Key("overrides").Item(i), c.Overrides[:i]))
	}
	for i, s := range c.Suites {
		problems = append(problems, s.validate(file.Key("suites").Item(i), c.Suites[:i]))
	}
	for i, v := range c.Versions {
		at := file.Key("versions").Item(i)
		if _, err := versionline.Compile(v.Pattern); err != nil {
			problems = append(problems, at.Key("pattern").Errorf("%v", err))
		} else if v.File == "" {
			problems = append(problems, at.Errorf("the version line has no file; add one"))
		}
	}
	for i, h := range c.HookCases {
		problems = append(problems, h.validate(file.Key("hook_cases").Item(i)))
	}
	if len(c.HookCases) > 0 && len(c.Settings) == 0 {
		problems = append(problems, file.Key("hook_cases").Errorf(
			"hook cases need the hooks' settings file; add settings: [FILE]"))
	}
	return errors.Join(problems...)
}

func (o Override) validate(at yamlfile.Position, earlier []Override) error {
	switch {
	case !skillName().MatchString(o.Skill) || o.File == "":
		return at.Errorf("an override needs a skill's name and a file, as in skill: workflow-authoring")
	case (o.Start == "") != (o.End == ""):
		return at.Errorf("start and end go together; give both markers or neither")
	case slices.ContainsFunc(earlier, func(other Override) bool { return other.Skill == o.Skill }):
		return at.Errorf("the skill %s has two overrides; keep one", o.Skill)
	}
	return nil
}

// Title is the suite's name, or its command.
func (s Suite) Title() string { return cmp.Or(s.Name, strings.Join(s.Run, " ")) }

// Limit is how long the suite may run, or 0 if its timeout is malformed.
func (s Suite) Limit() time.Duration {
	limit, _ := time.ParseDuration(cmp.Or(s.Timeout, "10m"))
	return limit
}

func (s Suite) validate(at yamlfile.Position, earlier []Suite) error {
	switch {
	case len(s.Run) == 0 || s.Run[0] == "":
		return at.Errorf("the suite has no command; add one, as in run: [pwsh, -File, tests.ps1]")
	case s.Limit() <= 0:
		return at.Key("timeout").Errorf("timeout %q is not a duration; write it like 90s or 10m", s.Timeout)
	case s.Cases < 0:
		return at.Key("cases").Errorf("cases is negative; give the number that must run")
	case slices.ContainsFunc(earlier, func(other Suite) bool { return other.Title() == s.Title() }):
		return at.Errorf("two suites are named %q; rename one", s.Title())
	}
	return nil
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
