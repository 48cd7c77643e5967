package lint

import (
	"fmt"
	"slices"
	"strings"

	"reverify/internal/setup"
	"reverify/internal/snapshot/probe"
	"reverify/reports"
)

// maxStarts bounds the starts that a setup's scripts can cause.
const maxStarts = 8

// arguments tries the values that --help does not offer, as a build still takes some of those. Only a flag with a
// fixed list of values, or one that names an agent, is known to be inert.
func (l *linter) arguments() {
	var tried []string
	for _, argument := range l.user.Arguments {
		var offered []string
		if l.Build != nil {
			offered = l.Build.Flags[argument.Flag].Values
		}
		isUnlisted := argument.Word != "" && offered != nil && !slices.Contains(offered, argument.Word)
		isFileForAgent := argument.IsFile && argument.Flag == "--agent"
		id := "argument:" + argument.Flag + "=" + argument.Word
		switch {
		case l.Build == nil || l.Start == nil, len(tried) == maxStarts && !slices.Contains(tried, id):
			l.leaveOut("the values that scripts give to flags")
		case isUnlisted || isFileForAgent:
			if !slices.Contains(tried, id) {
				tried = append(tried, id)
			}
			l.tryArgument(id, argument)
		}
	}
}

func (l *linter) tryArgument(id string, argument setup.Argument) {
	value, shown := argument.Word, "`"+argument.Word+"`"
	var standIn map[string]string
	if argument.IsFile {
		value, shown = "./sample.md", "a file"
		standIn = map[string]string{"sample.md": "---\nname: sample\ndescription: A sample\n---\nAnswer.\n"}
	}
	seen, err := l.Start(probe.Experiment{Command: []string{"-p", "hello", argument.Flag, value}, WorkFiles: standIn})
	result := reports.Result{ID: id, Subject: argument.Flag}
	said, _, _ := strings.Cut(strings.TrimSpace(seen.Stderr), "\n")
	switch {
	case err == nil && seen.ExitCode == 0:
		return
	case err == nil && strings.Contains(said, argument.Flag):
		result.Status, result.Next = reports.Fail, "give the flag a value that the build takes"
		result.Message = fmt.Sprintf("the build refuses %s as the value of `%s`, so the command stops",
			shown, argument.Flag)
		result.Evidence = []reports.Evidence{{Source: "the build", Text: said}}
	default:
		result.Status, result.Next = reports.Unknown, "run the script's command by hand"
		result.Message = fmt.Sprintf("the build neither took nor refused %s as the value of `%s`", shown, argument.Flag)
	}
	l.report(result, argument.File, argument.Line)
}
