package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"reverify/internal/pipeline"
	"reverify/internal/session"
	"reverify/internal/snapshot/probe"
)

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
	out := outputFlags(cmd, "text", "json")
	skill := cmd.Flags().String("skill", "", "print the bundled skill of this `NAME`, exactly as it is sent")
	mode := modeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		build, path, err := from.openBuild(cmd.Context())
		if err != nil {
			return err
		}
		defer build.Close()
		prober, err := pipeline.NewProber(build, path, from.client().CacheDir)
		if err == nil {
			prober.Runner.Mode.Name = mode.value
		}
		switch {
		case err != nil:
		case *skill != "":
			err = printSkill(cmd, out, prober, *skill)
		default:
			err = printSnapshot(cmd, out, prober)
		}
		if errors.Is(err, session.ErrCannotRun) {
			err = fmt.Errorf("%w, which is for %s; pass one for this machine, such as --claude latest", err, build.OS())
		}
		if err != nil {
			return exitError{exitUnknown, err}
		}
		return nil
	}
	return cmd
}

func modeFlag(cmd *cobra.Command) *choice {
	mode := &choice{"api", session.ModeNames()}
	cmd.Flags().Var(mode, "mode", "the plan or provider under which to observe")
	complete(cmd, "mode", mode.allowed)
	return mode
}

func printSkill(cmd *cobra.Command, out *output, prober *probe.Prober, name string) error {
	skill, err := prober.Skill(cmd.Context(), name, nil)
	if err != nil {
		return err
	}
	if skill.Sent != skill.Text.String() {
		tell("The concurrency figure in this text is set at run time; the probe fixed it at %s.", session.ForcedConcurrency)
	}
	return out.show(skill.Sent)
}

func printSnapshot(cmd *cobra.Command, out *output, prober *probe.Prober) error {
	found, err := prober.Snapshot(cmd.Context())
	if err != nil {
		return err
	}
	text := found.Text()
	if out.format.value == "json" {
		data, err := json.MarshalIndent(found, "", "  ")
		if err != nil {
			return err
		}
		text = string(data) + "\n"
	}
	problems := []error{out.show(text)}
	for _, part := range slices.Sorted(maps.Keys(found.Unobserved)) {
		problems = append(problems, fmt.Errorf("the build's %s could not be observed: %s", part, found.Unobserved[part]))
	}
	return errors.Join(problems...)
}
