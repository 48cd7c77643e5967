package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/state/lastrun"
)

func rebaseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rebase",
		Short: "Merge the last run's upstream changes into your override",
		Long: `Print the override with the upstream changes of the last run merged in.
Your edits stay. Where both sides changed the same words, the conflict is marked as git
marks it and the exit code is 1. With --write, what was merged is noted beside the baseline.`,
		Example: "  reverify rebase\n  reverify rebase --write",
		Args:    cobra.NoArgs,
	}
	configName := configFlag(cmd)
	out := outputFlags(cmd)
	write := cmd.Flags().Bool("write", false, "replace the override's file")
	downgrade := cmd.Flags().Bool("downgrade", false, "merge from a build that is older than the baseline")
	cmd.MarkFlagsMutuallyExclusive("write", "output")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return followUp(cmd, *configName, func(p followup.Project, run lastrun.Run) error {
			all, err := p.Rebase(run, *downgrade)
			if err != nil {
				return err
			}
			if err := deliverRebased(all, *write, out); err != nil {
				return err
			}
			next, code := "edit what is left, then "+commandLine("accept --finish", *configName), 0
			if slices.ContainsFunc(all, func(r followup.Rebased) bool { return r.Conflicts > 0 }) {
				code = exitFindings
			}
			if !*write && slices.ContainsFunc(all, followup.Rebased.Changed) {
				next = commandLine("rebase --write", *configName) + " replaces the file"
			}
			tell("Next: %s.", next)
			return exitError{code: code}
		})
	}
	return cmd
}

func deliverRebased(all []followup.Rebased, write bool, out *output) error {
	if !write {
		var texts strings.Builder
		for _, rebased := range all {
			texts.WriteString(rebased.Text)
		}
		if err := out.show(texts.String()); err != nil {
			return err
		}
	}
	for _, rebased := range all {
		if write && rebased.Changed() {
			if err := rebased.Save(); err != nil {
				return err
			}
		}
		tellRebased(rebased, write)
	}
	return nil
}

func tellRebased(rebased followup.Rebased, written bool) {
	conflicts := plural.Count(rebased.Conflicts, "conflict")
	switch {
	case !rebased.Changed():
		tell("%s: nothing to merge.", rebased.File)
	case written:
		tell("%s: merged, with %s. Until you accept, commit %s with it.", rebased.File, conflicts, rebased.RecordPath())
	default:
		tell("%s: merged, with %s.", rebased.File, conflicts)
	}
	for _, left := range rebased.ByHand {
		if left.Wording == "" {
			tell("%s:%d: left for you to remove, as %s.", rebased.File, left.Line, left.Reason)
		} else {
			tell("%s:%d: left for you to write, as %s: %q", rebased.File, left.Line, left.Reason, left.Wording)
		}
	}
}
