package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"reverify/internal/base/textfile"
	"reverify/internal/command/trigger"
	"reverify/internal/config"
	"reverify/internal/pipeline"
	"reverify/internal/rehearsal"
	"reverify/internal/rehearsal/witness"
	"reverify/internal/setup/settings"
)

func hookCommand() *cobra.Command {
	return group("hook", "Review by itself after each upgrade",
		installCommand(), removeCommand(), sessionStartCommand(), reviewCommand(), launchCommand())
}

// launchCommand is what a hook case starts in place of a hook's program, to give it the settings' variables.
func launchCommand() *cobra.Command {
	return &cobra.Command{
		Use: pipeline.HookLauncher[1] + " VARIABLES PROGRAM [ARG...]", Hidden: true,
		DisableFlagParsing: true, Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			code, err := witness.Launch(cmd.Context(), args[0], args[1], args[2:])
			if err != nil {
				code = 1 // the build would take the usual 2 for a denial
			}
			return exitError{code, err}
		},
	}
}

func settingsFlag(cmd *cobra.Command) func() (string, error) {
	path := cmd.Flags().String("settings", "", "the settings `FILE` (default: settings.json in your Claude folder)")
	return func() (string, error) {
		if *path != "" {
			return *path, nil
		}
		dir, err := settings.ConfigDir()
		return filepath.Join(dir, "settings.json"), err
	}
}

func installCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "install",
		Short:   "Add a SessionStart hook that starts a review when the build is new",
		Example: "  reverify hook install --config ds/reverify.yaml",
		Args:    cobra.NoArgs,
	}
	configName, settingsPath := configFlag(cmd), settingsFlag(cmd)
	claude := cmd.Flags().String("claude", "", "the `PATH` to watch (default: the config's, else the installed build)")
	cmd.RunE = func(*cobra.Command, []string) error {
		c, configErr := config.Find(*configName)
		path, pathErr := settingsPath()
		self, selfErr := os.Executable()
		if err := errors.Join(configErr, pathErr, selfErr); err != nil {
			return err
		}
		if strings.Contains(self, string(filepath.Separator)+"go-build") {
			return errors.New("`go run` does not keep its binary, so the hook would break; " +
				"use `go install ./cmd/reverify` first")
		}
		watch := watched{c.File, fromHere(*claude)}
		c, _ = watch.load() // it was read above
		edit, err := trigger.Install(path, self, watch.flags(), func(file textfile.File) (*rehearsal.Fault, error) {
			return pipeline.SettingsFault(cmd.Context(), sources{offline: true}.options(c), file)
		})
		if err != nil {
			return err
		}
		if edit.Untried != nil {
			tell("It was not checked that Claude Code loads this file: %v", edit.Untried)
		}
		return showEdit(edit, "Installed the hook in "+path+". The next session starts the first review.",
			"The hook is already in "+path+".")
	}
	return cmd
}

func removeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "remove",
		Short:   "Take the SessionStart hook out again",
		Example: "  reverify hook remove",
		Args:    cobra.NoArgs,
	}
	settingsPath := settingsFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		path, err := settingsPath()
		if err != nil {
			return err
		}
		edit, err := trigger.Remove(path)
		if err != nil {
			return err
		}
		return showEdit(edit, "Removed the hook from "+path+".", "The hook is not in "+path+".")
	}
	return cmd
}

func showEdit(edit trigger.Edit, changed, unchanged string) error {
	switch {
	case !edit.Changed:
		return show(unchanged + "\n")
	case edit.Backup != "":
		changed += "\nThe file as it was is " + edit.Backup + "."
	}
	return show(changed + "\n")
}
