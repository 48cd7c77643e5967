package lint

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/setup"
	"reverify/internal/snapshot"
	"reverify/reports"
)

// hidden finds the user's skills, commands and agents that have a built-in one's name. A plugin's have its prefix.
func (l *linter) hidden(overridden []string) {
	if !l.saw(snapshot.CommandsPart) && len(l.user.Agents)+len(l.user.Skills) > len(overridden) {
		l.leaveOut("names shared with built-in agents and undocumented commands")
	}
	for _, skill := range l.user.Skills {
		if skill.Plugin == "" && !slices.Contains(overridden, skill.Name) && l.isBuiltInCommand(skill.Name) {
			l.reportHidden(skill, "command",
				"`/%s` is also a built-in command or skill, so that name reaches only one of the two")
		}
	}
	for _, agent := range l.user.Agents {
		if agent.Plugin == "" && l.Build != nil && slices.Contains(l.Build.Agents, agent.Name) {
			l.reportHidden(agent, "agent", "the agent `%s` takes the place of the built-in one of that name")
		}
	}
}

func (l *linter) reportHidden(own setup.Definition, noun, message string) {
	line := 1
	if at := slices.IndexFunc(own.Fields, func(field setup.Field) bool { return field.Key == "name" }); at >= 0 {
		line = own.Fields[at].Line
	}
	l.report(reports.Result{
		ID: "hides-" + noun + ":" + own.Name, Subject: own.Name, Status: reports.Review,
		Message: fmt.Sprintf(message, own.Name),
		Group:   "named like a built-in " + noun, Next: "rename yours, or accept this run if it is meant",
	}, own.File, line)
}

// isBuiltInCommand also asks the docs, as the build lists only what works without a terminal.
func (l *linter) isBuiltInCommand(name string) bool {
	if l.Build != nil {
		for builtIn, command := range l.Build.Commands {
			if builtIn == name || slices.Contains(command.Aliases, name) {
				return true
			}
		}
	}
	entry, isDocumented := l.Docs.Entry(name, setup.Command)
	if !isDocumented || isRemoved(entry) {
		return false
	}
	// The docs can be newer than the build, which would have listed a skill that it bundles.
	return !l.saw(snapshot.CommandsPart) || !strings.HasPrefix(entry.Text(), "Skill")
}
