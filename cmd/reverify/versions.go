package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"reverify/fetch"
	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/state/lastrun"
)

func versionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "versions",
		Short: "Update the lines that say which version your files were checked against",
		Long: `Show the diff that brings the config's version lines up to the last run's build, and with --write apply it.
It refuses to write while that run has results that need an edit or were not checked.`,
		Example: "  reverify versions\n  reverify versions --write",
		Args:    cobra.NoArgs,
	}
	configName := configFlag(cmd)
	write := cmd.Flags().Bool("write", false, "update the files")
	force := cmd.Flags().Bool("force", false, "write even while findings are open")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return followUp(cmd, *configName, func(c config.Config, run lastrun.Run) error {
			stamps, err := showStamps(c, run.Report.Version)
			if err != nil || len(stamps) == 0 || !*write {
				return err
			}
			if open := followup.Open(run); len(open) > 0 && !*force {
				return exitError{exitFindings, fmt.Errorf("not written: the last run has %s open, such as %s %s; close them and run again, or pass --force",
					plural.Count(len(open), "result"), open[0].Step, open[0].ID)}
			}
			if run.Partial && !*force {
				return exitError{exitFindings, errors.New("not written: the last run left out some steps; run them all, or pass --force")}
			}
			for _, stamp := range stamps {
				err = errors.Join(err, stamp.Save())
			}
			if err == nil {
				tell("Updated %s.", plural.Count(len(stamps), "file"))
			}
			return err
		})
	}
	return cmd
}

func showStamps(c config.Config, version string) ([]followup.Stamp, error) {
	if version == "" || len(c.Versions) == 0 {
		return nil, errors.New("this needs patterns under versions in the config, and a run on a build")
	}
	var lines []followup.Line
	for _, v := range c.Versions {
		if fetch.IsURL(v.File) {
			tell("%s is on the web; update it by hand.", v.File)
		} else {
			lines = append(lines, followup.Line{Name: v.File, Path: c.Path(v.File), Pattern: v.Pattern})
		}
	}
	stamps, err := followup.Stamps(lines, version, today())
	if err == nil && len(stamps) == 0 {
		tell("The version lines in your files already say %s.", version)
	}
	for _, stamp := range stamps {
		diff, diffErr := stamp.Diff()
		err = errors.Join(err, diffErr, show(diff))
	}
	return stamps, err
}
