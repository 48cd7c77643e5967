package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	configName := configFlag(cmd)
	var terms followup.Terms
	cmd.Flags().BoolVar(&terms.Downgrade, "downgrade", false, "accept a build that is older than the baseline")
	cmd.Flags().StringArrayVar(&terms.Waive, "waive", nil, "keep the fail with this `ID` until its line or evidence changes")
	cmd.Flags().StringVar(&terms.Why, "why", "", "your reason for waiving, as `TEXT`")
	finish := cmd.Flags().Bool("finish", false, "run again, accept, update the version lines and write the log entry")
	cmd.MarkFlagsRequiredTogether("waive", "why")
	cmd.MarkFlagsMutuallyExclusive("waive", "finish")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := openProject(*configName)
		if err != nil {
			return err
		}
		if *finish {
			return finishRound(cmd.Context(), p, terms, *configName)
		}
		done, err := p.Accept(cmd.Context(), terms)
		if err != nil {
			return err
		}
		message := accountOf(done, p)
		if refreshed, err := p.RefreshLog(cmd.Context(), done.Run); err != nil {
			tell("The run is accepted, but %v", err)
		} else if refreshed {
			message += fmt.Sprintf("The entry in %s now says so too.\n", p.LogName())
		}
		return show(harmless(message + afterAccept(done.Run, *configName)))
	}
	return cmd
}

func finishRound(ctx context.Context, p followup.Project, terms followup.Terms, configName string) error {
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
			news, commandLine("accept --finish", configName))}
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
		said, logErr = logRun(ctx, p, done.Run)
		message += said
	}
	if len(open.Results) > 0 {
		message += afterAccept(done.Run, configName)
	} else if code == 0 && logErr == nil {
		message += "Nothing is open. Next: " + commandLine("run", configName) + " after the next upgrade.\n"
	}
	return cmp.Or(errors.Join(show(harmless(message)), logErr), error(exitError{code: code}))
}

func accountOf(done followup.Acceptance, p followup.Project) string {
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
func afterAccept(run lastrun.Run, configName string) string {
	open, finish := followup.Open(run), commandLine("accept --finish", configName)
	switch i := slices.IndexFunc(open, func(r reports.Result) bool { return r.Status == reports.Fail }); {
	case i >= 0:
		waive := commandLine("accept --waive "+asArgument(open[i].ID)+" --why TEXT", configName)
		return fmt.Sprintf("Next: mend each fail, or keep one that you intend, as with %s; then %s.\n", waive, finish)
	case len(open) > 0:
		return fmt.Sprintf("Next: see to what is open, then %s.\n", finish)
	case followup.HasStaleVersionLines(run):
		return fmt.Sprintf("Next: %s updates the version lines.\n", finish)
	}
	return "Next: " + commandLine("run", configName) + " after the next upgrade.\n"
}

// commandLine is a command for the user to type, with the config that they named.
func commandLine(words, configName string) string {
	if configName != "" {
		words += " --config " + asArgument(configName)
	}
	return "`reverify " + words + "`"
}

// asArgument uses single quotes, in which neither sh nor PowerShell expands anything.
func asArgument(word string) string {
	switch {
	case strings.Contains(word, "'"):
		return `"` + word + `"`
	case strings.ContainsAny(word, " \"$&()*;<>?[]{}|`#,"):
		return "'" + word + "'"
	}
	return word
}

// followUp runs act on the last run, while no other reverify edits the config's files.
func followUp(cmd *cobra.Command, configName string, act func(followup.Project, lastrun.Run) error) error {
	p, err := openProject(configName)
	if err != nil {
		return err
	}
	return p.Store.Locked(cmd.Context(), func() error {
		run, _, err := p.Current()
		if err != nil {
			return err
		}
		if waiting, waits := p.Store.Waiting(); waits && waiting.Report.Version != run.Report.Version {
			tell("This follows up your run on %s. A later review of %s was made in the background; "+
				"`reverify report` moves on to that one.", run.Report.Version, waiting.Report.Version)
		}
		return act(p, run)
	})
}
