package main

import (
	"os"

	"github.com/spf13/cobra"

	"reverify/internal/command/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Run the whole review offline, on a made-up setup",
		Example: "  reverify demo\n  reverify demo --format html --output report.html",
		Args:    cobra.NoArgs,
	}
	out := outputFlags(cmd, reportFormats...)
	playSuite := func(*cobra.Command, []string) error { return out.show(demo.SuiteOutput) }
	cmd.AddCommand(&cobra.Command{Use: "suite", Hidden: true, RunE: playSuite})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		report, err := demo.Run(cmd.Context(), []string{self, "demo", "suite"}, today())
		if err != nil {
			return err
		}
		defer tell("\nThat setup and its upgrade are made up. For your own, start with `reverify init DIR`.")
		return out.print(report)
	}
	return cmd
}
