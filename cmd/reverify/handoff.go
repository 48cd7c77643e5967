package main

import "github.com/spf13/cobra"

func handoffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "handoff",
		Short: "Review, and print the open findings for an assistant to draft the edits",
		Long: `Review as run does, and print the open findings for an assistant, with all quoted text marked as data.
It exits 0 when it printed. The run does not count as shown to you, so it cannot be accepted until you read it.`,
		Example: "  reverify handoff --config ds/reverify.yaml",
		Args:    cobra.NoArgs,
	}
	var from sources
	from.buildFlags(cmd)
	from.docsFlags(cmd)
	configName, out, noProbe := configFlag(cmd), outputFlags(cmd), noProbeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := openProject(*configName)
		if err != nil {
			return err
		}
		options := from.options(p.Config)
		options.NoProbe = *noProbe
		run, err := review(cmd.Context(), options)
		if err != nil {
			return err
		}
		if err := p.Keep(cmd.Context(), &run); err != nil {
			return err
		}
		text, err := p.Handoff(run)
		if err != nil {
			return err
		}
		return out.show(text)
	}
	return cmd
}
