package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/base/plural"
	"reverify/internal/command/scaffold"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a config from what a folder holds",
		Example: "  reverify init ds\n  reverify init ds --workflow OWNER/reverify@v1",
		Args:    cobra.MaximumNArgs(1),
	}
	action := cmd.Flags().String("workflow", "", "also write a weekly GitHub workflow that uses reverify from `OWNER/REPO@REF`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir := append(args, ".")[0]
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is not a folder; name the one that holds your skills, hooks and settings", dir)
		}
		if *action != "" {
			path, err := scaffold.WriteWorkflow(dir, *action)
			if err != nil {
				return err
			}
			fmt.Printf("Wrote %s. Let Actions create pull requests in the repository's settings.\n", path)
		}
		survey := scaffold.Look(dir)
		path, err := survey.WriteConfig(dir)
		if errors.Is(err, fs.ErrExist) && *action != "" {
			return nil
		} else if err != nil {
			return err
		}
		return show(firstSteps(path, survey))
	}
	return cmd
}

func firstSteps(path string, survey scaffold.Survey) string {
	c := survey.Config
	found := strings.Join([]string{plural.Count(len(c.Overrides), "override"), plural.Count(len(c.Suites), "suite"),
		plural.Count(len(c.Settings), "settings file"), plural.Count(len(c.Versions), "version line")}, ", ")
	why := "the version that you last checked"
	if survey.BaseVersion != "" {
		why = "the version that your override names"
	}
	return fmt.Sprintf(`Wrote %s with %s.

In that folder, take a first baseline from %s:

  reverify run --claude %s
  reverify accept

Then review the installed build with: reverify run
`, path, found, why, cmp.Or(survey.BaseVersion, "VERSION"))
}
