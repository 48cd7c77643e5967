package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"reverify/extract"
	"reverify/internal/base/plural"
	"reverify/internal/base/textfile"
	"reverify/internal/pipeline"
	"reverify/internal/snapshot/probe"
)

func extractCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "extract",
		Short: "Print the bundled workflow-authoring text, without running the build",
		Long: `Print the bundled workflow-authoring text, without running the build.
From 2.1.339 a build holds the text in unordered pieces, and --like gives their order.
A part that was not read from the file is printed inside ⟦ ⟧.`,
		Example: "  reverify extract --claude 2.1.322 > old.md\n  reverify extract --claude latest --like old.md",
		Args:    cobra.NoArgs,
	}
	var from sources
	from.buildFlags(cmd)
	likeFile := cmd.Flags().String("like", "", "an earlier text's `FILE`, to order the pieces by")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		var like string
		if *likeFile != "" {
			if like, err = textfile.Read(*likeFile); err != nil {
				return fmt.Errorf("--like: %w", err)
			}
		}
		build, _, err := from.openBuild(cmd.Context())
		if err != nil {
			return err
		}
		defer build.Close()
		markers, _ := extract.MarkersFor("workflow-authoring")
		text, err := build.Text(markers, like)
		if err != nil {
			return exitError{exitUnknown, fmt.Errorf("%w; if the build is whole, try `reverify probe --skill workflow-authoring`", err)}
		}
		return printText(text)
	}
	return cmd
}

func printText(text extract.Text) error {
	if err := show(text.Marked()); err != nil {
		return err
	}
	if isTerminal(os.Stdout) {
		fmt.Println()
	}
	if text.Unordered {
		return exitError{exitUnknown, errors.New("these are the pieces as found, unordered and mixed with other strings; order them with --like FILE, an earlier text")}
	}
	if text.FromPieces && len(text.Unplaced) > 0 {
		tell("%s had no known place in the text:", plural.Count(len(text.Unplaced), "piece"))
		for _, piece := range text.Unplaced {
			tell("  %.100q", piece)
		}
	}
	return nil
}

func probeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "probe",
		Short: "Print what a build does, by running it against a local stub",
		Long: `Print what a build does, by running it against a local stub.
It gets a scratch home and a dummy key, and uses no account and no tokens.`,
		Example: "  reverify probe\n  reverify probe --claude latest --format json\n  reverify probe --skill simplify",
		Args:    cobra.NoArgs,
	}
	var from sources
	from.buildFlags(cmd)
	format := formatFlag(cmd, "text", "json")
	skill := cmd.Flags().String("skill", "", "print the bundled skill of this `NAME`, exactly as it is sent")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		build, path, err := from.openBuild(cmd.Context())
		if err != nil {
			return err
		}
		defer build.Close()
		prober, err := pipeline.NewProber(build, path, from.client().CacheDir)
		switch {
		case err != nil:
		case *skill != "":
			err = printSkill(cmd, prober, *skill)
		default:
			err = printSnapshot(cmd, prober, format.value)
		}
		if errors.Is(err, probe.ErrCannotRun) {
			err = fmt.Errorf("%w, which is for %s; pass one for this machine, such as --claude latest", err, build.OS())
		}
		if err != nil {
			return exitError{exitUnknown, err}
		}
		return nil
	}
	return cmd
}

func printSkill(cmd *cobra.Command, prober *probe.Prober, name string) error {
	skill, err := prober.Skill(cmd.Context(), name, nil)
	if err != nil {
		return err
	}
	if skill.Sent != skill.Text.String() {
		tell("The concurrency figure in this text is set at run time; the probe fixed it at %s.", probe.ForcedConcurrency)
	}
	return show(skill.Sent)
}

func printSnapshot(cmd *cobra.Command, prober *probe.Prober, format string) error {
	found, err := prober.Snapshot(cmd.Context())
	if err != nil {
		return err
	}
	if format == "text" {
		return show(found.Text())
	}
	data, err := json.MarshalIndent(found, "", "  ")
	return errors.Join(err, show(string(data)+"\n"))
}
