package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/state/lastrun"
)

// project is a config with its runs, as the user named it.
type project struct {
	followup.Project
	configName string
}

// onProject adds --config, and makes act the command's work.
func onProject(cmd *cobra.Command, act func(context.Context, project) error) *cobra.Command {
	configName := configFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, err := config.Find(*configName)
		if err != nil {
			return err
		}
		p, err := followup.ProjectOf(c)
		if err != nil {
			return err
		}
		return act(cmd.Context(), project{p, *configName})
	}
	return cmd
}

// onLastRun is onProject for work on the last run, during which no other reverify edits the config's files.
func onLastRun(cmd *cobra.Command, act func(project, lastrun.Run) error) *cobra.Command {
	return onProject(cmd, func(ctx context.Context, p project) error {
		return p.Store.Locked(ctx, func() error {
			run, _, err := p.Current()
			if err != nil {
				return err
			}
			if waiting, waits := p.Store.Waiting(); waits && waiting.Report.Version != run.Report.Version {
				tell("This follows up your run on %s. A later review of %s was made in the background; "+
					"`reverify report` moves on to that one.", run.Report.Version, waiting.Report.Version)
			}
			return act(p, run)
		})
	})
}

// command is one for the user to type, with the config that they named.
func (p project) command(words string) string {
	if p.configName != "" {
		words += " --config " + asArgument(p.configName)
	}
	return "`reverify " + words + "`"
}

// asArgument prefers double quotes, which every shell takes, and uses single ones where those would expand something.
func asArgument(word string) string {
	switch {
	case strings.ContainsAny(word, "\"$`!") && !strings.Contains(word, "'"):
		return "'" + word + "'"
	case strings.ContainsAny(word, ` '\&()*;<>?[]{}|#,`):
		return `"` + word + `"`
	}
	return word
}
