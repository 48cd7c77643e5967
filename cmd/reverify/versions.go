package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/state/lastrun"
)

func versionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "versions",
		Short: "Update the lines that say which version your files were checked against",
		Long: `Show the diff that brings the config's version lines up to the last run's build, and with --write apply it.
It refuses to write while that run has findings that are neither fixed nor accepted, or left something unchecked.`,
		Example: "  reverify versions\n  reverify versions --write",
		Args:    cobra.NoArgs,
	}
	write := cmd.Flags().Bool("write", false, "update the files")
	force := cmd.Flags().Bool("force", false, "write even while findings are open")
	return onLastRun(cmd, func(p project, run lastrun.Run) error {
		stamping, err := p.Stamping(run, today())
		if err == nil {
			err = show(stamping.Diff)
		}
		if err != nil {
			return err
		}
		tellUntouched(stamping)
		switch {
		case len(stamping.Files) == 0:
			tell("The version lines in your files already say %s.", run.Report.Version)
		case !*write:
			tell("Next: %s applies this.", p.command("versions --write"))
		case stamping.Refusal != "" && !*force:
			return exitError{exitFindings, fmt.Errorf("not written: %s, or pass --force", stamping.Refusal)}
		default:
			if err = stamping.Save(); err == nil {
				tell("Updated %s. Next: %s records the round.",
					plural.Count(len(stamping.Files), "file"), p.command("run --write-log"))
			}
		}
		return err
	})
}

func tellUntouched(stamping followup.Stamping) {
	for _, page := range stamping.OnTheWeb {
		tell("%s is on the web; update it by hand.", page)
	}
	if len(stamping.Untouched) > 0 {
		tell("No pattern covers these, so see whether they are history or need your edit:\n  %s",
			strings.Join(stamping.Untouched, "\n  "))
	}
}
