package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/base/textfile"
	"reverify/internal/command/fix"
	"reverify/internal/command/followup"
	"reverify/internal/pipeline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

func fixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix [ID...]",
		Short: "Mend the last run's findings that have one right answer",
		Long: `Print the diff that mends the last run's findings, or only those with the given ids.
Each fix is first tried on a copy, and is offered only if its finding goes and no new one comes.
A fix that lets more calls through is offered only by its id, and one in prose with --prose.
The diff also has the upstream changes that merge into your override without a conflict.`,
		Example: "  reverify fix\n  reverify fix --write\n  reverify fix --prose --write",
	}
	out := outputFlags(cmd)
	write := cmd.Flags().Bool("write", false, "apply the diff")
	prose := cmd.Flags().Bool("prose", false, "also correct model names and prices in prose")
	return onLastRun(cmd, func(p project, run lastrun.Run) error {
		choice := fix.Choice{IDs: cmd.Flags().Args(), Prose: *prose}
		chosen, suggested, err := choice.Sort(run.Report.Results)
		if err != nil {
			return err
		}
		plan, err := fixerOf(cmd.Context(), p, run, chosen).Try(chosen)
		if err != nil {
			return err
		}
		diff, err := apply(plan.Changes, *write)
		if err == nil && *write {
			err = p.NoteFixed(run, plan.Mended)
		}
		var merges []followup.Rebased
		if err == nil && len(choice.IDs) == 0 {
			merges = p.CleanMerges(run) // after the edits, as it reads each override as it is now
		}
		merged, mergeErr := apply(merges, *write)
		if err := errors.Join(err, mergeErr, out.show(p.Setup().Gate.Text(diff+merged))); err != nil {
			return err
		}
		tellPlan(plan, suggested)
		for _, rebased := range merges {
			tellRebased(p, rebased, *write)
		}
		tell("%s", afterFix(p, plan, diff+merged != "", *write))
		if len(plan.Refused) > 0 {
			return exitError{code: exitFindings}
		}
		return nil
	})
}

// edit is a change to one of the user's files.
type edit interface {
	Changed() bool
	Diff() string
	Save() error
}

// apply returns the diff of the edits, and with write makes them.
func apply[E edit](edits []E, write bool) (diff string, err error) {
	for _, each := range edits {
		if diff += each.Diff(); write && each.Changed() {
			err = errors.Join(err, each.Save())
		}
	}
	return diff, err
}

// fixerOf reviews as the last run did, in the steps that look at the setup's files.
func fixerOf(ctx context.Context, p project, run lastrun.Run, chosen []reports.Result) fix.Fixer {
	options := sources{}.options(p.Config).Again(run)
	options.Only = fix.Steps(chosen)
	return fix.Fixer{
		Open: func(name string) (textfile.File, error) {
			if p.HasChanged(run, name) {
				return textfile.File{}, fmt.Errorf("%s has changed since the run; do `reverify run` again", name)
			}
			return textfile.Open(p.Config.Path(name))
		},
		Review: func(overlay map[string][]byte) ([]reports.Result, error) {
			options.Overlay = overlay
			again, err := pipeline.Run(ctx, options)
			if err == nil && again.Report.Version != run.Report.Version {
				err = errors.New("the build has changed since the run; do `reverify run` again")
			}
			return again.Report.Results, err
		},
	}
}

func tellPlan(plan fix.Plan, suggested []reports.Result) {
	for _, mended := range plan.Mended {
		tell("%s: %s. Tried on a copy: the finding goes.", fix.Where(mended), mended.Fix.Summary)
	}
	if len(plan.Uncovered) > 0 {
		tell("That uncovers what the build had skipped:\n%s", strings.TrimRight(followup.List(plan.Uncovered), "\n"))
	}
	for _, refused := range plan.Refused {
		tell("%s: left for you (%s), as %v.", fix.Where(refused.Result), refused.Fix.Summary, refused.Why)
	}
	for _, result := range suggested {
		how := "A sentence may be history, so this takes --prose."
		if result.Fix.Loosens {
			how = fmt.Sprintf("It lets more calls through, so this takes its id, %q.", result.ID)
		}
		tell("%s: suggested: %s. %s", fix.Where(result), result.Fix.Summary, how)
	}
}

func afterFix(p project, plan fix.Plan, hasDiff, written bool) string {
	switch {
	case !hasDiff:
		return "There is nothing to apply. Next: edit what is left, then " + p.command("accept --finish") + "."
	case !written:
		return "Nothing was written. Next: the same command with --write."
	case len(plan.Uncovered) > 0:
		return "Written. Next: " + p.command("run") + " shows what was uncovered."
	}
	return "Written. Next: edit what is left, then " + p.command("accept --finish") + "."
}
