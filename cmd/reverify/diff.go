package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/config"
	"reverify/internal/pipeline"
	"reverify/reports"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what differs between two builds, and what the release notes leave out",
		Long: `Show what differs between two builds, and what the release notes leave out.
Each build is a path, a version or latest. It needs no config and moves no baseline.

Exit codes: 0 nothing differs, 1 something does, 3 nothing does in what could be compared.`,
		Example: "  reverify diff 2.1.322 latest\n  reverify diff old/claude.exe new/claude.exe --format md --output changes.md",
		Args:    namedArgs("OLD", "NEW"),
	}
	var from sources
	from.changelogFlag(cmd)
	out := outputFlags(cmd, "text", "md", "json")
	mode := modeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := from.options(config.Config{Plan: mode.value})
		report, err := pipeline.Diff(cmd.Context(), options, fromHere(args[0]), fromHere(args[1]))
		if err != nil {
			return exitError{exitUnknown, err}
		}
		text := reports.Comparison(report).Text()
		if out.format.value == "md" {
			text = reports.Comparison(report).Markdown()
		}
		return out.concludeAs(text, report)
	}
	return cmd
}

// namedArgs rejects an empty argument too, which would otherwise mean the installed build.
func namedArgs(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != len(names) || slices.Contains(args, "") {
			return fmt.Errorf("%s needs %s; see `%s --help`", cmd.Name(), strings.Join(names, " "), cmd.CommandPath())
		}
		return nil
	}
}

// concludeAs is conclude for a command that words its report itself, unless JSON is asked for.
func (o *output) concludeAs(text string, report reports.Report) error {
	if o.format.value == "json" {
		return o.conclude(report)
	}
	if err := o.show(text); err != nil {
		return err
	}
	return exitError{code: report.ExitCode()}
}
