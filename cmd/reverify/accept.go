package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/state/lastrun"
)

func acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "accept",
		Short: "Make the last run the baseline",
		Long: `Make the last run the baseline. Steps that did not run keep theirs, and a fail stays a fail.
It takes only a run that you were shown, and only while the baseline is the one that the run compared with.`,
		Example: "  reverify run --claude 2.1.322\n  reverify accept",
		Args:    cobra.NoArgs,
	}
	configName := configFlag(cmd)
	downgrade := cmd.Flags().Bool("downgrade", false, "accept a build that is older than the baseline")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := openProject(*configName)
		if err != nil {
			return err
		}
		done, err := p.Accept(cmd.Context(), *downgrade)
		if err != nil {
			return err
		}
		build := cmp.Or(done.Run.Report.Version, "no particular build")
		message := fmt.Sprintf("Accepted the run on %s. The baseline is %s; commit it if you use git.\n", build, p.Baseline().Path())
		if len(done.Closed) == 0 {
			message += "It closed no finding.\n"
		} else {
			message += "It closed " + plural.Count(len(done.Closed), "finding") + ":\n" + followup.List(done.Closed)
		}
		if open := followup.Open(done.Run); len(open) > 0 {
			message += "Accepting does not close " + plural.Count(len(open), "result") + ":\n" + followup.List(open)
		}
		if refreshed, err := p.RefreshLog(cmd.Context(), done.Run); err != nil {
			tell("The run is accepted, but %v", err)
		} else if refreshed {
			message += fmt.Sprintf("The entry in %s now says so too.\n", p.LogName())
		}
		if done.Waiting != "" {
			message += fmt.Sprintf("A later review of %s, made in the background, was not accepted; "+
				"`reverify run` shows what is new.\n", done.Waiting)
		}
		return show(message)
	}
	return cmd
}

// followUp runs act on the last run, while no other reverify edits the config's files.
func followUp(cmd *cobra.Command, configName string, act func(config.Config, lastrun.Run) error) error {
	p, err := openProject(configName)
	if err != nil {
		return err
	}
	return p.Store.Locked(cmd.Context(), func() error {
		run, _, err := p.Current()
		if err != nil {
			return err
		}
		if waiting, waits := p.Store.Waiting(); waits && waiting.Report.Version != run.Report.Version {
			tell("This follows up your run on %s. A later review of %s was made in the background; "+
				"`reverify report` moves on to that one.", run.Report.Version, waiting.Report.Version)
		}
		return act(p.Config, run)
	})
}
