package main

import (
	"context"

	"github.com/spf13/cobra"
)

func handoffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "handoff",
		Short: "Review, and print the open findings for an assistant to draft the edits",
		Long: `Review as run does, and print the open findings for an assistant, with all quoted text marked as data.
It exits 0 when it printed. The run does not count as shown to you, so it cannot be accepted until you read it.`,
		Example: "  reverify handoff --config ds/reverify.yaml",
		Args:    cobra.NoArgs,
	}
	from, out := reviewFlags(cmd), outputFlags(cmd)
	return onProject(cmd, func(ctx context.Context, p project) error {
		run, err := review(ctx, p, from.options(p.Config))
		if err != nil {
			return err
		}
		if err := p.Keep(ctx, &run); err != nil {
			return err
		}
		text, err := p.Handoff(run)
		if err != nil {
			return err
		}
		return out.show(text)
	})
}
