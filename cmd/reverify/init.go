package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"reverify/internal/command/scaffold"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a config from what a folder holds",
		Example: "  reverify init ds\n  reverify init ds --workflow OWNER/reverify@v1",
		Args:    cobra.MaximumNArgs(1),
	}
	action := cmd.Flags().String("workflow", "",
		"also write a weekly GitHub workflow that uses reverify from `OWNER/REPO@REF`")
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
		survey := scaffold.Of(dir)
		path, err := survey.WriteConfig(dir)
		if errors.Is(err, fs.ErrExist) && *action != "" {
			return nil
		} else if err != nil {
			return err
		}
		return show(survey.Account(path))
	}
	return cmd
}
