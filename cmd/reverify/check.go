package main

import (
	"github.com/spf13/cobra"

	"reverify/internal/config"
	"reverify/internal/pipeline"
	"reverify/internal/stepname"
)

func checkSetupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check this repository's setup as it stands, as before a commit",
		Long: `Check this repository's setup as it stands. It needs no config and no baseline, leaves your
Claude folder out unless a config names it, runs none of your code, and does not replace the last run.`,
		Example: "  reverify check\n  reverify check --claude stable",
		Args:    cobra.NoArgs,
	}
	var from sources
	from.buildFlags(cmd)
	from.docsFlags(cmd)
	configName, out := configFlag(cmd), outputFlags(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, err := config.FindHere(*configName)
		if err != nil {
			return err
		}
		options := from.options(c)
		options.Only = []string{stepname.Setup}
		run, err := pipeline.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		return out.conclude(run.Report)
	}
	return cmd
}
