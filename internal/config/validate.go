package config

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"reverify/fetch"
	"reverify/internal/base/lazy"
	"reverify/internal/base/yamlfile"
	"reverify/internal/setup"
	"reverify/internal/setup/versionline"
)

var skillName = lazy.Regexp(`^\w[\w:.-]*$`)

func (c Config) validate(file *yamlfile.File) error {
	var problems []error
	for i, folder := range c.Setup {
		problems = append(problems, folder.validate(file.Key("setup").Item(i)))
	}
	if !slices.Contains([]string{"", "api", "pro", "max"}, c.Plan) {
		problems = append(problems, file.Key("plan").Errorf(
			"plan must be api, pro or max; a cloud provider is read from your settings"))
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
	return errors.Join(append(problems, c.validateHookCases(file))...)
}

func (f Folder) validate(at yamlfile.Position) error {
	switch {
	case f.Path == "" || fetch.IsURL(f.Path) || strings.Contains(f.Path, "*"):
		return at.Errorf("setup takes folders on this machine, without wildcards, as in setup: [., ~/.claude]")
	case !slices.Contains([]setup.Scope{"", setup.UserScope, setup.ProjectScope, setup.PluginScope}, f.Scope):
		return at.Key("scope").Errorf("scope must be user, project or plugin")
	}
	return nil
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
