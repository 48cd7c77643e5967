// Package trial puts inert copies of the user's files to a build, and returns what the build made of them.
// It judges nothing.
package trial

import (
	"regexp"
	"slices"
	"strings"

	"reverify/internal/base/lazy"
	"reverify/internal/setup"
	"reverify/internal/snapshot/probe"
)

// slot is one of the places where a session reads settings.
type slot struct {
	// source is the build's name for it.
	source string
	// file is relative to the working folder, or for the user's scope to the config folder.
	file string
}

var slots = map[setup.Scope]slot{
	setup.UserScope:    {"userSettings", "settings.json"},
	setup.ProjectScope: {"projectSettings", ".claude/settings.json"},
	setup.LocalScope:   {"localSettings", ".claude/settings.local.json"},
	setup.ProfileScope: {"flagSettings", "profile.json"},
}

func newExperiment() probe.Experiment {
	return probe.Experiment{ConfigFiles: map[string]string{}, WorkFiles: map[string]string{}, Debug: true}
}

// place makes a session read text as the settings of a scope.
func place(e *probe.Experiment, scope setup.Scope, text string) {
	file := slots[scope].file
	switch scope {
	case setup.UserScope:
		e.ConfigFiles[file] = text
	case setup.ProfileScope:
		e.WorkFiles[file], e.Args = text, append(e.Args, "--settings", file)
	default:
		e.WorkFiles[file], e.ProjectScope = text, true
	}
}

// scopeAt returns the scope of a path that the build names.
func scopeAt(path string) setup.Scope {
	path = strings.ReplaceAll(path, `\`, "/")
	for scope, slot := range slots {
		if scope != setup.UserScope && strings.HasSuffix(path, "/work/"+slot.file) {
			return scope
		}
	}
	return setup.UserScope
}

var (
	logPrefix   = lazy.Regexp(`^\S+ \[[A-Z]+\] (?:\[permissions\] )?`)
	logWarnings = lazy.Regexp(`^\S+ \[(?:WARN|ERROR)\] |[Aa]gent file`)
)

// warnings returns what a session wrote to standard error, and the warnings in its log, each once.
func warnings(seen probe.Observation) []string {
	lines := linesMatching(seen.Debug, logWarnings())
	for i, line := range lines {
		lines[i] = logPrefix().ReplaceAllString(line, "")
	}
	for line := range strings.Lines(seen.Stderr) {
		lines = append(lines, strings.TrimSpace(line))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func linesMatching(text string, pattern *regexp.Regexp) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if pattern.MatchString(line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}
