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
	"reverify/internal/setup"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

// fixing is one call of fix.
type fixing struct {
	fix.Choice
	write      bool
	configName string
	out        *output
}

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
	configName, f := configFlag(cmd), fixing{out: outputFlags(cmd)}
	cmd.Flags().BoolVar(&f.write, "write", false, "apply the diff")
	cmd.Flags().BoolVar(&f.Prose, "prose", false, "also correct model names and prices in prose")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		f.IDs, f.configName = ids, *configName
		return followUp(cmd, *configName, func(p followup.Project, run lastrun.Run) error {
			return f.mend(cmd.Context(), p, run)
		})
	}
	return cmd
}

func (f fixing) mend(ctx context.Context, p followup.Project, run lastrun.Run) error {
	chosen, suggested, err := f.Sort(run.Report.Results)
	if err != nil {
		return err
	}
	fixer := fixerOf(ctx, p, run, chosen)
	plan, err := fixer.Try(chosen)
	if err != nil {
		return err
	}
	var diff strings.Builder
	for _, change := range plan.Changes {
		diff.WriteString(change.Diff())
		if f.write {
			err = errors.Join(err, change.Save())
		}
	}
	if err == nil && f.write {
		err = p.NoteFixed(run, plan.Mended)
	}
	if err != nil {
		return err
	}
	merges, err := f.merge(p, run, &diff)
	quotable := setup.Read(p.Config.SetupSources(nil)).Gate.Text(diff.String())
	if err := errors.Join(err, f.out.show(quotable)); err != nil {
		return err
	}
	f.tellOf(plan, suggested)
	for _, merged := range merges {
		tellRebased(merged, f.write)
	}
	return f.conclude(diff.Len() > 0, plan)
}

// fixerOf reviews as the last run did, in the steps that look at the setup's files.
func fixerOf(ctx context.Context, p followup.Project, run lastrun.Run, chosen []reports.Result) fix.Fixer {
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

// merge comes after the edits, as it reads each override as it is now.
func (f fixing) merge(p followup.Project, run lastrun.Run, diff *strings.Builder) ([]followup.Rebased, error) {
	if len(f.IDs) > 0 {
		return nil, nil
	}
	merges := p.CleanMerges(run)
	for _, merged := range merges {
		diff.WriteString(fix.Diff(merged.File, merged.Before(), merged.Text))
		if f.write && merged.Changed() {
			if err := merged.Save(); err != nil {
				return nil, err
			}
		}
	}
	return merges, nil
}

func (f fixing) tellOf(plan fix.Plan, suggested []reports.Result) {
	for _, mended := range plan.Mended {
		tell("%s: %s. Tried on a copy: the finding goes.", fix.Where(mended), mended.Fix.Summary)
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

func (f fixing) conclude(hasDiff bool, plan fix.Plan) error {
	finish := commandLine("accept --finish", f.configName)
	switch {
	case !hasDiff:
		tell("There is nothing to apply. Next: edit what is left, then %s.", finish)
	case f.write:
		tell("Written. Next: edit what is left, then %s.", finish)
	default:
		tell("Nothing was written. Next: the same command with --write.")
	}
	if len(plan.Refused) > 0 {
		return exitError{code: exitFindings}
	}
	return nil
}
