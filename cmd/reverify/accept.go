package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

func acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "accept",
		Short: "Make the last run the baseline",
		Long: `Make the last run the baseline. Steps that did not run keep theirs, and a fail stays a fail.
It takes only a run that you were shown, and only while the baseline is the one that the run compared with.`,
		Example: "  reverify run --claude 2.1.322\n  reverify accept",
		Args:    cobra.NoArgs,
	}
	configName := configFlag(cmd)
	downgrade := cmd.Flags().Bool("downgrade", false, "accept a build that is older than the baseline")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := openProject(*configName)
		if err != nil {
			return err
		}
		done, err := p.Accept(cmd.Context(), *downgrade)
		if err != nil {
			return err
		}
		build := cmp.Or(done.Run.Report.Version, "no particular build")
		message := fmt.Sprintf("Accepted the run on %s. Commit %s.\n", build, p.Baseline().Path())
		if len(done.Closed) == 0 {
			message += "It closed no finding.\n"
		} else {
			message += fmt.Sprintf("It closed %s:\n%s", plural.Count(len(done.Closed), "finding"), listed(done.Closed))
		}
		if open := followup.Open(done.Run); len(open) > 0 {
			message += fmt.Sprintf("Accepting does not close %s:\n%s", plural.Count(len(open), "result"), listed(open))
		}
		if refreshed, err := p.RefreshLog(cmd.Context(), done.Run); err != nil {
			tell("The run is accepted, but %v", err)
		} else if refreshed {
			message += fmt.Sprintf("The entry in %s now says so too.\n", p.LogName())
		}
		if done.Waiting != "" {
			message += fmt.Sprintf("A later review of %s, made in the background, was not accepted; "+
				"`reverify run` shows what is new.\n", done.Waiting)
		}
		return show(message)
	}
	return cmd
}

const maxListed = 12

// listed gives a line to each result, or to each run of like results in one file.
func listed(results []reports.Result) string {
	var lines []string
	counts := map[string]int{}
	for _, result := range results {
		line := inOneLine(result)
		if counts[line] == 0 {
			lines = append(lines, line)
		}
		counts[line]++
	}
	var text strings.Builder
	left := len(results)
	for _, line := range lines[:min(len(lines), maxListed)] {
		text.WriteString("  " + line)
		if counts[line] > 1 {
			fmt.Fprintf(&text, " (%d)", counts[line])
		}
		text.WriteString("\n")
		left -= counts[line]
	}
	if left > 0 {
		fmt.Fprintf(&text, "  and %d more, which `reverify report` lists\n", left)
	}
	return text.String()
}

func inOneLine(result reports.Result) string {
	line := cmp.Or(result.Group, result.Message)
	if len(result.Places) > 0 && result.Group == "" {
		line = result.Places[0].File + ": " + line
	}
	return harmless(strings.Join(strings.Fields(line), " "))
}

// followUp runs act on the last run, while no other reverify edits the config's files.
func followUp(cmd *cobra.Command, configName string, act func(config.Config, lastrun.Run) error) error {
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
		return act(p.Config, run)
	})
}
