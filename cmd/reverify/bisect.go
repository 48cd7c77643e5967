package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/check/bisect"
	"reverify/internal/config"
	"reverify/internal/pipeline"
	"reverify/reports"
)

func bisectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bisect NAME OLD NEW",
		Short: "Find the release that changed a fact or a result, or that added or removed a name",
		Long: `Find the first release after OLD in which a fact differs, or a name enters or leaves the build.
NAME is a fact as "reverify probe" prints it, a variable, a settings key or a tool. With --config it can be
the id of a result, such as a hook case: each release is then reviewed as if OLD had been accepted.
It downloads one build for each halving of the range, and keeps the last three.

Exit codes: 0 the release was found or nothing differs, 3 only a range was found.`,
		Example: `  reverify bisect alias.fable.model 2.1.300 2.1.358
  reverify bisect CLAUDE_CODE_PLUGIN_DIRS 2.1.240 latest
  reverify bisect --config reverify.yaml "hook case: no forced push" 2.1.300 latest`,
		Args: namedArgs("NAME", "OLD", "NEW"),
	}
	var from sources
	from.offlineFlag(cmd)
	configName := configFlag(cmd)
	out := outputFlags(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var c config.Config
		var err error
		ofSetup := cmd.Flags().Changed("config") || bisect.IsResultID(args[0])
		if ofSetup {
			if c, err = config.Find(*configName); err != nil {
				return err
			}
		}
		report, err := pipeline.Bisection{
			Options: from.options(c), OfSetup: ofSetup, Tell: tell,
			Name: args[0], Old: fromHere(args[1]), New: fromHere(args[2]),
		}.Run(cmd.Context())
		switch {
		case errors.Is(err, bisect.ErrNothingToSearch):
			return err
		case err != nil:
			return exitError{exitUnknown, err}
		}
		text := bisectionText(report.Results[0])
		if ofSetup {
			text += "Seen by reverify on " + runtime.GOOS + "/" + runtime.GOARCH + ", against a stand-in for the API.\n"
		}
		return out.concludeAs(text, report)
	}
	return cmd
}

// bisectionText is meant to be pasted into a bug report.
func bisectionText(result reports.Result) string {
	text := result.Message + "\n"
	for _, side := range result.Evidence {
		text += "  " + side.Source + ": " + strings.Join(strings.Fields(side.Text), " ") + "\n"
	}
	for _, place := range result.Places {
		text += fmt.Sprintf("  in %s:%d: %s\n", filepath.Base(place.File), place.Line, place.Excerpt)
	}
	return text
}
