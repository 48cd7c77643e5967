package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reverify/fetch"
	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/setup"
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
	configName := configFlag(cmd)
	write := cmd.Flags().Bool("write", false, "update the files")
	force := cmd.Flags().Bool("force", false, "write even while findings are open")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return followUp(cmd, *configName, func(c config.Config, run lastrun.Run) error {
			stamps, err := showStamps(c, run.Report.Version)
			if err != nil || len(stamps) == 0 || !*write {
				return err
			}
			if reason := whyNotStamp(run); reason != "" && !*force {
				return exitError{exitFindings, fmt.Errorf("not written: %s, or pass --force", reason)}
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

// whyNotStamp says why the files cannot yet claim to be checked against the run's build, and what to do.
func whyNotStamp(run lastrun.Run) string {
	open := followup.Open(run)
	switch {
	case len(open) > 0:
		return fmt.Sprintf("the last run has %s open:\n%sFix what is wrong and run again, "+
			"`reverify accept` what needs no edit", plural.Count(len(open), "result"), followup.List(open))
	case run.Partial:
		return "the last run left out some steps; run them all"
	case run.IsDowngrade() && !run.Accepted:
		return "the last run was on a downgrade; accept it with `reverify accept --downgrade`"
	}
	return ""
}

// showStamps prints the diff and what it leaves out, and returns the files that would change.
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
	if err != nil {
		return nil, err
	}
	untouched := followup.Untouched(stamps, setup.Read(c.SetupSources(nil)).Files, version)
	stamps = slices.DeleteFunc(stamps, func(stamp followup.Stamp) bool { return !stamp.Changed() })
	if len(stamps) == 0 {
		tell("The version lines in your files already say %s.", version)
	}
	for _, stamp := range stamps {
		diff, diffErr := stamp.Diff()
		err = errors.Join(err, diffErr, show(diff))
	}
	if len(untouched) > 0 {
		tell("No pattern covers these, so see whether they are history or need your edit:\n  %s",
			strings.Join(untouched, "\n  "))
	}
	return stamps, err
}
