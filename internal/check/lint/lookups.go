package lint

import (
	"strings"

	"reverify/internal/setup"
)

// lookups answer what the checks ask about each use, which keeps them linear in the size of the setup.
type lookups struct {
	kinds map[string]setup.Kind
	// toolsByFile has the tools that each file binds.
	toolsByFile map[toolIn]bool
	// allowed has the tools of the rules that allow.
	allowed map[allowance]bool
	// inSettings has the variables that a settings file sets.
	inSettings map[string]bool
}

type toolIn struct{ file, tool string }

type allowance struct {
	file string
	line int
	tool string
}

func lookupsOf(user setup.Setup) lookups {
	l := lookups{map[string]setup.Kind{}, map[toolIn]bool{}, map[allowance]bool{}, map[string]bool{}}
	for _, file := range user.Files {
		l.kinds[file.Name] = file.Kind
	}
	for _, use := range user.Uses {
		switch {
		case !use.Binding:
		case use.Role == setup.Tool:
			l.toolsByFile[toolIn{use.File, use.Name}] = true
		case use.Role == setup.Variable && l.kinds[use.File] == setup.SettingsKind:
			l.inSettings[use.Name] = true
		}
	}
	for _, rule := range user.Rules {
		if tool, _, _ := strings.Cut(rule.Text, "("); rule.List == "allow" {
			l.allowed[allowance{rule.File, rule.Line, tool}] = true
		}
	}
	return l
}
