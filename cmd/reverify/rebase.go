package main

import (
	"cmp"
	"slices"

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
	out := outputFlags(cmd)
	write := cmd.Flags().Bool("write", false, "replace the override's file")
	downgrade := cmd.Flags().Bool("downgrade", false, "merge from a build that is older than the baseline")
	cmd.MarkFlagsMutuallyExclusive("write", "output")
	return onLastRun(cmd, func(p project, run lastrun.Run) error {
		all, err := p.Rebase(run, *downgrade)
		if err != nil {
			return err
		}
		if _, err := apply(all, *write); err != nil {
			return err
		}
		var texts string
		for _, rebased := range all {
			texts += rebased.Text
			tellRebased(p, rebased, *write)
		}
		if !*write {
			err = out.show(texts)
		}
		next, code := "edit what is left, then "+p.command("accept --finish"), 0
		if slices.ContainsFunc(all, func(r followup.Rebased) bool { return r.Conflicts > 0 }) {
			code = exitFindings
		}
		if !*write && slices.ContainsFunc(all, followup.Rebased.Changed) {
			next = p.command("rebase --write") + " replaces the file"
		}
		tell("Next: %s.", next)
		return cmp.Or(err, error(exitError{code: code}))
	})
}

func tellRebased(p project, rebased followup.Rebased, written bool) {
	conflicts := plural.Count(rebased.Conflicts, "conflict")
	switch {
	case !rebased.Changed():
		tell("%s: nothing to merge.", rebased.Name)
	case written:
		tell("%s: merged, with %s. Until you accept, commit %s with it.", rebased.Name, conflicts, p.Baseline().MergedPath())
	default:
		tell("%s: merged, with %s.", rebased.Name, conflicts)
	}
	for _, left := range rebased.ByHand {
		if left.Wording == "" {
			tell("%s:%d: left for you to remove, as %s.", rebased.Name, left.Line, left.Reason)
		} else {
			tell("%s:%d: left for you to write, as %s: %q", rebased.Name, left.Line, left.Reason, left.Wording)
		}
	}
}
