package scaffold

import (
	"fmt"
	"strings"

	"reverify/internal/base/plural"
)

// Account says what was found and written to the config at path, and what to do next.
func (s Survey) Account(path string) string {
	said := []string{s.Found.Summary()}
	if len(s.Found.Files) == 0 {
		said[0] += " Name the folders that hold them under setup in the config."
	}
	for _, folder := range s.Folders {
		if folder.Unsure {
			said = append(said, fmt.Sprintf("The scope of %s may be %s, as %s. Give its scope under setup in the config.",
				folder.Label(), folder.Scope, folder.Why))
		} else {
			said = append(said, fmt.Sprintf("The scope of %s is %s, as %s.", folder.Label(), folder.Scope, folder.Why))
		}
	}
	said = append(said, "Wrote "+path+s.registered()+".")
	if len(s.Suites) > 0 {
		said = append(said, "Each run starts those suites as programs, so remove any from the config that you do not trust.")
	}
	if s.ClaudeFolder != "" {
		said = append(said, fmt.Sprintf(
			"This machine has its own settings in %s. To check that folder too, uncomment its line in the config.",
			s.ClaudeFolder))
	}
	return strings.Join(said, "\n") + "\n\n" + s.firstSteps()
}

func (s Survey) registered() string {
	var parts []string
	for i, number := range []int{len(s.Overrides), len(s.Suites), len(s.Settings), len(s.Versions)} {
		if number > 0 {
			parts = append(parts, plural.Count(number, []string{"override", "suite", "settings file", "version line"}[i]))
		}
	}
	if parts == nil {
		return ""
	}
	return " with " + strings.Join(parts, ", ")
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
