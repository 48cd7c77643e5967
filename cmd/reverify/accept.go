package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

func acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "accept",
		Short: "Make the last run the baseline",
		Long: `Make the last run the baseline. Steps that did not run keep theirs, and a fail stays a fail unless you waive it.
It takes only a run that you were shown, and only while the baseline is the one that the run compared with.

--finish ends a round after your edits. It runs again, stops if that finds anything that you were not shown,
and otherwise accepts, updates the version lines and writes the log entry.`,
		Example: "  reverify accept\n  reverify accept --finish\n  reverify accept --waive ID --why \"I mean it\"",
		Args:    cobra.NoArgs,
	}
	var terms followup.Terms
	cmd.Flags().BoolVar(&terms.Downgrade, "downgrade", false, "accept a build that is older than the baseline")
	cmd.Flags().StringArrayVar(&terms.Waive, "waive", nil, "keep the fail with this `ID` until its line or evidence changes")
	cmd.Flags().StringVar(&terms.Why, "why", "", "your reason for waiving, as `TEXT`")
	finish := cmd.Flags().Bool("finish", false, "run again, accept, update the version lines and write the log entry")
	cmd.MarkFlagsRequiredTogether("waive", "why")
	cmd.MarkFlagsMutuallyExclusive("waive", "finish")
	return onProject(cmd, func(ctx context.Context, p project) error {
		if *finish {
			return finishRound(ctx, p, terms)
		}
		done, err := p.Accept(ctx, terms)
		if err != nil {
			return err
		}
		message := accountOf(done, p)
		if refreshed, err := p.RefreshLog(ctx, done.Run); err != nil {
			tell("The run is accepted, but %v", err)
		} else if refreshed {
			message += fmt.Sprintf("The entry in %s now says so too.\n", p.LogName())
		}
		return show(harmless(message + afterAccept(p, done.Run)))
	})
}

func finishRound(ctx context.Context, p project, terms followup.Terms) error {
	options := sources{}.options(p.Config)
	run, news, err := p.Recheck(ctx, options, terms.Downgrade)
	if err != nil {
		return err
	}
	if news != "" {
		if err := showRun(ctx, p, run, &output{format: choice{value: "text"}}); err != nil {
			return err
		}
		return exitError{exitFindings, fmt.Errorf("not accepted: %sNext: read the report, edit what is wrong, then %s",
			news, p.command("accept --finish"))}
	}
	stamping, err := p.Stamp(ctx, options, run)
	if err != nil {
		return fmt.Errorf("not accepted: %w", err)
	}
	done, err := p.Accept(ctx, terms)
	if err != nil {
		return err
	}
	message, open := accountOf(done, p), reports.Report{Results: followup.Open(done.Run)}
	code := open.ExitCode()
	switch {
	case len(stamping.Files) == 0:
	case stamping.Refusal == "":
		message += fmt.Sprintf("The version lines in %s now say %s.\n", plural.And(stamping.Files), run.Report.Version)
		tellUntouched(stamping)
	case code == 0:
		message, code = message+"The version lines stay as they are: "+stamping.Refusal+".\n", exitFindings
	default:
		message += "The version lines stay as they are until nothing is open.\n"
	}
	var logErr error
	if p.Config.File != "" && p.Config.Log != "" {
		var said string
		said, logErr = p.WriteLog(ctx, done.Run)
		message += said
	}
	if len(open.Results) > 0 {
		message += afterAccept(p, done.Run)
	} else if code == 0 && logErr == nil {
		message += "Nothing is open. Next: " + p.command("run") + " after the next upgrade.\n"
	}
	return cmp.Or(errors.Join(show(harmless(message)), logErr), error(exitError{code: code}))
}

func accountOf(done followup.Acceptance, p project) string {
	build := cmp.Or(done.Run.Report.Version, "no particular build")
	message := fmt.Sprintf("Accepted the run on %s. The baseline is %s; commit it if you use git.\n", build, p.Baseline().Path())
	list := func(lead, noun string, results []reports.Result) {
		if len(results) > 0 {
			message += lead + " " + plural.Count(len(results), noun) + ":\n" + followup.List(results)
		}
	}
	if len(done.Closed)+len(done.Waived) == 0 {
		message += "It closed no finding.\n"
	}
	list("It closed", "finding", done.Closed)
	list("It waived", "fail", done.Waived)
	list("Accepting does not close", "result", followup.Open(done.Run))
	if done.Waiting != "" {
		message += fmt.Sprintf("A later review of %s, made in the background, was not accepted; "+
			"`reverify run` shows what is new.\n", done.Waiting)
	}
	return message
}

// afterAccept is the last line of an accept.
func afterAccept(p project, run lastrun.Run) string {
	open, finish := followup.Open(run), p.command("accept --finish")
	switch i := slices.IndexFunc(open, func(r reports.Result) bool { return r.Status == reports.Fail }); {
	case i >= 0:
		waive := p.command("accept --waive " + asArgument(open[i].ID) + " --why TEXT")
		return fmt.Sprintf("Next: mend each fail, or keep one that you intend, as with %s; then %s.\n", waive, finish)
	case len(open) > 0:
		return fmt.Sprintf("Next: see to what is open, then %s.\n", finish)
	case followup.HasStaleVersionLines(run):
		return fmt.Sprintf("Next: %s updates the version lines.\n", finish)
	}
	return "Next: " + p.command("run") + " after the next upgrade.\n"
}
