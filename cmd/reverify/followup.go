package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"reverify/fetch"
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

func rebaseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rebase",
		Short: "Merge the last run's upstream changes into your override",
		Long: `Print the override with the upstream changes of the last run merged in.
Your edits stay. Where both sides changed the same words, the conflict is marked as git
marks it and the exit code is 1.`,
		Example: "  reverify rebase\n  reverify rebase --write",
		Args:    cobra.NoArgs,
	}
	configName := configFlag(cmd)
	write := cmd.Flags().Bool("write", false, "replace the override's file")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return followUp(cmd, *configName, func(c config.Config, run lastrun.Run) error {
			if len(run.Merges) == 0 {
				return errors.New("the last run compared no override with a baseline; run on the old build, `reverify accept`, then run on the new one")
			}
			var outcome exitError
			for _, merge := range run.Merges {
				conflicts, err := rebaseOne(merge, c.Path(merge.File), *write)
				if err != nil {
					return err
				}
				if conflicts > 0 {
					outcome.code = exitFindings
				}
			}
			return outcome
		})
	}
	return cmd
}

func rebaseOne(merge lastrun.Merge, path string, write bool) (conflicts int, err error) {
	rebased, err := followup.Rebase(merge, path)
	switch {
	case err != nil:
	case !write:
		err = show(rebased.Text)
	case rebased.Changed():
		err = rebased.Save()
	}
	if err != nil {
		return 0, err
	}
	if rebased.Changed() {
		tell("%s: merged, with %s.", merge.File, plural.Count(rebased.Conflicts, "conflict"))
	} else {
		tell("%s: nothing to merge.", merge.File)
	}
	for _, held := range rebased.Held {
		tell("%s:%d: left for you to write, as part of it is set at run time or was not read: %q", merge.File, held.OverrideLine, held.New)
	}
	return rebased.Conflicts, nil
}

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
