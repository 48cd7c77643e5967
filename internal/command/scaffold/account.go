package scaffold

import (
	"fmt"
	"strings"

	"reverify/internal/base/plural"
	"reverify/internal/setup"
)

// Account says what was found and written to the config at path, and what to do next.
func (s Survey) Account(path string) string {
	said := []string{s.found(), "Wrote " + path + "."}
	if registered := counts(
		count{len(s.Overrides), "override"}, count{len(s.Suites), "suite"},
		count{len(s.Settings), "settings file"}, count{len(s.Versions), "version line"},
	); registered != "" {
		said[1] = fmt.Sprintf("Wrote %s with %s.", path, registered)
	}
	if len(s.Suites) > 0 {
		said = append(said, "Each run starts those suites as programs, so remove any from the config that you do not trust.")
	}
	if s.ClaudeFolder != "" {
		said = append(said, fmt.Sprintf(
			"This machine has its own settings in %s. To check that folder too, uncomment the config's setup line.",
			s.ClaudeFolder))
	}
	return strings.Join(said, "\n") + "\n\n" + s.firstSteps()
}

func (s Survey) found() string {
	scripts, unread := 0, 0
	for _, file := range s.Found.Files {
		if file.Err != nil {
			unread++
		} else if file.Kind == setup.ScriptKind {
			scripts++
		}
	}
	if len(s.Found.Files) == 0 {
		return "Found no settings, agents, skills or hooks here. Name the folders that hold them under setup in the config."
	}
	said := "Found a setup of " + plural.Count(len(s.Found.Files), "file")
	if parts := counts(
		count{len(s.Found.Settings), "settings file"}, count{len(s.Found.Agents), "agent"},
		count{len(s.Found.Skills), "skill"},
		count{len(s.Found.Hooks), "hook"}, count{scripts, "script"}, count{len(s.Found.Plugins), "plugin"},
	); parts != "" {
		said += ": " + parts
	}
	if unread > 0 {
		said += fmt.Sprintf(". %s could not be read; a run says why", plural.Count(unread, "file"))
	}
	return said + "."
}

type count struct {
	number int
	noun   string
}

// counts lists those that are not zero.
func counts(all ...count) string {
	var parts []string
	for _, c := range all {
		if c.number > 0 {
			parts = append(parts, plural.Count(c.number, c.noun))
		}
	}
	return strings.Join(parts, ", ")
}

func (s Survey) firstSteps() string {
	if s.BaseVersion == "" {
		return `In that folder, check the installed build, and accept it as the one to compare later builds with:

  reverify run
  reverify accept

To see what changed since an earlier version, do that first with: reverify run --claude VERSION
`
	}
	return fmt.Sprintf(`In that folder, take a first baseline from the version that your override names:

  reverify run --claude %s
  reverify accept

Then review the installed build with: reverify run
`, s.BaseVersion)
}
