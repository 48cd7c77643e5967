package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/state/baseline"
	"reverify/internal/state/lastrun"
)

func acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "accept",
		Short:   "Make the last run the baseline",
		Long:    "Make the last run the baseline. Steps that did not run keep theirs, and a fail stays a fail.",
		Example: "  reverify run --claude 2.1.322\n  reverify accept",
		Args:    cobra.NoArgs,
	}
	configName := configFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, store, err := project(*configName)
		if err != nil {
			return err
		}
		run, err := followup.Accept(cmd.Context(), store, c.Dir)
		if err != nil {
			return err
		}
		message := fmt.Sprintf("Accepted the run on %s. Commit %s.\n", cmp.Or(run.Report.Version, "no particular build"), baseline.Path(c.Dir))
		if open := followup.Open(run); len(open) > 0 {
			message += fmt.Sprintf("Accepting does not close %s; `reverify run` lists what is left.\n", plural.Count(len(open), "result"))
		}
		return show(message)
	}
	return cmd
}

// followUp runs act on the last run, while no other reverify edits the config's files.
func followUp(cmd *cobra.Command, configName string, act func(config.Config, lastrun.Run) error) error {
	c, store, err := project(configName)
	if err != nil {
		return err
	}
	return store.Locked(cmd.Context(), func() error {
		run, err := store.Load()
		if err != nil {
			return err
		}
		return act(c, run)
	})
}
