// Reverify checks a Claude Code setup after an upgrade, with no model and no account.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"reverify/internal/session"
)

// version is set by the release build.
var version string

const (
	exitFindings = 1
	exitUsage    = 2
	exitUnknown  = 3
)

// exitError ends the program with a code other than exitUsage. Its cause may be nil.
type exitError struct {
	code  int
	cause error
}

func (e exitError) Error() string { return fmt.Sprint(e.cause) }

func main() {
	// A run is short and keeps most of what it parses, so collecting half as often saves time for little memory.
	debug.SetGCPercent(200)
	// Windows reports a closed console as SIGTERM. A closed terminal can send several SIGHUPs, and nohup ignores them.
	endings := []os.Signal{syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, _ := signal.NotifyContext(context.Background(), endings...)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the program at once
	err := newRoot().ExecuteContext(ctx)
	stop()
	session.Close()
	exit, isExit := errors.AsType[exitError](err)
	if !isExit && err != nil {
		exit = exitError{exitUsage, err}
	}
	if errors.Is(exit.cause, context.Canceled) {
		tell("reverify: stopped before the end; do the command again")
	} else if exit.cause != nil {
		tell("reverify: %v", exit.cause)
	}
	os.Exit(exit.code)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "reverify",
		Short: "Find what a Claude Code upgrade made wrong in your skills, hooks, settings and articles",
		Long: `Find what a Claude Code upgrade made wrong in your skills, hooks, settings and articles.

Exit codes: 0 nothing to do, 1 a fail or a review, 2 a usage or config error, 3 something was not checked.`,
		Example:       "  reverify demo\n  reverify init ds\n  reverify run --config ds/reverify.yaml",
		Version:       cmp.Or(version, moduleVersion()),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(demoCommand(), initCommand(), runCommand(), reportCommand(), acceptCommand(), rebaseCommand(),
		versionsCommand(), extractCommand(), claimsCommand(), probeCommand(), hookCommand(), handoffCommand(),
		diffCommand(), bisectCommand(), fixCommand(), checkSetupCommand())
	return root
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// group returns a command that only holds others, and rejects a mistyped one.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, Example: commands[0].Example,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}
