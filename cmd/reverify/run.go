package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/followup"
	"reverify/internal/command/trigger"
	"reverify/internal/config"
	"reverify/internal/pipeline"
	"reverify/internal/state/lastrun"
	"reverify/reports"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Review your setup against a build",
		Example: "  reverify run\n  reverify run --claude latest --write-log\n" +
			"  reverify run --only claims,hooks --format json",
		Args: cobra.NoArgs,
	}
	from, out := reviewFlags(cmd), outputFlags(cmd, reportFormats...)
	only := cmd.Flags().StringSlice("only", nil, "run only these `STEPS`: "+strings.Join(pipeline.Steps(), ", "))
	complete(cmd, "only", pipeline.Steps())
	writeLog := cmd.Flags().Bool("write-log", false, "put the report's entry into the config's log")
	return onProject(cmd, func(ctx context.Context, p project) error {
		options := from.options(p.Config)
		options.Only = *only
		run, err := review(ctx, p, options)
		if err != nil {
			return err
		}
		// Both come before the report, as a pipe that closes ends the process.
		if err := p.Keep(ctx, &run); err != nil {
			return errors.Join(out.print(run.Report), fmt.Errorf("this run cannot be accepted or followed up: %w", err))
		}
		var logErr error
		if *writeLog {
			var said string
			if said, logErr = p.WriteLog(ctx, run); logErr == nil {
				tell("%s", strings.TrimSpace(said))
			}
		}
		if err := errors.Join(showRun(ctx, p, run, out), logErr); err != nil {
			return err
		}
		if next := afterRun(p, run); next != "" && (out.format.value == "text" || run.Report.Baseline == "") {
			tell("%s", next)
		}
		return exitError{code: run.Report.ExitCode()}
	})
}

// afterRun names the command that follows a run, if any does.
func afterRun(p project, run lastrun.Run) string {
	report, fix, finish := run.Report, p.command("fix --write"), p.command("accept --finish")
	hasFix := slices.ContainsFunc(report.Results, func(r reports.Result) bool {
		return r.Status.IsFinding() && r.Fix != nil && !r.Fix.Loosens && !r.Fix.Prose
	})
	switch {
	case report.Baseline == "" && report.Version != "" && !hasFix:
		return "There is no baseline yet. " + p.command("accept") +
			" makes this run one, and later runs say what changed after it."
	case report.Baseline == "" && report.Version != "":
		return fmt.Sprintf("There is no baseline yet. Next: %s, edit what is left, then %s, which makes one.", fix, finish)
	case run.IsDowngrade():
		return ""
	case hasFix || len(p.CleanMerges(run)) > 0:
		return fmt.Sprintf("Next: %s, edit what is left, then %s.", fix, finish)
	case slices.ContainsFunc(followup.Open(run), func(r reports.Result) bool { return r.Status.IsFinding() }):
		return fmt.Sprintf("Next: edit what is wrong, then %s.", finish)
	case report.Version != "" && report.Version != report.Baseline || followup.HasStaleVersionLines(run):
		return fmt.Sprintf("Next: %s.", finish)
	}
	return ""
}

// review runs the pipeline for a person who is waiting.
func review(ctx context.Context, p project, options pipeline.Options) (lastrun.Run, error) {
	c := options.Config
	if c.File == "" {
		folders := slices.DeleteFunc([]string{c.Dir, c.Project}, func(dir string) bool { return dir == "" })
		tell("There is no %s here, so this checks the setup in %s. `reverify init` writes a config.",
			config.FileName, plural.And(folders))
	}
	if config.IsDownload(c.Claude) && isTerminal(os.Stderr) {
		tell("Getting build %s; a download can take a minute.", c.Claude)
	}
	run, err := p.Review(ctx, options)
	if run.IsDowngrade() {
		tell("This is a downgrade: %s is older than the baseline, %s, so each change reads backwards.",
			run.Report.Version, run.Report.Baseline)
	}
	return run, err
}

// showRun prints a run, after which it can be accepted.
func showRun(ctx context.Context, p project, run lastrun.Run, out *output) error {
	report := run.Report
	if out.format.value == "md" {
		report = p.Entry(run)
	}
	if err := out.print(report); err != nil {
		return err
	}
	// At worst, a session tells the user of it once more.
	_ = trigger.Trigger{Dir: p.Store.Dir, Now: time.Now()}.Shown(ctx, trigger.OutcomeOf(run.Report))
	return p.Store.Locked(ctx, func() error { return p.Store.MarkShown(run) })
}

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Print the last run again, in any format",
		Long: `Print the last run again, in any format, or the session hook's review if that is newer.
The formats summary, annotations and outputs are for GitHub Actions. It exits 0 when it printed.`,
		Example: "  reverify report --format html --output report.html",
		Args:    cobra.NoArgs,
	}
	out := outputFlags(cmd, "text", "md", "json", "html", "summary", "annotations", "outputs")
	return onProject(cmd, func(ctx context.Context, p project) error {
		run, err := p.Fetch(ctx)
		if err != nil {
			return err
		}
		switch out.format.value {
		case "annotations":
			return out.show(run.Report.Annotations(filepath.ToSlash(filepath.Dir(p.configName))))
		case "outputs":
			return out.show(run.Report.Outputs(p.Config.Path(p.LogName())))
		}
		if p.IsOutdated(run) {
			tell("The baseline has changed since this run, so some of it may be closed; `reverify run` says what is open.")
		}
		return showRun(ctx, p, run, out)
	})
}
