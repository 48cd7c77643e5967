package main

import (
	"errors"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/state/lastrun"
)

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
