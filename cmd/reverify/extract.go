package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"reverify/extract"
	"reverify/internal/base/plural"
	"reverify/internal/base/textfile"
)

func extractCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "extract",
		Short: "Print the bundled workflow-authoring text, without running the build",
		Long: `Print the bundled workflow-authoring text, without running the build.
From 2.1.339 a build holds the text in unordered pieces, and --like gives their order.
A part that was not read from the file is printed inside ⟦ ⟧.`,
		Example: "  reverify extract --claude 2.1.322 --output old.md\n  reverify extract --claude latest --like old.md",
		Args:    cobra.NoArgs,
	}
	var from sources
	from.buildFlags(cmd)
	out := outputFlags(cmd)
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
			err = fmt.Errorf("%w; if the build is whole, try `reverify probe --skill workflow-authoring`", err)
			return exitError{exitUnknown, err}
		}
		return printText(out, text)
	}
	return cmd
}

func printText(out *output, text extract.Text) error {
	if err := out.show(text.Marked()); err != nil {
		return err
	}
	if out.isTerminal() {
		fmt.Println()
	}
	if text.Unordered {
		return exitError{exitUnknown, errors.New("these are the pieces as found, unordered and mixed with other strings; " +
			"order them with --like FILE, an earlier text")}
	}
	if text.FromPieces && len(text.Unplaced) > 0 {
		tell("%s had no known place in the text:", plural.Count(len(text.Unplaced), "piece"))
		for _, piece := range text.Unplaced {
			tell("  %.100q", piece)
		}
	}
	return nil
}
