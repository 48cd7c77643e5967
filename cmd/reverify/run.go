package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/command/followup"
	"reverify/internal/config"
	"reverify/internal/pipeline"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run",
		Short:   "Review your setup against a build",
		Example: "  reverify run\n  reverify run --claude latest --write-log\n  reverify run --only claims,hooks --format json",
		Args:    cobra.NoArgs,
	}
	var from sources
	from.buildFlags(cmd)
	from.docsFlags(cmd)
	configName, out := configFlag(cmd), outputFlags(cmd, reportFormats...)
	only := cmd.Flags().StringSlice("only", nil, "run only these `STEPS`: "+strings.Join(pipeline.Steps(), ", "))
	complete(cmd, "only", pipeline.Steps())
	noProbe := cmd.Flags().Bool("no-probe", false, "do not run the build")
	writeLog := cmd.Flags().Bool("write-log", false, "put the report's entry into the config's log")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, store, err := project(*configName)
		if err != nil {
			return err
		}
		if c.File == "" {
			tell("There is no %s here, so this checks the skills and settings in %s. `reverify init` writes a config.", config.FileName, c.Dir)
		}
		options := from.options(c)
		if options.Only, options.NoProbe = *only, *noProbe; config.IsDownload(options.Config.Claude) && isTerminal(os.Stderr) {
			tell("Getting build %s; a download can take a minute.", options.Config.Claude)
		}
		run, err := pipeline.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		if err := out.print(run.Report); err != nil {
			return err
		}
		if err := store.Save(run); err != nil {
			// An accept would otherwise take the run before this one.
			return fmt.Errorf("this run cannot be accepted or followed up: %w", err)
		}
		if log := cmp.Or(c.Log, config.DefaultLog); *writeLog {
			if err := followup.WriteLog(cmd.Context(), store, c.Path(log), run.Report); err != nil {
				return err
			}
			tell("Wrote the entry to %s.", log)
		}
		return exitError{code: run.Report.ExitCode()}
	}
	return cmd
}

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report",
		Short:   "Print the last run again, in any format",
		Long:    "Print the last run again, in any format. The formats summary, annotations and outputs are for GitHub Actions.\nIt exits 0 when it printed.",
		Example: "  reverify report --format html --output report.html",
		Args:    cobra.NoArgs,
	}
	configName, out := configFlag(cmd), outputFlags(cmd, "text", "md", "json", "html", "summary", "annotations", "outputs")
	cmd.RunE = func(*cobra.Command, []string) error {
		c, store, err := project(*configName)
		if err != nil {
			return err
		}
		run, err := store.Load()
		if err != nil {
			return err
		}
		switch out.format.value {
		case "annotations":
			return out.show(run.Report.Annotations(filepath.ToSlash(filepath.Dir(*configName))))
		case "outputs":
			return out.show(run.Report.Outputs(c.Path(cmp.Or(c.Log, config.DefaultLog))))
		}
		return out.print(run.Report)
	}
	return cmd
}
